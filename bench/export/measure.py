"""Times exported programs as whole processes, and checks their answers.

The arguments are the command, and a folder with the compiled `loops` and `measure`.
"""

import random
import subprocess
import sys
from math import isqrt
from pathlib import Path

COMMAND, FOLDER = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
REPEATS = 5
MOST_RATIO, MOST_SECONDS, MOST_MB = 2, 1, 256

# The title, the rule, the format, the line and the input, in the order of bench/text/loops.cpp.
LOOPS = [
    (
        "67 amounts: the Grundy value of 300,000",
        "lambda n: [n - t**3 - t - n % 2 for t in range(1, 68) if t**3 + t + n % 2 <= n]",
        "n",
        "{grundy}",
        "300000",
    ),
    (
        "three heaps: the Grundy value of (49, 49, 49)",
        "lambda a, b, c: [(x, b, c) for x in range(a)] + [(a, x, c) for x in range(b)]"
        " + [(a, b, x) for x in range(c)]"
        " + [(a - t, b - t, c - t) for t in range(1, min(a, b, c) + 1)]",
        "a b c",
        "{grundy}",
        "49 49 49",
    ),
    (
        "take 1, 4, 9 or half: the winner of 3,000,000",
        "lambda n: [n - t for t in (1, 4, 9, n // 2) if 0 < t <= n]",
        "n",
        "{winner}",
        "3000000",
    ),
]
EITHER_END = (
    "lambda i, j: [score(v[i], (i + 1, j)), score(v[j - 1], (i, j - 1))] if i < j else []"
    "; start = lambda: (0, len(v))"
)
FIRST_THREE = (
    "lambda i: [score(sum(v[i:i + t]), i + t) for t in (1, 2, 3) if i + t <= len(v)]"
    "; start = lambda: 0"
)


def output(*command: str | Path, text: str = "") -> str:
    done = subprocess.run(command, input=text, text=True, capture_output=True, cwd=FOLDER)
    assert done.returncode == 0, done.stderr
    return done.stdout


def measured(source: str, language: str, text: str) -> tuple[str, float, float]:
    """The output, the best seconds and the peak MB. Java gets a heap of 512 MB."""
    (FOLDER / "input").write_text(text)
    if language == "java":
        (FOLDER / "Main.java").write_text(source)
        output("javac", "Main.java")
        program = ["/usr/bin/env", "java", "-Xmx512m", "-cp", ".", "Main"]
    else:
        # The macro is what a 32-bit compiler lacks. The standard headers must still see it.
        narrow = "#include <bits/stdc++.h>\n#undef __SIZEOF_INT128__\n" * (language == "cpp32")
        output("g++", "-O2", "-xc++", "-", "-o", "program", text=narrow + source)
        program = ["./program"]
    runs = [output("./measure", "input", "output", *program).split() for _ in range(REPEATS)]
    seconds, peak = min(float(run[0]) for run in runs), max(int(run[1]) for run in runs)
    return (FOLDER / "output").read_text(), seconds, peak / 1024


def beside_loops() -> None:
    print(f"| Exported C++ | ms | The loop, ms | Ratio, at most {MOST_RATIO} |\n|---|--:|--:|--:|")
    for (title, rule, format, line, text), loop in zip(
        LOOPS, output("./loops").splitlines(), strict=True
    ):
        flags = "--format", format, "--line", line, "--words", "1,0", "--up-to", "1e7"
        source = output(COMMAND, "export", rule, *flags, "--lang", "cpp")
        (answer, seconds, _), (expected, best) = measured(source, "cpp", text), loop.split()
        assert answer.strip() == expected, title
        ratio = seconds / float(best)
        times = f"{seconds * 1000:.1f} | {float(best) * 1000:.1f}"
        print(f"| {title} | {times} | {ratio:.2f}{' MISSED' * (ratio > MOST_RATIO)} |")


def against_limits() -> None:
    numbers = random.Random(1)
    small = [p for p in range(2, 1001) if all(p % d for d in range(2, isqrt(p) + 1))]
    large = [n for n in range(900_001, 10**6, 2) if all(n % p for p in small)]

    def listed(items: list[int]) -> str:
        return " ".join(map(str, [len(items), *items]))

    def row(count: int) -> str:
        return listed([numbers.randint(-1000, 1000) for _ in range(count)])

    def exported(game: str, format: str, line: str, language: str) -> str:
        return output(
            COMMAND, "export", game, "--format", format, "--line", line, "--lang", language
        )

    print("\n| Program | Seconds | MB |\n|---|--:|--:|")
    semiprimes = listed([numbers.choice(large) * numbers.choice(large) for _ in range(10_000)])
    for title, game, format, line, text, languages in [
        ("either end of 3,000", EITHER_END, "n v[n]", "{score}", row(3000), "cpp java"),
        ("one to three of 50,000", FIRST_THREE, "n v[n]", "{score}", row(50_000), "cpp java"),
        ("10,000 semiprimes to 1e12", "divisor", "T: n", "{winner}", semiprimes, "cpp cpp32"),
    ]:
        expected = output(COMMAND, "judge", game, "--format", format, "--line", line, text=text)
        for language in languages.split():
            source = exported(game, format, line, language.removesuffix("32"))
            report(f"{title}, {language}", language, expected, *measured(source, language, text))

    # The Grundy value of a heap is the number of primes up to its least prime factor.
    def least_index(n: int) -> int:
        return next(index for index, p in enumerate(small, 1) if n % p == 0)

    examples = "".join(f"{n} {least_index(n)}\n" for n in range(2, 1000))
    flags = "--grundy", "--format", "T: n", "--line", "{grundy}", "--lang", "cpp"
    source = output(COMMAND, "guess", *flags, text=examples)
    heaps = [numbers.randint(2, 10**7) for _ in range(300_000)]
    answers, seconds, peak = measured(source, "cpp", listed(heaps))
    checked = [(n, line) for n, line in zip(heaps, answers.split(), strict=True) if n % 997 == 0]
    expected = " ".join(str(least_index(n)) for n, _ in checked)
    title = "a formula that counts primes, on 300,000 heaps to 1e7, cpp"
    report(title, "cpp", expected, " ".join(line for _, line in checked), seconds, peak)


def report(
    title: str, language: str, expected: str, given: str, seconds: float, peak: float
) -> None:
    assert given == expected, title
    is_missed = language != "java" and (seconds > MOST_SECONDS or peak > MOST_MB)
    print(f"| {title} | {seconds:.2f}{' MISSED' * is_missed} | {peak:.0f} |")


beside_loops()
against_limits()
