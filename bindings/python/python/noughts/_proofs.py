"""Proofs of a position's value, as files that anyone can check."""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING, cast

from . import _native
from ._arguments import Position, engine_at, engine_for, position_text
from ._types import Options, Value, _Board

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Proof(_Board):
    """A position, and its proven value for the side to move.

    `claims` counts the proof's claims, and `line` is one whole game by its strategy.
    """

    value: Value
    claims: int
    line: list[int]


class ProofReport(_Board):
    """How far a proof has come. Its `value` is None until it is finished."""

    value: Value | None
    bytes: int
    added: int
    parts: int
    parts_done: int


def prove(
    position: Position, save: str | os.PathLike[str], **options: Unpack[Options]
) -> ProofReport:
    """Proves a position's value, and writes the proof to the file `save`.

    There is no time limit by default. If `time`, `nodes` or Ctrl-C stops the work, the same call
    goes on from the finished parts. A file that holds anything else raises ValueError, and so
    does a run that needs more than `memory` MiB in all, by default 4000.
    """
    text = _native.prove(engine_at(position, options), position_text(position), save)
    return cast(ProofReport, json.loads(text))


def check(file: str | os.PathLike[str], *, memory: int | None = None) -> Proof:
    """What a proof file proves. If it does not hold, ValueError gives the place and the cause.

    A proof that needs more than `memory` MiB, by default 4000, is refused.
    """
    return cast(Proof, json.loads(_native.check(engine_for({"memory": memory}), file)))
