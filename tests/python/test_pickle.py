"""Games, results and errors pickle and copy."""

import copy
import pickle

import pytest
from support import take_one_or_two

import stonegames as sg

GAME = sg.Game("subtraction:1,3,4 misere effort=2")
VALUES = [
    GAME,
    sg.Move(1, [8], [4, 3]),
    sg.Verdict.LOSING,
    sg.Outcome.DRAW,
    GAME.prove("n > 0"),
    sg.Period(71, 12),
    sg.Progress(1, 2),
    GAME.explain(),
    sg.games()[0],
    sg.divisor_first_wins,
]
ERRORS = [getattr(sg, name)("why") for name in sg.__all__ if name.endswith("Error")]


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_round_trips_name_only_the_public_module(protocol):
    for value in VALUES + ERRORS:
        stored = pickle.dumps(value, protocol)
        assert b"stonegames._" not in stored
        for twin in pickle.loads(stored), copy.copy(value), copy.deepcopy(value):
            assert type(twin) is type(value)
            assert twin.args == ("why",) if value in ERRORS else twin == value


@pytest.mark.parametrize(
    ("stored", "value"),
    [
        (b"cstonegames\nGame\np0\n(Vsubtraction:1,3,4 misere effort=2\np1\ntp2\nRp3\n.", GAME),
        (b"cstonegames\nMove\np0\n(I1\n(I8\ntp1\n(I4\nI3\ntp2\ntp3\nRp4\n.", VALUES[1]),
    ],
)
def test_the_stored_format(stored, value):
    assert pickle.loads(stored) == value
    assert pickle.dumps(value, 0) == stored


def test_the_stored_format_of_a_game_with_a_rule():
    stored = (
        b"c__builtin__\ngetattr\np0\n(cstonegames\nGame\np1\nVfrom_heap_rule\np2\ntp3\nRp4\n"
        b"(csupport\ntake_one_or_two\np5\nVmisere\np6\ntp7\nRp8\n."
    )
    assert pickle.loads(stored).first_wins_each(range(5)) == [True, False, True, True, False]
    assert pickle.dumps(sg.Game.from_heap_rule(take_one_or_two, "misere"), 0) == stored


def drop_a_heap(position):
    return [position[1:]] if position else []


def test_a_game_pickles_if_its_rule_does():
    game = pickle.loads(pickle.dumps(sg.Game.from_position_rule(drop_a_heap)))
    assert game.game_length([5, 5, 5]) == 3
    local = sg.Game.from_heap_rule(lambda n: range(n))
    with pytest.raises((AttributeError, pickle.PicklingError), match="lambda"):
        pickle.dumps(local)
    assert copy.copy(local) is copy.deepcopy(local) is local


def test_a_monitor_stays_behind():
    assert pickle.dumps(GAME.with_monitor(lambda _: False)) == pickle.dumps(GAME)
