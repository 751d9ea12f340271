"""The shapes of options and results. Results are the command line's JSON, as dicts."""

from typing import Any, Literal, TypedDict

Value = Literal["win", "draw", "loss"]


class Options(TypedDict, total=False):
    """The command line's flags of the same names. `time` is in seconds and `memory` in MiB."""

    size: str | tuple[int, int] | None
    k: int | None
    misere: bool
    turn: str | None
    first: str | None
    digits: tuple[int, int, int] | None
    time: float | None
    nodes: int | None
    memory: int | None
    depth: int | None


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


class Move(_Evaluation):
    """A move and its worth. Where `value` is None, it has only an `estimate`."""

    index: int
    name: str


class Analysis(_Rules, _Evaluation, _Search):
    """A position, its worth to the side to move, and its moves, best first."""

    position: str
    turn: Literal["X", "O"]
    status: Literal["ongoing", "x_won", "o_won", "draw"]
    winning_cells: list[int]
    best: int | None
    method: Literal["table", "search"]
    moves: list[Move]
    line: list[int]


class Seat(TypedDict):
    """How an agent does over whole games as one side."""

    beaten_by: list[int] | None
    vs_random: dict[Value, float] | None


class Report(_Rules):
    """An agent's grade."""

    verdict: Literal["perfect", "unbeatable", "beatable", "unknown"]
    first: Literal["X", "O"]
    positions: int
    total: int | None
    unproven: int
    critical: int
    illegal: int
    accuracy: float | None
    accuracy_interval: list[float] | None
    slow_wins: int
    blunders: dict[str, int]
    as_x: Seat
    as_o: Seat
    seconds_per_move: float | None
    by_ply: list[dict[str, int]]
    worst: list[dict[str, Any]]
