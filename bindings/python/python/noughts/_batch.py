"""Brings an array of boards into the one form that the native code takes."""

import math
from collections.abc import Sequence
from typing import Any, TypeGuard, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import engine_for, under_rules_of
from ._native import Board
from ._types import Options

SIGNS = (0, 1, -1)
"""The digits for an empty cell, X and O in the arrays that this package makes."""

Boards = ArrayLike | Sequence[Board]


def are_objects(boards: Boards) -> TypeGuard[Sequence[Board]]:
    return isinstance(boards, Sequence) and len(boards) > 0 and isinstance(boards[0], Board)


def stack(boards: Sequence[Board], options: Options) -> tuple[NDArray[np.int8], Options]:
    """`Board`s as one array, with the options that describe it."""
    if not all(isinstance(board, Board) for board in boards):
        raise ValueError("a list that starts with a Board must hold only Boards")
    if len({(board.size, board.k, board.misere) for board in boards}) > 1:
        raise ValueError("the boards of one call must have the same size, k and misere")
    described = {**under_rules_of(boards[0], options), "digits": SIGNS}
    return np.stack([board.array() for board in boards]), cast(Options, described)


class Batch:
    """Boards as `rows` of whole numbers, with `options` that state their size and digits."""

    def __init__(self, boards: Boards, options: Options) -> None:
        if are_objects(boards):
            # The mover is written as X, since the boards' games may not all have started with X.
            marks, options = stack(boards, options)
            marks[[board.turn == "O" for board in boards]] *= -1
            boards = marks
            options.update({"turn": "x", "first": None})
        self._given = array = np.asarray(boards)
        self._plane_axis = None
        self.options = options.copy()
        if array.ndim not in (2, 3, 4) or array.dtype.kind not in "biuf":
            raise ValueError(
                "boards must be numbers, in the shape (N, cells) or (N, height, width), "
                "or planes in the shape (N, height, width, 2) or (N, 2, height, width)"
            )

        if array.ndim == 4:
            self._plane_axis = _find_plane_axis(array.shape, _stated_shape(options))
            array = _merge_planes(*np.moveaxis(array, self._plane_axis, 0))
            # The mover is written as X, whichever side it was in its game.
            self.options.update({"digits": SIGNS, "turn": "x", "first": None})
        elif options.get("digits") is None:
            raise ValueError(
                "say what the numbers mean, such as digits=(0, 1, -1) for empty, X and O"
            )

        self.shape = _board_shape(array.shape[1:], _stated_shape(options))
        self.options["size"] = self.shape[::-1]
        rows = _whole_numbers(array).reshape(len(array), math.prod(self.shape))
        self.rows = np.require(rows, requirements=["C_CONTIGUOUS", "ALIGNED"])

    def in_given_form(self, rows: NDArray[np.int8]) -> NDArray[Any]:
        """Other boards, in the shape and the type of the array that this batch was made from."""
        boards: NDArray[Any] = rows.reshape(len(rows), *self.shape)
        if self._plane_axis is not None:
            boards = np.stack([boards == 1, boards == -1], axis=self._plane_axis)
        return boards.reshape(self._given.shape).astype(self._given.dtype, copy=False)


def _stated_shape(options: Options) -> tuple[int, int] | None:
    size = options.get("size")
    return None if size is None else engine_for({"size": size}).shape


def _board_shape(found: tuple[int, ...], stated: tuple[int, int] | None) -> tuple[int, int]:
    """The height and the width. A flat board is square unless its size is stated."""
    if len(found) == 2:
        height, width = found
        if stated not in (None, found):
            raise ValueError(f"the boards are {width}x{height}, but size is {_size(stated)}")
        return height, width
    side = max(3, math.isqrt(found[0]))
    shape = stated or (side, side)
    if math.prod(shape) != found[0]:
        raise ValueError(
            f"each board has {found[0]} cells, but {_size(shape)} has {math.prod(shape)}; set size"
        )
    return shape


def _size(shape: tuple[int, int]) -> str:
    return f"{shape[1]}x{shape[0]}"


def _find_plane_axis(shape: tuple[int, ...], stated: tuple[int, int] | None) -> int:
    axes = [axis for axis in (1, 3) if shape[axis] == 2]
    if len(axes) == 2:
        axes = [axis for axis, board in [(1, shape[2:]), (3, shape[1:3])] if board == stated]
        if len(axes) != 1:
            raise ValueError(
                f"in the shape {shape}, the planes could be first or last; "
                "set size, or pass (N, height, width) with digits"
            )
    if not axes:
        raise ValueError(f"the shape {shape} has no pair of planes, for the mover and the opponent")
    return axes[0]


def _merge_planes(mover: NDArray[Any], opponent: NDArray[Any]) -> NDArray[np.int8]:
    is_mover, is_opponent = mover == 1, opponent == 1
    is_bad = (mover != is_mover) | (opponent != is_opponent) | (is_mover & is_opponent)
    if is_bad.any():
        board = np.argwhere(is_bad)[0, 0]
        raise ValueError(f"board {board}: planes hold 0 and 1, and no cell may be 1 in both")
    signs: NDArray[np.int8] = np.subtract(is_mover, is_opponent, dtype=np.int8)
    return signs


def _whole_numbers(array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype in (np.int8, np.int64):
        return array
    with np.errstate(invalid="ignore"):
        whole = array.astype(np.int64)
    if not np.array_equal(whole, array):
        raise ValueError("boards must hold whole numbers")
    return whole
