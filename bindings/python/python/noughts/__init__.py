"""Perfect play for tic-tac-toe and its relatives, up to 16x16.

>>> best_move("XX./OO./...")  # cells count from 0, row by row
2
>>> board = Board(size=(4, 4), k=3).play("b2")
>>> board = board.play(Opponent("hard", seed=1)(board))
>>> analyze(board)["value"]
'win'

To play:    Board, Opponent (a player of any strength), match (A against B)
To ask:     best_move, analyze (every move's value), explain (and why)
To judge:   review (one game), grade (an agent), grade_policy (a net)
To train:   positions (data and puzzles), evaluate, move_values, canonical
With files: prove and check (proofs), records (games in SGF or .psq)

A position is a Board, a string in any form, a list, an array or a dict.
Rules and budget are keywords: size=, k=, misere=, digits=, time=, nodes=.
Bad input raises ValueError. Go on with help() on any name above;
the other classes below only describe the dicts that these return.
"""

from ._games import analyze, best_move, explain, grade, records, review
from ._matches import Score, match
from ._native import Board
from ._opponent import Opponent
from ._proofs import Proof, ProofReport, check, prove
from ._training import canonical, evaluate, grade_policy, move_values, positions
from ._types import (
    Analysis,
    ExplainedMove,
    Explanation,
    Move,
    MoveValues,
    Options,
    PolicyReport,
    Report,
    Review,
    ReviewedMove,
    Seat,
)

__all__ = [
    "Analysis",
    "Board",
    "ExplainedMove",
    "Explanation",
    "Move",
    "MoveValues",
    "Opponent",
    "Options",
    "PolicyReport",
    "Proof",
    "ProofReport",
    "Report",
    "Review",
    "ReviewedMove",
    "Score",
    "Seat",
    "analyze",
    "best_move",
    "canonical",
    "check",
    "evaluate",
    "explain",
    "grade",
    "grade_policy",
    "match",
    "move_values",
    "positions",
    "prove",
    "records",
    "review",
]
