"""The ways that each IF and ON can go.

Nothing in BASIC tells which way it went, so a branch is known by the statement that runs next. Two
ways that lead to the same statement cannot be told apart, and are one branch.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from atari.basic import jumps
from atari.basic.dialects import keywords
from harness.observe.statements import Located

Destination = int | str
"""The offset of a statement in the program, or else a description."""
END = "the end of the program"
COMPUTED = "any line that is no other branch's"


def branches(statements: Sequence[Located]) -> dict[int, dict[Destination, str]]:
    """By the offset of each IF and ON: the label of each branch, by where it leads."""
    lines = {each.line: each.offset for each in statements if each.position == 0}
    line_after: dict[int, Destination] = {a: lines[b] for a, b in pairwise(lines)}
    statement_after: dict[int, Destination] = {a.offset: b.offset for a, b in pairwise(statements)}

    def ways(each: Located) -> Iterator[tuple[Destination, str]]:
        following = statement_after.get(each.offset, END)
        targets = [
            (COMPUTED, "a computed line")
            if line is None
            else (lines.get(line, f"the missing line {line}"), f"line {line}")
            for _, _, line in jumps.targets(each.statement)
        ]
        if each.statement.token == keywords.IF:
            yield targets[0][0] if targets else following, "true"
            yield line_after.get(each.line, END), "false"
        else:
            yield from ((destination, f"went to {name}") for destination, name in targets)
            yield following, "fell through"

    found: dict[int, dict[Destination, str]] = {}
    for each in statements:
        if each.statement.token in (keywords.IF, keywords.ON):
            labels = found[each.offset] = {}
            for destination, label in dict.fromkeys(ways(each)):
                earlier = labels.get(destination)
                labels[destination] = f"{earlier} or {label}" if earlier else label
    return found
