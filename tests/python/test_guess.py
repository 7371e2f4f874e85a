"""guess and Conjecture: what is particular to Python. Core tests which formulas are found."""

import copy
import itertools

import numpy as np
import pytest

import stonegames as sg

HEAPS = np.arange(200)
PAIRS = np.array(list(itertools.product(range(12), repeat=2)))


class Frame:
    """Like a data frame, it iterates over its column numbers."""

    ndim = 2

    def __array__(self, dtype=None, copy=None):
        return PAIRS

    def __iter__(self):
        return iter(range(2))


def test_bools_of_every_kind_are_winners():
    wins = sg.Game("prime").first_wins_each(HEAPS)
    table = dict(zip(range(200), wins.tolist(), strict=True))
    found = sg.guess(positions=HEAPS, answers=wins)
    for examples in (
        (range(200), wins.tolist()),
        (([n] for n in range(200)), list(wins)),
        (table, table.values()),
        (HEAPS[:, None], iter(wins)),
    ):
        assert {sg.guess(*examples)} == {found}
    assert found.checked == 200
    assert [found.first_wins(n) for n in (10**18, np.int64(5), [7])] == [False, True, True]
    with pytest.raises(sg.UnsupportedError):
        found.grundy(5)


def test_integers_are_grundy_values():
    for values in HEAPS % 4, (HEAPS % 4).astype(np.uint8), (HEAPS % 4).tolist():
        found = sg.guess(HEAPS, values)
        assert (found.grundy(10**18 + 3), found.grundy([5, 6])) == (3, 3)
    assert sg.guess(HEAPS, HEAPS % 2).grundy(7) == 1


def test_integers_of_0_and_1_are_added_by_xor_only_if_called_grundy_values():
    with pytest.raises(sg.InvalidPositionError, match="grundy=True"):
        sg.guess(HEAPS, (HEAPS % 4 > 0).astype(int)).first_wins([1, 2])
    assert sg.guess(HEAPS, HEAPS % 2, grundy=True).grundy([7, 9, 11]) == 1
    with pytest.raises(TypeError, match="Grundy value must be an integer"):
        sg.guess(HEAPS, HEAPS > 0, grundy=True)


def sums_are_odd(lengths, **options):
    lists = [p for k in lengths for p in itertools.combinations_with_replacement(range(9), k)]
    return sg.guess(lists, [sum(p) % 2 == 1 for p in lists], **options)


def middle_is_odd(**options):
    triples = list(itertools.combinations_with_replacement(range(13), 3))
    return sg.guess(triples, [p[1] % 2 == 1 for p in triples], **options)


def tail_falls():
    triples = [p for p in itertools.product(range(9), repeat=3) if p[1] >= p[2]]
    return sg.guess(triples, [p[0] > p[1] for p in triples])


@pytest.mark.parametrize(
    ("make", "won", "refused", "cause"),
    [
        (middle_is_odd, [2, 31, 40], [31, 2, 40], "unordered=True"),
        (tail_falls, [50, 30, 20], [25, 20, 30], "falling order after the first"),
        (lambda: middle_is_odd(unordered=True), [31, 2, 40], [1, 2], "3 numbers"),
        (lambda: sums_are_odd([1, 2, 3], unordered=True), [9, 2], [1, 2, 3, 5], "at most 3"),
        (lambda: sums_are_odd([2, 3, 4]), [1, 1, 1, 1, 3], [1], "at least 2"),
        (lambda: sg.guess(HEAPS, HEAPS % 2), [7], [1, 2], "XOR"),
    ],
)
def test_a_conjecture_and_its_source_refuse_alike(make, won, refused, cause, capsys):
    found = make()
    assert found.first_wins(won)
    with pytest.raises(sg.InvalidPositionError, match=cause):
        found.first_wins(refused)
    names = {}
    exec(sg.Task(found).export("python"), names)
    assert names["first_wins"](won)
    with pytest.raises(SystemExit):
        names["first_wins"](refused)
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("positions", [PAIRS, PAIRS.tolist(), Frame()], ids=type)
def test_each_row_is_a_position(positions):
    found = sg.guess(positions, PAIRS[:, 0] != PAIRS[:, 1])
    assert (found.first_wins([10**9, 10**9]), found.first_wins((10**9, 5))) == (False, True)
    for position in 5, [1, 2, 3], [1, -2]:
        with pytest.raises(sg.InvalidPositionError):
            found.first_wins(position)


def test_a_conjecture_always_says_that_it_is_one():
    found = sg.guess(HEAPS, HEAPS % 4 != 0)
    assert str(found) == found.text
    assert found.text.startswith("Conjecture:")
    assert repr(found).startswith("<Conjecture:")
    assert "Conjecture:" in sg.Task(found, "T: n").export("cpp")
    assert copy.copy(found) is copy.deepcopy(found) is found
    with pytest.raises(TypeError):
        sg.Conjecture()


def test_no_formula_is_none():
    assert sg.guess([1, 2], [10**18 + 3, 987654321]) is None


@pytest.mark.parametrize(
    ("positions", "answers", "error", "cause"),
    [
        ([], [], sg.InvalidInputError, "example"),
        ([1, 2, 3], [True], sg.InvalidInputError, "3 for positions and 1 for answers"),
        ([1], [True, False], sg.InvalidInputError, "1 for positions and 2 for answers"),
        ([5, [5]], [True, False], sg.InvalidInputError, "5"),
        ([1, [2, -3]], [0, 1], sg.InvalidPositionError, "^positions: index 1: index 1: "),
        ([1, 2], [0, -1], sg.InvalidInputError, "^answers: index 1: a Grundy value"),
        ([1, 2], [True, 1], TypeError, "index 1: each must be a bool"),
        ([1, 2], [1, True], TypeError, "index 1: .* not bool"),
        ([1], ["Alice"], TypeError, "not str"),
        ([1], np.array([1.0]), TypeError, "float64"),
        ([1, 2], np.ma.array([True, False], mask=[0, 1]), TypeError, "index 1"),
        ([1, 2], {1: True, 2: False}, TypeError, "not dict"),
        ([1], True, TypeError, "not bool"),
        (5, [True], TypeError, "not int"),
        ("12", [True, True], TypeError, "not str"),
        ([{1, 2}], [True], TypeError, "repeats"),
        (np.ones((1, 1, 1), int), [True], TypeError, "ndarray"),
    ],
)
def test_bad_examples(positions, answers, error, cause):
    with pytest.raises(error, match=cause):
        sg.guess(positions, answers)
