import Verified.Game

/-! Sets of cells as four machine words. The rules use only the lemmas on membership. -/

/-- A cell's number must fit a set, and a head start a byte, with room for *never*. -/
class Game.Small (g : Game) : Prop where
  area : g.width * g.height ≤ 256
  k : g.k < 255

structure CellSet (g : Game) where
  (w0 w1 w2 w3 : UInt64)

namespace CellSet

variable {g : Game} {s t : CellSet g} {cell : Cell g}

@[inline] def word (s : CellSet g) (i : Nat) : UInt64 :=
  if i < 2 then (if i = 0 then s.w0 else s.w1) else if i = 2 then s.w2 else s.w3

@[macro_inline] def ofWords (word : Nat → UInt64) : CellSet g := ⟨word 0, word 1, word 2, word 3⟩

@[inline] def zipWith (op : UInt64 → UInt64 → UInt64) (s t : CellSet g) : CellSet g :=
  ⟨op s.w0 t.w0, op s.w1 t.w1, op s.w2 t.w2, op s.w3 t.w3⟩

@[inline] def bit (cell : Cell g) : UInt64 := 1 <<< cell.val.toUInt64

@[inline] def has (s : CellSet g) (cell : Cell g) : Bool := s.word (cell.val / 64) &&& bit cell != 0

instance : Membership (Cell g) (CellSet g) := ⟨fun s cell => s.has cell⟩

@[inline] instance : Decidable (cell ∈ s) := inferInstanceAs (Decidable (s.has cell = true))

instance : EmptyCollection (CellSet g) := ⟨⟨0, 0, 0, 0⟩⟩
@[inline] instance : Union (CellSet g) := ⟨zipWith (· ||| ·)⟩
@[inline] instance : Inter (CellSet g) := ⟨zipWith (· &&& ·)⟩
@[inline] instance : SDiff (CellSet g) := ⟨zipWith (· &&& ~~~·)⟩

@[inline] def single (cell : Cell g) : CellSet g :=
  ofWords fun i => if cell.val / 64 = i then bit cell else 0

@[inline] def insert (s : CellSet g) (cell : Cell g) : CellSet g := s ∪ single cell

@[inline] def isEmpty (s : CellSet g) : Bool := s.w0 ||| s.w1 ||| s.w2 ||| s.w3 == 0

def ofList (cells : List (Cell g)) : CellSet g := cells.foldl insert ∅

@[inline] def ofFn (test : Cell g → Bool) : CellSet g :=
  Fin.foldl _ (fun s cell => if test cell then s.insert cell else s) ∅

private theorem bit_eq : (bit cell).toBitVec = BitVec.twoPow 64 (cell.val % 64) := by
  simp [bit, BitVec.twoPow]

private theorem mem_iff : cell ∈ s ↔ (s.word (cell.val / 64)).toBitVec.getLsbD (cell.val % 64) := by
  have nonzero : BitVec.twoPow 64 (cell.val % 64) ≠ 0#64 := fun zero => by
    have := congrArg (·.getLsbD (cell.val % 64)) zero
    simp [Nat.mod_lt] at this
  show s.has cell = true ↔ _
  simp only [has, bne_iff_ne, ne_eq, ← UInt64.toBitVec_inj, UInt64.toBitVec_and, bit_eq,
    BitVec.and_twoPow]
  split <;> simp [*]

@[simp] theorem not_mem_empty : cell ∉ (∅ : CellSet g) := by
  simp [mem_iff, word, EmptyCollection.emptyCollection]

theorem not_mem_of_isEmpty (empty : s.isEmpty) (cell : Cell g) : cell ∉ s := by
  simp only [isEmpty, beq_iff_eq, UInt64.or_eq_zero_iff] at empty
  simp [mem_iff, word, empty]

private theorem word_zipWith (op) (i : Nat) : (zipWith op s t).word i = op (s.word i) (t.word i) := by
  grind [word, zipWith]

@[simp] theorem mem_union : cell ∈ s ∪ t ↔ cell ∈ s ∨ cell ∈ t := by
  simp [mem_iff, Union.union, word_zipWith]

@[simp] theorem mem_inter : cell ∈ s ∩ t ↔ cell ∈ s ∧ cell ∈ t := by
  simp [mem_iff, Inter.inter, word_zipWith]

@[simp] theorem mem_sdiff : cell ∈ s \ t ↔ cell ∈ s ∧ cell ∉ t := by
  simp [mem_iff, SDiff.sdiff, word_zipWith, Nat.mod_lt]

variable [small : g.Small]

private theorem word_ofWords (f : Nat → UInt64) :
    (ofWords f : CellSet g).word (cell.val / 64) = f (cell.val / 64) := by
  have := small.area
  have : cell.val / 64 = 0 ∨ cell.val / 64 = 1 ∨ cell.val / 64 = 2 ∨ cell.val / 64 = 3 := by omega
  rcases this with is | is | is | is <;> rw [is] <;> rfl

@[simp] theorem mem_single {other : Cell g} : cell ∈ single other ↔ cell = other := by
  rw [mem_iff, single, word_ofWords, Fin.ext_iff]
  split
  · simp only [bit_eq, BitVec.getLsbD_twoPow, Bool.and_eq_true, decide_eq_true_eq]
    omega
  · simp
    omega

@[simp] theorem mem_insert {other : Cell g} : cell ∈ s.insert other ↔ cell ∈ s ∨ cell = other := by
  simp [insert]

private theorem mem_foldl (cells : List (Cell g)) :
    cell ∈ cells.foldl insert s ↔ cell ∈ s ∨ cell ∈ cells := by
  induction cells generalizing s <;> simp [*, or_assoc]

@[simp] theorem mem_ofList {cells : List (Cell g)} : cell ∈ ofList cells ↔ cell ∈ cells := by
  simp [ofList, mem_foldl]

@[simp] theorem mem_ofFn {test : Cell g → Bool} : cell ∈ ofFn test ↔ test cell := by
  rw [ofFn, Fin.foldl_eq_finRange_foldl, ← List.foldl_filter]
  simp [mem_foldl]

end CellSet
