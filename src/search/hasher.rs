//! A quick hash that is the same on every machine.
//!
//! The hash decides what a full table forgets, and so what a limit on nodes proves and which
//! positions a sample holds. The hashers of libraries differ by word size and by version.

use std::hash::{Hash, Hasher};

#[inline]
pub fn hash(key: &impl Hash) -> u64 {
    let mut hasher = Portable(0);
    key.hash(&mut hasher);
    hasher.finish()
}

struct Portable(u64);

impl Hasher for Portable {
    /// An array of words arrives as the bytes that it has in memory.
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_ne_bytes(word)));
        rest.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_u128(&mut self, words: u128) {
        self.write_u64(words as u64);
        self.write_u64((words >> 64) as u64);
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    /// The high half of a product depends on every bit, so it is folded into the low half.
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::hash;

    #[test]
    fn depends_on_the_numbers_and_not_on_their_width() {
        assert_eq!(hash(&1u64), 0x9e37_79b9_7f4a_7c15);
        assert_eq!(hash(&(7usize, 8u32)), hash(&(7u64, 8u64)));
        assert_eq!(hash(&[7u64, 8]), hash(&(2u64, 7u64, 8u64)));
    }
}
