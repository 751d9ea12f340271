"""Random 3x3 games through `noughts.Board`, beside OpenSpiel's state object."""

import random
import statistics
import sys
import time
from collections.abc import Callable

import pyspiel

import noughts

GAME = pyspiel.load_game("tic_tac_toe")


def with_noughts(rng: random.Random) -> bool:
    board = noughts.Board()
    while moves := board.legal_moves:
        board = board.play(rng.choice(moves))
    return board.winner == "X"


def with_open_spiel(rng: random.Random) -> bool:
    """A finished state has no legal actions, which saves a call of `is_terminal` for each move."""
    state = GAME.new_initial_state()
    while moves := state.legal_actions():
        state.apply_action(rng.choice(moves))
    return bool(state.player_return(0) > 0)


def timed(x_wins: Callable[[random.Random], bool], games: int) -> tuple[float, list[bool]]:
    """Microseconds for each game, and the games' results."""
    rng, start = random.Random(1), time.process_time()
    results = [x_wins(rng) for _ in range(games)]
    return (time.process_time() - start) / games * 1e6, results


def main(games: int) -> None:
    rounds = [[timed(loop, games) for loop in (with_noughts, with_open_spiel)] for _ in range(9)]
    assert all(ours[1] == theirs[1] for ours, theirs in rounds)
    medians = [statistics.median(each[at][0] for each in rounds) for at in (0, 1)]
    for name, median in zip(["noughts", "OpenSpiel"], medians, strict=True):
        print(f"{name:>10}: {median:6.2f} µs per game, {median / medians[0]:.1f}x")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20_000)
