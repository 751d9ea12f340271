"""Trains a small NumPy net to play 3x3, and plots its accuracy and exploitability as it learns.

Usage: python train_net.py [PLOT.png [STEPS]]
"""

import sys
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import noughts

Array = NDArray[Any]
DIGITS = (0, 1, -1)
HIDDEN, BATCH, LEARNING_RATE = 128, 128, 0.5


def planes(boards: Array) -> Array:
    """The mover's marks, the opponent's marks and the empty cells, as 27 inputs."""
    cells = boards.reshape(len(boards), 9)
    mover = np.where(cells.sum(axis=1, keepdims=True) == 0, 1, -1)
    return np.hstack([cells == mover, cells == -mover, cells == 0]).astype(float)


class Net:
    """One hidden layer, and a softmax over the empty cells."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.first = rng.normal(scale=0.3, size=(27, HIDDEN))
        self.second = np.zeros((HIDDEN, 9))

    def forward(self, inputs: Array) -> tuple[Array, Array]:
        hidden = np.maximum(inputs @ self.first, 0)
        logits = np.where(inputs[:, 18:], hidden @ self.second, -np.inf)
        weights = np.exp(logits - logits.max(axis=1, keepdims=True))
        return hidden, weights / weights.sum(axis=1, keepdims=True)

    def policy(self, boards: Array) -> Array:
        return self.forward(planes(boards))[1]

    def learn(self, boards: Array, is_right: Array) -> None:
        """One step of gradient descent, toward a higher chance of playing any right move."""
        inputs = planes(boards)
        hidden, chances = self.forward(inputs)
        target = chances * is_right
        error = (chances - target / target.sum(axis=1, keepdims=True)) / len(boards)
        self.first -= LEARNING_RATE * inputs.T @ (error @ self.second.T * (hidden > 0))
        self.second -= LEARNING_RATE * hidden.T @ error


def right_moves(boards: Array) -> Array:
    """Every move that keeps the value. The masks of `evaluate` would hold only the fastest wins."""
    moves = noughts.move_values(boards, digits=DIGITS)
    values = np.where(moves.legal, moves.values, -2)
    return np.asarray(values == values.max(axis=1, keepdims=True))


def hold_out(boards: Array, share: float, rng: np.random.Generator) -> Array:
    """Picks whole symmetry classes, so that no test board has a twin among the training boards."""
    images = noughts.canonical(boards, digits=DIGITS)
    classes, class_of = np.unique(images, axis=0, return_inverse=True)
    return np.asarray(rng.random(len(classes))[class_of.ravel()] < share)


def train(steps: int) -> Array:
    """Rows of the step, the accuracy on the held-out boards, and `nash_conv`."""
    rng = np.random.default_rng(0)
    boards = noughts.positions(critical=True)
    is_right, is_test = right_moves(boards), hold_out(boards, 0.2, rng)
    net, history, training = Net(rng), [], np.flatnonzero(~is_test)
    checkpoints = set(np.geomspace(1, steps, 50).round())
    for step in range(1, steps + 1):
        batch = rng.choice(training, BATCH)
        net.learn(boards[batch], is_right[batch])
        if step in checkpoints:
            accuracy = (net.policy(boards[is_test]) * is_right[is_test]).sum(axis=1).mean()
            history.append((step, accuracy, noughts.grade_policy(net.policy)["nash_conv"]))
    return np.array(history)


def plot(history: Array, path: str) -> None:
    figure = Figure(figsize=(8, 3), layout="constrained")
    left, right = figure.subplots(1, 2)
    left.semilogx(history[:, 0], history[:, 1])
    left.set(title="Accuracy on held-out positions", xlabel="training step", ylim=(0, 1))
    right.semilogx(history[:, 0], history[:, 2])
    right.set(title="Exploitability (nash_conv)", xlabel="training step", ylim=(0, 2))
    figure.savefig(path)


if __name__ == "__main__":
    history = train(int(sys.argv[2]) if len(sys.argv) > 2 else 10_000)
    for step, accuracy, nash_conv in history[::-7][::-1]:
        print(f"step {step:6.0f}: held-out accuracy {accuracy:6.1%}, nash_conv {nash_conv:.3f}")
    plot(history, sys.argv[1] if len(sys.argv) > 1 else "exploitability.png")
