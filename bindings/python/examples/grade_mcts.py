"""Grades OpenSpiel's Monte Carlo tree search at several numbers of simulations."""

import itertools

import pyspiel

import noughts

GAME = pyspiel.load_game("tic_tac_toe")


def state_of(position: str) -> pyspiel.State:
    """OpenSpiel reaches a position only by playing moves."""
    cells = position[:11].replace("/", "")
    x, o = ([at for at, cell in enumerate(cells) if cell == mark] for mark in "XO")
    state = GAME.new_initial_state()
    for action in itertools.chain(*itertools.zip_longest(x, o)):
        if action is not None:
            state.apply_action(action)
    return state


def grade_mcts(simulations: int) -> noughts.Report:
    bot = pyspiel.MCTSBot(
        GAME,
        pyspiel.RandomRolloutEvaluator(1, seed=0),
        uct_c=2.0,
        max_simulations=simulations,
        max_memory_mb=100,
        solve=False,
        seed=0,
        verbose=False,
    )
    return noughts.grade(lambda position: bot.step(state_of(position)))


if __name__ == "__main__":
    for simulations in (10, 100, 1000):
        report = grade_mcts(simulations)
        print(f"{simulations:>5} simulations: {report['verdict']}, {report['accuracy']:.1%} right")
