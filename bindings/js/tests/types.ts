// Compiles only if the published types say what they should.

import { analyze, bestMove, opponent } from "noughts";

const move: number | null = bestMove([["X", "", ""], ["", "", ""], ["", "", ""]], { size: [3, 3] });
const reply: number | null = opponent("depth:3", { seed: 1 })("empty");
const analysis = analyze("empty");
const score: number | string = analysis.value === null ? analysis.estimate : analysis.value;

// @ts-expect-error A proven value has no estimate.
const guess: number = analysis.estimate;
// @ts-expect-error There is no such player.
opponent("nobody");

export { guess, move, reply, score };
