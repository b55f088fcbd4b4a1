"""The program as the passes see it that move code about, and the way back to numbered lines.

It is a `Code` without DATA, in the order of the text. Its keys are only names for jumps to use:
the old line numbers, and higher ones for new lines. Each line is as long as it can be, so it starts
where a jump leads, at a label, or after a STOP or an IF with THEN.
"""

from bisect import bisect_left
from itertools import count

from atari.basic.dialects import keywords, tokens, turbo_tokens
from atari.basic.jumps import targets
from atari.basic.pack.code import Code, all_statements, reads_own_bytes
from atari.basic.pack.labels import DEFINITIONS
from atari.basic.pack.layout import Moves, retarget
from atari.basic.pack.ruler import PackedRow
from atari.basic.statements import MAX_LINE_NUMBER, Statement

NEW_LINES = 0x10000
"""The first key that no program can name."""
ENDINGS = {
    *(keywords.GOTO, keywords.GO_TO, keywords.RETURN, keywords.END, keywords.RUN),
    *(turbo_tokens.GO_LABEL, turbo_tokens.ENDPROC, turbo_tokens.EXIT),
}
"""The statements that never go on to the next."""
_NAME_LABELS = {
    *(keywords.ON, keywords.TRAP, keywords.RESTORE),
    *(turbo_tokens.EXEC, turbo_tokens.GO_LABEL, turbo_tokens.EXIT),
}


class Jumps:
    """Where statements lead, by number or by label."""

    def __init__(self, code: Code) -> None:
        self._labels: dict[int, int] = {}
        for number, line in code.items():
            if line and line[0].token in DEFINITIONS:  # of two equal labels, the first counts
                self._labels.setdefault(line[0].operands[0].token, number)

    def of(self, statement: Statement) -> list[int]:
        """The lines that it names, whether or not they exist."""
        numbered = [] if statement.token == keywords.RESTORE else targets(statement)
        found = [target.line for target in numbered if target.line is not None]
        if self._labels and statement.token in _NAME_LABELS:
            found += [self._labels[t] for t, _ in statement.operands if t in self._labels]
        return found


def is_call(statement: Statement) -> bool:
    return statement.token in (keywords.GOSUB, turbo_tokens.EXEC) or any(
        token in (tokens.ON_GOSUB, turbo_tokens.ON_EXEC) for token, _ in statement.operands
    )


def is_closed(line: list[Statement]) -> bool:
    """Whether nothing may be added to the line."""
    return reads_own_bytes(line) or not PackedRow(0, 0, line).takes_code


def without_data(code: Code) -> Code:
    return {n: [s for s in line if s.token != keywords.DATA] for n, line in code.items()}


def joined(code: Code) -> Code:
    """The code with each line that nothing leads to added to the one before, if that allows it."""
    jumps = Jumps(code)
    named = {line for statement in all_statements(code) for line in jumps.of(statement)}
    result: Code = {}
    last: list[Statement] | None = None
    for number, line in code.items():
        starts = number in named or (line and line[0].token in DEFINITIONS)
        if last is None or starts or reads_own_bytes(line):
            if line or starts or not result:
                last = result[number] = list(line)
        else:
            last += line
        if is_closed(line):
            last = None
    return result


def numbered(code: Code, source: Code, missing: set[int]) -> tuple[Code, dict[int, int]]:
    """The code in ascending lines, followed by the DATA of `source`, and each line's old number.

    No line gets a number of `missing`, which jumps must go on failing to find.
    """
    free = (number for number in count() if number not in missing)
    new = {old: next(free) for old in code}
    data = {old: next(free) for old, line in source.items() if _has_data(line)}
    moves: Moves = {(False, old): number for old, number in new.items()}
    before, after = list(data), [*data.values(), next(free)]
    for statement in all_statements(code):
        for _, _, line in targets(statement) if statement.token == keywords.RESTORE else ():
            if line is not None and line <= MAX_LINE_NUMBER:
                moves[True, line] = after[bisect_left(before, line)]
    result = {new[old]: [retarget(each, moves) for each in line] for old, line in code.items()}
    result |= {number: source[old][-1:] for old, number in data.items()}
    return result, {number: old for old, number in new.items() if old < NEW_LINES}


def _has_data(line: list[Statement]) -> bool:
    return bool(line) and line[-1].token == keywords.DATA
