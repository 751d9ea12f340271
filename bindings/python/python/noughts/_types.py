"""The shapes of options and results. A result that the command line also gives is its JSON."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

Value = Literal["win", "draw", "loss"]
Side = Literal["X", "O"]
Status = Literal["ongoing", "x_won", "o_won", "draw"]
Cells = Literal["index", "number", "numpad", "name", "rowcol", "rowcol0"]


class SharedOptions(TypedDict, total=False):
    """The options that are the same for both players of a match."""

    size: str | Sequence[int] | None
    k: int | None
    misere: bool
    turn: str | None
    first: str | None
    digits: Sequence[int] | None
    rows: Literal["down", "up"] | None
    memory: int | None
    depth: int | None
    threads: int | None


class Options(SharedOptions, total=False):
    """The command line's flags of the same names. `time` is in seconds and `memory` in MiB."""

    time: float | None
    nodes: int | None


class _Estimate(TypedDict, total=False):
    estimate: int
    depth: int


class _Evaluation(_Estimate):
    value: Value | None
    plies: int | None


class _Search(TypedDict, total=False):
    nodes: int


class _Rules(TypedDict):
    width: int
    height: int
    k: int
    misere: bool


class _Line(TypedDict, total=False):
    line: list[int]


class Move(_Evaluation, _Line):
    """A move and its worth, or only an `estimate`. Each of the five best has its `line`."""

    index: int
    name: str


class _Rows(TypedDict, total=False):
    rows: Literal["up"]


class _Board(_Rules, _Rows):
    position: str
    turn: Side
    status: Status
    winning_cells: list[int]


class Defence(TypedDict):
    """One of the loser's hardest moves, and the winner's answer."""

    index: int
    name: str
    answer: int


class _Answer(_Board, _Evaluation, _Search):
    best: int | None
    method: Literal["table", "search"]
    line: list[int]
    defences: list[Defence]


class Analysis(_Answer):
    """A position, its worth to the side to move, and its moves, best first."""

    moves: list[Move]


class _Why(TypedDict):
    reasons: list[Literal["win", "block", "threat", "fork", "blocks_fork", "completes_line"]]
    traps: int | None
    refutation: int | None
    sentence: str


class ExplainedMove(Move, _Why):
    """A move, its worth and the reasons for it."""


class Explanation(_Answer):
    """An analysis with its reasons."""

    moves: list[ExplainedMove]
    threats: dict[Literal["x", "o"], list[int]]
    sentence: str | None


class _Remarks(_Line, total=False):
    estimate: int
    right_moves: list[int]
    advice: str


class ReviewedMove(_Why, _Remarks):
    """A move of a game. `before` and `after` are the mover's values, or None if unproven."""

    side: Side
    move: int
    name: str
    position: str
    before: Value | None
    after: Value | None
    blunder: Literal["win_to_draw", "win_to_loss", "draw_to_loss"] | None
    missed: list[int] | None
    safer: list[int] | None
    holds_longer: int | None
    unproven_moves: int


class Review(_Board):
    """A game's last position, and the moves that led to it from `start`."""

    start: str
    moves: list[ReviewedMove]
    illegal: list[dict[str, Any]]
    deciding_move: int | None
    turning_move: int | None
    sentence: str
    decision: str
    missed_wins: str | None


class Seat(TypedDict):
    """How an agent does over whole games as one side."""

    beaten_by: list[int] | None
    vs_random: dict[Value, float] | None


class Report(_Rules):
    """An agent's grade."""

    verdict: Literal["perfect", "unbeatable", "beatable", "unknown"]
    first: Side
    either_first: bool
    positions: int
    total: int | None
    unproven: int
    estimated: int
    critical: int
    illegal: int
    illegal_kinds: dict[str, int]
    accuracy: float | None
    accuracy_interval: list[float] | None
    slow_wins: int
    blunders: dict[str, int]
    as_x: Seat
    as_o: Seat
    seconds_per_move: float | None
    by_ply: list[dict[str, int]]
    worst: list[dict[str, Any]]


class PolicyReport(TypedDict):
    """A policy's grade. `best_response` is by the side of the player that exploits it."""

    accuracy: float | None
    best_response: dict[Literal["x", "o"], float]
    nash_conv: float
    value_mse: float | None


class MoveValues(NamedTuple):
    """Arrays in the shape (N, cells). An illegal move has 0 or False in each."""

    values: NDArray[np.int8]
    """1, 0 or -1 for the side that plays the move, and 0 where it is not proven."""
    legal: NDArray[np.bool_]
    plies: NDArray[np.int8]
    """Moves until the game is won, this one included. It is 0 for a draw or an unknown distance."""
    proven: NDArray[np.bool_]
