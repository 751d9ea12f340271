"""The built-in players."""

from __future__ import annotations

import random
import threading
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Position, Question, engine_at, engine_for, position_text, seed_bits
from ._batch import Batch, Boards
from ._native import Board
from ._types import Options

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Opponent:
    """A built-in player: perfect, tricky, hard, medium, easy, depth:N, random, blocker or proof:FILE.

    Call it with a position for its move. The same `seed` gives the same games. A copy or a pickle
    plays on as the original would. Threads that share one take turns.
    """

    def __init__(
        self,
        name: str = "perfect",
        *,
        seed: SupportsIndex | None = None,
        **options: Unpack[Options],
    ) -> None:
        self._name, self._options = name, options
        self._start(random.getrandbits(64) if seed is None else seed_bits(seed))

    def _start(self, seed: int) -> None:
        self._engine = engine_for(self._options)
        self._player = _native.Player(self._engine, self._name, seed)
        # Python's lock, not Rust's, so that Ctrl-C interrupts a thread that waits for it.
        self._lock = threading.Lock()

    def __call__(self, position: Position) -> int | None:
        """Its move as a cell index, or None when the game is over."""
        has_rules = isinstance(position, (Board, Question))
        engine = engine_at(position, self._options) if has_rules else self._engine
        with self._lock:
            return self._player.choose(engine, position_text(position))

    def moves(self, boards: Boards, **options: Unpack[Options]) -> NDArray[np.int64]:
        """Its move on each of many boards, or -1 where the game is over.

        `boards` is as for `evaluate`. `options` add to those that the opponent was made with.
        """
        batch = Batch(boards, self._options | options)
        with self._lock:
            return self._player.moves(engine_for(batch.options), batch.rows)

    def __getstate__(self) -> tuple[dict[str, Any], int]:
        remade = ("_player", "_engine", "_lock")
        kept = {name: value for name, value in vars(self).items() if name not in remade}
        with self._lock:
            return kept, self._player.seed

    def __setstate__(self, state: tuple[dict[str, Any], int]) -> None:
        kept, seed = state
        vars(self).update(kept)
        self._start(seed)
