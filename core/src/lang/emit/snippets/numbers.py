"""The builtins on numbers. A snippet with no text only imports what it needs."""

import sys
from typing import List, NoReturn


#: refuse needs <sys> <typing.NoReturn>
def refuse(why: str) -> NoReturn:
    print(why, file=sys.stderr)
    sys.exit(2)


#: gcd needs <math.gcd>
#: isqrt needs <math.isqrt>
#: bit_length
def bit_length(n: int) -> int:
    return n.bit_length()


#: bit_count
def bit_count(n: int) -> int:
    return bin(n).count("1")


#: digits needs <typing.List>
def digits(n: int) -> List[int]:
    return [int(digit) for digit in str(n)]
