import math

import numpy as np
import pytest

import noughts

BOARD = [[1, 1, 0], [-1, -1, 0], [0, 0, 0]]
DIGITS = (0, 1, -1)


@pytest.mark.parametrize(
    "position",
    [
        "XX./OO./...",
        "❌❌⬜\n⭕⭕⬜\n⬜⬜⬜",
        ["X", "X", None, "O", "O", None, None, None, None],
        ("XX ", "OO ", "   "),
        BOARD,
        np.array(BOARD),
        np.array(BOARD, dtype=np.float32).ravel(),
        list(np.array(BOARD, dtype=np.int8)),
        np.array([list("XX."), list("OO."), list("...")]),
        {"board": np.array(BOARD), "player": 1},
    ],
)
def test_positions_in_every_form(position):
    assert noughts.best_move(position, digits=DIGITS) == 2


def test_rules_are_keyword_arguments():
    assert noughts.best_move("XXX/OO./...") is None
    assert noughts.best_move("XX./OO./...", turn="o") == 5
    assert noughts.best_move("empty", misere=True) == 4
    analysis = noughts.analyze("empty", size=(4, 4), k=3)
    assert (analysis["value"], analysis["plies"], len(analysis["moves"])) == ("win", 5, 16)
    guess = noughts.analyze("empty", size="8x8", nodes=1000)
    assert guess["value"] is None and guess["nodes"] <= 1000


def test_options_take_lists_numpy_values_and_infinity():
    for size in ([4, 3], np.array([4, 3]), (np.int8(4), 3), "4x3"):
        assert noughts.analyze("empty", size=size, misere=np.False_)["plies"] == 7
    assert noughts.evaluate(np.zeros((1, 3, 4)), size=[4, 3], digits=np.array(DIGITS))[0] == [1]
    assert noughts.analyze("empty", size="5x4", k=3, time=math.inf, threads=2)["value"] == "win"


def test_explain_gives_reasons():
    explanation = noughts.explain("XX./OO./...")
    assert explanation["threats"] == {"x": [2], "o": [5]}
    assert "win" in explanation["moves"][0]["reasons"]
    assert explanation["moves"][-1]["refutation"] == 5


@pytest.mark.parametrize(
    ("moves", "options"),
    [
        ("4,1", {}),
        (np.array([4, 1]), {}),
        ([(1, 1), (0, 1)], {}),
        (np.array([[2, 2], [1, 2]]), {"cells": "rowcol"}),
        (["Not 0, so <4>", "<b1>"], {"extract": "<(.+)>"}),
    ],
)
def test_review_finds_the_blunder(moves, options):
    reviewed = noughts.review(moves, **options)["moves"]
    assert [move["blunder"] for move in reviewed] == [None, "draw_to_loss"]
    assert (reviewed[1]["move"], reviewed[1]["right_moves"]) == (1, [0, 2, 6, 8])


def test_review_passes_over_illegal_moves():
    review = noughts.review([0, None, (3, 0), 2], "XX./OO./...")
    assert [move["kind"] for move in review["illegal"]] == ["taken", "unreadable", "off_board"]
    assert review["status"] == "x_won"


def test_the_types_name_exactly_the_keys():
    explanation = noughts.explain("empty", depth=1, rows="up")
    review, unproven = noughts.review([4, 1], rows="up"), noughts.review([4], depth=1)
    assert set(explanation) == set(noughts.Explanation.__annotations__)
    assert set(explanation["moves"][0]) == set(noughts.ExplainedMove.__annotations__)
    assert set(review) == set(noughts.Review.__annotations__)
    reviewed = {*review["moves"][1], *unproven["moves"][0]}
    assert reviewed == set(noughts.ReviewedMove.__annotations__)
    analysis = noughts.analyze("empty", depth=1, rows="up")
    assert set(analysis) == set(noughts.Analysis.__annotations__)
    assert set(noughts.grade(noughts.best_move)) == set(noughts.Report.__annotations__)


@pytest.mark.parametrize(
    ("position", "options", "cause"),
    [
        ("XXX/OOO/...", {}, "both sides have a line"),
        (BOARD, {}, "digits"),
        (object(), {}, "expected strings"),
        (None, {}, "not a cell"),
        (np.zeros((3, 3, 2)), {"digits": DIGITS}, "single value"),
        ("empty", {"k": 9}, "longer than both"),
        ("empty", {"k": -1}, "option k"),
        ("empty", {"size": (0, 3)}, "option size"),
        ("empty", {"time": -1}, "option time"),
        ("empty", {"misre": True}, "option misre"),
    ],
)
def test_bad_input_raises_value_error(position, options, cause):
    with pytest.raises(ValueError, match=cause):
        noughts.best_move(position, **options)


def test_a_review_reads_moves_that_are_dicts():
    moves = [{"player": "X", "row": 1, "col": 1}, {"player": "O", "row": 0, "col": 1}]
    assert noughts.review(moves, cells="rowcol0") == noughts.review([4, 1])
    with pytest.raises(ValueError, match="cells="):
        noughts.review(moves)


def test_rows_may_count_up():
    board = noughts.Board(rows="up").play("a1").play((2, 2))
    assert (str(board), board.rows) == ("..O/.../X.. x rows=up", "up")
    assert noughts.review("a1c3", rows="up")["position"] == "..O/.../X.. x"
    assert noughts.analyze("3 X X .\n2 O O .\n1 . . .")["moves"][0]["name"] == "c3"
    with pytest.raises(ValueError, match="rows= is down"):
        noughts.best_move(board, rows="down")
    with pytest.raises(ValueError, match="skip a letter"):
        noughts.analyze("a b d\nX X .\nO O .\n. . .")


def test_advice_names_a_keyword_and_not_a_flag():
    with pytest.raises(ValueError, match="with digits=, such as 0,1,2"):
        noughts.best_move("110220000")
    with pytest.raises(ValueError, match="but k= is 3"):
        noughts.best_move("..../..../..../.... k=4", k=3)


def test_a_grade_refuses_a_sample_too_large_to_hold():
    with pytest.raises(ValueError, match="at most"):
        noughts.grade(noughts.best_move, sample=4_000_000_000)


def test_records_and_logs_are_read_as_the_command_reads_them() -> None:
    file = (
        "(;GM[4]SZ[3];B[aa];W[ab];B[ba];W[bb])\n(;GM[4]SZ[15]RU[4])\nPiskvorky 3x3, 0:0, 0\n2,2,0\n"
    )
    sgf, renju, psq = noughts.records(file)
    assert noughts.best_move(sgf) == 2
    assert [move["name"] for move in noughts.review(sgf)["moves"]] == ["a3", "a2", "b3", "b2"]
    assert noughts.analyze(psq)["position"] == ".../.X./... o"
    assert noughts.review({"first": "O", "moves": [4]})["position"] == ".../.O./... x"
    for text, cause in [(renju, "renju"), (file, "one game"), ("h8 i9", "size")]:
        with pytest.raises(ValueError, match=cause):
            noughts.review(text)
