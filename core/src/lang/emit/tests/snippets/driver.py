"""Prints what a translated function gives, or that it refused."""

import sys
from typing import Any, NoReturn


#: refuse needs <typing.NoReturn>
def refuse(why: str) -> NoReturn:
    raise UserWarning(why)


#: driver needs <sys> <typing.Any>
ROWS = [[int(word) for word in line.split()] for line in sys.stdin]


def shown(value: Any) -> str:
    if isinstance(value, list):
        return "[" + "".join(shown(item) + " " for item in value) + "]"
    return str(int(value))


def check(function: Any) -> None:
    for a, b, s, _, *v in ROWS:
        try:
            print(shown(function(a, b, s, v)))
        except UserWarning as refusal:
            print("refused:", refusal)
