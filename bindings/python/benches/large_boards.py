"""The time of the array functions on 4x4 and 5x5, and the memory that `grade_policy` needs."""

import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

import noughts

DIGITS = (0, 1, -1)


@contextmanager
def timed(name: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    print(f"{name}: {time.perf_counter() - start:.2f} s")


def main(count: int) -> None:
    # First, so that the peak of memory is its own. Linux gives that in KiB.
    with timed("grade_policy on 4x4, with the uniform policy"):
        report = noughts.grade_policy(lambda boards: np.ones(boards.shape), size=(4, 4))
    print(f"  peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MiB")
    assert 0 < report["best_response"]["o"] < report["best_response"]["x"] < 1

    with timed(f"positions, {count:,} of 4x4"):
        boards = noughts.positions(size=(4, 4), sample=count)
    np.random.default_rng(1).shuffle(boards)
    with timed("  canonical"):
        images = noughts.canonical(boards, digits=DIGITS)
    with timed("  move_values"):
        moves = noughts.move_values(boards, digits=DIGITS)
    values, _ = noughts.evaluate(images, digits=DIGITS)
    assert np.array_equal(np.where(moves.legal, moves.values, -1).max(axis=1), values)

    boards = noughts.positions(size=(5, 5), k=4, sample=max(1, count // 1000))
    with timed(f"move_values, {len(boards):,} of 5x5 k=4"):
        moves = noughts.move_values(boards, digits=DIGITS, k=4)
    assert np.array_equal(moves.proven, moves.legal)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
