import itertools
import threading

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


def test_the_types_name_exactly_the_keys():
    assert set(noughts.analyze("empty", depth=1)) == set(noughts.Analysis.__annotations__)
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


def test_opponents_are_seeded():
    def moves(seed):
        opponent = noughts.Opponent("random", seed=seed, size="5x5")
        return [opponent("empty") for _ in range(10)]

    assert moves(1) == moves(1) != moves(2)
    with pytest.raises(ValueError, match="perfect"):
        noughts.Opponent("nobody")


def test_grade_gets_the_known_figures():
    report = noughts.grade(lambda position: np.int64(position.replace("/", "").index(".")))
    assert report["blunders"] == {"win_to_draw": 338, "win_to_loss": 1017, "draw_to_loss": 514}
    assert noughts.grade(noughts.Opponent(), first="o")["verdict"] == "perfect"
    assert noughts.grade(lambda _: None, sample=10)["illegal"] == 10
    with pytest.raises(ZeroDivisionError):
        noughts.grade(lambda _: 1 / 0)


@pytest.mark.parametrize("misere", [False, True])
def test_a_batch_agrees_with_single_calls(misere):
    boards, values, masks = [], [], []
    for cells in itertools.product(DIGITS, repeat=9):
        try:
            analysis = noughts.analyze(cells, digits=DIGITS, misere=misere)
        except ValueError:
            continue
        worth = analysis["value"], analysis["plies"]
        best = [move for move in analysis["moves"] if (move["value"], move["plies"]) == worth]
        boards.append(cells)
        values.append({"win": 1, "draw": 0, "loss": -1}[analysis["value"]])
        masks.append(sum(1 << move["index"] for move in best))
    assert len(boards) > 5478
    array = np.array(boards)
    for form in [array, array.astype(np.int8), np.asfortranarray(array.reshape(-1, 3, 3), float)]:
        found = noughts.evaluate(form, digits=DIGITS, misere=misere)
        assert [part.tolist() for part in found] == [values, masks]


@pytest.mark.parametrize(
    ("boards", "cause"),
    [
        ([[0] * 9, [1] * 9], "board 1: X has 9 marks"),
        ([[0] * 8 + [257]], "board 0: a cell is none"),
        ([[0.5] * 9], "whole numbers"),
        ([[0] * 12], "set size"),
        ([0] * 9, "shape"),
        (np.zeros((1, 5, 5), int), "at most 16 cells"),
    ],
)
def test_a_bad_batch_names_the_cause(boards, cause):
    with pytest.raises(ValueError, match=cause):
        noughts.evaluate(boards, digits=DIGITS)


def test_batches_of_other_shapes():
    assert noughts.evaluate(np.zeros((1, 3, 4), int), digits=DIGITS)[0].tolist() == [1]
    assert noughts.evaluate(np.zeros((0, 9), int), digits=DIGITS)[0].tolist() == []


def test_other_threads_run_during_a_search():
    started = threading.Event()

    def search():
        started.set()
        noughts.best_move("empty", size="8x8", nodes=500_000)

    worker = threading.Thread(target=search)
    worker.start()
    started.wait()
    turns = 0
    while worker.is_alive():
        worker.join(0.001)
        turns += 1
    assert turns > 10
