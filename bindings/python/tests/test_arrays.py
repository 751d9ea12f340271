"""Arrays of boards: making them, labelling them and folding their symmetries."""

import itertools

import numpy as np
import pytest

import noughts

DIGITS = (0, 1, -1)


def planes_of(boards):
    """(N, H, W, 2), the mover's marks first."""
    mover = np.where(boards.sum(axis=(1, 2), keepdims=True) == 0, 1, -1)
    return np.stack([boards == mover, boards == -mover], axis=-1)


def test_positions_have_the_known_counts():
    boards = noughts.positions()
    assert (boards.shape, boards.dtype) == ((4520, 3, 3), np.int8)
    assert set(boards.sum(axis=(1, 2))) == {0, 1} and len(np.unique(boards, axis=0)) == 4520
    assert len(noughts.positions(critical=True)) == 3191
    assert len(noughts.positions(unique=True, critical=True)) == 431
    assert set(noughts.positions(first="o").sum(axis=(1, 2))) == {0, -1}


@pytest.mark.parametrize(("width", "height"), [(4, 3), (8, 7), (16, 15)])
def test_a_sample_is_distinct_and_seeded(width, height):
    def sample(seed):
        return noughts.positions(size=(width, height), sample=50, seed=seed)

    assert np.unique(sample(1), axis=0).shape == (50, height, width)
    assert np.array_equal(sample(1), sample(np.uint8(1)))
    assert not np.array_equal(sample(1), sample(2))


@pytest.mark.parametrize("plies", [(3, 5), [3, 5], range(3, 6), "3-5"])
def test_filters_keep_exactly_their_kind(plies):
    boards = noughts.positions()
    moves = noughts.move_values(boards, digits=DIGITS)
    wins = moves.values == 1
    fastest = np.where(wins, moves.plies, 99).min(axis=1)
    expected = boards[(fastest >= 3) & (fastest <= 5) & (wins.sum(axis=1) <= 2)]
    found = noughts.positions(value="win", plies=plies, right_moves=2)
    assert len(found) and np.array_equal(found, expected)


def test_puzzles_on_15x15():
    boards = noughts.positions(size=(15, 15), value="win", plies=3, sample=5)
    moves = noughts.move_values(boards, digits=DIGITS, nodes=20_000)
    assert boards.shape == (5, 15, 15)
    assert np.array_equal(moves.legal, boards.reshape(5, -1) == 0)
    assert ((moves.values == 1) & (moves.plies == 3)).any(axis=1).all()
    assert not ((moves.values == 1) & (moves.plies == 1)).any()


@pytest.mark.parametrize("dtype", [np.int8, np.int64, np.float32])
def test_the_last_cells_of_16x16_are_read(dtype):
    boards = np.zeros((2, 16, 16), dtype)
    boards[1, 15, 11:15], boards[1, 11:15, 0], boards[1, 15, 10], boards[1, 0, 0] = 1, -1, -1, 1
    opponent = noughts.Opponent(nodes=1000)
    assert opponent.moves(boards, digits=DIGITS)[1] == 255
    assert opponent.moves(planes_of(boards))[1] == 255
    assert noughts.best_move(boards[1], digits=DIGITS) == 255
    boards[1, 15, 15] = 2
    with pytest.raises(ValueError, match="board 1: a cell is none"):
        noughts.canonical(boards, digits=DIGITS)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": (5, 5)}, "sample=N"),
        ({"sample": 0}, "at least 1"),
        ({"sample": 5000}, "only 4,520"),
        ({"sample": 4_000_000_000, "size": "5x5"}, "at most 10000000"),
        ({"value": "won"}, "value: expected win, draw or loss"),
        ({"plies": (5, 3)}, "plies: expected"),
        ({"plies": -1}, "plies: expected"),
        ({"right_moves": 0}, "at least 1"),
        ({"value": "win", "plies": 4, "sample": 1}, "only 0"),
        ({"digits": (0, 1, 200)}, "-128 to 127"),
    ],
)
def test_positions_that_cannot_be_given(options, cause):
    with pytest.raises(ValueError, match=cause):
        noughts.positions(**options)


@pytest.mark.parametrize("size", [(3, 3), (4, 3), (8, 8), (13, 5), (9, 9), (16, 9), (16, 16)])
def test_canonical_is_one_of_the_images_and_the_same_for_all(size):
    boards = noughts.positions(size=size, k=max(size), sample=200)
    images = [boards, boards[:, ::-1], boards[:, :, ::-1], boards[:, ::-1, ::-1]]
    if size[0] == size[1]:
        images += [image.transpose(0, 2, 1) for image in images]
    fixed = noughts.canonical(boards, digits=DIGITS)
    assert all(np.array_equal(noughts.canonical(image, digits=DIGITS), fixed) for image in images)
    assert (np.array(images) == fixed).all(axis=(2, 3)).any(axis=0).all()


def test_canonical_keeps_the_form_of_its_input():
    boards = noughts.positions()
    fixed = noughts.canonical(boards, digits=DIGITS)
    assert np.array_equal(
        np.unique(fixed, axis=0), np.unique(noughts.positions(unique=True), axis=0)
    )
    flat = noughts.canonical((boards % 3).reshape(-1, 9).astype(np.float32), digits=(0, 1, 2))
    assert flat.dtype == np.float32 and np.array_equal(flat, (fixed % 3).reshape(-1, 9))
    last = noughts.canonical(planes_of(boards))
    assert last.dtype == bool and len(np.unique(last, axis=0)) == 627
    assert np.array_equal(last.sum(axis=(1, 2)), planes_of(boards).sum(axis=(1, 2)))
    first = noughts.canonical(np.moveaxis(planes_of(boards), 3, 1))
    assert np.array_equal(first, np.moveaxis(last, 3, 1))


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
        (np.zeros((1, 0)), "set size"),
        (np.zeros((1, 3, 3, 3)), "no pair of planes"),
        (np.zeros((1, 2, 3, 2)), "first or last"),
        (np.ones((1, 3, 3, 2)), "board 0: planes hold"),
        (np.full((1, 2, 3, 3), 0.5), "board 0: planes hold"),
        (np.zeros((1, 5, 5), int), "at most 16 cells"),
    ],
)
def test_a_bad_batch_names_the_cause(boards, cause):
    with pytest.raises(ValueError, match=cause):
        noughts.evaluate(boards, digits=DIGITS)


@pytest.mark.parametrize("turn", [None, "x", "o"])
@pytest.mark.parametrize("first", [None, "x", "o"])
def test_a_batch_checks_the_stated_sides_as_a_single_call_does(turn, first):
    def attempt(call, cells):
        try:
            return call(cells, digits=DIGITS, turn=turn, first=first)
        except ValueError:
            return None

    for cells in list(itertools.product(DIGITS, repeat=9))[::23]:
        single, batch = attempt(noughts.analyze, cells), attempt(noughts.evaluate, [cells])
        assert (single is None) == (batch is None), cells
        assert not single or single["value"] == ["draw", "win", "loss"][batch[0][0]]


def test_batches_of_other_shapes():
    assert noughts.evaluate(np.zeros((1, 3, 4), int), digits=DIGITS)[0].tolist() == [1]
    assert noughts.evaluate(np.zeros((0, 9), int), digits=DIGITS)[0].tolist() == []


@pytest.mark.parametrize("rules", [{"size": (4, 3)}, {"size": (2, 4), "k": 3, "misere": True}])
def test_planes_need_no_digits(rules):
    boards = noughts.positions(sample=300, **rules)
    expected = noughts.move_values(boards, digits=DIGITS, **rules)
    for planes in (planes_of(boards), np.moveaxis(planes_of(boards), 3, 1).astype(np.float32)):
        assert np.array_equal(noughts.move_values(planes, **rules), expected)


@pytest.mark.parametrize("rules", [{"size": (4, 4), "k": 3}, {"size": (5, 4), "k": 3}])
def test_move_values_agree_with_analyze(rules):
    boards = noughts.positions(sample=40, **rules)
    found = noughts.move_values(boards, digits=DIGITS, nodes=10**8, **rules)
    assert np.array_equal(found.legal, boards.reshape(40, -1) == 0)
    assert np.array_equal(found.proven, found.legal)
    for board, values, plies in zip(boards, found.values, found.plies, strict=True):
        for move in noughts.analyze(board, digits=DIGITS, nodes=10**8, **rules)["moves"]:
            assert values[move["index"]] == {"win": 1, "draw": 0, "loss": -1}[move["value"]]
            assert plies[move["index"]] == (move["plies"] or 0)


def test_unproven_and_finished_boards():
    unproven = noughts.move_values(np.zeros((1, 64)), digits=DIGITS, nodes=100)
    assert unproven.legal.all() and not unproven.proven.any() and not unproven.values.any()
    assert not np.any(noughts.move_values([[1, 1, 1, -1, -1, 0, 0, 0, 0]], digits=DIGITS))


def test_masks_are_narrower_than_the_moves_that_keep_the_value():
    boards = noughts.positions()
    values, masks = noughts.evaluate(boards, digits=DIGITS)
    moves = noughts.move_values(boards, digits=DIGITS)
    keeping = (moves.legal & (moves.values == values[:, None])) @ (1 << np.arange(9))
    assert np.array_equal(masks & keeping, masks)
    assert np.count_nonzero(masks != keeping) == 852


def test_a_long_batch_that_repeats_its_boards_agrees_with_a_short_one():
    boards = noughts.positions(misere=True)
    once = noughts.evaluate(boards, digits=DIGITS, misere=True)
    thrice = noughts.evaluate(np.tile(boards, (3, 1, 1)), digits=DIGITS, misere=True)
    assert np.array_equal(np.tile(once, 3), thrice)
