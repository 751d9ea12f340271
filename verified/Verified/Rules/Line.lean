import Verified.Plan

/-! **Line.** The hero has a line, so it has won, unless the opponent has all of one already. -/

variable {g : Game} {board : Board g}

/-- The lines that lie wholly within a set. -/
def Board.linesWithin (board : Board g) (cells : CellSet g) : List (Line board) :=
  Fin.foldl _ (fun found (line : Line board) =>
    if (line.set \ cells).isEmpty then line :: found else found) []

def Plan.line (board : Board g) (hero : CellSet g) : Option (Plan board) :=
  match board.linesWithin hero with
  | [] => none
  | first :: others => some {
      needs := first.set ∪ others.foldl (fun cells line => cells ∪ line.set) ∅
      reserves := ∅
      concedes := ∅
      headStarts := board.allZero.map fun _ _ => g.k.toUInt8
      wins := true }

theorem Plan.line_sound [small : g.Small] {hero : CellSet g} {plan : Plan board}
    (made : Plan.line board hero = some plan) : plan.Sound := by
  unfold Plan.line at made
  split at made <;> cases made
  rename_i first _ _
  intro hero opponent ⟨needs, _⟩
  refine .won (board.hasLine_iff.mpr ⟨first, fun cell on => needs cell (by simp [on])⟩) ?_
  rintro line (⟨cell, on, own⟩ | short)
  · exact ⟨cell, on, .inl own⟩
  · -- With fewer than `k` of its cells, the opponent lacks one.
    have : line.count (fun cell => opponent cell) ≠ line.cells.length := by
      have := small.k
      simp [line.length_eq] at short ⊢
      omega
    simp only [Line.count, ne_eq, List.countP_eq_length] at this
    grind
