// Compiles only if the published types say what they should.

import { Board, analyze, bestMove, explain, hint, opponent, review, type Analysis, type BoardObject } from "noughts";

const move: number | null = bestMove([["X", "", ""], ["", "", ""], ["", "", ""]], { size: [3, 3] });
const reply: number | null = opponent("depth:3", { seed: 1 })("empty");
const traps: number | null = explain("empty").moves[0].traps;
const rightMoves: number[] | undefined = review([4, 1], { k: 3 }).moves[1].right_moves;
const analysis: Analysis = analyze("empty");
const score: number | string = analysis.value === null ? analysis.estimate : analysis.value;
const facts: Board = analysis;
const board: BoardObject = new Board("empty", { size: "15x15" }).play("h8");
const lines: number[][] | undefined = hint(board)?.lines;
const lost = review("h8 i9", { size: "15x15", rows: "up" });
const safer: number[] | null = lost.turning_move === null ? null : lost.moves[lost.turning_move].safer;
const answers: number[] = analysis.defences.map(({ answer }) => answer);

// @ts-expect-error Rows run up or down.
analyze("empty", { rows: "left" });
// @ts-expect-error A board never changes.
board.turn = "X";
// @ts-expect-error A proven value has no estimate.
const guess: number = analysis.estimate;
// @ts-expect-error There is no such player.
opponent("nobody");

export { answers, facts, guess, lines, move, reply, rightMoves, safer, score, traps };
