"""`match`, between functions and built-in players."""

import csv

import pytest

import noughts


def first_empty(position):
    return position.replace("/", "").index(".")


def test_a_function_plays_from_both_seats():
    score = noughts.match(first_empty, "tricky", games=11)
    assert score["players"] == ["first_empty", "tricky"]
    assert (sum(score["as_x"].values()), score["as_o"]["loss"]) == (6, 5)
    assert score["score_interval"][0] <= score["score"] <= score["score_interval"][1]
    assert noughts.match(first_empty, "tricky", random_plies=2)["stronger"] == 1


def test_this_packages_functions_play_under_the_rules_of_the_match():
    score = noughts.match(noughts.best_move, noughts.Opponent(), games=4, size="4x3")
    assert (score["as_x"]["win"], score["as_o"]["loss"]) == (2, 2)
    assert noughts.match(noughts.best_move, "perfect", games=4, misere=True)["score"] == 0.5


def test_an_illegal_reply_loses_the_game_and_like_names_are_told_apart():
    def wordy(position):
        return f"I play <{noughts.best_move(position)}>"

    score = noughts.match(lambda p: wordy(p), lambda _: "pass", games=4, extract=r"<(\d)>")
    assert (score["score"], score["forfeits"]) == (1.0, [0, 4])
    assert score["players"] == ["<lambda> 1", "<lambda> 2"]


def test_a_seed_repeats_a_match():
    def play(seed):
        return noughts.match("easy", "medium", seed=seed, random_plies=1)

    assert play(1) == play(1) != play(2)


def test_the_finished_games_outlast_an_interrupt(tmp_path):
    scores = []

    def tires(position):
        if len(scores) == 3:
            raise KeyboardInterrupt
        return first_empty(position)

    with pytest.raises(KeyboardInterrupt):
        noughts.match(tires, "random", save=tmp_path / "games.csv", progress=scores.append)
    with open(tmp_path / "games.csv", newline="") as file:
        assert [row["x"] for row in csv.DictReader(file)] == ["tires", "random", "tires"]
    assert scores[-1]["games"] == 3


def test_what_cannot_be_played_is_refused(tmp_path):
    with pytest.raises(ValueError, match="the players are"):
        noughts.match("run:ls", "easy")
    with pytest.raises(TypeError, match="a name or a function"):
        noughts.match(4, "easy")
    notes = tmp_path / "notes.txt"
    notes.write_text("milk")
    with pytest.raises(OSError, match="header"):
        noughts.match("easy", "easy", save=notes)
    assert notes.read_text() == "milk"


def test_players_have_names_budgets_and_openings(tmp_path):
    def play(nodes):
        rules = {"size": "5x5", "k": 4, "games": 20, "random_plies": 2}
        return noughts.match("perfect", "perfect", nodes=nodes, names=("a", "b"), **rules)

    assert play((1, 500))["score"] < 0.45
    assert play((500, 1))["score"] > 0.55
    assert play(1)["players"] == ["a", "b"]

    path = tmp_path / "games.csv"
    score = noughts.match(first_empty, "blocker", openings=["c3 a3", [8]], save=path)
    assert (score["distinct_games"], score["stronger"]) == (4, None)
    with open(path, newline="") as file:
        assert [row["random_plies"] for row in csv.DictReader(file)][:5] == list("22112")
    with pytest.raises(ValueError, match="opening 1"):
        noughts.match("easy", "easy", openings=["b2 b2"])


def test_a_proof_plays(tmp_path):
    path = tmp_path / "3x3.proof"
    noughts.prove("empty", path)
    score = noughts.match(f"proof:{path}", "random", first="o")
    assert (score["as_x"]["loss"], score["as_o"]["loss"]) == (0, 0)
    assert score["moves_outside_proof"] == [0, 0]
    assert noughts.Opponent(f"proof:{path}")("XX./OO./...") == 2
