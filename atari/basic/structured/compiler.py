"""Runs the compiler's passes, from a file's lines to numbered lines of plain BASIC."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from atari.basic.dialects import Dialect, keywords
from atari.basic.parse.parser import Refused
from atari.basic.program import MAX_SIZE
from atari.basic.source import freeform, numbering
from atari.basic.source.rows import without_comment
from atari.basic.structured import directives, flow, grammar, output, procedures
from atari.basic.structured.includes import Includes
from atari.basic.structured.steps import HIDDEN, Anchor, Item, LineNumber, Step, each_step
from atari.basic.structured.strings import Strings
from atari.listing import Diagnostic, SourceLine
from atari.listing.source import coded

_UNTYPABLE = "runs, but cannot be typed in"
"""The reader's warning about a string, which does not hold once `strings` has mended it."""


@dataclass
class Compiled:
    """What the tokenizer is to enter. With an error among the `notes` there are no lines."""

    dialect: Dialect
    notes: list[Diagnostic]
    files: list[str]
    optimize: bool
    lines: list[SourceLine] = field(default_factory=list)
    long_names: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[str, int] = field(default_factory=dict)

    @property
    def failed(self) -> bool:
        return any(not note.warning for note in self.notes)


def compile_source(
    source: bytes | str, name: str, form: str | None, dialect: Dialect, includes: Includes | None
) -> Compiled:
    """Compile for the dialect that the source names, or else for `dialect`."""
    expanded = directives.expand(directives.read_lines(source, name, form), name, includes)
    dialect, notes = expanded.dialect or dialect, coded("directive", expanded.notes)
    result = Compiled(dialect, notes, expanded.files, expanded.switches["optimize"])
    directives_failed = result.failed
    items = list(_parse(expanded.code, notes))
    if directives_failed:  # each use of a name that failed would be one more error
        return result
    items = list(each_step(items, expanded.macros.expand, notes))
    notes[:] = coded("constant", notes)
    if result.failed:
        return result
    items, prologue = procedures.without_parameters(items, notes)
    notes[:] = coded("procedure", notes)
    if result.failed:
        return result

    anchors: dict[bytes, int] = {}
    if not dialect.blocks:
        items, anchors = flow.as_jumps(items, expanded.switches["clear"], notes)
    strings = Strings(dialect)
    items = list(each_step(items, strings.mend, notes))
    if not dialect.blocks and prologue:
        prologue = [
            each for each in flow.as_jumps([*prologue], False, notes)[0] if isinstance(each, Step)
        ]
    items = list(_with_prologue(items, prologue + strings.prologue))
    if not result.failed:
        _lay_out(items, anchors, result)
    notes[:] = coded("translation", notes)
    return result


def _parse(code: list[directives.CodeLine], notes: list[Diagnostic]) -> Iterator[Item]:
    assigned = grammar.assigned_names(line for line, _ in code)
    number, operands = None, 0
    for whole, mode in code:
        after_number = len(whole.code) - len(whole.code.lstrip(b" 0123456789"))
        line = without_comment(whole, after_number, grammar.STRUCTURED)
        notes += (note for note in line.notes if _UNTYPABLE not in note.message)
        if any(not note.warning for note in line.notes):
            continue
        parser = grammar.SourceParser(line, mode, assigned)
        try:
            at = parser.skip_spaces(0)
            if parser.code[at : at + 1].isdigit():
                written, at = parser.line_number()
                number = freeform.rising(written, number)
                yield LineNumber(number, line)
            steps = list(parser.steps(at))
        except Refused as refusal:
            notes.append(line.error(refusal.at, refusal.cause).coded("syntax"))
            continue
        yield from steps
        operands += sum(len(step.statement.operands) for step in steps)
        if operands > MAX_SIZE:
            notes.append(
                line.error(0, f"the program is past the limit of {MAX_SIZE} bytes here").coded(
                    "limit"
                )
            )
            return


def _with_prologue(items: list[Item], prologue: list[Step]) -> Iterator[Item]:
    """The compiler's own strings come first, and again after each CLR."""
    yield from prologue
    for item in items:
        yield item
        if isinstance(item, Step) and item.statement.token == keywords.CLR:
            yield from (step._replace(governed=item.governed) for step in prologue)


def _lay_out(items: list[Item], anchors: dict[bytes, int], result: Compiled) -> None:
    steps = [item for item in items if isinstance(item, Step)]
    if not steps:
        return
    code = [
        each for each in items if not isinstance(each, Step) or each.statement.token != keywords.REM
    ]
    if isinstance(
        next((each for each in reversed(code) if not isinstance(each, LineNumber)), None), Anchor
    ):
        items.append(steps[-1].becomes(keywords.END)._replace(governed=False))
    names = output.legal_names(steps, result.dialect)
    blocks = output.as_blocks(items, names, result.dialect, result.notes)
    if result.failed:
        return
    result.lines, notes, moved = numbering.numbered(blocks, result.dialect)
    result.notes += notes
    result.long_names = {
        legal.decode(): "" if name.startswith(HIDDEN) else name.decode()
        for name, legal in names.items()
        if legal != name
    }
    if result.lines:
        result.labels = {label[:-1].decode(): moved[at] for label, at in anchors.items()}
