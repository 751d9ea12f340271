"""Two players against each other."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, SupportsIndex, TypedDict, cast

from . import _native
from ._arguments import asker, check_count, engine_for, seed_bits
from ._types import Cells, Options, Side

if TYPE_CHECKING:
    from typing_extensions import Unpack

Player = str | Callable[[str], object]


class Score(TypedDict):
    """The results of a match, for its first player. In `score`, a draw is half a win."""

    players: list[str]
    games: int
    as_x: dict[Literal["win", "draw", "loss"], int]
    as_o: dict[Literal["win", "draw", "loss"], int]
    score: float
    score_interval: list[float]
    forfeits: list[int]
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
    save: str | os.PathLike[str] | None = None,
    progress: Callable[[Score], object] | None = None,
    cells: Cells = "index",
    extract: str | None = None,
    **options: Unpack[Options],
) -> Score:
    """Plays `a` against `b`, as `noughts match` does. `a` is X first, and the seats alternate.

    A player is a built-in one's name, or a function that answers a position as in `grade`. An
    illegal move loses that game, and an exception ends the match. `save` is a CSV file that gets
    each game as it ends, and `progress` is then called with the score so far.
    """
    check_count("games", games)
    if random_plies < 0:
        raise ValueError("random_plies must be at least 0")

    def entrant(player: Player) -> tuple[str, Callable[[str], str] | None]:
        if isinstance(player, str):
            return player, None
        if not callable(player):
            raise TypeError(f"a player is a name or a function, not {player!r}")
        name = getattr(player, "__name__", type(player).__name__)
        return name, asker(player, cells, options)

    entrants = [entrant(a), entrant(b)]
    # Two lambdas have one name, and a review of the games would take them for one player.
    if entrants[0][0] == entrants[1][0] and a != b:
        entrants = [(f"{name} {number}", ask) for number, (name, ask) in enumerate(entrants, 1)]

    on_game = None if progress is None else lambda score: progress(json.loads(score))
    plan = (games, seed_bits(seed), random_plies, save)
    text = _native.play_match(engine_for(options), entrants, plan, (cells, extract), on_game)
    return cast(Score, json.loads(text))
