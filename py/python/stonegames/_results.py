"""The results that are plain records."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    """What `Game.check_move` says of a move. Equal to its name in lower case."""

    WINNING = "winning"
    LOSING = "losing"
    ILLEGAL = "illegal"


class Outcome(StrEnum):
    """How perfect play ends for the player to move. Equal to its name in lower case."""

    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"


class Period(NamedTuple):
    """From heap `preperiod` on, the values repeat every `period` heaps. Proved, and least."""

    preperiod: int
    period: int


class Explanation(NamedTuple):
    """Who wins and why. `proved` is true only if `text` settles every heap."""

    text: str
    proved: bool

    def __str__(self) -> str:
        return self.text


class Proof(NamedTuple):
    """What `Game.prove` found. With neither a proof nor a counterexample, it is undecided."""

    text: str
    proved: bool
    counterexample: list[int] | None

    def __str__(self) -> str:
        return self.text


class GameInfo(NamedTuple):
    """A game of the catalogue. `arguments` is empty if its spec takes none."""

    name: str
    arguments: str
    rule: str


class Progress(NamedTuple):
    """How far a long call has got. Only the ratio has a meaning, and `total` may change."""

    done: int
    total: int
