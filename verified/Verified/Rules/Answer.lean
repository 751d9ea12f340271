import Verified.Plan

/-!
**Answer.** With the hero to move, it marks a cell and goes on by a plan. The opponent must not have
that cell, and never gets a line through it.
-/

variable {g : Game} {board : Board g}

def Plan.answer (plan : Plan board) (cell : Cell g) : Plan board :=
  { plan with
    needs := plan.needs \ .single cell
    reserves := plan.reserves.insert cell
    headStarts := plan.headStarts.update (board.through cell) fun _ _ => never }

theorem Plan.answer_sound [g.Small] {plan : Plan board} (sound : plan.Sound) (cell : Cell g) :
    (plan.answer cell).SoundToMove := by
  intro hero opponent fits
  simp only [Fits, answer, CellSet.mem_sdiff, CellSet.mem_single, CellSet.mem_insert] at fits
  have next := sound (hero.add cell) opponent (by grind [Fits, Marks.add])
  refine ⟨cell, by grind, next.mono (fun _ => id) (fun _ => id) (fun line => ?_) id⟩
  simp only [Stops, answer, Board.get_update, Line.Meets, Marks.add]
  grind
