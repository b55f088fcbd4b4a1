"""The statements that Atari BASIC lacks, or that mean less there, written in its words.

Each is a template in structured source. ``@A``, ``@B`` and so on are the statement's expressions,
and ``@T`` is a spare variable. What a template gives is translated in turn, so it may use blocks.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from atari.basic.dialects import REVISION_C, keywords, tokens
from atari.basic.dialects import turbo_tokens as turbo
from atari.basic.dialects.turbo import TURBO
from atari.basic.statements import Operand
from atari.basic.structured.expressions import Part, Translator, Value, flattened, listed
from atari.basic.structured.grammar import steps_of
from atari.basic.structured.macros import Macros, is_string, substitute
from atari.basic.structured.steps import HIDDEN, Item, Step, Untranslatable, between_commas, is_name

_COPY = "poke @b+@t,peek(@a+@t):next @t"
_WITH_NUMBERS = {
    turbo.DPOKE: "poke @a,@b-int(@b/256)*256:poke @a+1,int(@b/256)",
    turbo.MOVE: f"if @c:for @t=0 to @c-1:{_COPY}:endif",
    turbo.MOVE_DOWN: f"if @c:for @t=@c-1 to 0 step -1:{_COPY}:endif",
    # PAUSE 0 waits for the next frame. The first POKE keeps the timer from borrowing meanwhile.
    turbo.PAUSE: "poke @cdtmv3,255:poke @cdtmv3+1,int((@a+1)/256)"
    ":poke @cdtmv3,@a+1-int((@a+1)/256)*256"
    ":repeat:until not (peek(@cdtmv3+1)+peek(@cdtmv3))",
}
"""The statements that take whole numbers, and need each more than once."""
_SHORT_PAUSE = "poke @cdtmv3,@a+1:for @t=0 to 1:@t=not peek(@cdtmv3):next @t"
_PLAIN = {
    turbo.FCOLOR: "poke @fildat,@a",
    turbo.FILLTO: 'position @a,@b:xio 18,#6,0,0,"S:"',
    turbo.RENAME: "close #7:xio 32,#7,0,0,@a$",
    turbo.DELETE: "close #7:xio 33,#7,0,0,@a$",
    turbo.LOCK: "close #7:xio 35,#7,0,0,@a$",
    turbo.UNLOCK: "close #7:xio 36,#7,0,0,@a$",
}
_WITHOUT_OPERANDS = {
    turbo.CLS: "? chr$(125);",
    keywords.CLOSE: "for @t=1 to 7:close #@t:next @t",
    keywords.SOUND: "for @t=0 to 3:sound @t,0,0,0:next @t",
}
_CLEAR_ARRAY = "for @t=0 to @b:@a(@t)=0:next @t"
_CLEAR_TABLE = "for @t=0 to @b:for @u=0 to @c:@a(@t,@u)=0:next @u:next @t"
_CLEAR_STRING = '@a$=chr$(0):if @b>1:@a$(@b)=@a$:@a$(2)=@a$:endif:@a$=""'
_LETTERS = "ABCDEFGHIJKLMNOPQRS"
_FLOW = {*TURBO.blocks, *TURBO.blocks.values(), turbo.ELSE, turbo.EXIT, turbo.LABEL, turbo.DIVIDER}
"""The statements that are left to `flow`."""
_HASH, _SEMICOLON = Operand(tokens.HASH), Operand(tokens.SEMICOLON)


class Rewriter(NamedTuple):
    """Rewrites the statements of one program."""

    to_clear: frozenset[bytes]
    """The arrays and strings that DIM must fill with zeros."""

    def rewrite(self, step: Step, translator: Translator) -> Iterator[tuple[Step, list[Part]]]:
        """Statements of Atari BASIC, or of a block, that do what `step` does, with their parts."""
        if step.statement.token in (keywords.DIM, keywords.COM):
            yield from self._dimension(step, translator)
            return
        if step.statement.token in (turbo.FOR_MODE, turbo.LIST_MODE, turbo.BREAK_MODE, turbo.TRACE):
            raise _untranslatable(step)  # its + or - is no expression
        parts = translator.parts(step.statement.operands)
        replacement = _replacement(step, parts, translator)
        yield from _assignments(step, translator)
        if replacement is None:
            yield step.with_operands(flattened(parts)), parts
        for each in replacement or ():
            yield from self.rewrite(each, translator)

    def _dimension(self, step: Step, translator: Translator) -> Iterator[tuple[Step, list[Part]]]:
        """Turbo-BASIC XL clears what it dimensions, and Atari BASIC leaves what was there."""
        waiting: list[Operand] = []
        clearing: list[Step] = []
        for variable, opener, *sizes, close in between_commas(step.statement.operands):
            sizes = [Operand(tokens.COMMA) if mark else o for o, mark in _outer_commas(sizes)]
            values = [part for part in translator.parts(sizes) if isinstance(part, Value)]
            if variable.value in self.to_clear:
                values = [translator.stable(translator.rounded(value)) for value in values]
                clearing += _clearing(step, variable, values, translator)
            if first := list(_assignments(step, translator)):  # a size may depend on those before
                if waiting:
                    yield step.with_operands(waiting[1:]), []
                waiting = []
                yield from first
            waiting += Operand(tokens.COMMA), variable, opener, *listed(values), close
        yield step.with_operands(waiting[1:]), []
        for each in clearing:
            yield from self.rewrite(each, translator)


def _outer_commas(operands: Sequence[Operand]) -> Iterator[tuple[Operand, bool]]:
    depth = 0
    for operand in operands:
        depth += (operand.token in tokens.OPENERS) - (operand.token == tokens.CLOSE)
        yield operand, not depth and operand.token == tokens.INNER_COMMA


def needing_zeros(items: Sequence[Item]) -> frozenset[bytes]:
    """Every array, and each string whose bytes can be seen before they were assigned."""
    found = set()
    for operands in (item.statement.operands for item in items if isinstance(item, Step)):
        for at, operand in enumerate(operands):
            if not is_name(operand) or operand.value.startswith(HIDDEN):
                continue
            is_part_assigned = at == 0 and operands[1:2] == (Operand(tokens.SUBSTRING_OPEN),)
            has_address_taken = at > 1 and operands[at - 2].token == tokens.ADR
            if operand.value.endswith(b"(") or is_part_assigned or has_address_taken:
                found.add(operand.value)
    return frozenset(found)


def _clearing(step: Step, variable: Operand, sizes: list[Value], spare: Translator) -> list[Step]:
    if variable.value.endswith(b"$"):
        template = _CLEAR_STRING
    else:
        template = _CLEAR_ARRAY if len(sizes) == 1 else _CLEAR_TABLE
    return _filled(template, step, [Value((variable,)), *sizes], spare)


def _assignments(step: Step, translator: Translator) -> Iterator[tuple[Step, list[Part]]]:
    return ((step._replace(statement=each), []) for each in translator.assignments())


def _replacement(step: Step, parts: list[Part], translator: Translator) -> list[Step] | None:
    """What is to stand for a statement, or None if Atari BASIC has it as it is."""
    token = step.statement.token
    values = [part for part in parts if isinstance(part, Value)]

    def filled(template: str, *given: Value) -> list[Step]:
        return _filled(template, step, given, translator)

    if token in _WITH_NUMBERS:
        values = [translator.stable(translator.rounded(value)) for value in values]
        is_short = token == turbo.PAUSE and values[0].constant in range(255)
        return filled(_SHORT_PAUSE if is_short else _WITH_NUMBERS[token], *values)
    if token in _PLAIN:
        return filled(_PLAIN[token], *values)
    if token in _WITHOUT_OPERANDS and not parts:
        return filled(_WITHOUT_OPERANDS[token])
    if token == turbo.CLS:
        return filled("put #@a,125", *values)
    if token in (keywords.GET, keywords.PUT, keywords.INPUT):
        templates = _transfers(token, parts, translator)
        if templates is not None:
            return [each for template in templates for each in filled(*template)]
    if token not in REVISION_C.statements and token not in _FLOW:
        raise _untranslatable(step)
    return None


def _untranslatable(step: Step) -> Untranslatable:
    word = TURBO.keyword(step.statement.token)
    return Untranslatable(f"{word} has no translation into Atari BASIC")


def _transfers(
    token: int, parts: list[Part], translator: Translator
) -> list[tuple[str, *tuple[Value, ...]]] | None:
    """Templates for GET, PUT and INPUT with a prompt, without a channel, or with a list."""
    values = [part for part in parts if isinstance(part, Value)]
    if values[0].operands[0].token == tokens.STRING:
        prompt, *names = values
        if token == keywords.GET:
            return [("? @a$;", prompt), *(_transfers(token, list(names), translator) or ())]
        # Atari BASIC takes channel 16 for channel 0, and then shows no question mark.
        channel = "" if parts[1] == _SEMICOLON else "#16,"
        slots = (f"@{letter}" + "$" * is_string(name.operands) for letter, name in _lettered(names))
        return [("? @a$;", prompt), (f"input {channel}{','.join(slots)}", *names)]
    if token == keywords.INPUT:
        return None
    if token == keywords.GET and any(is_string(value.operands) for value in values):
        raise Untranslatable("GET gives a number, and cannot take a string")
    if parts[0] == _HASH:
        channel_number, *items = values
        if len(items) == 1 and parts[2] != _SEMICOLON:
            return None
        channel_number = translator.stable(channel_number)
        return [(f"{TURBO.keyword(token)} #@a,@b", channel_number, item) for item in items]
    if token == keywords.PUT:
        return [("? chr$(@a);", value) for value in values]
    reads = [("get #7,@a", value) for value in values]
    return [('close #7:open #7,4,0,"K:"',), *reads, ("close #7",)]


def _lettered(values: Sequence[Value]) -> Iterator[tuple[str, Value]]:
    if len(values) > len(_LETTERS):
        raise Untranslatable(f"this has more than {len(_LETTERS)} names; split it")
    return zip(_LETTERS, values, strict=False)


def _filled(template: str, place: Step, given: Sequence[Value], spare: Translator) -> list[Step]:
    values: dict[bytes, Sequence[Operand]] = {}
    for letter, value in _lettered(given):
        values |= {f"@{letter}{suffix}".encode(): value.operands for suffix in ("", "$", "(")}
    for word in ("@t", "@u"):
        if word in template:
            values[word.upper().encode()] = spare.temporary().operands
    return [
        each.with_operands(Macros().put_in(substitute(each.statement.operands, values)))
        for each in steps_of(template, place)
    ]
