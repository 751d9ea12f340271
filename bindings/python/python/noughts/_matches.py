"""Two players against each other."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Literal, SupportsIndex, TypedDict, cast

from . import _native
from ._arguments import asker, check_count, engine_for, reply_text, seed_bits
from ._types import Cells, SharedOptions, Side

if TYPE_CHECKING:
    from typing_extensions import Unpack

Player = str | Callable[[str], object]


class Score(TypedDict):
    """The results of a match, for its first player. In `score`, a draw is half a win."""

    players: list[str]
    games: int
    distinct_games: int
    as_x: dict[Literal["win", "draw", "loss"], int]
    as_o: dict[Literal["win", "draw", "loss"], int]
    score: float
    score_interval: list[float]
    elo: float | None
    elo_interval: list[float | None]
    stronger: Literal[0, 1] | None
    forfeits: list[int]
    moves_outside_proof: list[int]
    width: int
    height: int
    k: int
    misere: bool
    first: Side


def match(
    a: Player,
    b: Player,
    *,
    games: int = 100,
    seed: SupportsIndex = 0,
    random_plies: int = 0,
    openings: Iterable[str | Iterable[object]] = (),
    names: tuple[str, str] | None = None,
    time: float | tuple[float | None, float | None] | None = None,
    nodes: int | tuple[int | None, int | None] | None = None,
    save: str | os.PathLike[str] | None = None,
    progress: Callable[[Score], object] | None = None,
    cells: Cells = "index",
    extract: str | None = None,
    **options: Unpack[SharedOptions],
) -> Score:
    """Plays `a` against `b`, as `noughts match` does. `a` is X first, and the seats alternate.

    A player is a built-in one's name, "proof:FILE", or a function that answers a position as in
    `grade`. An illegal move loses that game, and an exception ends the match. Each of `openings`
    is a list of moves that starts a pair of games. `time` and `nodes` are one budget for both
    players, or a pair. `save` is a CSV or SGF file that gets each game as it ends, and `progress`
    is then called with the score so far.
    """
    check_count("games", games)
    if random_plies < 0:
        raise ValueError("random_plies must be at least 0")
    if isinstance(openings, (str, os.PathLike)):
        raise TypeError('openings is a list of openings, such as ["h8 i9", "h8 h9"]')
    if isinstance(names, str):
        raise TypeError("names is a pair of names")
    for player in (a, b):
        if not (isinstance(player, str) or callable(player)):
            raise TypeError(f"a player is a name or a function, not {player!r}")

    pairs = (_pair("names", names or _names(a, b)), _pair("time", time), _pair("nodes", nodes))
    entries = [
        (
            str(name),
            player if isinstance(player, str) else asker(player, cells, options),
            engine_for({**options, "time": own_time, "nodes": own_nodes}),
        )
        for player, name, own_time, own_nodes in zip((a, b), *pairs, strict=True)
    ]
    lists = [
        [moves] if isinstance(moves, str) else [reply_text(move, cells) for move in moves]
        for moves in openings
    ]
    on_game = None if progress is None else lambda score: progress(json.loads(score))
    plan = (games, seed_bits(seed), lists, random_plies, save)
    text = _native.play_match(entries, plan, (cells, extract), on_game)
    return cast(Score, json.loads(text))


def _names(a: Player, b: Player) -> list[str]:
    names = [
        it if isinstance(it, str) else getattr(it, "__name__", type(it).__name__) for it in (a, b)
    ]
    # Two lambdas have one name, and a review of the games would take them for one player.
    if names[0] == names[1] and a != b:
        return [f"{name} {number}" for number, name in enumerate(names, 1)]
    return names


def _pair(option: str, value: object) -> Sequence[object]:
    """A value for each player."""
    if not isinstance(value, (tuple, list)):
        return (value, value)
    if len(value) != 2:
        raise ValueError(f"{option} needs a value for each of the two players")
    return value
