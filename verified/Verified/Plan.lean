import Verified.Promise

/-! Plans, as in `docs/proof-format.md`, and what it is for one to be sound. -/

variable {g : Game} {board : Board g}

open Classical in
/-- How many cells of a line are in a set. -/
noncomputable def Line.count (line : Line board) (marks : Marks g) : Nat :=
  line.cells.countP (marks ·)

theorem Line.count_le (line : Line board) (marks : Marks g) : line.count marks ≤ g.k :=
  line.length_eq ▸ List.countP_le_length

theorem Line.count_mono (line : Line board) {small large : Marks g}
    (subset : ∀ cell ∈ line.cells, small cell → large cell) : line.count small ≤ line.count large :=
  List.countP_mono_left (by simpa using subset)

theorem Line.count_le_add (line : Line board) {whole first second : Marks g}
    (covered : ∀ cell ∈ line.cells, whole cell → first cell ∨ second cell) :
    line.count whole ≤ line.count first + line.count second := by
  unfold count
  generalize line.cells = cells at covered
  induction cells <;> grind

/-- One more mark adds at most one to a count. -/
theorem Line.count_le_succ (line : Line board) {before after : Marks g} (move : Cell g)
    (covered : ∀ cell ∈ line.cells, after cell → before cell ∨ cell = move) :
    line.count after ≤ line.count before + 1 := by
  have once : line.count (· = move) ≤ 1 :=
    Nat.le_trans (List.countP_mono_left (by simp)) (List.nodup_iff_count.mp line.nodup move)
  have := line.count_le_add covered
  omega

theorem Line.countIn_eq_count [g.Small] (line : Line board) (cells : CellSet g) :
    line.countIn cells = line.count (· ∈ cells) := by
  rw [countIn_eq]
  exact List.countP_congr (by simp)

structure Plan (board : Board g) where
  /-- Cells that the hero must have. -/
  needs : CellSet g
  /-- Cells that the opponent must not have. -/
  reserves : CellSet g
  /-- Cells that count as the opponent's, whether or not it has them. -/
  concedes : CellSet g
  headStarts : HeadStarts board.lineCount
  wins : Bool

namespace Plan

def Fits (plan : Plan board) (hero opponent : Marks g) : Prop :=
  (∀ cell ∈ plan.needs, hero cell) ∧ ∀ cell ∈ plan.reserves, ¬ opponent cell

def Stops (plan : Plan board) (hero opponent : Marks g) (line : Line board) : Prop :=
  line.Meets hero ∨
    line.count (fun cell => opponent cell ∨ cell ∈ plan.concedes) < (plan.headStarts.get line).toNat

/-- The plan of a sequel or a claim keeps its promise. The opponent is to move. -/
def Sound (plan : Plan board) : Prop :=
  ∀ hero opponent, plan.Fits hero opponent →
    Holds (plan.Stops hero opponent) plan.wins hero opponent

/-- The plan of a case keeps its promise. The hero is to move. -/
def SoundToMove (plan : Plan board) : Prop :=
  ∀ hero opponent, plan.Fits hero opponent →
    HoldsByMoving (plan.Stops hero opponent) plan.wins hero opponent

/-- `Fits`, as the checker tests it. -/
def fits (plan : Plan board) (hero opponent : CellSet g) : Bool :=
  (plan.needs \ hero).isEmpty && (plan.reserves ∩ opponent).isEmpty

theorem fits_sound [g.Small] {plan : Plan board} {hero opponent : CellSet g}
    (fits : plan.fits hero opponent) : plan.Fits (· ∈ hero) (· ∈ opponent) := by
  obtain ⟨needs, reserves⟩ := Bool.and_eq_true_iff.mp fits
  exact ⟨by simpa using CellSet.not_mem_of_isEmpty needs,
    by simpa using CellSet.not_mem_of_isEmpty reserves⟩

def nothing (board : Board g) : Plan board := ⟨∅, ∅, ∅, board.allZero, false⟩

/-- Such a plan stops only the lines that the hero has stopped already, whatever its sets. -/
theorem sound_of_allZero {needs reserves concedes : CellSet g} :
    Sound ⟨needs, reserves, concedes, board.allZero, false⟩ :=
  fun _ _ _ => .blocked rfl (by simp [Stops, board.allZero_eq])

end Plan
