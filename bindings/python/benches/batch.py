"""`noughts.evaluate` beside a dict and OpenSpiel's alpha-beta, each from the same array."""

import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray
from open_spiel.python.algorithms.minimax import alpha_beta_search

import noughts

Array = NDArray[Any]
Engine = Callable[[Array], tuple[Array, Array]]
GAME = pyspiel.load_game("tic_tac_toe")


def with_noughts(boards: Array) -> tuple[Array, Array]:
    return noughts.evaluate(boards, digits=(0, 1, 2))


def dict_of(known: Array) -> Engine:
    """No Python code runs for each board: the rows become keys in one call, and `map` looks up."""

    def keys(boards: Array) -> Any:
        return boards.view("V9").ravel().tolist()

    values, masks = with_noughts(known)
    table = dict(zip(keys(known), (masks.astype(int) * 4 + values + 1).tolist(), strict=True))

    def with_dict(boards: Array) -> tuple[Array, Array]:
        packed = np.fromiter(map(table.__getitem__, keys(boards)), np.int16, len(boards))
        return packed % 4 - 1, packed >> 2

    return with_dict


def with_open_spiel(boards: Array) -> tuple[Array, Array]:
    """It finds one move that keeps the value, not the set of best ones."""
    results = []
    for board in boards:
        state, marks = GAME.new_initial_state(), [np.flatnonzero(board == mark) for mark in (1, 2)]
        for ply in range(np.count_nonzero(board)):
            state.apply_action(marks[ply % 2][ply // 2])
        results.append(alpha_beta_search(GAME, state))
    values, actions = np.array(results, dtype=int).T
    return values, 1 << actions


def nanoseconds_each(engine: Engine, boards: Array) -> float:
    start = time.perf_counter()
    values, _ = engine(boards)
    elapsed = time.perf_counter() - start
    assert np.array_equal(values, with_noughts(boards)[0])
    return elapsed / len(boards) * 1e9


def main(count: int) -> None:
    known = noughts.positions(digits=(0, 1, 2)).reshape(-1, 9)
    boards = np.random.default_rng(1).choice(known, count)
    with_dict = dict_of(known)
    assert np.array_equal(with_dict(boards)[1], with_noughts(boards)[1])
    contest = [(with_noughts, boards), (with_dict, boards), (with_open_spiel, boards[:1000])]
    rounds = [[nanoseconds_each(*entry) for entry in contest] for _ in range(9)]
    medians = np.median(rounds, axis=0)
    for name, median in zip(["noughts", "dict", "OpenSpiel"], medians, strict=True):
        print(f"{name:>10}: {median:10.1f} ns per board, {median / medians[0]:.1f}x")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
