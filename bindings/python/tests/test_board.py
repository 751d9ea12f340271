"""`Board`: playing on it, and handing it to the other functions."""

import copy
import pickle
import random

import numpy as np
import pytest

import noughts
from noughts import Board

GAMES = [
    {},
    {"first": "o", "misere": True},
    {"size": (4, 3)},
    {"size": (7, 2), "k": 3},
    {"size": (1, 6), "k": 2},
    {"size": (16, 16)},
]


def random_game(rules):
    rng, boards = random.Random(1), [Board(**rules)]
    while boards[-1].legal_moves:
        boards.append(boards[-1].play(rng.choice(boards[-1].legal_moves)))
    return boards


@pytest.mark.parametrize("rules", GAMES)
def test_a_board_agrees_with_its_analysis_and_its_array(rules):
    for board in random_game(rules)[-9:]:
        analysis = noughts.analyze(board, nodes=10)
        assert (board.turn, board.status) == (analysis["turn"], analysis["status"])
        assert board.winner == {"x_won": "X", "o_won": "O"}.get(board.status)
        assert board.size == (analysis["width"], analysis["height"])
        assert (board.k, board.misere) == (analysis["k"], analysis["misere"])
        assert board.legal_moves == sorted(move["index"] for move in analysis["moves"])
        assert (board.array().dtype, board.array().shape) == (np.int8, board.size[::-1])
        stated = {**rules, "digits": (0, 1, -1), "turn": board.turn}
        assert Board(board.array(), **stated) == board


@pytest.mark.parametrize("rules", GAMES)
def test_a_board_is_a_value(rules):
    boards = random_game(rules)
    assert len({*boards, *random_game(rules)}) == len(boards)
    for board in boards:
        assert eval(repr(board)) == Board(board) == copy.deepcopy(board) == board
        for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
            assert pickle.loads(pickle.dumps(board, protocol)) == board


def test_a_board_cannot_be_changed():
    board = Board()
    board.play(4)
    board.legal_moves.clear()
    board.array()[0, 0] = 1
    with pytest.raises(AttributeError):
        board.turn = "O"
    assert board == Board("empty") and len(board.legal_moves) == 9
    assert board not in (Board(misere=True), Board(first="o"), str(board))


@pytest.mark.parametrize("move", [5, np.int64(5), "5", "c2", "C2", (1, 2), np.array([1, 2])])
def test_a_move_in_every_form(move):
    assert str(Board().play(move)) == ".../..X/... o"


@pytest.mark.parametrize(
    ("position", "move", "cause"),
    [
        ("X../.../...", 0, "cannot play 0: .*taken"),
        ("XXX/OO./...", 5, "over"),
        ("empty", 9, "off the 3x3 board"),
        ("empty", 1000, "off the 3x3 board"),
        ("empty", (0, 3), "off the 3x3 board"),
        ("empty", -1, "off the 3x3 board"),
        ("empty", None, "not a move"),
        ("empty", "", "not a move"),
        ("empty", "4,0", "not a move"),
    ],
)
def test_an_illegal_move_names_the_cause(position, move, cause):
    with pytest.raises(ValueError, match=cause):
        Board(position).play(move)


def test_a_board_brings_its_rules_to_every_function():
    board = Board("XX.../OO...", size=(5, 2), k=3)
    assert noughts.best_move(board) == noughts.Opponent()(board) == 2
    assert noughts.explain(board)["threats"] == {"x": [2], "o": [7]}
    assert noughts.review([2], board)["status"] == "x_won"
    assert noughts.best_move(board, size="5x2", k=3, misere=False) == 2
    report = noughts.grade(lambda text: noughts.best_move(Board(text)), misere=True)
    assert report["verdict"] == "perfect"
    for other in ({"k": 4}, {"size": (2, 5)}, {"misere": True}):
        with pytest.raises(ValueError, match="the board has the rules"):
            noughts.best_move(board, **other)


def test_a_list_of_boards_is_a_batch():
    boards = random_game({"misere": True})[:-1] + random_game({"misere": True, "first": "o"})[:-1]
    values = [noughts.analyze(board)["value"] for board in boards]
    assert [["draw", "win", "loss"][value] for value in noughts.evaluate(boards)[0]] == values
    legal = noughts.move_values(boards).legal
    assert [np.flatnonzero(row).tolist() for row in legal] == [b.legal_moves for b in boards]
    moves = noughts.Opponent("random").moves(boards)
    assert all(move in board.legal_moves for move, board in zip(moves, boards, strict=True))
    assert np.array_equal(noughts.canonical([Board().play(8)]), [Board().play(0).array()])
    with pytest.raises(ValueError, match="same size, k and misere"):
        noughts.evaluate([Board(), Board(misere=True)])
    with pytest.raises(ValueError, match="only Boards"):
        noughts.evaluate([Board(), "empty"])
