"""Monitors, Ctrl-C, threads and processes."""

import itertools
import multiprocessing
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import take_one_or_two

import stonegames as sg

SEMIPRIME = 4294967279 * 4294967291
LONG_SET = "subtraction:squares effort=1000"


def hard_heaps(count):
    return np.full(count, SEMIPRIME, np.uint64)


def formula_that_factors():
    return sg.guess(range(1, 300), sg.Game("divisor-nim").grundy_each(range(1, 300)))


# Each makes its input, and gives a call that works on it for seconds, with no Python code to run.
LONG_CALLS = {
    "batch": lambda: (sg.Game("divisor normal").grundy_each, hard_heaps(2_000_000)),
    "position": lambda: (sg.Game("divisor normal").grundy, hard_heaps(2_000_000)),
    "table": lambda: (sg.Game(LONG_SET).grundy, 30_000_000),
    "search": lambda: (sg.Game("dawsons-kayles misere effort=100").first_wins, 300),
    "judge": lambda: (sg.judge, "one-two-k", b"50000000\n" + b"9 3\n" * 50_000_000),
    "task": lambda: (sg.Task("divisor-nim", "*: n").judge, b"%d\n" % SEMIPRIME * 2_000_000),
    "guess": lambda: (sg.guess, range(2000), [hash((n, n)) % 7 < 3 for n in range(2000)]),
    "conjecture": lambda: (formula_that_factors().first_wins, hard_heaps(1_000_000)),
    "iterable": lambda: (sg.Game("nim").first_wins_each, itertools.count()),
    "rule": lambda: (sg.Game.from_heap_rule(range, "effort=1000").grundy, 100_000),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_other_threads_run_and_ctrl_c_is_answered(name):
    call, *arguments = LONG_CALLS[name]()
    main, sent = threading.get_ident(), []

    def press_ctrl_c():
        sent.append(time.clock_gettime(clock))
        signal.pthread_kill(main, signal.SIGINT)

    # The calling thread's processor time, which a busy machine does not stretch.
    clock = time.pthread_getcpuclockid(main)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.05, press_ctrl_c)
    start = time.clock_gettime(clock)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call(*arguments)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, handler)
    assert sent[0] - start < 0.3
    assert time.clock_gettime(clock) - sent[0] < 0.3


def test_a_monitor_sees_progress_on_the_calling_thread():
    seen = []
    game = sg.Game("divisor normal")
    watched = game.with_monitor(lambda progress: seen.append((threading.get_ident(), progress)))
    assert watched.grundy_each(hard_heaps(10_000)).tolist() == [1] * 10_000
    assert {thread for thread, _ in seen} == {threading.get_ident()}
    assert all(type(p) is sg.Progress and 0 < p.done <= p.total for _, p in seen)
    seen.clear()
    game.grundy_each(hard_heaps(10_000))
    assert seen == []


@pytest.mark.parametrize("answer", [None, True, np.True_, 0, ""])
def test_only_false_cancels(answer):
    calls = []
    game = sg.Game("grundys-game").with_monitor(lambda _: calls.append(1) or answer)
    assert game.grundy(92679) == 63
    assert calls


def test_numpys_false_cancels_too():
    with pytest.raises(KeyboardInterrupt):
        sg.Game("grundys-game").with_monitor(lambda _: np.False_).grundy(92679)


@pytest.mark.parametrize(
    ("make", "heap", "value"),
    [
        (lambda: sg.Game("grundys-game"), 92679, 63),
        (lambda: sg.Game.from_heap_rule(range), 2000, 2000),
    ],
)
def test_a_monitor_cancels_or_raises_and_the_game_lives_on(make, heap, value):
    error = TimeoutError()

    def fail(_):
        raise error

    game = make()
    with pytest.raises(KeyboardInterrupt):
        game.with_monitor(fail).with_monitor(lambda _: False).grundy(heap)
    with pytest.raises(TimeoutError) as caught:
        game.with_monitor(fail).grundy(heap)
    assert caught.value is error
    assert game.grundy(heap) == value


def test_a_monitor_must_be_callable():
    with pytest.raises(TypeError, match="callable"):
        sg.Game("nim").with_monitor(None)


def test_threads_share_games():
    def own_error(n):
        raise KeyError(n)

    def work(n):
        with pytest.raises(KeyError, match=str(n)):
            failing.grundy(n)
        return table.grundy(n), rule.grundy(n)

    table, rule = sg.Game("grundys-game"), sg.Game.from_heap_rule(take_one_or_two)
    failing = sg.Game.from_heap_rule(own_error)
    heaps = range(1000, 100_000, 3001)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(work, heaps))
    expected = sg.Game("grundys-game").grundy_each(heaps)
    assert found == [(value, n % 3) for value, n in zip(expected, heaps, strict=True)]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_a_pool_works_after_threads_were_used(start):
    game, heaps = sg.Game("divisor threads=2"), range(10**18, 10**18 + 200_000)
    expected = game.first_wins_each(heaps)
    assert expected == sg.Game("divisor threads=1").first_wins_each(heaps)
    with multiprocessing.get_context(start).Pool(1) as pool:
        assert pool.apply_async(game.first_wins_each, [heaps]).get(60) == expected
        with pytest.raises(sg.InvalidPositionError):
            pool.apply_async(game.first_wins, [0]).get(60)
