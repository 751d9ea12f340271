// Runs in Node and in the browser alike, and returns what it saw.

export function observe({ Board, bestMove, analyze, explain, hint, opponent, review }) {
  const failure = (work) => {
    try {
      return work();
    } catch (error) {
      return error instanceof Error && error.message;
    }
  };
  const game = (seed) => Array(8).fill("empty").map(opponent("random", { seed, size: [5, 5] })).join();
  const timed = analyze("empty", { size: "8x8", time: 0.2 });
  const empty = new Board();
  const won = [0, "a2", 1, "b2", 2].reduce((board, move) => board.play(move), empty);
  const gomoku = ["h8", "a1", "i8", "b1", "j8", "c1", "k8", "o15"].reduce((board, move) => board.play(move), new Board("empty", { size: "15x15" }));
  const narrow = new Board("X....", { size: "5x1", k: 2, misere: true });
  const lost = review("h8 a1 i8 o1 j8 a15 k8 g8 l8", { size: "15x15", rows: "up", nodes: 2000 });
  const turning = lost.moves[lost.turning_move];
  const beforeTurning = new Board(turning.position);
  const playOut = (start, line) => line.reduce((board, move) => board.play(move), start).winner;
  return {
    lines: [playOut(gomoku, analyze(gomoku, { nodes: 1000 }).line), turning.side, playOut(beforeTurning, turning.line), turning.safer.includes(turning.move)],
    boards: [empty, won, narrow.play(4)].map((board) => [`${board}`, board.legalMoves.join(), board.turn, board.status, board.winner]),
    array: won.array(),
    boardsAsPositions: [bestMove(empty.play(0)), analyze(structuredClone(narrow)).misere, new Board(won).equals(won), won.equals(empty), review([4], { position: empty }).position],
    gomoku: [gomoku.legalMoves.length, gomoku.play(hint(gomoku, { nodes: 1000 }).index).winner],
    rowsUp: [`${new Board("empty", { rows: "up" }).play("a1").play("c3")}`, analyze("3 X X .\n2 O O .\n1 . . .").moves[0].name],
    hints: [hint("X../.../...").sentence, hint("XX./.O./...").lines, hint(won)],
    moves: [
      bestMove("XX./OO./..."),
      bestMove(["X", "X", null, "O", "O", null, null, null, null], { turn: "o" }),
      bestMove(Int8Array.of(1, 1, 0, -1, -1, 0, 0, 0, 0), { digits: [0, 1, -1] }),
      bestMove({ board: ["XXX", "OO ", "   "] }),
      opponent("blocker")("empty"),
      opponent("tricky")("X../.../..."),
    ],
    reasons: explain("XX./OO./...").moves.slice(0, 2).map((move) => move.reasons[0]),
    blunders: [
      review([4, 1, 0, 8]),
      review("b2 b1 a1 c3"),
      review([[2, 2], [1, 2], [1, 1], [3, 3]], { cells: "rowcol" }),
    ].map((game) => game.moves[game.deciding_move].right_moves.join()),
    record: review("(;GM[4]SZ[9];B[ee];W[aa])", { nodes: 100 }).moves.map(({ name }) => name),
    passedOver: review([4, 4, 9, "pass"], { position: "X../.../...", misere: true }).illegal.map(({ kind }) => kind),
    table: analyze("empty", { size: "4x4", k: 3 }).plies,
    proof: analyze("empty", { size: "5x5", k: 4, time: Infinity, nodes: null }).value,
    stoppedByTheClock: timed.value === null && timed.nodes > 0,
    stoppedByNodes: analyze("empty", { size: "8x8", nodes: 3000, memory: 1 }).nodes,
    seeded: game(1) === game(1) && game(1) !== game(2),
    errors: [
      failure(() => bestMove("XXX/OOO/...")),
      failure(() => bestMove("empty", { misre: true })).slice(0, 21),
      failure(() => bestMove("empty", { k: NaN })),
      failure(() => bestMove([NaN, 0, 0, 0, 0, 0, 0, 0, 0], { digits: [0, 1, 2] })),
      failure(() => bestMove([1, -1, 0, 0, 0, 0, 0, 0, 0])).split(" with ")[1],
      failure(() => empty.play(4).play("b2")).includes("taken"),
      failure(() => opponent("blocker", { size: "4x4" })("empty")),
    ],
  };
}

export const expected = {
  lines: ["X", "O", "X", false],
  boards: [
    [".../.../... x", "0,1,2,3,4,5,6,7,8", "X", "ongoing", null],
    ["XXX/OO./... o", "", "O", "x_won", "X"],
    ["X...O x k=2 misere", "1,2,3", "X", "ongoing", null],
  ],
  array: [[1, 1, 1], [-1, -1, 0], [0, 0, 0]],
  boardsAsPositions: [4, true, true, false, ".../.X./... o"],
  gomoku: [217, "X"],
  rowsUp: ["..O/.../X.. x rows=up", "c3"],
  hints: ["b2, the centre, keeps the draw: every other move loses. It spoils 1 line that X has started.", [[0, 1, 2], [2, 4, 6]], null],
  moves: [2, 5, 2, null, 4, 4],
  reasons: ["win", "block"],
  blunders: ["0,2,6,8", "0,2,6,8", "0,2,6,8"],
  record: ["e5", "a9"],
  passedOver: ["taken", "off_board", "unreadable"],
  table: 5,
  proof: "draw",
  stoppedByTheClock: true,
  stoppedByNodes: 3000,
  seeded: true,
  errors: [
    "both sides have a line, but the first ends the game",
    "option misre: unknown",
    'option k: expected a whole number, not "NaN"',
    "0: NaN is not allowed",
    "the option `digits`, such as 0,1,-1",
    true,
    "blocker plays only classic 3x3 tic-tac-toe",
  ],
};
