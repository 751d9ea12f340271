"""`noughts.grade_policy` beside OpenSpiel's `nash_conv`, on the same 3x3 policy.

OpenSpiel runs in C++ on a table of the policy that is built before its clock starts. It visits
every sequence of moves, where `grade_policy` visits every position. Our time includes the policy.
"""

import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray

import noughts

Array = NDArray[Any]


def random_net(boards: Array) -> Array:
    """One layer with fixed weights, which treats mirror images differently."""
    cells = boards.reshape(len(boards), -1)
    layer = np.random.default_rng(0).normal(size=(cells.shape[1],) * 2)
    return np.asarray(np.exp(cells @ layer))


def open_spiel_policy(
    game: pyspiel.Game, policy: Callable[[Array], Array], **rules: Any
) -> pyspiel.TabularPolicy:
    """The same policy as OpenSpiel wants it: an entry for each sequence of moves."""
    boards = noughts.positions(**rules)
    chances = {}
    for board, weights in zip(boards, policy(boards), strict=True):
        legal = np.flatnonzero(board == 0)
        shares = weights.ravel()[legal] / weights.ravel()[legal].sum()
        drawing = "\n".join("".join(".xo"[cell] for cell in row) for row in board)
        chances[drawing] = list(zip(legal.tolist(), shares.tolist(), strict=True))

    table, states = {}, [game.new_initial_state()]
    while states:
        state = states.pop()
        if not state.is_terminal():
            table[state.information_state_string()] = chances[str(state)]
            states += map(state.child, state.legal_actions())
    return pyspiel.TabularPolicy(table)


def timed(work: Callable[[], float]) -> tuple[float, float]:
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def main(rounds: int) -> None:
    game = pyspiel.load_game("tic_tac_toe")
    table = open_spiel_policy(game, random_net)
    times = []
    for _ in range(rounds):
        ours, our_time = timed(lambda: noughts.grade_policy(random_net)["nash_conv"])
        theirs, their_time = timed(lambda: pyspiel.nash_conv(game, table))
        assert abs(ours - theirs) < 1e-9
        times.append((our_time, their_time))
    medians = [statistics.median(column) for column in zip(*times, strict=True)]
    for name, median in zip(["noughts", "OpenSpiel"], medians, strict=True):
        print(f"{name:>10}: {median * 1000:10.1f} ms, {median / medians[0]:.1f}x")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
