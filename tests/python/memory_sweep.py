"""Calls every method of every game under a cap on memory, and prints how each call ended.

Usage: memory_sweep.py CAP_MB FREE_MB [PATTERN]. All but FREE_MB of the cap is used up before each
call, so that it meets the cap early. Each call has a process of its own, as it might abort.

To save time, a call runs in normal play under one cap and in misere play under the other. With a
PATTERN, every call whose name matches it runs.
"""

import itertools
import mmap
import os
import pickle
import re
import resource
import sys
import traceback
from array import array
from functools import partial
from pathlib import Path

import stonegames as sg

CAP, FREE = (int(argument) << 20 for argument in sys.argv[1:3])
PATTERN = sys.argv[3] if len(sys.argv) > 3 else None
# A call that has not met the cap after this many reports of progress is cancelled.
MOST_REPORTS = 3
# Heaps that fill 400 kB, so that a few copies fit in what is free and one more does not.
MANY = 50_000
# Heaps whose answers never fit.
TOO_MANY = FREE // 6

ARGUMENTS = {
    "": [""],
    "K": [":3"],
    "SET": [":1,3,4", ":7..900000", ":2,300007,700001", ":squares", ":primes", ":factorials"],
    "CODE": [":0.6", ":0.106"],
}
TEXT_RULES = ["lambda n: [m for m in range(n // 2 + 1) if n]"]
POSITIONS = {
    "a large heap": [10**8 + 1],
    "a pair": [10**8, 3 * 10**7],
    "sixty heaps": list(range(1, 61)),
    "many heaps": array("Q", [7, 12, 30, 9, 1] * (MANY // 5)),
}
BATCHES = {
    "a large heap": POSITIONS["a large heap"],
    "many heaps": array("Q", range(1000, 1000 + MANY)),
    "too many heaps": array("Q", [300]) * TOO_MANY,
}


def split_in_two(n):
    return ((part, n - part) for part in range(1, n))


def take_from_the_first(heaps):
    return [(heaps[0] - 1, *heaps[1:])] if heaps and heaps[0] else []


def games(options):
    for info in sg.games():
        for arguments in ARGUMENTS[info.arguments]:
            spec = f"{info.name}{arguments} {options}"
            yield spec, partial(sg.Game, spec)
    for rule in TEXT_RULES:
        yield f"{rule}; {options}", partial(sg.Game, f"{rule}; {options}")
    for rule in range, split_in_two:
        yield f"{rule.__name__} {options}", partial(sg.Game.from_heap_rule, rule, options)
    yield (
        f"a position rule {options}",
        partial(sg.Game.from_position_rule, take_from_the_first, options),
    )


def methods():
    for name, heaps in POSITIONS.items():
        for method in "first_wins", "outcome", "grundy", "game_length", "winning_move", "best_move":
            yield method, name, (heaps,)
        for method in "moves", "winning_moves":
            yield method, name, (heaps, 10**9)
        after = heaps[:]
        after[0] -= 1
        yield "check_move", name, (heaps, after)
    for name, heaps in BATCHES.items():
        for method in "first_wins_each", "grundy_each":
            yield method, name, (heaps,)
    yield "score", "many heaps", (POSITIONS["many heaps"],)
    yield "prove", "", ("n % 7 != 0",)
    yield "grundy_period", "", ()
    yield "outcome_period", "", ()
    yield "explain", "a large table", (10**7,)
    yield "export", "cpp", ("cpp",)


def game_calls():
    """Each call is a function that prepares it, and gives it with a check to run afterwards."""

    def prepare(make, method, arguments):
        game, reports = make(), itertools.count()
        watched = game.with_monitor(lambda _: next(reports) < MOST_REPORTS)
        small = [2, 3] if str(game).startswith(("wythoff", "euclid")) else [5]

        def is_usable():
            return game.best_move(small) == make().best_move(small)

        return partial(getattr(watched, method), *arguments), is_usable

    table = list(methods())
    # A new method of Game must join the sweep.
    others = {"from_heap_rule", "from_position_rule", "with_monitor"}
    assert {row[0] for row in table} | others == {n for n in vars(sg.Game) if n[0] != "_"}
    for row, (method, name, arguments) in enumerate(table):
        plays = ["normal", "misere"]
        if PATTERN is None and not method.startswith("grundy"):
            del plays[(row + (CAP > 128 << 20)) % 2]
        elif PATTERN is None:
            plays.remove("misere")  # It has no Grundy values.
        for spec, make in itertools.chain.from_iterable(map(games, plays)):
            yield f"{spec}: {method}({name})", partial(prepare, make, method, arguments)


def other_calls():
    def move(count):
        return sg.Move(0, array("Q", [10**18]) * count, [1])

    def spread(count):
        return array("Q", range(10**6, 10**6 + 2 * count, 2))

    def found():
        return sg.guess(range(100), [n % 4 for n in range(100)])

    nim = sg.Game("nim")
    for count in MANY, TOO_MANY:
        makers = {
            "Game(arguments)": lambda n: partial(sg.Game, "subtraction", spread(n)),
            "Game(spec)": lambda n: partial(sg.Game, "subtraction:" + "1,3," * n + "9"),
            "Game(unknown)": lambda n: partial(sg.Game, "é" * 4 * n),
            "Game(surrogates)": lambda n: partial(sg.Game, "\ud800" * 2 * n),
            "str(game)": lambda n: partial(str, sg.Game("subtraction", spread(n))),
            "repr(game)": lambda n: partial(repr, sg.Game("subtraction", spread(n))),
            "reduce(game)": lambda n: sg.Game("subtraction", spread(n)).__reduce__,
            "export(language)": lambda n: partial(nim.export, "c" * 8 * n),
            "Move": lambda n: partial(sg.Move, 0, spread(n), spread(n)),
            "before": lambda n: partial(getattr, move(n), "before"),
            "str(move)": lambda n: partial(str, move(n)),
            "repr(move)": lambda n: partial(repr, move(n)),
            "reduce(move)": lambda n: partial(move(n).__reduce_ex__, pickle.HIGHEST_PROTOCOL),
            "apply": lambda n: partial(sg.Move(0, 10**6, 0).apply, spread(n)),
            "a range": lambda n: partial(nim.grundy_each, range(10**6, 10**6 + n)),
            "an iterator": lambda n: partial(nim.grundy_each, itertools.repeat(1000, n)),
            "pairs": lambda n: partial(sg.one_two_k_first_wins_each, spread(n), spread(n)),
            "judge(str)": lambda n: partial(sg.judge, "prime", f"# é\n{2 * n}\n" + "1\n" * 2 * n),
            "judge(bytearray)": lambda n: partial(
                sg.judge, "prime", bytearray(b"%d " % (2 * n) + b"1 " * 2 * n)
            ),
            "Task(words)": lambda n: partial(sg.Task, "nim", "n", ("A" * 8 * n, "B")),
            "Task(format)": lambda n: partial(sg.Task, "nim", " ".join(f"a{i}" for i in range(n))),
            "Task.judge(cases)": lambda n: partial(sg.Task("nim", "*: a").judge, "1 " * 2 * n),
            "Task.judge(heaps)": lambda n: partial(
                sg.Task("staircase", "n a[n]").judge, f"{n} " + "1 " * n
            ),
            "Task.judge(amounts)": lambda n: partial(
                sg.Task("subtraction:s", "n m s[m]").judge,
                f"100 {n} " + " ".join(map(str, spread(n))),
            ),
            "Task.export": lambda n: partial(sg.Task("octal:0.6", "n").export, "cpp", 20 * n),
            "Task.export(words)": lambda n: partial(
                sg.Task("nim", "n", ("é" * 2 * n, "B")).export, "cpp"
            ),
            "guess": lambda n: partial(sg.guess, range(n // 20), [True, False] * (n // 40)),
            "guess(one position)": lambda n: partial(sg.guess, [spread(n)], [True]),
            "Conjecture.grundy": lambda n: partial(found().grundy, spread(n)),
            "judge(one word)": lambda n: partial(sg.judge, "prime", b"1 " + b"x" * 8 * n),
        }
        for name, make in makers.items():
            yield f"{name} of {count}", lambda make=make, count=count: (make(count), lambda: True)


def run_capped(prepare):
    call, is_usable = prepare()
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    used = int(Path("/proc/self/statm").read_text().split()[0]) * mmap.PAGESIZE
    try:
        with mmap.mmap(-1, CAP - used - FREE, mmap.MAP_PRIVATE):
            call()
        outcome = "answered"
    except sg.LimitError as error:
        outcome = "no memory" if "system" in str(error) else "refused"
    except sg.Error as error:
        if type(error) is sg.Error:
            raise
        outcome = "refused"
    except KeyboardInterrupt:
        outcome = "cancelled"
    except MemoryError as error:
        # What a rule itself raises passes through unchanged.
        if traceback.extract_tb(error.__traceback__)[-1].name == "run_capped":
            raise
        outcome = "no memory in the rule"
    assert is_usable()
    return outcome


def main():
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.environ["RUST_BACKTRACE"] = "0"
    for name, prepare in itertools.chain(game_calls(), other_calls()):
        if not re.search(PATTERN or "", name):
            continue
        if (child := os.fork()) == 0:
            try:
                print(f"{run_capped(prepare)}\t{name}", flush=True)
            except BaseException as error:
                print(f"FAILED with {error!r:.200}\t{name}", flush=True)
            os._exit(0)
        if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
            print(f"FAILED with status {status}\t{name}", flush=True)


if __name__ == "__main__":
    main()
