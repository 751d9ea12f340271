import Verified.Data.CellSet
import Verified.Data.HeadStarts

/-! A board's lines, listed, and the proof that they are the lines of `Game.lean`. -/

variable {g : Game}

/-- The cell that is `i` steps from `start`, if that is on the board. -/
def stepFrom (start : Cell g) (step : Int × Int) (i : Nat) : Option (Cell g) :=
  (List.finRange _).find? fun cell =>
    row cell = row start + i * step.1 ∧ column cell = column start + i * step.2

theorem stepFrom_eq_some {start cell : Cell g} {step i} : stepFrom start step i = some cell ↔
    row cell = row start + i * step.1 ∧ column cell = column start + i * step.2 := by
  refine ⟨fun found => by simpa using List.find?_some found, fun place => ?_⟩
  cases found : stepFrom start step i with
  | none => simpa [place] using List.find?_eq_none.mp found cell (List.mem_finRange cell)
  | some other =>
    have same : row other = row cell ∧ column other = column cell := by
      simpa [place] using List.find?_some found
    simp only [row, column, Int.natCast_inj] at same
    rw [Option.some_inj, Fin.ext_iff, ← Nat.div_add_mod other g.width, same.1, same.2,
      Nat.div_add_mod]

def listLines (g : Game) : List (List (Cell g)) :=
  (List.finRange _).flatMap fun start =>
    (directions.filter fun step => (List.range g.k).all fun i => (stepFrom start step i).isSome).map
      fun step => (List.range g.k).filterMap (stepFrom start step)

theorem hasLine_iff_listed {cells : Cell g → Prop} :
    HasLine cells ↔ ∃ line ∈ listLines g, ∀ cell ∈ line, cells cell := by
  simp only [HasLine, ← stepFrom_eq_some, listLines, List.mem_flatMap, List.mem_map,
    List.mem_filter, List.all_eq_true, List.mem_range, Option.isSome_iff_exists]
  constructor
  · rintro ⟨start, step, isDirection, each⟩
    exact ⟨_, ⟨start, List.mem_finRange _, step, ⟨isDirection, by grind⟩, rfl⟩, by grind⟩
  · rintro ⟨_, ⟨start, -, step, ⟨isDirection, onBoard⟩, rfl⟩, each⟩
    refine ⟨start, step, isDirection, fun i within => ?_⟩
    obtain ⟨cell, found⟩ := onBoard i within
    exact ⟨cell, each cell (List.mem_filterMap.mpr ⟨i, List.mem_range.mpr within, found⟩), found⟩

/-- Tables that are worked out once for a game, with what is known of them. -/
structure Board (g : Game) where
  lineCount : Nat
  cellLists : Vector (List (Cell g)) lineCount
  cellSets : Vector (CellSet g) lineCount
  linesThrough : Vector (List (Fin lineCount)) (g.width * g.height)
  allCells : CellSet g
  allZero : HeadStarts lineCount
  cellLists_eq : cellLists.toList = listLines g
  cellSets_eq : cellSets = cellLists.map .ofList
  linesThrough_eq : linesThrough = .ofFn fun cell => (List.finRange _).filter (cell ∈ cellLists[·])
  allCells_eq : allCells = .ofFn fun _ => true
  allZero_eq : allZero = .all 0
  proper : 0 < g.k ∧ 0 < lineCount ∧ ∀ line ∈ listLines g, line.Nodup ∧ line.length = g.k

/-- That lines exist and have `k` different cells is tested here, which is shorter than a proof. -/
def Board.new (g : Game) : Option (Board g) :=
  let lines := listLines g
  let cellLists : Vector _ lines.length := ⟨lines.toArray, rfl⟩
  if proper : 0 < g.k ∧ 0 < lines.length ∧ ∀ line ∈ lines, line.Nodup ∧ line.length = g.k then
    some ⟨_, cellLists, _, _, _, _, rfl, rfl, rfl, rfl, rfl, proper⟩
  else none

/-- A line is known by its place in the list. -/
abbrev Line (board : Board g) := Fin board.lineCount

variable {board : Board g}

@[inline] def Line.cells (line : Line board) : List (Cell g) := board.cellLists[line]
@[inline] def Line.set (line : Line board) : CellSet g := board.cellSets[line]
@[inline] def Board.through (board : Board g) (cell : Cell g) : List (Line board) :=
  board.linesThrough[cell]

/-- How many cells of a line are in a set. Most lines have none, which is quick to see. -/
@[inline] def Line.countIn (line : Line board) (cells : CellSet g) : Nat :=
  if (line.set ∩ cells).isEmpty then 0 else line.cells.countP (· ∈ cells)

theorem Board.mem_listLines (board : Board g) {cells : List (Cell g)} :
    cells ∈ listLines g ↔ ∃ line : Line board, line.cells = cells := by
  simp [← board.cellLists_eq, Vector.mem_iff_getElem, Line.cells, Fin.exists_iff]

theorem Board.hasLine_iff (board : Board g) {cells : Cell g → Prop} :
    HasLine cells ↔ ∃ line : Line board, ∀ cell ∈ line.cells, cells cell := by
  simp only [hasLine_iff_listed, board.mem_listLines]
  exact ⟨fun ⟨_, ⟨line, is⟩, whole⟩ => ⟨line, is ▸ whole⟩,
    fun ⟨line, whole⟩ => ⟨_, ⟨line, rfl⟩, whole⟩⟩

theorem Line.nodup (line : Line board) : line.cells.Nodup :=
  (board.proper.2.2 _ (board.mem_listLines.mpr ⟨line, rfl⟩)).1

theorem Line.length_eq (line : Line board) : line.cells.length = g.k :=
  (board.proper.2.2 _ (board.mem_listLines.mpr ⟨line, rfl⟩)).2

@[simp] theorem Board.mem_through {line : Line board} {cell : Cell g} :
    line ∈ board.through cell ↔ cell ∈ line.cells := by
  simp [through, board.linesThrough_eq, Line.cells]

@[simp] theorem Board.get_update {starts : HeadStarts board.lineCount} {cell change line} :
    (starts.update (board.through cell) change).get line =
      if cell ∈ Line.cells line then change line (starts.get line) else starts.get line := by
  have distinct : (board.through cell).Nodup := by
    simpa [through, board.linesThrough_eq] using (List.nodup_finRange _).sublist List.filter_sublist
  simp [HeadStarts.get_update distinct]

variable [g.Small]

@[simp] theorem Line.mem_set {line : Line board} {cell : Cell g} :
    cell ∈ line.set ↔ cell ∈ line.cells := by
  simp [set, cells, board.cellSets_eq]

@[simp] theorem Board.mem_allCells {cell : Cell g} : cell ∈ board.allCells := by
  simp [board.allCells_eq]

theorem Line.countIn_eq (line : Line board) (cells : CellSet g) :
    line.countIn cells = line.cells.countP (· ∈ cells) := by
  unfold countIn
  split
  next empty => exact (List.countP_eq_zero.mpr (by simpa using CellSet.not_mem_of_isEmpty empty)).symm
  next => rfl
