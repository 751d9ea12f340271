"""Turns Python's values into the text that the library reads."""

import functools
import json
import operator
import string
from collections.abc import Callable, Mapping, Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Board

Position = Board | str | Sequence[Any] | Mapping[str, Any] | NDArray[Any]

_NAMED = range(len(string.ascii_lowercase))
"""The rows and columns that a name such as "b2" can hold."""


class Question(str):
    """A position as `grade` sends it.

    Its text leaves out the rules. They travel beside it, so that this package's own functions
    answer it under the rules of the grading, unless they are given others.
    """

    rules: Mapping[str, object]


def engine_at(position: object, options: Mapping[str, object]) -> _native.Engine:
    """The engine that answers a position."""
    if isinstance(position, Board):
        return engine_for(under_rules_of(position, options))
    if isinstance(position, Question):
        stated = {name: value for name, value in options.items() if value is not None}
        return engine_for({**position.rules, **stated})
    return engine_for(options) if options else _DEFAULT_ENGINE


def under_rules_of(board: Board, options: Mapping[str, object]) -> dict[str, object]:
    """The options with the board's rules added. Any rules that they state must be the same."""
    rules: dict[str, object] = {"size": board.size, "k": board.k, "misere": board.misere}
    stated = {name: options[name] for name in rules if options.get(name) is not None}
    if stated and Board(**(rules | stated)) != Board(**rules):  # type: ignore[arg-type]
        raise ValueError(f"the board has the rules {rules}, but the options give {stated}")
    return {**options, **rules}


def engine_and_text(
    position: object, options: Mapping[str, object] | None
) -> tuple[_native.Engine, str]:
    """What `Board` is made from."""
    return engine_at(position, options or {}), position_text(position)


def position_text(position: object) -> str:
    """Lists and arrays go as JSON, so that the library's one reader sees every form."""
    if isinstance(position, str):
        return position
    if isinstance(position, Board):
        return str(position)
    try:
        return json.dumps(position, default=lambda array: array.tolist(), ensure_ascii=False)
    except (AttributeError, TypeError, RecursionError) as error:
        raise ValueError("expected strings, numbers, lists, dicts or NumPy arrays") from error


def _plain(value: Any) -> Any:
    """The same value without NumPy's types, or those of any array library that has `tolist`."""
    if isinstance(value, (list, tuple)):
        return [_plain(item) for item in value]
    return value.tolist() if hasattr(value, "tolist") else value


def reply_text(reply: object, cells: str) -> str:
    """A pair is written as its cell's name, since a name is read in every style."""
    reads_pairs = cells.lower().startswith("rowcol")
    match value := _plain(reply):
        case [row, column] if row in _NAMED and column in _NAMED and not reads_pairs:
            return f"{string.ascii_lowercase[int(column)]}{int(row) + 1}"
        case _:
            return str(value)


def asker(
    agent: Callable[[str], object], cells: str, options: Mapping[str, object]
) -> Callable[[str], str]:
    """The agent as the library asks it: with a position's text, for a reply's text."""
    shared = ("size", "k", "misere", "rows")
    rules = {name: value for name, value in options.items() if name in shared}

    def ask(text: str) -> str:
        question = Question(text)
        question.rules = rules
        return reply_text(agent(question), cells)

    return ask


def seed_bits(seed: SupportsIndex) -> int:
    return operator.index(seed) % 2**64


def check_count(name: str, count: int | None) -> None:
    if count is not None and count < 1:
        raise ValueError(f"{name} must be at least 1")


def _option_text(value: object) -> str:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    return ",".join(map(str, value)) if isinstance(value, (list, tuple)) else str(value)


_cached_engine = functools.lru_cache(maxsize=64)(_native.Engine)
_DEFAULT_ENGINE = _native.Engine(())


def engine_for(options: Mapping[str, object]) -> _native.Engine:
    texts = [(name, _option_text(value)) for name, value in options.items() if value is not None]
    return _cached_engine(tuple(texts))
