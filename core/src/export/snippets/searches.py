"""What a translated rule keeps its answers in: a table, a memo, or a graph for draws.

A `key` holds the parameters of the game. What was found under another key is forgotten.
"""

from math import prod
from typing import Callable, Dict, List, Optional, Sequence, Set, Tuple

from integers import refuse

#: winner_cells needs grundy_cells
#: grundy_cells needs <typing.List>
# The value of each state.
CELLS: List[int] = []

#: mark_value needs <typing.Set>
MARKS: Set[int] = set()
mark_value = MARKS.add


#: least_unmarked needs mark_value
# The least value that was not marked since the last call.
def least_unmarked() -> int:
    value = 0
    while value in MARKS:
        value += 1
    MARKS.clear()
    return value


#: set_cell
def set_cell(index: int, value: int) -> None:
    CELLS[index] = value


#: extend_table needs refuse <math.prod> <typing.List>
SIDES: List[int] = []
KEY: List[int] = []


# Makes room for all states up to this one, and gives the first row that is still to be filled.
def extend_table(state: List[int], key: List[int]) -> int:
    if prod(n + 1 for n in state) > 50000000:
        refuse("the table would have more than 50000000 states")
    if key != KEY or not SIDES:
        SIDES[:], KEY[:] = [0] * len(state), key
    filled = SIDES[0]
    for i, n in enumerate(state):
        if i > 0 and n >= SIDES[i]:
            SIDES[i], filled = SIDES[i] + SIDES[i] // 4, 0
        SIDES[i] = max(SIDES[i], n + 1)
    if prod(SIDES) > 50000000:
        SIDES[:], filled = [n + 1 for n in state], 0
    CELLS.extend([0] * (prod(SIDES) - len(CELLS)))
    return filled


#: table_side needs extend_table
def table_side(index: int) -> int:
    return SIDES[index]


#: memo needs <typing.Dict> <typing.List> <typing.Tuple>
UNKNOWN, OPEN = -(2**63), 1 - 2**63
MEMO: Dict[Tuple[int, ...], int] = {}
MEMO_KEY: List[int] = []
# The states that were entered and not yet left.
PATH: List[Tuple[int, ...]] = []
RESUMED_AT = 0


#: prepare_search needs memo
def prepare_search(_largest: List[int], key: List[int]) -> None:
    if key != MEMO_KEY or PATH:
        MEMO.clear()
        PATH.clear()
    global RESUMED_AT
    MEMO_KEY[:], RESUMED_AT = key, 0


#: enter_state needs memo refuse <typing.Sequence>
# Gives the state's value, or OPEN if it is now to be searched. Past 300 calls deep it gives
# UNKNOWN, on which every call returns, and the search resumes from the end of the path.
def enter_state(numbers: Sequence[int]) -> int:
    state = tuple(numbers)
    value = MEMO.get(state, UNKNOWN)
    if value == OPEN:
        refuse("play can return to a position")
    if value != UNKNOWN:
        return value
    if len(MEMO) > 5000000:
        refuse("the search needs more than 5000000 states")
    MEMO[state] = OPEN
    PATH.append(state)
    return UNKNOWN if len(PATH) > RESUMED_AT + 300 else OPEN


#: leave_state needs memo
def leave_state(value: int) -> int:
    MEMO[PATH.pop()] = value
    return value


#: is_unfinished needs memo
def is_unfinished() -> bool:
    return len(PATH) > 0


#: resume_state needs leave_state
# Takes the last state off the path, to be entered again.
def resume_state() -> List[int]:
    global RESUMED_AT
    state, RESUMED_AT = list(PATH[-1]), len(PATH) - 1
    leave_state(UNKNOWN)
    return state


#: graph needs refuse <typing.Dict> <typing.List> <typing.Optional> <typing.Tuple>
class Node:
    def __init__(self, state: List[int]) -> None:
        self.state = list(state)
        self.options: List[Node] = []
        self.parents: List[Node] = []
        self.reply: Optional[Node] = None  # The option that made it won.
        self.open_options = self.result = 0
        self.is_decided = False


NODES: Dict[Tuple[int, ...], Node] = {}
NODES_KEY: Optional[List[int]] = None


def node_of(state: List[int]) -> Node:
    if len(NODES) > 2000000:
        refuse("2000000 states do not decide this position")
    return NODES.get(tuple(state)) or NODES.setdefault(tuple(state), Node(state))


# Tells the parents of a decided node. One lost option wins a state, and only won ones lose it.
def propagate(decided: Node) -> None:
    stack = [decided]
    while stack:
        node = stack.pop()
        for parent in node.parents:
            parent.open_options -= node.result > 0
            if not parent.is_decided and (node.result < 0 or parent.open_options == 0):
                parent.is_decided, parent.result, parent.reply = True, -node.result, node
                stack.append(parent)
        node.parents.clear()


#: analyse needs graph <typing.Callable> <typing.Set>
# A state that is not listed may be won or lost. This follows both up to the parents, as
# `propagate` does, and a state that can then be neither won nor lost is a draw.
def find_draws(nodes: Set[Node]) -> None:
    safe_options = {node: node.open_options for node in nodes if not node.is_decided}
    may_win = {node for node in safe_options if not node.options}
    stack = [(node, is_won) for node in may_win for is_won in (True, False)]
    while stack:
        node, is_won = stack.pop()
        for parent in filter(safe_options.__contains__, node.parents):
            safe_options[parent] -= is_won
            if safe_options[parent] == 0 if is_won else parent not in may_win:
                stack.append((parent, not is_won))
            if not is_won:
                may_win.add(parent)
    for node, count in safe_options.items():
        node.is_decided = count > 0 and node not in may_win


# Retrograde analysis. Each round lists twice as many new states, the nearest first, through
# those that are undecided. A state past 2^62 is never listed, since its steps may overflow.
def analyse(
    state: List[int],
    key: List[int],
    at_end: int,
    options_of: Callable[[List[int]], List[List[int]]],
) -> int:
    global NODES_KEY
    if key != NODES_KEY:
        NODES.clear()
    NODES_KEY = None  # It stays so if an exception leaves the nodes half made.
    root, most = node_of(state), 8
    while not root.is_decided:
        queue, seen, listed, most = [root], {root}, 0, most * 2
        for node in queue:
            if node.is_decided or root.is_decided:
                continue
            if not node.options and listed < most and max(node.state, default=0) < 2**62:
                node.options = [node_of(option) for option in options_of(node.state)]
                node.open_options, listed = len(node.options), listed + 1
                if not node.options:
                    node.is_decided, node.result = True, at_end
                    propagate(node)
                for option in node.options:
                    option.parents.append(node)
                    if option.is_decided:
                        propagate(option)
            queue += [option for option in node.options if option not in seen]
            seen.update(node.options)
        if not root.is_decided:
            find_draws(seen)
        if not root.is_decided and listed == 0:
            refuse("the states up to 2^62 do not decide this position")
    NODES_KEY = key
    return root.result


#: is_best_option needs analyse
# For an analysed state. A winner's reply was decided earlier, so following it ends the game.
def is_best_option(state: List[int], after: List[int]) -> bool:
    node, option = node_of(state), node_of(after)
    if node.result > 0:
        return option is node.reply
    return option.is_decided and option.result == -node.result
