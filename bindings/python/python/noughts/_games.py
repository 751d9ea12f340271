"""Single positions, whole games and the grade of an agent."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, SupportsIndex, cast

from . import _native
from ._arguments import (
    Position,
    asker,
    check_count,
    engine_at,
    engine_for,
    position_text,
    reply_text,
    seed_bits,
)
from ._types import Analysis, Cells, Explanation, Options, Report, Review

if TYPE_CHECKING:
    from typing_extensions import Unpack


def best_move(position: Position, **options: Unpack[Options]) -> int | None:
    """The best move as a cell index, or None when the game is over.

    On a board over 16 cells it may be an estimate; `analyze` says whether it is.
    """
    return _native.best_move(engine_at(position, options), position_text(position))


def analyze(position: Position, **options: Unpack[Options]) -> Analysis:
    """The worth of the position and of every move, and the best line."""
    text = _native.analyze(engine_at(position, options), position_text(position))
    return cast(Analysis, json.loads(text))


def explain(position: Position, **options: Unpack[Options]) -> Explanation:
    """As `analyze`, with each side's threats and each move's reasons, traps and refutation."""
    text = _native.explain(engine_at(position, options), position_text(position))
    return cast(Explanation, json.loads(text))


def review(
    moves: str | Iterable[object],
    position: Position = "empty",
    *,
    cells: Cells = "index",
    extract: str | None = None,
    **options: Unpack[Options],
) -> Review:
    """Judges each move of a game that starts from `position`, as `noughts review` does.

    `moves` is text such as "4,1,0,8", a list of replies as `grade` reads them, or a list of dicts
    such as {"player": "X", "move": 4}. With no `position`, it may also be a dict with "moves", or
    one game's SGF or .psq. An illegal reply is reported and passed over, but text that is not made
    of moves is an error. The budget is for the whole game.
    """
    moves = position_text(moves) if isinstance(moves, Mapping) else moves
    if isinstance(moves, str) and extract is not None:
        raise ValueError("extract finds one move in each reply, so moves must be a list")
    replies: str | list[str]
    moves = moves if isinstance(moves, str) else list(moves)
    if isinstance(moves, str):
        replies = moves
    elif any(isinstance(move, Mapping) for move in moves) and extract is None:
        replies = position_text(moves)
    else:
        replies = [reply_text(move, cells) for move in moves]
    engine, start = engine_at(position, options), position_text(position)
    text = _native.review(engine, start, replies, (cells, extract))
    return cast(Review, json.loads(text))


def records(text: str) -> list[str]:
    """The text of each game in a file of SGF or .psq, for `review`, `analyze` or `Board`."""
    return _native.records(text)


def grade(
    agent: Callable[[str], object],
    *,
    repeat: int = 1,
    sample: int | None = None,
    seed: SupportsIndex = 0,
    exploit: bool = False,
    cells: Cells = "index",
    extract: str | None = None,
    **options: Unpack[Options],
) -> Report:
    """Measures an agent against perfect play, as `noughts grade` does.

    The agent gets a position such as "XO./.X./..O x". It returns a number or text in the style of
    `cells`, a cell's name, or a (row, column) pair, which counts from 0 unless `cells` is "rowcol".
    `extract` is a regular expression whose last match in a reply is the move. Anything else counts
    as an illegal move. An exception that the agent raises ends the grading.

    `exploit` plays against the agent and asks only what comes up, at most `sample` times.
    """
    check_count("repeat", repeat)
    check_count("sample", sample)
    ask = asker(agent, cells, options)
    plan = (repeat, sample, seed_bits(seed), bool(exploit))
    return cast(Report, json.loads(_native.grade(engine_for(options), ask, plan, (cells, extract))))
