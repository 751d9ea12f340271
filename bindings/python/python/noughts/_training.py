"""Arrays of boards, their labels, and the grade of a policy. All release the GIL."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import check_count, engine_for, seed_bits
from ._batch import SIGNS, Batch, Boards, are_objects, stack
from ._types import MoveValues, Options, PolicyReport, Value

if TYPE_CHECKING:
    from typing_extensions import Unpack

Model = Callable[[NDArray[np.int8]], ArrayLike]


def positions(
    *,
    unique: bool = False,
    critical: bool = False,
    value: Value | None = None,
    plies: int | Sequence[int] | str | None = None,
    right_moves: int | None = None,
    sample: int | None = None,
    seed: SupportsIndex = 0,
    **options: Unpack[Options],
) -> NDArray[np.int8]:
    """The unfinished positions of the games that X starts, in the shape (N, height, width).

    A cell is 0 if empty, 1 for X and -1 for O. `unique` keeps one of each set of symmetric
    positions, and `critical` those whose moves differ in value. `value` keeps the wins, draws or
    losses for the side to move; `plies` those that end in 5 moves by both sides, or in (3, 7), both
    included; and `right_moves` those in which at most that many moves keep the value.

    `sample` keeps that many at random, and is needed on a board over 16 cells. Up to 16, the fewest
    marks come first.
    """
    check_count("sample", sample)
    check_count("right_moves", right_moves)
    engine = _engine_with_digits(options)
    wanted = None if value is None else str(value)
    kind = (bool(unique), bool(critical), wanted, _plies_text(plies), right_moves)
    cells = _native.positions(engine, kind, sample, seed_bits(seed))
    boards = cells.reshape(-1, *engine.shape)
    if sample is not None and len(boards) < sample:
        raise ValueError(f"sample is {sample:,}, but only {len(boards):,} positions were found")
    return boards


def canonical(boards: Boards, **options: Unpack[Options]) -> NDArray[Any]:
    """One fixed image of each board under rotation and reflection, in the form of `boards`.

    Two boards have the same image exactly when one is a rotation or a reflection of the other.
    `Board`s give an array, as from `positions`.
    """
    if are_objects(boards):
        boards, options = stack(boards, options)
    batch = Batch(boards, options)
    if options.get("k") is None:
        # A position that is legal for any k is legal for the longest.
        batch.options["k"] = max(batch.shape)
    images = _native.canonical(engine_for(batch.options), batch.rows)
    return batch.in_given_form(images.reshape(batch.rows.shape))


def evaluate(
    boards: Boards, **options: Unpack[Options]
) -> tuple[NDArray[np.int8], NDArray[np.uint16]]:
    """Values and masks of best moves for many boards of up to 16 cells.

    `boards` has the shape (N, cells) or (N, height, width), and `digits=(empty, x, o)` says what
    its numbers mean. Planes of (mover, opponent), shaped (N, height, width, 2) or
    (N, 2, height, width), need no digits, and nor does a list of `Board`s.

    A value is 1, 0 or -1 for the side to move. Bit i of a mask is cell i. A mask holds only the
    fastest wins or the slowest losses, while `grade` and `grade_policy` accept any move that keeps
    the value. For labels that match those, use `move_values`.
    """
    batch = Batch(boards, options)
    return _native.evaluate(engine_for({**batch.options, "depth": None}), batch.rows)


def move_values(boards: Boards, **options: Unpack[Options]) -> MoveValues:
    """The worth of every move of many boards, of any size. `boards` is as for `evaluate`.

    A board over 16 cells is searched, and the budget is for each board. The searches share every
    core, unless `threads` says otherwise.
    """
    batch = Batch(boards, options)
    arrays = _native.move_values(engine_for(batch.options), batch.rows)
    return MoveValues._make(array.reshape(batch.rows.shape) for array in arrays)


def grade_policy(
    policy: Model, value: Model | None = None, **options: Unpack[Options]
) -> PolicyReport:
    """Grades a policy exactly, on every unfinished position of a game of up to 16 cells.

    `policy` maps up to 65,536 boards, as from `positions`, to weights in the shape (N, cells).
    These are normalised over the legal moves. `value` maps the same boards to their values for the
    side to move, in the shape (N,).
    """
    engine = _engine_with_digits(options)

    def predict(cells: NDArray[np.int8]) -> tuple[NDArray[np.float64], NDArray[np.float64] | None]:
        boards = cells.reshape(-1, *engine.shape)
        count, area = len(boards), math.prod(engine.shape)
        # Each gets boards of its own, which it may change in place.
        weights = _flat("policy", policy(boards.copy()), (count, area), boards.shape)
        values = None if value is None else _flat("value", value(boards), (count,), (count, 1))
        return weights, values

    accuracy, (x, o), nash_conv, value_mse = _native.grade_policy(engine, predict)
    return PolicyReport(
        accuracy=accuracy, best_response={"x": x, "o": o}, nash_conv=nash_conv, value_mse=value_mse
    )


def _plies_text(plies: object) -> str | None:
    if isinstance(plies, range) and plies.step == 1:
        plies = (plies.start, plies.stop - 1)
    if isinstance(plies, (list, tuple)):
        return "-".join(map(str, plies))
    return None if plies is None else str(plies)


def _engine_with_digits(options: Mapping[str, object]) -> _native.Engine:
    digits = options.get("digits")
    return engine_for({**options, "digits": SIGNS if digits is None else digits})


def _flat(name: str, output: ArrayLike, *shapes: tuple[int, ...]) -> NDArray[np.float64]:
    array = np.asarray(output, dtype=np.float64)
    if array.shape not in shapes:
        raise ValueError(f"{name} gave the shape {array.shape}, but {shapes[0]} is needed")
    return array.ravel()
