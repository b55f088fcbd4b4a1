"""Drops what can never run, and jumps that lead to the next statement.

Every jump is a constant here, so the statements that RUN can reach are known. The target of a TRAP
counts as reached. Turbo-BASIC XL finds the end of a block by searching the text, so the words of a
block stay or go together, and where blocks do not pair up they all stay. DATA is never dropped.
"""

from atari.basic.dialects import Dialect, keywords, tokens, turbo_tokens
from atari.basic.pack.code import Code, reads_own_bytes
from atari.basic.pack.optimize.lines import ENDINGS, Jumps
from atari.basic.pack.optimize.outline import Outline
from atari.basic.statements import Statement


def without_unreached(code: Code, dialect: Dialect) -> tuple[Code, list[Statement]]:
    """The code that is left, and what was dropped."""
    outline = Outline(code)
    reached = _reached(outline, code, dialect)
    kept: Code = {number: [] for number in code}
    dropped = []
    for at, statement in enumerate(outline.statements):
        if at not in reached:
            dropped.append(statement)
        elif not _is_needless(outline, at, code, reached):
            kept[outline.lines[at]].append(statement)
    return kept, dropped


def without_idle_jumps(code: Code) -> Code:
    """The code without each GOTO that ends a line and names the next."""
    jumps, result = Jumps(code), dict(code)
    for (number, line), following in zip(code.items(), list(code)[1:], strict=False):
        is_jump = bool(line) and line[-1].token in (keywords.GOTO, turbo_tokens.GO_LABEL)
        if is_jump and jumps.of(line[-1]) == [following] and not reads_own_bytes(line):
            enters_procedure = code[following] and code[following][0].token == turbo_tokens.PROC
            if not enters_procedure and not (line[:-1] and line[-2].leads_on):
                result[number] = line[:-1]
    return result


def _reached(outline: Outline, code: Code, dialect: Dialect) -> set[int]:
    statements = outline.statements
    waiting, reached = [0], set[int]()
    searches = dialect.has_labels
    for at, statement in enumerate(statements):
        if reads_own_bytes([statement]):  # the rest of its line may be read
            waiting += range(at, outline.starts[outline.lines[at]] + len(code[outline.lines[at]]))
        if searches and not outline.nests and outline.is_block_word(at):
            waiting.append(at)
    while waiting:
        at = waiting.pop()
        if at in reached or at >= len(statements):
            continue
        reached.add(at)
        statement, line = statements[at], outline.lines[at]
        waiting += [outline.starts[n] for n in outline.jumps.of(statement) if n in code]
        if (condition := outline.conditions[at]) is not None:
            waiting.append(condition)
        if searches and outline.nests:
            waiting += outline.blocks.get(at, [])
        if statement.is_conditional:
            waiting.append(outline.starts[line] + len(code[line]))
            if statement.leads_on and _constant_condition(statement) != 0:
                waiting.append(at + 1)
        elif statement.token not in ENDINGS and not outline.ends_flow(at):
            waiting.append(at + 1)
    return reached


def _is_needless(outline: Outline, at: int, code: Code, reached: set[int]) -> bool:
    """Whether this is an ``IF 1 THEN``, or an ``IF 0 THEN`` of which nothing is left."""
    value, number = _constant_condition(outline.statements[at]), outline.lines[at]
    if value is None or reads_own_bytes(code[number]):
        return False
    rest = range(at + 1, outline.starts[number] + len(code[number]))
    return bool(value) or reached.isdisjoint(rest)


def _constant_condition(statement: Statement) -> float | None:
    is_short = statement.token == keywords.IF and len(statement.operands) == 2
    if is_short and statement.operands[1].token == tokens.THEN:
        return statement.operands[0].number
    return None
