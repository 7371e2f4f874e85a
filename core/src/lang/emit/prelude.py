# The primitives that a program gets as translated functions. Here a list holds only numbers, or only lists.


def distinct_items(rising):
    return [rising[i] for i in range(len(rising)) if i == 0 or rising[i] != rising[i - 1]]


def all_products(lists):
    return reduce(lambda rows, choices: [[*row, x] for row in rows for x in choices], lists, [[]])


def rising_indexes(size, count):
    return reduce(
        lambda rows, done: [[*row, i] for row in rows for i in range(row[-1] + 1 if row else 0, size - count + done + 1)],
        range(count),
        [[]],
    )


def all_combinations(items, count):
    return [[items[i] for i in row] for row in rising_indexes(len(items), count)] if count <= len(items) else []
