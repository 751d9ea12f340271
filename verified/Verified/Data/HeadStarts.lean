/-! A head start for each of `n` lines, as a byte each. -/

/-- As a head start: none is enough. It is more than any line's count. -/
abbrev never : UInt8 := 255

/-- Allows for more marks of the opponent's in a line. -/
@[inline] def shorten (headStart : UInt8) (marks : Nat) : UInt8 :=
  if headStart = never then never else (headStart.toNat - marks).toUInt8

theorem toNat_shorten (headStart : UInt8) (marks : Nat) : (shorten headStart marks).toNat =
    if headStart.toNat = 255 then 255 else headStart.toNat - marks := by
  have := headStart.toNat_lt
  have : (headStart.toNat - marks) % 256 = headStart.toNat - marks := by omega
  simp [shorten, ← UInt8.toNat_inj, apply_ite UInt8.toNat, this, never]

structure HeadStarts (n : Nat) where
  bytes : ByteArray
  size_eq : bytes.size = n

namespace HeadStarts

variable {n : Nat} {starts : HeadStarts n} {line : Fin n}

def all (headStart : UInt8) : HeadStarts n := ⟨⟨.replicate n headStart⟩, Array.size_replicate⟩

@[inline] def get (starts : HeadStarts n) (line : Fin n) : UInt8 :=
  starts.bytes.get line (starts.size_eq.symm ▸ line.isLt)

@[inline] def set (starts : HeadStarts n) (line : Fin n) (headStart : UInt8) : HeadStarts n :=
  ⟨starts.bytes.set line headStart (starts.size_eq.symm ▸ line.isLt),
    (Array.size_set _).trans starts.size_eq⟩

/-- Changes the head starts of some lines, in place. -/
@[inline] def update (starts : HeadStarts n) (lines : List (Fin n))
    (change : Fin n → UInt8 → UInt8) : HeadStarts n :=
  lines.foldl (fun starts line => starts.set line (change line (starts.get line))) starts

/-- The same for every line. -/
@[inline] def map (starts : HeadStarts n) (change : Fin n → UInt8 → UInt8) : HeadStarts n :=
  Fin.foldl n (fun starts line => starts.set line (change line (starts.get line))) starts

@[simp] theorem get_all {headStart : UInt8} : (all headStart).get line = headStart :=
  Array.getElem_replicate _

theorem get_set {other : Fin n} {headStart : UInt8} :
    (starts.set other headStart).get line = if other = line then headStart else starts.get line := by
  simp only [Fin.ext_iff]
  exact Array.getElem_set (xs := starts.bytes.data) (starts.size_eq.symm ▸ other.isLt : _ < starts.bytes.size) _

theorem get_update {lines : List (Fin n)} {change} (distinct : lines.Nodup) :
    (starts.update lines change).get line =
      if line ∈ lines then change line (starts.get line) else starts.get line := by
  unfold update
  induction lines generalizing starts <;> grind [get_set]

@[simp] theorem get_map {change} : (starts.map change).get line = change line (starts.get line) := by
  rw [map, Fin.foldl_eq_finRange_foldl, ← update, get_update (List.nodup_finRange n)]
  simp

end HeadStarts
