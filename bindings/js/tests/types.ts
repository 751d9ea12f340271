// Compiles only if the published types say what they should.

import { analyze, bestMove, explain, opponent, review, type Analysis } from "noughts";

const move: number | null = bestMove([["X", "", ""], ["", "", ""], ["", "", ""]], { size: [3, 3] });
const reply: number | null = opponent("depth:3", { seed: 1 })("empty");
const traps: number | null = explain("empty").moves[0].traps;
const rightMoves: number[] | undefined = review([4, 1], { k: 3 }).moves[1].right_moves;
const analysis: Analysis = analyze("empty");
const score: number | string = analysis.value === null ? analysis.estimate : analysis.value;

// @ts-expect-error A proven value has no estimate.
const guess: number = analysis.estimate;
// @ts-expect-error There is no such player.
opponent("nobody");

export { guess, move, reply, rightMoves, score, traps };
