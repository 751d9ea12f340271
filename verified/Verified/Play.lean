import Verified.Game

/-! Plain facts about sides and moves. -/

variable {g : Game}

@[simp] theorem Side.other_other (side : Side) : side.other.other = side := by
  cases side <;> rfl

@[simp] theorem Side.other_ne (side : Side) : side.other ≠ side := by
  cases side <;> decide

@[simp] theorem Side.ne_other (side : Side) : side ≠ side.other := side.other_ne.symm

theorem Side.eq_or_eq_other (a b : Side) : a = b ∨ a = b.other := by
  cases a <;> cases b <;> decide

theorem HasLine.mono {small large : Cell g → Prop} (line : HasLine small)
    (subset : ∀ cell, small cell → large cell) : HasLine large := by
  obtain ⟨start, step, isDirection, each⟩ := line
  refine ⟨start, step, isDirection, fun i within => ?_⟩
  obtain ⟨cell, has, place⟩ := each i within
  exact ⟨cell, subset cell has, place⟩

theorem exists_move {p : Position g} (goesOn : ¬ IsOver p) : ∃ move, p.mark move = none :=
  Classical.byContradiction fun none => goesOn (.inr fun cell empty => none ⟨cell, empty⟩)

/-- Play cannot go on for ever. So what follows from its holding after every move always holds. -/
theorem Position.backwards {claim : Position g → Prop}
    (step : ∀ p, (∀ move, p.mark move = none → claim (p.play move)) → claim p) (p : Position g) :
    claim p := by
  suffices ∀ n (empty : List (Cell g)) (p : Position g), empty.length < n →
      (∀ cell, p.mark cell = none → cell ∈ empty) → claim p from
    this _ (List.finRange _) p (Nat.lt_succ_self _) fun cell _ => List.mem_finRange cell
  intro n
  induction n with
  | zero => omega
  | succ n ih =>
    intro empty p short listed
    refine step p fun move isEmpty => ih (empty.erase move) _ ?_ ?_
    · have := List.length_pos_of_mem (listed move isEmpty)
      rw [List.length_erase_of_mem (listed move isEmpty)]
      omega
    · grind [Position.play]
