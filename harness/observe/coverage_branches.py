"""The ways that each IF and ON can go.

Nothing in BASIC tells which way it went, so a branch is known by the statement that runs next. Two
ways that lead to the same statement cannot be told apart, and are one branch.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from atari.basic import jumps
from atari.basic.dialects import keywords, turbo_tokens
from atari.basic.statements import LABEL_MARK
from harness.session.statements import Located, labels_of

Destination = int | str
"""The offset of a statement in the program, or else a description."""
END = "the end of the program"
COMPUTED = "any line that is no other branch's"


def branches(
    statements: Sequence[Located], names: Sequence[str]
) -> dict[int, dict[Destination, str]]:
    """By the offset of each IF and ON: the label of each branch, by where it leads."""
    lines = {each.line: each.offset for each in statements if each.position == 0}
    line_after: dict[int, Destination] = {a: lines[b] for a, b in pairwise(lines)}
    statement_after: dict[int, Destination] = {a.offset: b.offset for a, b in pairwise(statements)}
    labelled = {
        each.statement.operands[0].variable: statement_after.get(each.offset, END)
        for each in reversed(statements)  # of two equal labels, the first wins
        if each.statement.token in (turbo_tokens.PROC, turbo_tokens.LABEL)
        and each.statement.operands
    }
    else_or_endif = _ends_of_true_parts(statements)

    def ways(each: Located) -> Iterator[tuple[Destination, str]]:
        following = statement_after.get(each.offset, END)
        targets = [
            (COMPUTED, "a computed line")
            if line is None
            else (lines.get(line, f"the missing line {line}"), f"line {line}")
            for _, _, line in jumps.targets(each.statement)
        ]
        for index in labels_of(each.statement):
            name = names[index].removesuffix(LABEL_MARK) if index < len(names) else "a label"
            targets.append((labelled.get(index, f"the missing {name}"), name))
        if each.statement.token == keywords.IF and not each.statement.is_conditional:
            yield following, "true"
            end = else_or_endif.get(each.offset)
            yield "the missing ENDIF" if end is None else statement_after.get(end, END), "false"
        elif each.statement.token == keywords.IF:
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


def _ends_of_true_parts(statements: Sequence[Located]) -> dict[int, int]:
    """By the offset of each IF that opens a block: that of its ELSE, or else of its ENDIF."""
    found: dict[int, int] = {}
    opened: list[int] = []
    for each in statements:
        token = each.statement.token
        if token == keywords.IF and not each.statement.is_conditional:
            opened.append(each.offset)
        elif token in (turbo_tokens.ELSE, turbo_tokens.ENDIF) and opened:
            found.setdefault(opened[-1], each.offset)
            if token == turbo_tokens.ENDIF:
                opened.pop()
    return found
