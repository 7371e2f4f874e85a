# The builtins that are written in the language itself. The evaluator runs them, and the emitters translate them.
# Each may call the primitives, and the functions above it.


def xor(v):
    return reduce(lambda total, x: total ^ x, v, 0)
