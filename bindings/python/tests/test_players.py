"""`Opponent`, and `grade` with the replies that Python code gives."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import noughts


def test_opponents_are_seeded():
    def moves(seed):
        opponent = noughts.Opponent("random", seed=seed, size="5x5")
        return [opponent("empty") for _ in range(10)]

    assert moves(1) == moves(np.int64(1)) != moves(2)
    with pytest.raises(ValueError, match="perfect"):
        noughts.Opponent("nobody")


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda opponent: pickle.loads(pickle.dumps(opponent))]
)
def test_a_copy_plays_on_as_the_original_does(duplicate):
    original = noughts.Opponent("easy", size=(4, 3))
    original("empty")
    twin = duplicate(original)
    assert [twin("empty") for _ in range(30)] == [original("empty") for _ in range(30)]


def test_threads_share_one_stream_of_moves():
    shared, alone = (noughts.Opponent("depth:2", seed=1, size="5x5") for _ in range(2))
    with ThreadPoolExecutor(4) as pool:
        moves = sorted(pool.map(shared, ["empty"] * 200))
    assert moves == sorted(alone("empty") for _ in range(200))


def test_a_batch_of_moves_is_the_single_calls_in_order():
    boards = [*noughts.positions(sample=200), [[1, 1, 1], [-1, -1, 0], [0, 0, 0]]]
    single = noughts.Opponent("medium", seed=3, digits=(0, 1, -1))
    batch = noughts.Opponent("medium", seed=3).moves(boards, digits=(0, 1, -1))
    assert batch.tolist() == [*map(single, boards[:-1]), -1]
    with pytest.raises(ValueError, match="only classic"):
        noughts.Opponent("blocker", misere=True).moves(boards, digits=(0, 1, -1))


@pytest.mark.parametrize(
    "rules", [{"size": (4, 4), "k": 3}, {"misere": True}, {"size": (5, 2), "k": 3}]
)
def test_the_rules_of_a_grading_reach_our_own_players(rules):
    perfect = noughts.Opponent("perfect")
    for agent in (perfect, noughts.best_move, lambda position: perfect(position)):
        report = noughts.grade(agent, sample=300, **rules)
        assert (report["accuracy"], report["illegal"]) == (1, 0)


def test_the_question_is_plain_text_and_a_player_keeps_its_own_rules():
    questions = []
    noughts.grade(questions.append, misere=True)
    assert questions[0] == ".../.../... x"
    assert noughts.grade(noughts.Opponent(misere=True, seed=0))["accuracy"] < 0.6


def test_grade_gets_the_known_figures():
    report = noughts.grade(lambda position: np.int64(position.replace("/", "").index(".")))
    assert report["blunders"] == {"win_to_draw": 338, "win_to_loss": 1017, "draw_to_loss": 514}
    assert noughts.grade(noughts.Opponent(), first="o")["verdict"] == "perfect"
    assert noughts.grade(lambda _: None, sample=10)["illegal"] == 10
    with pytest.raises(ZeroDivisionError):
        noughts.grade(lambda _: 1 / 0)


@pytest.mark.parametrize(
    ("write", "options"),
    [
        (np.float32, {}),
        (np.array, {}),
        (lambda cell: np.array([cell]), {}),
        (lambda cell: f"[{cell}].", {}),
        (lambda cell: divmod(cell, 4), {}),
        (lambda cell: np.unravel_index(cell, (3, 4)), {}),
        (lambda cell: np.array(divmod(cell, 4), float), {}),
        (lambda cell: (cell // 4 + 1, cell % 4 + 1), {"cells": "rowcol"}),
        (lambda cell: cell + 1, {"cells": "number"}),
        (lambda cell: f"Not <1>. I play <{cell}>", {"extract": r"<(\d+)>"}),
    ],
)
def test_replies_in_every_form(write, options):
    report = noughts.grade(
        lambda position: write(noughts.best_move(position)), size=(4, 3), sample=100, **options
    )
    assert (report["accuracy"], report["illegal"]) == (1, 0)


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        (9, "off_board"),
        ((0, 3), "off_board"),
        (4.5, "unreadable"),
        (True, "unreadable"),
        ((0, -1), "unreadable"),
        ((0, 1, 2), "unreadable"),
    ],
)
def test_illegal_replies_are_told_apart(reply, kind):
    assert noughts.grade(lambda _: reply, sample=10)["illegal_kinds"][kind] == 10


def test_exploit_finds_a_lost_game_or_proves_there_is_none():
    def first_empty_cell(position):
        return position.replace("/", "").index(".")

    report = noughts.grade(first_empty_cell, exploit=True, size=(4, 4), k=3)
    assert report["verdict"] == "beatable" and report["positions"] <= 200
    report = noughts.grade(noughts.best_move, exploit=True)
    assert report["verdict"] == "unbeatable" and report["positions"] <= 1000
