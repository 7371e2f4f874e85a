"""Codeforces 1396B, Stoned Game: take one stone, but not from the heap just used.

The formula is guessed from the rule. With `--export` this prints C++ to submit.
"""

import sys

import stonegames as sg

found = sg.guess("""
    lambda last, *a: [(i, *put(a, i, a[i] - 1)) for i in range(len(a)) if a[i] and i != last]
    start = lambda *a: (len(a), *a)
    valid = lambda *a: len(a) >= 1 and min(a) >= 1
""")
if found is None:
    sys.exit("no formula was found")
task = sg.Task(found, "T: n a[n]", words=("T", "HL"))
sys.stdout.write(task.export("cpp") if "--export" in sys.argv else task.judge(sys.stdin.read()))
