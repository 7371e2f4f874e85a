"""The shape of the package: its names, results and printed forms."""

import inspect
import sys
from importlib.metadata import version

import pytest
from support import TOP, python, take_one_or_two

import stonegames as sg

NIM = sg.Game("nim")


def test_public_names_are_listed_and_documented():
    assert {name for name in vars(sg) if not name.startswith("_")} == set(sg.__all__)
    for name in sg.__all__:
        assert getattr(sg, name).__doc__, name
        assert getattr(sg, name).__module__ == "stonegames"
    for cls in sg.Game, sg.Move, sg.Task, sg.Conjecture:
        for name, member in inspect.getmembers(cls):
            assert name.startswith("_") or member.__doc__, name
    assert sg.__version__ == version("stonegames")


def test_error_hierarchy():
    for error in sg.InvalidGameError, sg.InvalidPositionError, sg.InvalidInputError:
        assert error.__bases__ == (sg.Error, ValueError)
    assert sg.UnsupportedError.__bases__ == sg.LimitError.__bases__ == (sg.Error,)
    assert sg.Error.__bases__ == (Exception,)


def test_arguments_have_names():
    assert sg.prime_first_wins(n=7) is True
    assert sg.one_two_k_first_wins(n=3, k=3) is True
    assert sg.judge(problem="divisor", text="6") == "Bob\n"
    assert sg.Game(spec="one-two-k", arguments=6) == sg.Game("one-two-k:6")
    assert NIM.moves(position=5, limit=1) == [sg.Move(index=0, before=[5], after=[4])]


def test_games_are_equal_by_spec():
    game = sg.Game("Subtraction", {4, 1, 3})
    assert str(game) == "subtraction:1,3,4"
    assert repr(game) == "Game('subtraction:1,3,4')"
    assert len({game, sg.Game("subtraction:1, 3, 4"), game.with_monitor(print)}) == 1
    assert game != sg.Game("subtraction:1,3,4 misere")
    assert game != "subtraction:1,3,4"


def test_games_with_a_rule_are_equal_by_identity():
    game = sg.Game.from_heap_rule(take_one_or_two, "misere")
    assert str(game) == "<heap rule> misere"
    assert repr(game) == f"Game.from_heap_rule({take_one_or_two!r}, 'misere')"
    assert len({game, game.with_monitor(print)}) == 1
    assert game != sg.Game.from_heap_rule(take_one_or_two, "misere")


def test_move():
    move = sg.Game("kayles").moves([2, 8, 1])[3]
    assert (move.index, move.before, move.after) == (1, (8,), (6, 1))
    assert repr(move) == "Move(index=1, before=(8,), after=(6, 1))"
    assert str(NIM.winning_move([3, 6, 9])) == "heap 3: 9 -> 5"
    assert len({move, sg.Move(1, 8, [6, 1])}) == 1
    assert move.apply((2, 8, 1)) == [2, 6, 1, 1]
    for position in [2, 7, 1], 8, []:
        with pytest.raises(sg.InvalidPositionError):
            move.apply(position)
    with pytest.raises(sg.InvalidPositionError):
        sg.Move(sys.maxsize * 2 + 1, [1, 2], [0, 0]).apply([1, 2])
    with pytest.raises(AttributeError):
        move.index = 0


def test_records():
    period = sg.Game("kayles").grundy_period()
    assert (period.preperiod, period.period) == period == (71, 12)
    assert NIM.check_move([5, 9], [5, 5]) is sg.Verdict.WINNING
    assert list(sg.Verdict) == ["winning", "losing", "illegal"]
    catalogue = {game.name: game for game in sg.games()}
    assert catalogue["nim"].arguments == ""
    assert catalogue["one-two-k"].arguments == "K"
    assert all(game.rule for game in catalogue.values())


def test_explain():
    proof = sg.Game("one-two-k:6").explain()
    assert proof.proved is True
    assert "mod 7" in str(proof)
    assert str(proof) == proof.text
    guess = sg.Game.from_heap_rule(take_one_or_two).explain(heaps=300)
    assert guess.proved is False
    assert "conjecture" in guess.text.lower()


def test_exported_python_runs_alone():
    source = sg.Game("subtraction:1,3,4").export("python")
    heaps = [*range(20), TOP]
    answers = python("-S", "-c", f"{source}for heap in {heaps}: print(first_wins([heap]))")
    assert answers.split() == [str(heap % 7 not in (0, 2)) for heap in heaps]
    assert "static boolean firstWins(long[] heaps)" in NIM.export("java")
    assert "first_wins" in NIM.export("cpp")
    with pytest.raises(sg.InvalidInputError, match="cobol"):
        NIM.export("cobol")
    with pytest.raises(sg.UnsupportedError):
        sg.Game.from_heap_rule(take_one_or_two).export("python")


@pytest.mark.parametrize(
    "text",
    [
        "2\n4\n5\n",
        "\ufeffSample Input 1\r\n2\r\n\uff14\r\n5 # \ud800",
        b"2 4 5",
        bytearray(b"2 4 5"),
        "2\r\n4\r\n5\r\n".encode("utf-16"),
    ],
    ids=ascii,
)
def test_judge_reads_text_and_bytes(text):
    assert sg.judge("prime", text) == "Bob\nAlice\n"


def test_judge_reads_a_long_input_in_pieces():
    count = 300_000
    text = "\n".join(map(str, [count, *range(count)]))
    assert sg.judge("prime", text) == "Bob\nAlice\nAlice\nAlice\n" * (count // 4)
    with pytest.raises(sg.InvalidInputError, match=f"line {count + 1}"):
        sg.judge("prime", text + "x")


def test_pairs_in_a_long_batch():
    ns = range(10_000)
    ks = [3 * (1 + n % 5) for n in ns]
    assert sg.one_two_k_first_wins_each(ns, ks) == [*map(sg.one_two_k_first_wins, ns, ks)]
    with pytest.raises(sg.InvalidInputError):
        sg.one_two_k_first_wins_each(ns, ks[1:])
    ks[9000] = 0
    with pytest.raises(sg.InvalidGameError, match="index 9000"):
        sg.one_two_k_first_wins_each(ns, ks)


@pytest.mark.parametrize("prelude", ["import sys", "import sys; sys.modules['numpy'] = None"])
def test_numpy_is_never_imported(prelude):
    code = """
import array, stonegames as sg
print(sg.Game("nim").grundy_each(array.array("q", [3])), sys.modules.get("numpy"))
"""
    assert python("-c", prelude + code) == "[3] None\n"
