"""Every line of tests/vectors, through the typed API."""

import numpy as np
import pytest
from support import ROOT

import stonegames as sg

FILES = sorted((ROOT / "tests/vectors").glob("*.tsv"))
ERRORS = {
    sg.InvalidGameError: "!invalid_game",
    sg.InvalidPositionError: "!invalid_position",
    sg.InvalidInputError: "!invalid_input",
    sg.UnsupportedError: "!unsupported",
    sg.LimitError: "!limit_exceeded",
}


def parse(field):
    return [] if field == "-" else [int(number) for number in field.split(",")]


def show(value):
    match value:
        case np.ndarray():
            return show(value.tolist())
        case None | []:
            return "-"
        case sg.Move(index, before, after):
            return f"{index}:{show(before)}>{show(after)}"
        case [sg.Move(), *_]:
            return ";".join(map(show, value))
        case [*_]:
            return ",".join(map(show, value))
        case bool():
            return str(int(value))
        case int() | str():
            return str(value)
    raise AssertionError(f"unexpected result {value!r}")


def call(method, spec, heaps, argument, container):
    match method:
        case "prime_first_wins" | "divisor_first_wins":
            return getattr(sg, method)(*heaps)
        case "one_two_k_first_wins":
            return sg.one_two_k_first_wins(*heaps, int(argument))
        case "one_two_k_first_wins_each":
            return sg.one_two_k_first_wins_each(container(heaps), container(parse(argument)))
        case "judge":
            return sg.judge(spec, argument).splitlines()
        case "spec":
            return str(sg.Game(spec, container(parse(argument))))
        case "moves" | "winning_moves":
            return getattr(sg.Game(spec), method)(container(heaps), *parse(argument))
        case "check_move":
            return sg.Game(spec).check_move(container(heaps), container(parse(argument)))
        case "grundy_period" | "outcome_period":
            return getattr(sg.Game(spec), method)()
    return getattr(sg.Game(spec), method)(container(heaps))


def test_there_are_vectors():
    assert FILES


@pytest.mark.parametrize(
    "container", [list, lambda numbers: np.array(numbers, np.uint64)], ids=["list", "array"]
)
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_vectors(path, container):
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    assert lines
    for line in lines:
        method, spec, heaps, argument, expected = line.split("\t")
        try:
            found = show(call(method, spec, parse(heaps), argument, container))
        except sg.Error as error:
            found = ERRORS[type(error)]
        assert found == expected, line
