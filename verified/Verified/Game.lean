/-!
# The game

This page and the statement in `Theorem.lean` are all that you must believe.

To read Lean: `f x` is f(x), and `p.turn` is the part `turn` of `p`. `Nat` is 0, 1, 2, …, and
`Fin n` is 0, …, n − 1. A `Prop` is a statement, so a function `Cell g → Prop` is a set of cells.
A `structure` is a tuple. An `inductive` is the least thing that is closed under the rules listed.
Between statements, `→` is "implies". Arguments in braces are left for the reader to infer.
-/

/-- Two sides take turns to mark the cells of a board. The first with `k` in a row wins. -/
structure Game where
  width : Nat
  height : Nat
  k : Nat

/-- Cells are numbered from 0, row by row. -/
abbrev Cell (g : Game) := Fin (g.width * g.height)

variable {g : Game}

/-- The quotient and the remainder of a cell's number by the width. -/
def row (cell : Cell g) : Int := (cell.val / g.width : Nat)
def column (cell : Cell g) : Int := (cell.val % g.width : Nat)

/-- Steps of (rows, columns): along a row, down a column, and down each diagonal. -/
def directions : List (Int × Int) := [(0, 1), (1, 0), (1, 1), (1, -1)]

/-- A set of cells has a line if it has `k` in a row. They may be part of a longer row. -/
def HasLine (cells : Cell g → Prop) : Prop :=
  ∃ start : Cell g, ∃ step ∈ directions, ∀ i : Nat, i < g.k →
    ∃ cell, cells cell ∧ row cell = row start + i * step.1 ∧ column cell = column start + i * step.2

inductive Side | X | O
  deriving DecidableEq

def Side.other : Side → Side
  | X => O
  | O => X

/-- Each cell has the mark of `some` side, or `none`. It is one side's turn. -/
structure Position (g : Game) where
  mark : Cell g → Option Side
  turn : Side

/-- The set of cells that a side has marked. -/
def Position.cellsOf (p : Position g) (side : Side) : Cell g → Prop :=
  fun cell => p.mark cell = some side

/-- The position after the side to move marks a cell. -/
def Position.play (p : Position g) (move : Cell g) : Position g where
  mark := fun cell => if cell = move then some p.turn else p.mark cell
  turn := p.turn.other

/-- Play ends when a side has a line, or no cell is empty. -/
def IsOver (p : Position g) : Prop :=
  (∃ side, HasLine (p.cellsOf side)) ∨ ∀ cell, p.mark cell ≠ none

def HasWon (side : Side) (p : Position g) : Prop :=
  HasLine (p.cellsOf side) ∧ ¬ HasLine (p.cellsOf side.other)

/-- `CanForce side goal p`: from `p`, that side can make play end in a position that meets the goal,
whatever the other does. There are three ways for this to be so. -/
inductive CanForce (side : Side) (goal : Position g → Prop) : Position g → Prop
  /-- Play has ended, and the goal is met. -/
  | ended {p} : IsOver p → goal p → CanForce side goal p
  /-- It is this side's turn, and it can still force the goal after some move. -/
  | someMove {p} (move : Cell g) : ¬ IsOver p → p.turn = side →
      p.mark move = none → CanForce side goal (p.play move) → CanForce side goal p
  /-- It is the other's turn, and this side can still force the goal after every move. -/
  | everyMove {p} : ¬ IsOver p → p.turn = side.other →
      (∀ move, p.mark move = none → CanForce side goal (p.play move)) → CanForce side goal p

def CanWin (side : Side) (p : Position g) : Prop :=
  CanForce side (fun last => HasWon side last) p

def CanAvoidLosing (side : Side) (p : Position g) : Prop :=
  CanForce side (fun last => ¬ HasWon side.other last) p

inductive Value | loss | draw | win
  deriving DecidableEq

/-- The value of a position to the side to move. `Sanity.lean` shows that there is exactly one. -/
def HasValue (p : Position g) : Value → Prop
  | .win => CanWin p.turn p
  | .draw => CanAvoidLosing p.turn p ∧ CanAvoidLosing p.turn.other p
  | .loss => CanWin p.turn.other p
