"""Perfect play for tic-tac-toe and its larger relatives.

>>> best_move("XX./OO./...")
2

A position is a string in any form that the command line reads, a list, a NumPy array or a dict
with a "board". Cells count from 0, row by row. Bad input raises ValueError.
"""

from ._games import analyze, best_move, explain, grade, review
from ._opponent import Opponent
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
    "ExplainedMove",
    "Explanation",
    "Move",
    "MoveValues",
    "Opponent",
    "Options",
    "PolicyReport",
    "Report",
    "Review",
    "ReviewedMove",
    "Seat",
    "analyze",
    "best_move",
    "canonical",
    "evaluate",
    "explain",
    "grade",
    "grade_policy",
    "move_values",
    "positions",
    "review",
]
