"""Whole games inside other people's environments, which do the refereeing."""

import random

import pettingzoo
import pyspiel
import pytest

import noughts


@pytest.mark.parametrize("seat", [0, 1])
def test_never_loses_any_game_in_open_spiel(seat):
    def results(state):
        if state.is_terminal():
            return [state.returns()[seat]]
        is_ours = state.current_player() == seat
        actions = [noughts.best_move(str(state))] if is_ours else state.legal_actions()
        return [result for action in actions for result in results(state.child(action))]

    assert set(results(pyspiel.load_game("tic_tac_toe").new_initial_state())) == {0, 1}


@pytest.mark.parametrize("seat", ["player_1", "player_2"])
def test_never_loses_in_pettingzoo(seat):
    rng, perfect = random.Random(0), noughts.Opponent(seed=0)
    env, rewards = pettingzoo.make("aec", "classic/tictactoe-v3"), set()
    for _ in range(200):
        env.reset()
        for agent in env.agent_iter():
            seen, reward, is_over, _, _ = env.last()
            if is_over:
                rewards |= {reward} if agent == seat else set()
                env.step(None)
            elif agent == seat:
                env.step(perfect.moves([seen["observation"]])[0])
            else:
                env.step(rng.choice(seen["action_mask"].nonzero()[0]))
    assert 1 in rewards and -1 not in rewards
