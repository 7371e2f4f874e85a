"""CSES 2208, Another Game: choose any heaps and take one coin from each.

The formula is guessed from the rule. With `--export` this prints C++ to submit.
"""

import sys

import stonegames as sg

found = sg.guess("""
    lambda *a: [b for b in product(*[(n, n - 1) for n in a]) if min(b) >= 0 and b != a]
    valid = lambda *a: len(a) >= 1 and min(a) >= 1
""")
if found is None:
    sys.exit("no formula was found")
task = sg.Task(found, "T: n a[n]", words=("first", "second"))
sys.stdout.write(task.export("cpp") if "--export" in sys.argv else task.judge(sys.stdin.read()))
