"""`grade_policy`, against OpenSpiel's `nash_conv` and against NumPy."""

import numpy as np
import pyspiel
import pytest

import noughts
from policy import open_spiel_policy, random_net

DIGITS = (0, 1, -1)


def uniform(boards):
    return np.ones(boards.shape)


def first_empty_cell(boards):
    cells = boards.reshape(len(boards), -1)
    return np.eye(cells.shape[1])[(cells == 0).argmax(axis=1)]


def mostly_right(boards):
    return np.exp(2.0 * noughts.move_values(boards, digits=DIGITS, k=3).values)


@pytest.mark.parametrize(
    ("game", "rules", "policy"),
    [
        ("tic_tac_toe", {}, random_net),
        ("mnk(m=4,n=2,k=3)", {"size": (4, 2), "k": 3}, uniform),
        ("mnk(m=4,n=2,k=3)", {"size": (4, 2), "k": 3}, first_empty_cell),
        ("mnk(m=3,n=2,k=3)", {"size": (3, 2), "k": 3, "misere": False}, random_net),
        ("misere(game=mnk(m=3,n=2,k=2))", {"size": (3, 2), "k": 2, "misere": True}, random_net),
    ],
)
def test_nash_conv_is_open_spiels(game, rules, policy):
    game = pyspiel.load_game(game)
    expected = pyspiel.nash_conv(game, open_spiel_policy(game, policy, **rules))
    assert expected > 0
    assert noughts.grade_policy(policy, **rules)["nash_conv"] == pytest.approx(expected, abs=1e-9)


def test_the_uniform_policy_gets_the_known_figures():
    report = noughts.grade_policy(uniform)
    assert report["best_response"] == pytest.approx({"x": 191 / 192, "o": 874 / 945})
    assert report["value_mse"] is None


def test_accuracy_and_value_error_are_the_plain_means():
    boards = noughts.positions(critical=True)
    moves = noughts.move_values(boards, digits=DIGITS)
    values, _ = noughts.evaluate(boards, digits=DIGITS)
    weights = mostly_right(boards) * moves.legal
    kept = (weights * (moves.values == values[:, None])).sum(axis=1) / weights.sum(axis=1)
    all_values, _ = noughts.evaluate(noughts.positions(), digits=DIGITS)

    report = noughts.grade_policy(mostly_right, lambda boards: np.full((len(boards), 1), 0.5))
    assert report["accuracy"] == pytest.approx(kept.mean())
    assert report["value_mse"] == pytest.approx(np.mean((all_values - 0.5) ** 2))


def test_every_position_is_asked_once_in_large_batches():
    batches = []

    def policy(boards):
        batches.append(boards)
        return uniform(boards)

    noughts.grade_policy(policy, size=(4, 3))
    boards = noughts.positions(size=(4, 3))
    assert [len(batch) for batch in batches] == [65_536, len(boards) - 65_536]
    assert set(map(bytes, np.concatenate(batches))) == set(map(bytes, boards))


@pytest.mark.parametrize(
    ("policy", "options", "cause"),
    [
        (lambda boards: np.ones(9), {}, r"policy gave the shape \(9,\), but \(4520, 9\)"),
        (lambda boards: -uniform(boards), {}, "softmax"),
        (lambda boards: boards != 0, {}, "has the weight 0"),
        (uniform, {"value": uniform}, "value gave the shape"),
        (uniform, {"size": (5, 5)}, "at most 16 cells"),
    ],
)
def test_a_bad_policy_names_the_cause(policy, options, cause):
    with pytest.raises(ValueError, match=cause):
        noughts.grade_policy(policy, **options)


def test_an_exception_in_the_policy_passes_through():
    with pytest.raises(ZeroDivisionError):
        noughts.grade_policy(lambda _: 1 / 0)
