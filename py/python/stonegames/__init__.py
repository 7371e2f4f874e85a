"""Exact solvers for stone games: the winner, the move and the proof.

Alice moves first. A heap is an integer from 0 to 2**64 - 1, and a position is one heap or a
list of heaps. An answer is exact or it is an error.

>>> import stonegames as sg
>>> sg.divisor_first_wins(10**12)
True
>>> sg.Game("nim").winning_move([3, 6, 9])
Move(index=2, before=(9,), after=(5,))
"""

from . import _native  # noqa: F401 (First: it gives a second import the classes of the first.)
from ._errors import (
    Error,
    InvalidGameError,
    InvalidInputError,
    InvalidPositionError,
    LimitError,
    UnsupportedError,
)
from ._native import (
    Conjecture,
    Game,
    Move,
    Task,
    divisor_first_wins,
    games,
    guess,
    judge,
    one_two_k_first_wins,
    one_two_k_first_wins_each,
    prime_first_wins,
)
from ._native import __version__ as __version__
from ._results import Explanation, GameInfo, Outcome, Period, Progress, Proof, Verdict

__all__ = [
    "Conjecture",
    "Error",
    "Explanation",
    "Game",
    "GameInfo",
    "InvalidGameError",
    "InvalidInputError",
    "InvalidPositionError",
    "LimitError",
    "Move",
    "Outcome",
    "Period",
    "Progress",
    "Proof",
    "Task",
    "UnsupportedError",
    "Verdict",
    "divisor_first_wins",
    "games",
    "guess",
    "judge",
    "one_two_k_first_wins",
    "one_two_k_first_wins_each",
    "prime_first_wins",
]

# Pickles and tracebacks name the public module, so that the private ones are free to move.
for _name in __all__:
    globals()[_name].__module__ = __name__
del _name
