"""Every documented Python name, with its arguments passed by position and by keyword."""

import numpy as np
import pytest

import stonegames as sg

NIM, PRIME = sg.Game("nim"), sg.Game("prime")
TAKE_ALL, TAKE_ONE = sg.Move(0, [2], [0]), sg.Move(0, [2], [1])
TASK, FOUND = sg.Task("prime", "n"), sg.guess(range(100), PRIME.grundy_each(range(100)))

CALLS = [
    (sg.prime_first_wins, {"n": 7}, True),
    (sg.divisor_first_wins, {"n": 6}, False),
    (sg.one_two_k_first_wins, {"n": 3, "k": 4}, False),
    (sg.one_two_k_first_wins_each, {"ns": [3, 3], "ks": [3, 4]}, [True, False]),
    (sg.judge, {"problem": "prime", "text": "2 4 7"}, "Bob\nAlice\n"),
    (sg.judge, {"problem": "divisor", "text": b"6"}, "Bob\n"),
    (sg.judge, {"problem": "one-two-k", "text": bytearray(b"1 3 4")}, "Bob\n"),
    (sg.Game, {"spec": "nim"}, NIM),
    (sg.Game, {"spec": "nim", "arguments": None}, NIM),
    (sg.Game, {"spec": "moore", "arguments": 2}, sg.Game("moore:2")),
    (sg.Game, {"spec": "subtraction", "arguments": [1, 3]}, sg.Game("subtraction:1,3")),
    (NIM.first_wins, {"position": 2}, True),
    (NIM.grundy, {"position": [1, 2]}, 3),
    (NIM.game_length, {"position": [1, 1]}, 2),
    (NIM.first_wins_each, {"heaps": range(2)}, [False, True]),
    (NIM.grundy_each, {"heaps": range(2)}, [0, 1]),
    (NIM.moves, {"position": 2}, [TAKE_ONE, TAKE_ALL]),
    (NIM.moves, {"position": 2, "limit": None}, [TAKE_ONE, TAKE_ALL]),
    (NIM.moves, {"position": 2, "limit": 1}, [TAKE_ONE]),
    (NIM.winning_moves, {"position": 2}, [TAKE_ALL]),
    (NIM.winning_moves, {"position": 2, "limit": 0}, []),
    (NIM.winning_move, {"position": 2}, TAKE_ALL),
    (NIM.winning_move, {"position": [2, 2]}, None),
    (NIM.best_move, {"position": [2, 2]}, TAKE_ONE),
    (NIM.check_move, {"position": 2, "next": 0}, sg.Verdict.WINNING),
    (NIM.check_move, {"position": 2, "next": 1}, sg.Verdict.LOSING),
    (NIM.check_move, {"position": 2, "next": -1}, sg.Verdict.ILLEGAL),
    (PRIME.grundy_period, {}, sg.Period(0, 4)),
    (PRIME.outcome_period, {}, sg.Period(0, 4)),
    (PRIME.explain, {"heaps": 10}, PRIME.explain()),
    (PRIME.explain, {"heaps": None}, PRIME.explain()),
    (PRIME.export, {"language": "cpp"}, PRIME.export("cpp")),
    (PRIME.export, {"language": "python"}, PRIME.export("python")),
    (sg.Move, {"index": 0, "before": 2, "after": 0}, TAKE_ALL),
    (TAKE_ALL.apply, {"position": [2, 5]}, [0, 5]),
    (TASK.judge, {"text": "7"}, "Alice\n"),
    (TASK.export, {"language": "cpp", "up_to": None}, TASK.export("cpp")),
    (sg.guess, {"positions": range(100), "answers": PRIME.grundy_each(range(100))}, FOUND),
    (FOUND.first_wins, {"position": 400}, False),
    (FOUND.grundy, {"position": [401, 402]}, 3),
]


@pytest.mark.parametrize(("function", "arguments", "expected"), CALLS)
def test_calls(function, arguments, expected):
    for found in function(*arguments.values()), function(**arguments):
        assert type(found) is type(expected)
        assert found == expected


@pytest.mark.parametrize("game", ["prime", PRIME, FOUND])
def test_tasks(game):
    for task in sg.Task(game, "n", ("A", "B")), sg.Task(game=game, format="n", words=["A", "B"]):
        assert task.judge(b"7") == "A\n"


def test_conjectures():
    assert type(FOUND) is sg.Conjecture
    assert (FOUND.checked, FOUND.text) == (100, str(FOUND))


def test_arrays_give_arrays():
    heaps = np.arange(1, 3)
    assert NIM.first_wins_each(heaps).dtype == np.bool_
    assert NIM.grundy_each(heaps).dtype == np.uint64
    assert sg.one_two_k_first_wins_each(heaps, heaps).dtype == np.bool_


@pytest.mark.parametrize(
    ("make", "rule"),
    [(sg.Game.from_heap_rule, range), (sg.Game.from_position_rule, lambda heaps: range(heaps[0]))],
)
def test_rules(make, rule):
    assert make(rule).first_wins(1)
    assert not make(rule, "misere").first_wins(1)
    assert not make(rule=rule, options="misere").first_wins(1)


def test_a_monitor_sees_progress_and_its_exception_passes_through():
    def stop(progress):
        raise KeyError(progress)

    game = sg.Game("grundys-game")
    for watched in game.with_monitor(stop), game.with_monitor(monitor=stop):
        with pytest.raises(KeyError) as raised:
            watched.grundy(10**6)
        assert type(raised.value.args[0]) is sg.Progress


@pytest.mark.parametrize(
    ("record", "fields"),
    [
        (sg.Period, ("preperiod", "period")),
        (sg.Progress, ("done", "total")),
        (sg.Explanation, ("text", "proved")),
        (sg.GameInfo, ("name", "arguments", "rule")),
    ],
)
def test_records_unpack(record, fields):
    assert issubclass(record, tuple)
    assert record._fields == fields


def test_values():
    assert (TAKE_ALL.index, TAKE_ALL.before, TAKE_ALL.after) == (0, (2,), (0,))
    assert str(TAKE_ALL) == "heap 1: 2 -> 0"
    assert len({TAKE_ALL, sg.Move(0, 2, 0), NIM, sg.Game("NIM")}) == 2
    assert list(sg.Verdict) == ["winning", "losing", "illegal"]
    assert type(PRIME.explain()) is sg.Explanation
    assert str(PRIME.explain()) == PRIME.explain().text
    assert {type(game) for game in sg.games()} == {sg.GameInfo}
    assert type(sg.__version__) is str


@pytest.mark.parametrize(
    ("error", "base", "cause"),
    [
        (sg.InvalidGameError, ValueError, lambda: sg.Game("nmi")),
        (sg.InvalidPositionError, ValueError, lambda: NIM.grundy(-1)),
        (sg.InvalidInputError, ValueError, lambda: sg.judge("prime", "x")),
        (sg.UnsupportedError, Exception, lambda: sg.Game("nim misere").grundy(1)),
        (sg.LimitError, Exception, lambda: sg.Game("grundys-game").grundy(10**18)),
    ],
)
def test_errors(error, base, cause):
    assert issubclass(error, sg.Error)
    assert issubclass(error, base)
    with pytest.raises(error):
        cause()
