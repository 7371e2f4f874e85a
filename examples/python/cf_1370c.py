"""Codeforces 1370C, Number Game: divide by an odd divisor above 1, or subtract 1 if n > 1.

The rule is the whole solution, even at n = 10**9. The search tries the options in the order
given and stops at the first that wins, so with n - 1 last it meets only a few heaps.
"""

import sys

import stonegames as sg

RULE = "lambda n: [n // d for d in range(3, n + 1, 2) if n % d == 0] + ([n - 1] if n > 1 else [])"
task = sg.Task(RULE, "T: n", words=("Ashishgup", "FastestFinger"))
sys.stdout.write(task.judge(sys.stdin.read()))
