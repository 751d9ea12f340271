import Verified.Board
import Verified.Play

/-!
# What a plan promises

The rules are argued in a looser game than the real one, with the *hero* and the *opponent* as sides:

- Only some lines, the *stopped* ones, count for the opponent. Play goes on past any other.
- A side may pass, by naming a cell that it has already.
- The two may share cells, as when the hero pretends that the opponent has both cells of a pair.

`Rules/Conclusion.lean` carries a promise that stops every line back to the real game.
-/

variable {g : Game} {board : Board g}

/-- A set of cells, as an argument uses it. -/
abbrev Marks (g : Game) := Cell g → Prop

def Marks.add (marks : Marks g) (move : Cell g) : Marks g := fun cell => marks cell ∨ cell = move

def Line.Meets (line : Line board) (marks : Marks g) : Prop := ∃ cell ∈ line.cells, marks cell

/-- With the opponent to move, the hero can get a line before the opponent completes a stopped one.
Unless it `wins`, it may instead get a mark in every stopped line. -/
inductive Holds (stopped : Line board → Prop) (wins : Bool) : Marks g → Marks g → Prop
  | won {hero opponent} : HasLine hero →
      (∀ line, stopped line → ∃ cell ∈ line.cells, hero cell ∨ ¬ opponent cell) →
      Holds stopped wins hero opponent
  | blocked {hero opponent} : wins = false → (∀ line, stopped line → line.Meets hero) →
      Holds stopped wins hero opponent
  | answers {hero opponent : Marks g} (answer : Cell g → Cell g) :
      (∀ move, ¬ hero move → ¬ opponent.add move (answer move)) →
      (∀ move, ¬ hero move → Holds stopped wins (hero.add (answer move)) (opponent.add move)) →
      Holds stopped wins hero opponent

/-- The same, with the hero to move. -/
def HoldsByMoving (stopped : Line board → Prop) (wins : Bool) (hero opponent : Marks g) : Prop :=
  ∃ answer, ¬ opponent answer ∧ Holds stopped wins (hero.add answer) opponent

variable {stopped stopped' : Line board → Prop} {wins wins' : Bool}
  {hero hero' opponent opponent' : Marks g}

theorem Holds.ofAnswers
    (each : ∀ move, ¬ hero move → HoldsByMoving stopped wins hero (opponent.add move)) :
    Holds stopped wins hero opponent := by
  have : ∀ move, ∃ answer, ¬ hero move →
      ¬ opponent.add move answer ∧ Holds stopped wins (hero.add answer) (opponent.add move) :=
    fun move => (Classical.em (hero move)).elim (fun own => ⟨move, (absurd own ·)⟩)
      fun free => (each move free).imp fun _ holds _ => holds
  obtain ⟨answer, good⟩ := Classical.skolem.mp this
  exact .answers answer (fun move free => (good move free).1) fun move free => (good move free).2

/-- An extra mark never hurts its owner, and stops the lines through it. -/
theorem Holds.mono (holds : Holds stopped wins hero opponent)
    (more : ∀ cell, hero cell → hero' cell) (fewer : ∀ cell, opponent' cell → opponent cell)
    (lines : ∀ line, stopped' line → stopped line ∨ line.Meets hero') (aim : wins' → wins) :
    Holds stopped' wins' hero' opponent' := by
  induction holds generalizing hero' opponent' with
  | won line safe => exact .won (line.mono more) (by grind [Line.Meets])
  | blocked _ met => exact .blocked (by grind) (by grind [Line.Meets])
  | answers answer legal _ ih =>
    refine .answers answer (by grind [Marks.add]) fun move free => ih move ?_ ?_ ?_ ?_ <;>
      grind [Marks.add, Line.Meets]

theorem HoldsByMoving.mono (holds : HoldsByMoving stopped wins hero opponent)
    (lines : ∀ line, stopped' line → stopped line) (aim : wins' → wins) :
    HoldsByMoving stopped' wins' hero opponent :=
  holds.imp fun _ ⟨legal, next⟩ =>
    ⟨legal, next.mono (fun _ => id) (fun _ => id) (fun line => .inl ∘ lines line) aim⟩
