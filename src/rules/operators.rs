//! The operators of every kind of set.

/// Gives a type `|`, `&`, `^`, `-` and their assignments, each by calling the type's method `zip`
/// with the other operand and what to do with two words. Any generic parameters go in the brackets.
macro_rules! set_operators {
    ($generics:tt $Set:ty, $Other:ty) => {
        set_operators!($generics $Set, $Other, BitOr bitor BitOrAssign bitor_assign, |a, b| a | b);
        set_operators!($generics $Set, $Other, BitAnd bitand BitAndAssign bitand_assign, |a, b| a & b);
        set_operators!($generics $Set, $Other, BitXor bitxor BitXorAssign bitxor_assign, |a, b| a ^ b);
        set_operators!($generics $Set, $Other, Sub sub SubAssign sub_assign, |a, b| a & !b);
    };
    ([$($generics:tt)*] $Set:ty, $Other:ty, $Op:ident $op:ident $Assign:ident $assign:ident, $word:expr) => {
        impl<$($generics)*> core::ops::$Op<$Other> for $Set {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: $Other) -> Self {
                self.zip(other, $word)
            }
        }

        impl<$($generics)*> core::ops::$Assign<$Other> for $Set {
            #[inline(always)]
            fn $assign(&mut self, other: $Other) {
                *self = self.zip(other, $word);
            }
        }
    };
}
pub(crate) use set_operators;
