import Verified.Rules.Answer
import Verified.Rules.Cases
import Verified.Rules.Conclusion
import Verified.Rules.Line
import Verified.Rules.Pair
import Verified.Rules.Symmetry

/-!
The parts of a proof, and the order in which the rules apply to them.

`{ x // P x }` is an `x` together with a proof of `P x`. The proof is checked when this file is
compiled, and costs nothing at run time. So there is no way to hold a plan that is not sound.
-/

inductive Basis
  | nothing
  | line
  | claim (index symmetry : Nat)

structure Sequel (g : Game) where
  pairs : List (Cell g × Cell g)
  basis : Basis

structure Case (g : Game) where
  answer : Cell g
  sequel : Sequel g

structure Claim (g : Game) where
  hero : CellSet g
  opponent : CellSet g
  cases : List (Case g)

inductive Conclusion (g : Game)
  | finished (value : Value)
  | loss (waiter : Sequel g)
  | draw (mover : Case g) (waiter : Sequel g)
  | win (mover : Case g)

variable {g : Game} {board : Board g}

abbrev SoundPlan (board : Board g) := { plan : Plan board // plan.Sound }

structure Checker (board : Board g) where
  /-- In the order of their numbers. Only a square has the last four. -/
  symmetries : Array (Option (Symmetry board))
  /-- What each claim so far has proven. -/
  plans : Array (SoundPlan board)

namespace Checker

def new (board : Board g) : Checker board :=
  ⟨⟨(List.range (if g.width = g.height then 8 else 4)).map (Symmetry.new board)⟩, #[]⟩

variable [g.Small] (checker : Checker board)

def basis (hero : CellSet g) : Basis → Except String (SoundPlan board)
  | .nothing => .ok ⟨.nothing board, Plan.sound_of_allZero⟩
  | .line =>
    match made : Plan.line board hero with
    | some plan => .ok ⟨plan, Plan.line_sound made⟩
    | none => .error "the hero holds no line"
  | .claim index number =>
    match checker.plans[index]?, checker.symmetries[number]?.join with
    | none, _ => .error "a basis is not an earlier claim"
    | _, none => .error "a symmetry needs a square board"
    | some plan, some symmetry =>
      .ok (if number = 0 then plan else ⟨plan.val.turn symmetry, Plan.turn_sound plan.property _⟩)

def pairs (plan : SoundPlan board) : List (Cell g × Cell g) → Except String (SoundPlan board)
  | [] => .ok plan
  | (a, b) :: rest =>
    match made : plan.val.pair a b with
    | some paired => pairs ⟨paired, Plan.pair_sound plan.property made⟩ rest
    | none => .error "a pair has a cell that is in use"

def sequel (hero : CellSet g) (sequel : Sequel g) : Except String (SoundPlan board) := do
  pairs (← checker.basis hero sequel.basis) sequel.pairs

def case (hero : CellSet g) (case : Case g) :
    Except String { plan : Plan board // plan.SoundToMove } := do
  let ⟨plan, sound⟩ ← checker.sequel (hero.insert case.answer) case.sequel
  return ⟨plan.answer case.answer, Plan.answer_sound sound _⟩

def claim (claim : Claim g) : Except String (SoundPlan board) := do
  let cases ← claim.cases.mapM (checker.case claim.hero)
  match made : Plan.cases claim.hero claim.opponent (cases.map (·.val)) with
  | .error cause => throw cause
  | .ok plan =>
    return ⟨plan, Plan.cases_sound made (List.forall_mem_map.mpr fun case _ => case.property)⟩

/-- Checks a claim, and keeps what it proves. -/
def add (claim : Claim g) : Except String (Checker board) :=
  match checker.claim claim with
  | .ok plan => .ok { checker with plans := checker.plans.push plan }
  | .error cause => .error s!"claim {checker.plans.size}: {cause}"

/-- That a side can force its goal, if its plan settles the position. -/
abbrev Forced (wins : Bool) (side : Side) (p : Position g) :=
  Except String (PLift (CanForce side (Goal wins side) p))

def unsettled : String := "a plan of the conclusion does not fit, stop every line, or win as it must"

def byCase (wins : Bool) (p : Position g) (case : Case g) : Forced wins p.turn p := do
  let ⟨plan, sound⟩ ← checker.case (p.setOf p.turn) case
  if settles : plan.Settles wins p.turn p then return ⟨settles.byMoving sound⟩ else throw unsettled

def bySequel (wins : Bool) (side : Side) (p : Position g) (sequel : Sequel g) :
    Forced wins side p := do
  let ⟨plan, sound⟩ ← checker.sequel (p.setOf side) sequel
  if settles : plan.Settles wins side p then return ⟨settles.asItStands sound⟩ else throw unsettled

def conclusion (p : Position g) : Conclusion g → Except String { value // HasValue p value }
  | .win mover => return ⟨.win, (← checker.byCase true p mover).down⟩
  | .loss waiter => return ⟨.loss, (← checker.bySequel true p.turn.other p waiter).down⟩
  | .draw mover waiter => do
    let ⟨first⟩ ← checker.byCase false p mover
    let ⟨second⟩ ← checker.bySequel false p.turn.other p waiter
    return ⟨.draw, first, second⟩
  -- A finished game needs no rule of its own, since the simplest plans settle it.
  | .finished .win => throw "the side to move has not won"
  | .finished .loss => return ⟨.loss, (← checker.bySequel true p.turn.other p ⟨[], .line⟩).down⟩
  | .finished .draw => do
    let ⟨first⟩ ← checker.bySequel false p.turn p ⟨[], .nothing⟩
    let ⟨second⟩ ← checker.bySequel false p.turn.other p ⟨[], .nothing⟩
    return ⟨.draw, first, second⟩

end Checker
