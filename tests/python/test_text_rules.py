"""Rules as text, with their scores, draws, formulas and proofs."""

import pickle

import pytest
from support import TOP, take_one_or_two

import stonegames as sg

HALF = "lambda n: [m for m in range(n // 2 + 1) if n]"
EPSTEIN = "lambda n: [n - isqrt(n) ** 2, n + isqrt(n) ** 2] if n else []; draws"


def test_a_rule_prints_compares_and_pickles_as_a_spec():
    game = sg.Game("def f(n):  # take 1 or k\r\n  yield from (n-t for t in (1,k) if t<=n)\r\nk=4")
    assert eval(repr(game), vars(sg)) == sg.Game(str(game)) == game
    assert pickle.loads(pickle.dumps(game)) == game
    stored = b"cstonegames\nGame\np0\n(V" + HALF.encode() + b"\np1\ntp2\nRp3\n."
    assert pickle.dumps(sg.Game(HALF), 0) == stored


def test_a_slip_is_shown_at_its_place():
    with pytest.raises(sg.InvalidGameError, match=r"(?s)//.*\n +\^"):
        sg.Game("lambda n: [n / 2]")


def test_outcomes():
    game = sg.Game(EPSTEIN)
    assert [game.outcome(n) for n in (5, 11, 2)] == ["loss", "win", "draw"]
    assert game.outcome(2) is sg.Outcome.DRAW
    assert sg.Game("nim").outcome([3, 3]) is sg.Outcome.LOSS
    with pytest.raises(sg.UnsupportedError, match="outcome"):
        game.first_wins(2)
    assert sg.Game.from_heap_rule(lambda n: [1 - n], "draws").outcome(0) == "draw"


def test_scores_are_exact():
    game = sg.Game("lambda n: [score(1 - 2**63, n - 1)] if n else []")
    assert [game.score(n) for n in range(3)] == [0, 1 - 2**63, 0]
    with pytest.raises(sg.UnsupportedError, match="no score"):
        sg.Game("nim").score(1)


def test_guess_takes_a_spec_or_a_game():
    for game in HALF, sg.Game(HALF):
        found = sg.guess(game)
        assert found.proved
        assert found.grundy(TOP) == eval(found.formula, {"n": TOP}) == 64
    assert not sg.guess("subtraction:1..k").first_wins([9, 10**18])
    assert not sg.guess(sg.Game.from_heap_rule(take_one_or_two)).proved
    assert not sg.guess(range(50), [n % 2 == 0 for n in range(50)]).proved


def test_guess_says_what_is_missing():
    with pytest.raises(TypeError, match="positions and their answers"):
        sg.guess(range(5))
    with pytest.raises(TypeError, match="unordered"):
        sg.guess(HALF, unordered=True)
    with pytest.raises(KeyboardInterrupt):
        sg.guess(sg.Game("subtraction:squares").with_monitor(lambda _: False))


def test_prove():
    game = sg.Game("lambda n: [n - t for t in (1, 3, 4) if t <= n]")
    right, wrong = game.prove("n % 7 not in (0, 2)"), game.prove("n % 7 != 0")
    assert (right.proved, right.counterexample) == (True, None)
    assert (wrong.proved, wrong.counterexample) == (False, [2])
    assert str(wrong) == wrong.text
    with pytest.raises(sg.InvalidInputError, match="heap"):
        game.prove("heap % 7")
