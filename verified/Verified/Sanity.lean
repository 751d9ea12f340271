import Verified.File.Format

/-!
# The definitions are not empty

Nothing rests on this file. It shows that `Game.lean` says what it seems to.
-/

variable {g : Game} {side : Side} {p : Position g} {goal goal' : Position g → Prop}

theorem CanForce.mono (can : CanForce side goal p) (implies : ∀ last, goal last → goal' last) :
    CanForce side goal' p := by
  induction can with
  | ended over met => exact .ended over (implies _ met)
  | someMove move goesOn turn isEmpty _ ih => exact .someMove move goesOn turn isEmpty ih
  | everyMove goesOn turn _ ih => exact .everyMove goesOn turn ih

/-- If the two sides play their strategies against each other, both goals are met. -/
theorem CanForce.both (ours : CanForce side goal p) (theirs : CanForce side.other goal' p) :
    ∃ last, goal last ∧ goal' last := by
  have := side.other_ne
  induction ours <;> cases theirs <;> grind [Side.other_other]

/-- Zermelo's theorem: one side can force a goal, or the other can prevent it. -/
theorem CanForce.determined (side : Side) (goal : Position g → Prop) (p : Position g) :
    CanForce side goal p ∨ CanForce side.other (¬ goal ·) p := by
  induction p using Position.backwards with | step p ih =>
  by_cases over : IsOver p
  · exact (Classical.em (goal p)).imp (.ended over) (.ended over)
  rcases p.turn.eq_or_eq_other side with turn | turn
  · refine Classical.or_iff_not_imp_left.mpr fun cannot => .everyMove over (by simp [turn]) ?_
    exact fun move isEmpty => (ih move isEmpty).resolve_left (cannot ∘ .someMove move over turn isEmpty)
  · refine Classical.or_iff_not_imp_right.mpr fun cannot => .everyMove over turn ?_
    exact fun move isEmpty => (ih move isEmpty).resolve_right (cannot ∘ .someMove move over turn isEmpty)

/-- A side can force a win exactly when the other cannot hold it off. -/
theorem canWin_iff : CanWin side p ↔ ¬ CanAvoidLosing side.other p := by
  rw [CanAvoidLosing, Side.other_other]
  refine ⟨fun wins holds => ?_, (CanForce.determined side _ p).resolve_right⟩
  obtain ⟨_, won, notWon⟩ := wins.both holds
  exact notWon won

/-- Every position has exactly one value. -/
theorem one_value (p : Position g) : ∃ value, ∀ other, HasValue p other ↔ other = value := by
  have mover := canWin_iff (side := p.turn) (p := p)
  have waiter := canWin_iff (side := p.turn.other) (p := p)
  have notBoth (wins : CanWin p.turn p) : CanAvoidLosing p.turn p :=
    wins.mono fun _ ours theirs => ours.2 theirs.1
  rw [Side.other_other] at waiter
  by_cases CanWin p.turn p
  · exact ⟨.win, fun other => by cases other <;> grind [HasValue]⟩
  by_cases CanWin p.turn.other p
  · exact ⟨.loss, fun other => by cases other <;> grind [HasValue]⟩
  · exact ⟨.draw, fun other => by cases other <;> grind [HasValue]⟩

/-! Small positions have the values that everyone knows. Lean's kernel itself runs the checker on
these, so they do not trust its compiler. -/

/-- Whether some claims and a conclusion, in the bytes of the format, prove a value. -/
def proves [g.Small] (p : Position g) (value : Value) (claims : List (Array UInt8))
    (conclusion : Array UInt8) : Bool :=
  let proven (board : Board g) : Except String { value // HasValue p value } := do
    let checker ← claims.foldlM (init := Checker.new board) fun checker claim => do
      checker.add (← (Parser.claim g).whole ⟨claim⟩)
    checker.conclusion p (← (Parser.conclusion g false).whole ⟨conclusion⟩)
  ((Board.new g).bind (proven · |>.toOption)).any (·.val = value)

theorem byProof [g.Small] {value : Value} (claims : List (Array UInt8)) (conclusion : Array UInt8)
    (holds : proves p value claims conclusion := by decide +kernel) : HasValue p value := by
  obtain ⟨⟨_, proven⟩, -, same⟩ := (Option.any_eq_true _ _).mp holds
  exact of_decide_eq_true same ▸ proven

abbrev ticTacToe : Game := { width := 3, height := 3, k := 3 }

instance : ticTacToe.Small := ⟨by decide, by decide⟩

/-- The position after some moves, with X first. The rows are 0 1 2, then 3 4 5, then 6 7 8. -/
def after (moves : List (Cell ticTacToe)) : Position ticTacToe :=
  moves.foldl .play { mark := fun _ => none, turn := .X }

/-- X wins by making two threats at once. -/
theorem fork_wins : HasValue (after [4, 1, 0, 8]) .win :=
  byProof [#[3, 0, 3, 4, 2, 1, 8, 2, 5, 0, 1, 6, 0, 1]] #[2, 3, 0, 2]

/-- O cannot meet them both. -/
theorem forked_loses : HasValue (after [4, 1, 0, 8, 3]) .loss :=
  byProof [#[3, 0, 3, 4, 2, 1, 8, 2, 5, 0, 1, 6, 0, 1]] #[0, 0, 2]

theorem ticTacToe_is_drawn : HasValue (after []) .draw :=
  byProof [
    #[2, 0, 6, 2, 2, 4, 2, 3, 0, 1, 5, 1, 1, 7, 0],
    #[3, 0, 2, 3, 3, 4, 5, 6, 2, 1, 0, 1, 7, 0, 0],
    #[2, 0, 3, 2, 4, 5, 2, 6, 0, 1, 2, 0, 10],
    #[3, 0, 6, 7, 3, 1, 2, 4, 2, 3, 0, 1, 8, 0, 1],
    #[3, 0, 3, 7, 3, 1, 4, 5, 2, 6, 0, 1, 2, 0, 0],
    #[2, 0, 7, 2, 1, 4, 4, 2, 1, 3, 5, 0, 6, 0, 26, 3, 0, 34, 5, 1, 2, 6, 0],
    #[1, 0, 1, 4, 7, 6, 0, 2, 2, 0, 6, 2, 0, 8, 3, 0, 18, 1, 0, 22, 7, 0, 42, 5, 0, 46],
    #[2, 1, 4, 2, 0, 2, 2, 7, 0, 1, 6, 1, 5, 8, 0],
    #[2, 1, 4, 2, 0, 8, 2, 7, 0, 1, 6, 1, 2, 5, 0],
    #[1, 4, 1, 0, 5, 1, 0, 58, 3, 0, 62, 1, 0, 66, 2, 2, 7, 8, 3, 6, 0, 6, 2, 5, 8, 1, 2, 0],
    #[1, 4, 1, 1, 5, 2, 2, 7, 8, 3, 6, 0, 0, 2, 6, 7, 5, 8, 0, 0, 2, 2, 5, 7, 8, 0, 2, 2, 0, 3, 6,
      7, 0, 0, 2, 2, 5, 6, 8, 0],
    #[0, 0, 9, 0, 0, 50, 4, 0, 74, 4, 0, 75, 4, 0, 76, 4, 0, 77, 4, 0, 82, 4, 0, 86, 4, 0, 88, 4,
      0, 84]]
    #[1, 4, 0, 90, 0, 90]
