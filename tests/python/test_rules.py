"""Rules written in Python."""

import contextlib
import functools
import gc
import itertools
import random
import traceback
import weakref

import pytest
from support import take_one_or_two

import stonegames as sg


def kayles(n):
    for take in 1, 2:
        for left in range(n - take + 1):
            yield [part for part in (left, n - take - left) if part]


def wythoff(position):
    assert type(position) is tuple
    a, b = position
    yield from ((x, b) for x in range(a))
    yield from ([a, y] for y in range(b))
    yield from (iter((a - t, b - t)) for t in range(1, min(a, b) + 1))


@pytest.mark.parametrize("options", ["", "misere"])
def test_a_heap_rule_plays_as_the_built_in_game(options):
    mine, known = sg.Game.from_heap_rule(kayles, options), sg.Game(f"kayles {options}")
    for position in [], 0, *range(1, 12), *itertools.product(range(6), repeat=2):
        for method in "first_wins", "game_length", "moves", "winning_moves", "best_move":
            assert getattr(mine, method)(position) == getattr(known, method)(position)
    assert mine.check_move(8, [3, 3]) == known.check_move(8, [3, 3])


def test_a_position_rule_gets_tuples():
    game = sg.Game.from_position_rule(wythoff)
    losing = [(a, b) for a in range(12) for b in range(a, 12) if not game.first_wins([a, b])]
    assert losing == [(0, 0), (1, 2), (3, 5), (4, 7), (6, 10)]
    assert game.winning_move([2, 2]) == sg.Move(0, [2, 2], [1, 2])
    shrinking = sg.Game.from_position_rule(lambda p: [p[1:]] if p != () else [])
    assert [shrinking.first_wins(p) for p in ([], 7, [7, 7])] == [False, True, False]


@pytest.mark.parametrize("seed", range(20))
def test_random_graphs_against_plain_recursion(seed):
    generator = random.Random(seed)
    states = [generator.getrandbits(64) for _ in range(40)]
    graph = {s: generator.sample(states[:i], min(i, seed % 6)) for i, s in enumerate(states)}

    @functools.cache
    def grundy(state):
        values = set(map(grundy, graph[state]))
        return next(value for value in itertools.count() if value not in values)

    assert sg.Game.from_heap_rule(graph.get).grundy_each(states) == [*map(grundy, states)]


def test_a_million_moves_deep():
    assert sg.Game.from_heap_rule(lambda n: [n - 1] if n else []).first_wins(10**6 + 1)


def test_the_search_is_lazy_and_remembers():
    seen = []
    game = sg.Game.from_heap_rule(lambda n: seen.append(n) or ([0, n - 1] if n else []))
    assert seen == []
    assert game.first_wins(10**18)
    assert game.first_wins(10**18)
    assert seen == [10**18, 0]


@pytest.mark.parametrize(
    "error",
    [TypeError("mine"), StopIteration(), KeyboardInterrupt(), SystemExit(3), sg.LimitError("x")],
    ids=repr,
)
def test_an_exception_passes_unchanged_and_the_game_lives_on(error):
    def fragile_rule(n):
        if broken and n == 3:
            raise error
        return take_one_or_two(n)

    broken, message = True, error.args
    game = sg.Game.from_heap_rule(fragile_rule)
    for call in game.grundy, game.winning_moves, game.explain, lambda n: game.grundy_each([n]):
        with pytest.raises(type(error)) as caught:
            call(10)
        assert caught.value is error
        assert error.args == message
        assert "fragile_rule" in "".join(traceback.format_tb(error.__traceback__))
    broken = False
    assert game.grundy_each(range(11)) == [n % 3 for n in range(11)]


def test_ctrl_c_stops_explain_past_its_table_too():
    def rule(n):
        if n > 100:
            raise KeyboardInterrupt
        return take_one_or_two(n)

    with pytest.raises(KeyboardInterrupt):
        sg.Game.from_heap_rule(rule).explain(100)


def test_a_rule_may_fail_past_the_table_of_explain():
    options = [take_one_or_two(n) for n in range(100)]
    assert "mod 3" in sg.Game.from_heap_rule(options.__getitem__).explain(100).text


def test_an_exception_in_the_middle_of_a_generator():
    with pytest.raises(ZeroDivisionError):
        sg.Game.from_heap_rule(lambda n: (0 // d for d in (1, 0))).grundy(1)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ([-1], sg.InvalidPositionError),
        ([[1, 2**64]], sg.InvalidPositionError),
        ([2.5], TypeError),
        ([{1, 2}], TypeError),
        (None, TypeError),
        (3, TypeError),
        (b"\1", TypeError),
    ],
    ids=repr,
)
def test_a_bad_value_names_its_state(options, error):
    with pytest.raises(error, match="heap 41"):
        sg.Game.from_heap_rule(lambda n: [41] if n == 42 else options).grundy(42)
    with pytest.raises(error, match=r"position \[4, 1\]"):
        sg.Game.from_position_rule(lambda _: options).grundy([4, 1])


def take_1_3_4(n):
    return [n - take for take in (1, 3, 4) if take <= n]


ONE_SHOT_RULES = {
    "generator": lambda n: (rest for rest in take_1_3_4(n)),
    "map": lambda n: map(int, take_1_3_4(n)),
    "chain": lambda n: itertools.chain(take_1_3_4(n)),
    "zip": lambda n: zip(take_1_3_4(n), strict=True),
    "list of maps": lambda n: [map(int, [rest]) for rest in take_1_3_4(n)],
    "tuple of generators": lambda n: tuple((m for m in [rest]) for rest in take_1_3_4(n)),
}
WINS_1_3_4 = [n % 7 not in (0, 2) for n in range(60)]


@pytest.mark.parametrize("name", ONE_SHOT_RULES)
def test_a_cached_iterator_is_refused_when_it_may_be_spent(name):
    rule = functools.cache(ONE_SHOT_RULES[name])
    # No game has met the spent iterator before, so none can notice that its listing changed.
    for option in rule(5):
        if not isinstance(option, int):
            list(option)
    with pytest.raises(sg.InvalidGameError, match=r"heap 5: .* @cache .* return lists"):
        sg.Game.from_heap_rule(rule).first_wins(5)


@pytest.mark.parametrize("name", ONE_SHOT_RULES)
@pytest.mark.parametrize("heaps", [range(60), range(59, -1, -1)])
def test_a_cached_iterator_never_gives_a_wrong_winner(name, heaps):
    rule = functools.cache(ONE_SHOT_RULES[name])
    for game, n in itertools.product([sg.Game.from_heap_rule(rule) for _ in "ab"], heaps):
        with contextlib.suppress(sg.InvalidGameError):
            assert game.first_wins(n) == WINS_1_3_4[n]


def test_a_generator_around_a_cached_one_is_refused():
    cached = functools.cache(ONE_SHOT_RULES["generator"])
    game = sg.Game.from_heap_rule(lambda n: (rest for rest in cached(n)))
    with pytest.raises(sg.InvalidGameError, match="cached generator"):
        game.grundy(game.game_length(20))


def test_iterators_that_are_not_reused_are_fine():
    def past_its_first(n):
        options = (rest for rest in [None, *take_1_3_4(n)])
        next(options)
        return options

    def keeping(rule):
        kept = []
        return lambda n: kept.append(rule(n)) or kept[-1]

    rules = [*ONE_SHOT_RULES.values(), past_its_first]
    for rule in *rules, *map(keeping, rules), functools.cache(take_1_3_4):
        assert sg.Game.from_heap_rule(rule).first_wins_each(range(60)) == WINS_1_3_4


@pytest.mark.parametrize("make", [sg.Game.from_heap_rule, sg.Game.from_position_rule])
def test_options_that_a_generator_returns_are_not_dropped(make):
    def ending_with(value):
        def rule(state):
            if state in (1, (1,)):
                return value
            if state in (2, (2,)):
                yield 1

        return rule

    for value in [0], 0, (0,), iter([0]):
        with pytest.raises(sg.InvalidGameError, match=r"for \w+ 1: .*`return`.*yield"):
            make(ending_with(value)).first_wins(2)
    for value in None, [], ():
        assert make(ending_with(value)).first_wins(2)


def test_a_hopeless_position_rule_is_refused_before_its_time_adds_up():
    def chomp(rows):
        nonlocal options
        a, b, c = rows
        options += a + b + c
        return [
            *((j, min(b, j), min(c, j)) for j in range(1, a)),
            *((a, j, min(c, j)) for j in range(b)),
            *((a, b, j) for j in range(c)),
        ]

    def stop(progress):
        raise TimeoutError(progress.done / progress.total)

    options = 0
    with pytest.raises(TimeoutError) as stopped:
        sg.Game.from_position_rule(chomp).with_monitor(stop).grundy((250, 180, 120))
    # An option takes Python about a microsecond, so the whole budget must hold only millions.
    assert options / stopped.value.args[0] < 20_000_000


def test_bad_rules_and_options():
    with pytest.raises(TypeError, match="callable"):
        sg.Game.from_heap_rule([1, 2])
    with pytest.raises(sg.InvalidGameError, match="misere"):
        sg.Game.from_heap_rule(take_one_or_two, "miserre")
    with pytest.raises(sg.InvalidGameError, match="cycle"):
        sg.Game.from_heap_rule(lambda n: [(n + 1) % 3]).first_wins(0)


@pytest.mark.parametrize(
    "rule",
    [
        lambda n: itertools.count(n + 1),
        lambda n: itertools.repeat(0) if n else [],
        lambda n: [n + 1],
    ],
)
def test_an_endless_rule_runs_out_of_budget(rule):
    with pytest.raises(sg.LimitError, match="effort"):
        sg.Game.from_heap_rule(rule).grundy(1)


def test_a_rule_may_ask_another_game_but_not_its_own():
    inner = sg.Game.from_heap_rule(take_one_or_two)
    outer = sg.Game.from_heap_rule(lambda n: [m for m in range(n) if inner.first_wins(m)])
    assert [move.after for move in outer.moves(5)] == [(4,), (2,), (1,)]
    selfish = sg.Game.from_heap_rule(lambda n: [0] if selfish.first_wins(n - 1) else [])
    with pytest.raises(sg.InvalidGameError, match="own"):
        selfish.first_wins(5)


class Player:
    """Has a rule and a monitor, and can hold a game that uses them."""

    def rule(self, n):
        return take_one_or_two(n)

    def monitor(self, progress):
        pass


MAKERS = [
    lambda player: sg.Game.from_heap_rule(player.rule),
    lambda player: sg.Game.from_heap_rule(player.rule).with_monitor(bool).with_monitor(bool),
    lambda player: sg.Game.from_heap_rule(player.rule).with_monitor(player.monitor),
    lambda player: sg.Game("subtraction:1,2").with_monitor(player.monitor),
]


@pytest.mark.parametrize("cycle", [False, True])
@pytest.mark.parametrize("make", MAKERS)
def test_a_callback_lives_as_long_as_its_game_and_no_longer(make, cycle):
    player = Player()
    alive, game = weakref.ref(player), make(player)
    if cycle:
        player.games = [game, game.with_monitor(bool), game.with_monitor(player.monitor)]
    del player
    gc.collect()
    assert alive() is not None
    assert game.grundy(11) == 2
    del game
    if cycle:
        gc.collect()
    assert alive() is None


def test_games_that_share_a_rule_do_not_fool_the_collector():
    def rule(n):
        return take_one_or_two(n)

    game = sg.Game.from_heap_rule(rule)
    rule.games = [game, game.with_monitor(bool)]
    del game
    gc.collect()
    assert rule.games[1].grundy(11) == 2


def test_a_replaced_monitor_is_released():
    player = Player()
    alive = weakref.ref(player)
    game = sg.Game("nim").with_monitor(player.monitor).with_monitor(bool)
    del player
    assert alive() is None
    assert game.first_wins(1)
