"""Reads a judge's input, and runs the function `main`."""

import io
import sys
from typing import List

from integers import refuse

#: unread_words needs <typing.List>
# The rest of the input, from its last word to its next.
WORDS: List[bytes] = []


#: read_number needs unread_words refuse
def read_number() -> int:
    n = int(WORDS.pop()) if WORDS and WORDS[-1].isdigit() else -1
    if not 0 <= n < 2**64:
        refuse("expected a number from 0 to 2^64-1")
    return n


#: skip_number needs read_number
def skip_number() -> None:
    if WORDS and WORDS[-1].startswith(b"-"):
        WORDS[-1] = WORDS[-1][1:]
    read_number()


#: read_signed needs read_number
def read_signed() -> int:
    sign = 1
    if WORDS and WORDS[-1].startswith(b"-"):
        sign, WORDS[-1] = -1, WORDS[-1][1:]
    n = sign * read_number()
    if not -(2**63) <= n < 2**63:
        refuse("expected a number from -2^63 to 2^63-1")
    return n


#: has_input needs unread_words
def has_input() -> bool:
    return len(WORDS) > 0


#: zeros_follow needs unread_words
# Whether `count` zeros come next, or fewer and then the end.
def zeros_follow(count: int) -> bool:
    return len(WORDS) > 0 and all(word.strip(b"0") == b"" for word in WORDS[-count:])


#: end
def main() -> None:
    #: open_streams needs unread_words <sys>
    WORDS.extend(reversed(sys.stdin.buffer.read().split()))
    #: open_utf8 needs <io> <sys>
    sys.stdout = io.TextIOWrapper(sys.stdout.buffer, "utf-8")


#: run_main
if __name__ == "__main__":
    main()
