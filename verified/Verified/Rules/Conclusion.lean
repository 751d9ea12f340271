import Verified.Plan

/-! **The conclusion.** A promise that stops every line holds in the real game. -/

variable {g : Game} {board : Board g} {wins : Bool} {side : Side} {p : Position g}

/-- What the hero is to force: a win, or else no loss. -/
def Goal (wins : Bool) (side : Side) (p : Position g) : Prop :=
  if wins then HasWon side p else ¬ HasWon side.other p

abbrev Board.everyLine (board : Board g) : Line board → Prop := fun _ => True

/-- While a promise holds, the opponent has no line, and has not left a winner without one. -/
theorem Holds.outlook {hero opponent real : Marks g} (holds : Holds board.everyLine wins hero opponent)
    (within : ∀ cell, real cell → opponent cell ∧ ¬ hero cell) :
    ¬ HasLine real ∧ (wins → HasLine fun cell => ¬ real cell) := by
  rw [board.hasLine_iff, not_exists]
  induction holds with
  | won has safe =>
    exact ⟨fun line => by have := safe line trivial; grind, fun _ => has.mono (by grind)⟩
  | blocked aim met => exact ⟨fun line => by have := met line trivial; grind [Line.Meets], by grind⟩
  | @answers hero _ answer legal _ ih =>
    by_cases canMove : ∃ move, ¬ hero move
    · obtain ⟨move, free⟩ := canMove
      exact ih move free (by grind [Marks.add])
    · -- The hero has the whole board.
      refine ⟨fun line => ?_, fun _ => board.hasLine_iff.mpr ⟨⟨0, board.proper.2.1⟩, by grind⟩⟩
      obtain ⟨cell, on⟩ := List.exists_mem_of_length_pos (line.length_eq ▸ board.proper.1)
      grind

/-- In a real position, the promise holds as it stands, or by a move that is the hero's to make. -/
def Promised (board : Board g) (wins : Bool) (side : Side) (p : Position g) : Prop :=
  Holds board.everyLine wins (p.cellsOf side) (p.cellsOf side.other) ∨
    p.turn = side ∧ HoldsByMoving board.everyLine wins (p.cellsOf side) (p.cellsOf side.other)

theorem Promised.goal (promised : Promised board wins side p) (over : IsOver p) :
    Goal wins side p := by
  have := side.other_ne
  have ⟨noLine, room⟩ : ¬ HasLine (p.cellsOf side.other) ∧
      (wins → HasLine fun cell => ¬ p.cellsOf side.other cell) := by
    rcases promised with holds | ⟨-, _, _, holds⟩ <;>
      exact holds.outlook (by grind [Position.cellsOf, Marks.add])
  cases wins
  · exact fun won => noLine won.1
  refine ⟨?_, noLine⟩
  rcases over with ⟨owner, has⟩ | full
  · rcases owner.eq_or_eq_other side with rfl | rfl <;> trivial
  · refine (room rfl).mono fun cell notOthers => ?_
    obtain ⟨owner, has⟩ := Option.ne_none_iff_exists'.mp (full cell)
    rcases owner.eq_or_eq_other side with rfl | rfl <;> trivial

/-- The hero has a move that keeps the promise. If it calls for a pass, any move will do. -/
theorem Promised.someMove (promised : Promised board wins side p) (goesOn : ¬ IsOver p)
    (turn : p.turn = side) : ∃ move, p.mark move = none ∧ Promised board wins side (p.play move) := by
  have := side.other_ne
  obtain ⟨spare, isEmpty⟩ := exists_move goesOn
  rcases promised with holds | ⟨-, answer, legal, holds⟩
  · refine ⟨spare, isEmpty, .inl (holds.mono ?_ ?_ (fun _ => .inl) id)⟩ <;>
      grind [Position.cellsOf, Position.play]
  · have : p.mark answer = none ∨ p.mark answer = some side := by
      cases has : p.mark answer with
      | none => exact .inl rfl
      | some owner => have := owner.eq_or_eq_other side; grind [Position.cellsOf]
    refine ⟨if p.mark answer = none then answer else spare, ?_,
      .inl (holds.mono ?_ ?_ (fun _ => .inl) id)⟩ <;>
      grind [Position.cellsOf, Position.play, Marks.add]

theorem Promised.everyMove (promised : Promised board wins side p) (goesOn : ¬ IsOver p)
    (turn : p.turn = side.other) {move : Cell g} (isEmpty : p.mark move = none) :
    Promised board wins side (p.play move) := by
  have := side.other_ne
  have ⟨same, more⟩ : (p.play move).cellsOf side = p.cellsOf side ∧
      (p.play move).cellsOf side.other = Marks.add (p.cellsOf side.other) move := by
    constructor <;> funext cell <;> grind [Position.cellsOf, Position.play, Marks.add]
  have free : ¬ p.cellsOf side move := by simp [Position.cellsOf, isEmpty]
  rw [Promised, same, more]
  cases promised.resolve_right (by simp [turn]) with
  | won has => exact (goesOn (.inl ⟨side, has⟩)).elim
  | blocked aim met => exact .inl (.blocked aim met)
  | answers answer legal next =>
    exact .inr ⟨by simp [Position.play, turn], answer move, legal move free, next move free⟩

theorem Promised.canForce (promised : Promised board wins side p) :
    CanForce side (Goal wins side) p := by
  induction p using Position.backwards with | step p ih =>
  by_cases over : IsOver p
  · exact .ended over (promised.goal over)
  rcases p.turn.eq_or_eq_other side with turn | turn
  · obtain ⟨move, isEmpty, next⟩ := promised.someMove over turn
    exact .someMove move over turn isEmpty (ih move isEmpty next)
  · exact .everyMove over turn fun move isEmpty =>
      ih move isEmpty (promised.everyMove over turn isEmpty)

def Position.setOf (p : Position g) (side : Side) : CellSet g := .ofFn (p.mark · = some side)

/-- The plan fits the position with `side` as its hero, stops every line, and wins if it must. -/
def Plan.Settles (plan : Plan board) (wins : Bool) (side : Side) (p : Position g) : Prop :=
  let (hero, opponent) := (p.setOf side, p.setOf side.other)
  plan.fits hero opponent ∧ (wins → plan.wins) ∧ ∀ line : Line board,
    (∃ cell ∈ line.cells, cell ∈ hero) ∨
      line.countIn (opponent ∪ plan.concedes) < (plan.headStarts.get line).toNat
deriving Decidable

variable [g.Small] {plan : Plan board}

theorem Plan.Settles.fits_and_stops (settles : plan.Settles wins side p) :
    plan.Fits (p.cellsOf side) (p.cellsOf side.other) ∧
      ∀ line, plan.Stops (p.cellsOf side) (p.cellsOf side.other) line := by
  unfold Position.cellsOf
  exact ⟨by simpa [Position.setOf] using fits_sound settles.1,
    by simpa [Position.setOf, Stops, Line.Meets, Line.countIn_eq_count] using settles.2.2⟩

theorem Plan.Settles.byMoving (settles : plan.Settles wins p.turn p) (sound : plan.SoundToMove) :
    CanForce p.turn (Goal wins p.turn) p :=
  have ⟨fits, stops⟩ := settles.fits_and_stops
  Promised.canForce (.inr ⟨rfl, (sound _ _ fits).mono (fun line _ => stops line) settles.2.1⟩)

theorem Plan.Settles.asItStands (settles : plan.Settles wins side p) (sound : plan.Sound) :
    CanForce side (Goal wins side) p :=
  have ⟨fits, stops⟩ := settles.fits_and_stops
  Promised.canForce (.inl ((sound _ _ fits).mono (fun _ => id) (fun _ => id)
    (fun line _ => .inl (stops line)) settles.2.1))
