# The primitives that a program gets as translated functions. Here a list holds only numbers, or
# only lists. The imports are only for Python's own tools: the parser starts after them.

from functools import reduce

Rows = list[list[int]]


def distinct_items(rising: list[int]) -> list[int]:
    return [rising[i] for i in range(len(rising)) if i == 0 or rising[i] != rising[i - 1]]


def all_products(lists: Rows) -> Rows:
    return reduce(lambda rows, choices: [[*row, x] for row in rows for x in choices], lists, [[]])


def rising_indexes(size: int, count: int) -> Rows:
    return reduce(
        lambda rows, done: [
            [*row, i]
            for row in rows
            for i in range(row[-1] + 1 if row else 0, size - count + done + 1)
        ],
        range(count),
        [[]],
    )


def all_combinations(items: list[int], count: int) -> Rows:
    if count > len(items):
        return []
    return [[items[i] for i in row] for row in rising_indexes(len(items), count)]
