import Verified.Plan

/-! **Symmetry.** It takes lines to lines, so the image of a plan is a plan. -/

variable {g : Game} {board : Board g}

/-- Where each cell goes, and where each cell and each line comes from. -/
structure Symmetry (board : Board g) where
  image : Vector (Cell g) (g.width * g.height)
  source : Vector (Cell g) (g.width * g.height)
  lineSource : Vector (Line board) board.lineCount
  inverse : ∀ cell : Cell g, source[image[cell]] = cell ∧ image[source[cell]] = cell
  lines : ∀ line : Line board, line.cells.Perm (lineSource[line].cells.map (image[·]))
  onto : ∀ line : Line board, ∃ other : Line board, lineSource[other] = line

/-- Bit 0 of the number reverses the columns, and bit 1 the rows. Then bit 2 swaps the two. -/
def turnCell (number : Nat) (cell : Cell g) : Nat :=
  let (row, column) := (cell.val / g.width, cell.val % g.width)
  let column := if number.testBit 0 then g.width - 1 - column else column
  let row := if number.testBit 1 then g.height - 1 - row else row
  if number.testBit 2 then column * g.width + row else row * g.width + column

/-- The tables are found by search and then tested, so nothing need be proven of `turnCell`. -/
def Symmetry.new (board : Board g) (number : Nat) : Option (Symmetry board) :=
  let cells := List.finRange (g.width * g.height)
  let image := Vector.ofFn fun cell => (cells.find? (·.val = turnCell number cell)).getD cell
  let source := Vector.ofFn fun cell : Cell g => (cells.find? (image[·] = cell)).getD cell
  let lineSource := Vector.ofFn fun line : Line board =>
    let wanted := CellSet.ofList (line.cells.map (source[·]))
    ((List.finRange _).find? fun other : Line board => (other.set \ wanted).isEmpty).getD line
  if inverse : _ then if lines : _ then if onto : _ then
    some ⟨image, source, lineSource, inverse, lines, onto⟩
  else none else none else none

@[inline] def Symmetry.cells (symmetry : Symmetry board) (cells : CellSet g) : CellSet g :=
  .ofFn (symmetry.source[·] ∈ cells)

def Plan.turn (plan : Plan board) (symmetry : Symmetry board) : Plan board where
  needs := symmetry.cells plan.needs
  reserves := symmetry.cells plan.reserves
  concedes := symmetry.cells plan.concedes
  headStarts := board.allZero.map fun line _ => plan.headStarts.get symmetry.lineSource[line]
  wins := plan.wins

namespace Symmetry

variable (symmetry : Symmetry board)

/-- The cells whose images are in a set. -/
def back (marks : Marks g) : Marks g := fun cell => marks symmetry.image[cell]

theorem back_add (marks : Marks g) (cell : Cell g) :
    symmetry.back (marks.add symmetry.image[cell]) = (symmetry.back marks).add cell := by
  funext other
  have := (symmetry.inverse cell).1
  have := (symmetry.inverse other).1
  simp only [back, Marks.add]
  grind

theorem meets_iff (line : Line board) (marks : Marks g) :
    line.Meets marks ↔ symmetry.lineSource[line].Meets (symmetry.back marks) := by
  simp only [Line.Meets, (symmetry.lines line).mem_iff, List.mem_map, back]
  exact ⟨fun ⟨_, ⟨cell, on, is⟩, has⟩ => ⟨cell, on, is ▸ has⟩,
    fun ⟨cell, on, has⟩ => ⟨_, ⟨cell, on, rfl⟩, has⟩⟩

theorem count_eq (line : Line board) (marks : Marks g) :
    line.count marks = symmetry.lineSource[line].count (symmetry.back marks) := by
  rw [Line.count, (symmetry.lines line).countP_eq, List.countP_map]
  rfl

theorem hasLine {marks : Marks g} (has : HasLine (symmetry.back marks)) : HasLine marks := by
  obtain ⟨line, whole⟩ := board.hasLine_iff.mp has
  obtain ⟨other, rfl⟩ := symmetry.onto line
  refine board.hasLine_iff.mpr ⟨other, fun _ on => ?_⟩
  obtain ⟨cell, onSource, rfl⟩ := List.mem_map.mp ((symmetry.lines other).mem_iff.mp on)
  exact whole cell onSource

/-- The hero turns each move back, finds the answer there, and plays its image. -/
theorem holds {stopped : Line board → Prop} {wins : Bool} {hero opponent : Marks g}
    (holds : Holds stopped wins (symmetry.back hero) (symmetry.back opponent)) :
    Holds (fun line : Line board => stopped symmetry.lineSource[line]) wins hero opponent := by
  generalize heroIs : symmetry.back hero = hero', opponentIs : symmetry.back opponent = opponent'
    at holds
  induction holds generalizing hero opponent <;> subst heroIs opponentIs
  case won has safe =>
    exact .won (symmetry.hasLine has) fun line stops =>
      (symmetry.meets_iff line _).mpr (safe _ stops)
  case blocked aim met =>
    exact .blocked aim fun line stops => (symmetry.meets_iff line _).mpr (met _ stops)
  case answers answer legal _ ih =>
    refine .ofAnswers fun turned free => ?_
    obtain ⟨move, rfl⟩ : ∃ move : Cell g, symmetry.image[move] = turned :=
      ⟨_, (symmetry.inverse turned).2⟩
    have legal := symmetry.back_add opponent move ▸ legal move free
    exact ⟨symmetry.image[answer move], legal,
      ih move free (symmetry.back_add ..) (symmetry.back_add ..)⟩

theorem image_mem [g.Small] {cell : Cell g} {cells : CellSet g} :
    symmetry.image[cell] ∈ symmetry.cells cells ↔ cell ∈ cells := by
  simp only [Symmetry.cells, CellSet.mem_ofFn, (symmetry.inverse cell).1, decide_eq_true_eq]

end Symmetry

theorem Plan.turn_sound [g.Small] {plan : Plan board} (sound : plan.Sound)
    (symmetry : Symmetry board) : (plan.turn symmetry).Sound := by
  intro hero opponent ⟨needs, reserves⟩
  have holds := sound (symmetry.back hero) (symmetry.back opponent)
    ⟨fun _ has => needs _ (symmetry.image_mem.mpr has),
      fun _ has => reserves _ (symmetry.image_mem.mpr has)⟩
  refine (symmetry.holds holds).mono (fun _ => id) (fun _ => id) (fun line stops => .inl ?_) id
  rw [Stops, symmetry.meets_iff, symmetry.count_eq] at stops
  unfold Symmetry.back at stops
  simp only [turn, symmetry.image_mem, HeadStarts.get_map] at stops
  exact stops
