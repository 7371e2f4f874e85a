"""Task: what is particular to Python. Core tests the formats and the exported programs."""

import copy
import gc
import pickle
import weakref

import numpy as np
import pytest
from support import python, take_one_or_two

import stonegames as sg

TASK = sg.Task("one-two-k:k", "T: n k")


@pytest.mark.parametrize(
    "text", ["2\n3 3\n3 4\n", b"2 3 3 3 4", bytearray(b"2 3 3 3 4"), "2 3 3 3 4".encode("utf-16")]
)
def test_it_judges_text_and_bytes(text):
    assert TASK.judge(text) == "Alice\nBob\n"


def test_a_game_is_a_spec_a_game_a_rule_or_a_conjecture():
    found = sg.guess(range(100), [n % 3 for n in range(100)])
    game = sg.Game("subtraction:1,2")
    for source in "subtraction:1,2", game, sg.Game.from_heap_rule(take_one_or_two), found:
        task = sg.Task(game=source, format="T: n a[n]", words=["first", "second"])
        assert task.judge(text="3  1 9  2 4 5  2 4 7") == "second\nfirst\nsecond\n"


def test_words_and_bounds_reach_the_exported_program():
    words = ('"先手" 100%', "\\n\0")
    task = sg.Task(sg.Game.from_heap_rule(take_one_or_two), "*: n", words)
    expected = f"{words[0]}\n{words[1]}\n"
    assert task.judge("10 9") == expected
    assert python("-c", task.export("python", up_to=np.int64(10)), stdin="10 9") == expected
    with pytest.raises(sg.UnsupportedError):
        task.export(language="python")


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: sg.Task(None, "n"), TypeError, "a spec, a Game or a Conjecture, not NoneType"),
        (lambda: sg.Task("nim", b"n"), TypeError, "str"),
        (lambda: sg.Task("nim", "n", "AB"), TypeError, "pair of strings"),
        (lambda: sg.Task("nim", "n", {"A", "B"}), TypeError, "pair of strings"),
        (lambda: sg.Task("nim", "n", (1, 2)), TypeError, "str"),
        (lambda: sg.Task("nim", "n", ("A",)), sg.InvalidInputError, "two words"),
        (lambda: sg.Task("nim", "n", ("A", "\ud800")), UnicodeEncodeError, "surrogate"),
        (lambda: sg.Task("nim", "n", ("A", "B"), words=("A", "B")), TypeError, "multiple values"),
        (lambda: sg.Task("nim", "n", None, None, None), TypeError, "at most 4"),
        (lambda: sg.Task("nim", "n", line=5), TypeError, "str"),
        (lambda: sg.Task("nim", "n", line="{winer}"), sg.InvalidInputError, "not a field"),
        (lambda: sg.Task("nim", "n k a[n]"), sg.InvalidInputError, "two readings"),
        (lambda: sg.Task("nim", "n k a[n]", words=("A", "B")), sg.InvalidInputError, "readings"),
        (lambda: sg.Task("nim").judge("1"), sg.UnsupportedError, "no format"),
        (lambda: sg.Task("nimm", "n"), sg.InvalidGameError, "nim"),
        (lambda: sg.Task("nim", "a[n]"), sg.InvalidInputError, r"a\[n\]"),
        (lambda: TASK.judge(5), TypeError, "str or bytes"),
        (lambda: TASK.judge("1\n3 0"), sg.InvalidInputError, "line 2"),
        (lambda: TASK.export("cobol"), sg.InvalidInputError, "cobol"),
        (lambda: TASK.export("cpp", -1), sg.InvalidInputError, "up_to cannot be negative"),
        (lambda: TASK.export("cpp", 1e6), TypeError, "up_to must be an integer"),
    ],
)
def test_bad_arguments(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_callbacks_exception_passes_unchanged_and_the_task_lives_on():
    def fail(_):
        raise error

    error, broken = sg.InvalidPositionError("mine"), True
    game = sg.Game.from_heap_rule(lambda n: fail(n) if broken else take_one_or_two(n))
    task = sg.Task(game, "T: n")
    watched = sg.Task(sg.Game("grundys-game").with_monitor(fail), "T: n")
    for call in (
        lambda: task.judge("2 3 4"),
        lambda: task.export("cpp", up_to=10),
        lambda: watched.judge("1 1000000"),
    ):
        with pytest.raises(sg.InvalidPositionError) as caught:
            call()
        assert caught.value is error
    broken = False
    assert task.judge("2 3 4") == "Bob\nAlice\n"


@pytest.mark.parametrize("cycle", [False, True])
def test_a_rule_lives_as_long_as_its_task_and_no_longer(cycle):
    class Setter:
        def rule(self, n):
            return take_one_or_two(n)

    setter = Setter()
    alive, task = weakref.ref(setter), sg.Task(sg.Game.from_heap_rule(setter.rule), "n")
    if cycle:
        setter.task = task
    del setter
    gc.collect()
    assert task.judge("4") == "Alice\n"
    del task
    gc.collect()
    assert alive() is None


def test_it_prints_pickles_and_copies_as_its_arguments():
    stored = b"cstonegames\nTask\np0\n(Vnim\np1\nVa b\np2\n(VYES\np3\nVNO\np4\ntp5\ntp6\nRp7\n."
    task = sg.Task("nim", "a b", ["YES", "NO"])
    assert repr(task) == "Task('nim', 'a b', words=('YES', 'NO'))"
    assert pickle.dumps(task, 0) == stored
    with_rule = sg.Task(sg.Game.from_heap_rule(take_one_or_two), "a b", ("YES", "NO"))
    for twin in pickle.loads(stored), copy.deepcopy(task), pickle.loads(pickle.dumps(with_rule)):
        assert twin.judge("2 2") == "NO\n"


def test_a_line_a_third_word_and_a_missing_format_are_pickled():
    task = sg.Task("nim", "T: n", words=("W", "L", "D"), line="#{i} {winner} {grundy}")
    assert repr(task) == "Task('nim', 'T: n', words=('W', 'L', 'D'), line='#{i} {winner} {grundy}')"
    assert pickle.loads(pickle.dumps(task)).judge("2 5 0") == "#1 W 5\n#2 L 0\n"
    for original in task, sg.Task("one-two-k:k"):
        assert repr(pickle.loads(pickle.dumps(original))) == repr(original)


def test_a_stored_task_with_a_probable_slip_opens_and_is_refused_when_used():
    task = pickle.loads(b"cstonegames\nTask\n(Vone-two-k:3\nVT: n k\n(VAlice\nVBob\nttR.")
    assert repr(copy.deepcopy(task)) == "Task('one-two-k:3', 'T: n k', words=('Alice', 'Bob'))"
    for use in lambda: task.judge("1 3 3"), lambda: task.export("cpp"):
        with pytest.raises(sg.InvalidInputError, match="two readings"):
            use()
