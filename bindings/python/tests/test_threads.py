"""Long work leaves the GIL to other threads, and stops for Ctrl-C."""

import signal
import threading
from contextlib import contextmanager

import numpy as np
import pytest

import noughts

DIGITS = (0, 1, -1)
# Each of these would run for hours, so a test ends only if Ctrl-C works.
ENDLESS = {"size": "8x8", "misere": True, "time": 36_000}


@contextmanager
def ctrl_c_from_another_thread():
    """The timer's thread can send the signal only if the work has released the GIL."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            yield
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize(
    "work",
    [
        lambda: noughts.best_move("empty", **ENDLESS),
        lambda: noughts.analyze("empty", threads=2, **ENDLESS),
        lambda: noughts.explain("empty", **ENDLESS),
        lambda: noughts.review([0, 1], **ENDLESS),
        lambda: noughts.grade(lambda _: 0, **ENDLESS),
        lambda: noughts.Opponent(**ENDLESS)("empty"),
        lambda: noughts.positions(critical=True, sample=1000, **ENDLESS),
        lambda: noughts.positions(size="16x16", k=16, plies=41, sample=1000),
        lambda: noughts.move_values(np.zeros((9, 64)), digits=DIGITS, **ENDLESS),
        lambda: noughts.move_values(np.zeros((10**6, 64), np.int8), digits=DIGITS, nodes=20_000),
    ],
)
def test_ctrl_c_stops_the_work(work):
    with ctrl_c_from_another_thread():
        work()
    assert noughts.analyze("empty", size="5x4", k=3)["value"] == "win"


def test_ctrl_c_stops_a_proof_and_leaves_its_file(tmp_path):
    with ctrl_c_from_another_thread():
        noughts.prove("empty", tmp_path / "proof", size="9x9")
    with pytest.raises(ValueError, match="unfinished"):
        noughts.check(tmp_path / "proof")
