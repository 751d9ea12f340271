import Verified.Plan

/-!
**Cases.** With the opponent to move, each move is given to a case that does not reserve it. The hero
then gets what all the cases promise, once their head starts allow for the move.

Any such sharing out is sound, and the claim's marks only guide it. The new plan concedes the
opponent's cells there. So a move to one of them changes nothing, and any case answers it.
-/

variable {g : Game} {board : Board g}

namespace Plan

/-- The moves that would leave a line of a case unstopped. Nothing need be proven of them. -/
def spoilers (case : Plan board) (hero opponent : CellSet g) : CellSet g :=
  let counted := opponent ∪ case.concedes
  let inTightLines := Fin.foldl _ (init := ∅) fun cells (line : Line board) =>
    let headStart := case.headStarts.get line
    if headStart != 0 && headStart != never && (line.set ∩ hero).isEmpty &&
      line.countIn counted + 1 == headStart.toNat then cells ∪ line.set else cells
  inTightLines \ case.concedes

/-- Takes in one more case, which is to meet the moves `answered`. -/
def addCase (plan case : Plan board) (answered : CellSet g) : Plan board :=
  let conceded := case.concedes \ plan.concedes
  let uncounted := answered \ case.concedes
  { needs := plan.needs ∪ case.needs
    reserves := plan.reserves ∪ case.reserves
    concedes := plan.concedes
    headStarts := plan.headStarts.map fun (line : Line board) least =>
      let move := if (line.set ∩ uncounted).isEmpty then 0 else 1
      let headStart := shorten (case.headStarts.get line) (line.countIn conceded + move)
      if headStart < least then headStart else least
    wins := plan.wins && case.wins }

/-- Shares out the moves that are `left`, and adds each case to the plan so far. -/
def shareOut (hero : CellSet g) (plan : Plan board) (left : CellSet g) :
    List (Plan board) → Except String (Plan board)
  | [] =>
    if (left \ hero).isEmpty then .ok { plan with needs := plan.needs ∪ left }
    else .error "a move has no answer"
  | case :: rest =>
    if case.fits hero plan.concedes then
      let answered := (left \ case.reserves) \ case.spoilers hero plan.concedes
      shareOut hero (plan.addCase case answered) (left \ answered) rest
    else .error "a case does not fit"

def cases (hero opponent : CellSet g) (cases : List (Plan board)) : Except String (Plan board) :=
  -- A full board has no moves to answer, but that does not make it won.
  let start : Plan board :=
    if cases.isEmpty then ⟨∅, ∅, opponent, board.allZero, false⟩
    else ⟨∅, ∅, opponent, board.allZero.map fun _ _ => never, true⟩
  shareOut hero start (board.allCells \ opponent) cases

/-- The plan keeps its promise if the opponent starts with this move. -/
def Answers (plan : Plan board) (move : Cell g) : Prop :=
  ∀ hero opponent : Marks g, plan.Fits hero opponent →
    HoldsByMoving (plan.Stops hero opponent) plan.wins hero (opponent.add move)

variable {plan case : Plan board} {answered : CellSet g} {move : Cell g}

/-- A case only adds to what a plan asks, and takes from what it promises. -/
theorem addCase_keeps (answers : plan.Answers move) : (plan.addCase case answered).Answers move := by
  intro hero opponent fits
  simp only [Fits, addCase, CellSet.mem_union] at fits
  refine (answers hero opponent (by grind [Fits])).mono (fun line => ?_) (by simp_all [addCase])
  simp only [Stops, addCase, HeadStarts.get_map, UInt8.lt_iff_toNat_lt]
  grind

variable [small : g.Small]

theorem addCase_answers (sound : case.SoundToMove) (unreserved : move ∉ case.reserves)
    (given : move ∈ answered ∨ move ∈ plan.concedes) : (plan.addCase case answered).Answers move := by
  intro hero opponent fits
  simp only [Fits, addCase, CellSet.mem_union] at fits
  refine (sound hero (opponent.add move) (by grind [Fits, Marks.add])).mono ?_ (by simp [addCase])
  refine fun line => Or.imp id fun short => ?_
  -- The case counts what the plan counts, what it alone concedes, and perhaps the move.
  let ours : Marks g := fun cell => opponent cell ∨ cell ∈ plan.concedes
  let both : Marks g := fun cell => ours cell ∨ cell ∈ case.concedes
  let theirs : Marks g := fun cell => opponent.add move cell ∨ cell ∈ case.concedes
  have conceded : line.count both ≤ line.count ours + line.countIn (case.concedes \ plan.concedes) :=
    line.countIn_eq_count _ ▸ line.count_le_add (by simp only [CellSet.mem_sdiff]; grind)
  have atMostOne : line.count theirs ≤ line.count both + 1 :=
    line.count_le_succ move (by grind [Marks.add])
  have same (apart : (line.set ∩ (answered \ case.concedes)).isEmpty) :
      line.count theirs ≤ line.count both := by
    have := CellSet.not_mem_of_isEmpty apart move
    simp only [CellSet.mem_inter, CellSet.mem_sdiff, Line.mem_set] at this
    exact line.count_mono (by grind [Marks.add])
  have := line.count_le theirs
  have := small.k
  change line.count ours < _ at short
  change line.count theirs < _
  simp only [addCase, HeadStarts.get_map, UInt8.lt_iff_toNat_lt] at short
  grind [toNat_shorten]

theorem shareOut_sound {hero left : CellSet g} {cases : List (Plan board)} {result : Plan board}
    (made : shareOut hero plan left cases = .ok result) (sound : ∀ case ∈ cases, case.SoundToMove)
    (pending : ∀ move, plan.Answers move ∨ move ∈ left ∨ move ∈ plan.concedes ∧ cases ≠ []) :
    result.Sound := by
  induction cases generalizing plan left <;> unfold shareOut at made <;> split at made
  case nil.isTrue =>
    cases made
    intro hero opponent fits
    simp only [Fits, CellSet.mem_union] at fits
    -- The opponent cannot move to a cell that is left, since the hero has it.
    refine .ofAnswers fun move free => ?_
    have answers : plan.Answers move := by grind
    exact answers hero opponent (by grind [Fits])
  case cons.isTrue case rest ih fits =>
    have ⟨first, others⟩ := List.forall_mem_cons.mp sound
    refine ih made others fun move => ?_
    rcases pending move with answers | isLeft | ⟨conceded, -⟩
    · exact .inl (addCase_keeps answers)
    · by_cases given : move ∈ (left \ case.reserves) \ case.spoilers hero plan.concedes
      · exact .inl (addCase_answers first (by simp_all) (.inl given))
      · exact .inr (.inl (CellSet.mem_sdiff.mpr ⟨isLeft, given⟩))
    · exact .inl (addCase_answers first ((fits_sound fits).2 move · conceded) (.inr conceded))
  all_goals cases made

theorem cases_sound {hero opponent : CellSet g} {each : List (Plan board)}
    (made : cases hero opponent each = .ok plan) (sound : ∀ case ∈ each, case.SoundToMove) :
    plan.Sound := by
  match each with
  | [] =>
    simp only [cases, shareOut] at made
    split at made <;> cases made
    exact sound_of_allZero
  | _ :: _ =>
    refine shareOut_sound made sound fun move => .inr ?_
    by_cases conceded : move ∈ opponent <;> simp [conceded]

end Plan
