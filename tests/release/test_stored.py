"""Canonical specs and pickles that the release wrote still open, and mean the same."""

import base64
import pickle
from pathlib import Path

import pytest
import stored_rules

import stonegames as sg


def rows(name):
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@pytest.mark.parametrize(("spec", "canonical", "second_heap", "winners"), rows("specs.tsv"))
def test_specs(spec, canonical, second_heap, winners):
    others = [] if second_heap == "-" else [int(second_heap)]
    for game in sg.Game(spec), sg.Game(canonical):
        assert str(game) == canonical
        assert "".join("01"[game.first_wins([n, *others])] for n in range(1, 25)) == winners


def meaning(value):
    if isinstance(value, sg.Game):
        return str(value), [value.game_length([n, 2]) for n in range(8)]
    if isinstance(value, sg.Task):
        return value.judge("2  3 3  3 4")
    return value.args if isinstance(value, Exception) else value


@pytest.mark.parametrize(("source", "protocol", "stored"), rows("pickles.tsv"))
def test_pickles(source, protocol, stored):
    opened = pickle.loads(base64.b64decode(stored))
    expected = eval(source, vars(sg) | vars(stored_rules))
    assert type(opened) is type(expected)
    assert meaning(opened) == meaning(expected), f"protocol {protocol}"
