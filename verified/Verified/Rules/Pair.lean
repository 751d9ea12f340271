import Verified.Plan

/-!
**Pair.** The hero answers either cell with the other, so the opponent never gets a line through
both. It meets other moves by a plan, and pretends there that the opponent has both cells. The
pretence may give the opponent a whole line, which is why a promise must outlast the lines that it
does not stop.
-/

variable {g : Game} {board : Board g}

theorem Holds.pair {stopped stopped' : Line board → Prop} {wins : Bool} {a b : Cell g}
    {hero pretended opponent : Marks g} (holds : Holds stopped wins hero pretended) (differ : a ≠ b)
    (lines : ∀ line, stopped' line → stopped line ∨ a ∈ line.cells ∧ b ∈ line.cells)
    (free : ¬ opponent a ∧ ¬ opponent b)
    (pretence : ∀ cell, opponent cell ∨ cell = a ∨ cell = b → pretended cell) :
    Holds stopped' wins hero opponent := by
  induction holds generalizing opponent with
  | won line safe => exact .won line (by grind)
  | blocked aim met =>
    -- Only the lines through the pair are left, and the hero takes one of its cells.
    refine .ofAnswers fun move _ => ⟨if move = a then b else a, ?_, .blocked aim ?_⟩ <;>
      grind [Marks.add, Line.Meets]
  | answers answer legal next ih =>
    refine .ofAnswers fun move isFree => ?_
    by_cases inPair : move = a ∨ move = b
    · -- The pretence allowed for this move, so the plan goes on from where it was.
      refine ⟨if move = a then b else a, ?_, (Holds.answers answer legal next).mono ?_ ?_ ?_ id⟩ <;>
        grind [Marks.add, Line.Meets]
    · refine ⟨answer move, ?_, ih move isFree ?_ ?_⟩ <;> grind [Marks.add]

/-- Half of the rule: what it does for the lines through one of the cells. -/
@[inline] def HeadStarts.pairUp (starts : HeadStarts board.lineCount) (cell partner : Cell g) :
    HeadStarts board.lineCount :=
  starts.update (board.through cell) fun line headStart =>
    if partner ∈ Line.set line then never else shorten headStart 1

def Plan.pair (plan : Plan board) (a b : Cell g) : Option (Plan board) :=
  if a = b ∨ a ∈ plan.reserves ∨ b ∈ plan.reserves then none
  else some { plan with
    reserves := (plan.reserves.insert a).insert b
    headStarts := (plan.headStarts.pairUp a b).pairUp b a }

theorem Plan.pair_sound [small : g.Small] {plan paired : Plan board} {a b : Cell g}
    (sound : plan.Sound) (made : plan.pair a b = some paired) : paired.Sound := by
  unfold pair at made
  split at made <;> cases made
  intro hero opponent fits
  simp only [Fits, CellSet.mem_insert] at fits
  have holds := sound hero ((opponent.add a).add b) (by grind [Fits, Marks.add])
  refine holds.pair (a := a) (b := b) (by grind) ?_ (by grind) (by grind [Marks.add])
  rintro line (met | short)
  · exact .inl (.inl met)
  by_cases both : a ∈ line.cells ∧ b ∈ line.cells
  · exact .inr both
  refine .inl (.inr ?_)
  -- The pretence adds one to the count of a line through one of the cells, and else nothing.
  let before : Marks g := fun cell => opponent cell ∨ cell ∈ plan.concedes
  let after : Marks g := fun cell => (opponent.add a).add b cell ∨ cell ∈ plan.concedes
  have atMostOne : line.count after ≤ line.count before + 1 :=
    line.count_le_succ (if a ∈ line.cells then a else b) (by grind [Marks.add])
  have same : a ∉ line.cells → b ∉ line.cells → line.count after ≤ line.count before :=
    fun _ _ => line.count_mono (by grind [Marks.add])
  have := line.count_le after
  have := small.k
  have := toNat_shorten (plan.headStarts.get line) 1
  change line.count before < _ at short
  change line.count after < _
  simp only [HeadStarts.pairUp, Board.get_update, Line.mem_set] at short
  grind
