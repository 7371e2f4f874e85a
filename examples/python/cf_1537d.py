"""Codeforces 1537D, Deleting Divisors: subtract a divisor of n other than 1 and n.

The formula is guessed from the rule. With `--export` this prints C++ to submit.
"""

import sys

import stonegames as sg

found = sg.guess("""
    lambda n: [n - d for d in range(2, n) if n % d == 0]
    valid = lambda n: n >= 1
""")
if found is None:
    sys.exit("no formula was found")
task = sg.Task(found, "T: n")
sys.stdout.write(task.export("cpp") if "--export" in sys.argv else task.judge(sys.stdin.read()))
