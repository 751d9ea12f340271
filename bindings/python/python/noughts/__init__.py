"""Perfect play for tic-tac-toe and its larger relatives.

>>> best_move("XX./OO./...")
2

A position is a string in any form that the command line reads, a list, a NumPy array or a dict
with a "board". Cells count from 0, row by row. Bad input raises ValueError.
"""

from __future__ import annotations

import functools
import json
import math
import random
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, cast

from . import _native
from ._types import Analysis, Move, Options, Report, Seat

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

    Position = str | Sequence[Any] | Mapping[str, Any] | NDArray[Any]

__all__ = [
    "Analysis",
    "Move",
    "Opponent",
    "Options",
    "Report",
    "Seat",
    "analyze",
    "best_move",
    "evaluate",
    "grade",
]


def best_move(position: Position, **options: Unpack[Options]) -> int | None:
    """The best move as a cell index, or None when the game is over.

    On a board over 16 cells it may be an estimate; `analyze` says whether it is.
    """
    return _engine(options).best_move(_text(position))


def analyze(position: Position, **options: Unpack[Options]) -> Analysis:
    """The worth of the position and of every move, and the best line."""
    return cast(Analysis, json.loads(_engine(options).analyze(_text(position))))


def evaluate(
    boards: ArrayLike, **options: Unpack[Options]
) -> tuple[NDArray[np.int8], NDArray[np.uint16]]:
    """Values and masks of best moves for many boards of up to 16 cells, with the GIL released.

    `boards` has the shape (N, cells) or (N, height, width), and `digits=(empty, x, o)` says what
    its numbers mean. A value is 1, 0 or -1 for the side to move. Bit i of a mask is cell i.
    """
    import numpy as np

    array, digits = np.asarray(boards), options.get("digits")
    if digits is None:
        raise ValueError("say what the numbers mean, such as digits=(0, 1, 2) for empty, X and O")
    if array.ndim not in (2, 3) or array.dtype.kind not in "iuf":
        raise ValueError("boards must be numbers, in the shape (N, cells) or (N, height, width)")

    if array.ndim == 3:
        shape = f"{array.shape[2]}x{array.shape[1]}"
        if options.get("size") not in (None, shape, array.shape[:0:-1]):
            raise ValueError(f"the boards are {shape}, but size is {options['size']}")
        options["size"] = shape
    elif array.shape[1] == 16 and options.get("size") is None:
        options["size"] = "4x4"
    if array.dtype not in (np.int8, np.int64):
        with np.errstate(invalid="ignore"):
            whole = array.astype(np.int64)
        if not np.array_equal(whole, array):
            raise ValueError("boards must hold whole numbers")
        array = whole
    rows = np.ascontiguousarray(array).reshape(len(array), math.prod(array.shape[1:]))
    return _engine(options).evaluate(rows, digits)


def grade(
    agent: Callable[[str], object],
    *,
    repeat: int = 1,
    sample: int | None = None,
    seed: int = 0,
    **options: Unpack[Options],
) -> Report:
    """Measures an agent against perfect play, as `noughts grade` does.

    The agent gets a position such as "XO./.X./..O x", and returns a cell's index or its name.
    Anything else counts as an illegal move. An exception that it raises ends the grading.
    """
    if repeat < 1 or (sample is not None and sample < 1):
        raise ValueError("repeat and sample must be at least 1")
    report = _engine(options).grade(lambda board: str(agent(board)), repeat, sample, seed % 2**64)
    return cast(Report, json.loads(report))


class Opponent:
    """A built-in player: perfect, hard, medium, easy, depth:N, random or blocker.

    Call it with a position for its move. The same `seed` gives the same games.
    """

    def __init__(
        self, name: str = "perfect", *, seed: int | None = None, **options: Unpack[Options]
    ) -> None:
        self._player = _native.Player(
            name, random.getrandbits(64) if seed is None else seed % 2**64
        )
        self._engine = _engine(options)

    def __call__(self, position: Position) -> int | None:
        """Its move as a cell index, or None when the game is over."""
        return self._player.choose(self._engine, _text(position))


def _text(value: object) -> str:
    """Lists and arrays go as JSON, so that the library's one reader sees every form."""
    if isinstance(value, str):
        return value
    try:
        return json.dumps(value, default=lambda array: array.tolist(), ensure_ascii=False)
    except (AttributeError, TypeError, RecursionError) as error:
        raise ValueError("expected strings, numbers, lists, dicts or NumPy arrays") from error


_engine_for = functools.lru_cache(maxsize=64)(_native.Engine)


def _engine(options: Options) -> _native.Engine:
    return _engine_for(_text(options) if options else "{}")
