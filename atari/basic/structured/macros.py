"""The names that ``$define`` and its like give to values, and their use as ``@NAME``."""

import difflib
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from atari.basic.dialects import keywords, tokens, turbo_tokens
from atari.basic.statements import LINE_ROOM, Operand
from atari.basic.structured.hardware import ADDRESSES
from atari.basic.structured.steps import Step, Untranslatable, is_name, number
from atari.listing import SourceLine

_STRING_STARTS = (tokens.STRING, *tokens.STRING_FUNCTIONS)
_TURBO_STRING_STARTS = (turbo_tokens.HEX, turbo_tokens.INKEY, turbo_tokens.TIME_TEXT)
_ASSIGNS_NAMES = (keywords.INPUT, keywords.READ, keywords.GET, keywords.NEXT, turbo_tokens.PROC)


class Macro(NamedTuple):
    value: tuple[Operand, ...]
    line: SourceLine


class Macros:
    """What has been defined. The hardware's names are there too, unless the source takes them."""

    def __init__(self) -> None:
        self.defined: dict[bytes, Macro] = {}

    def define(self, name: bytes, value: Sequence[Operand], line: SourceLine) -> None:
        """Raises `Untranslatable` if the name is taken, or does not suit the value."""
        if earlier := self.defined.get(name):
            place = f"{earlier.line.file}:{earlier.line.line}"
            raise Untranslatable(f"{name.decode()} is already defined, at {place}")
        if is_string(value) != name.endswith(b"$"):
            raise Untranslatable("the name of a string ends in $, and that of a number does not")
        self.defined[name] = Macro(self.put_in(value), line)

    def expand(self, step: Step) -> Iterator[Step]:
        """The step with the value of each ``@NAME`` in its place."""
        token, operands, _ = step.statement
        if not any(map(_is_macro, operands)):
            yield step
            return
        for at, operand in enumerate(operands):
            if _is_macro(operand) and _is_assigned(token, operands, at):
                cause = f"{operand.value.decode()} is a constant, and cannot be given a value"
                raise Untranslatable(cause, operand.value)
        yield step.with_operands(self.put_in(operands))

    def put_in(self, operands: Sequence[Operand]) -> tuple[Operand, ...]:
        values = {each.value: self._value(each.value) for each in operands if _is_macro(each)}
        for operand, following in pairwise(operands):
            if _is_macro(operand) and following.token in tokens.OPENERS:
                cause = f"{operand.value.decode()} is a constant; assign it to take a part of it"
                raise Untranslatable(cause, operand.value)
        found = substitute(operands, values)
        if len(found) > LINE_ROOM:
            raise Untranslatable(f"with its names put in, this takes more than {LINE_ROOM} bytes")
        return found

    def _value(self, word: bytes) -> Sequence[Operand]:
        name = word[1:]
        if name in self.defined:
            return self.defined[name].value
        if address := ADDRESSES.get(name.decode()):
            return [number(address.value)]
        known = [*(each.decode() for each in self.defined), *ADDRESSES]
        near = difflib.get_close_matches(name.decode(), known, 1, 0.75)
        hint = f"; did you mean @{near[0]}?" if near else ""
        raise Untranslatable(f"{word.decode().rstrip('(#')} is not defined{hint}", word)


def substitute(
    operands: Sequence[Operand], values: Mapping[bytes, Sequence[Operand]]
) -> tuple[Operand, ...]:
    """The operands with a value in place of each of these names, in parentheses if need be."""
    found: list[Operand] = []
    for operand in operands:
        value = values.get(operand.value, [operand]) if is_name(operand) else [operand]
        if len(value) > 1 and not is_string(value):
            value = [Operand(tokens.OPEN), *value, Operand(tokens.CLOSE)]
        found += value
    return tuple(found)


def is_string(value: Sequence[Operand]) -> bool:
    """Whether an expression gives a string."""
    depth = 0
    for operand in value:
        depth += (operand.token in tokens.OPENERS) - (operand.token == tokens.CLOSE)
        if not depth and operand.token in tokens.STRING_COMPARISONS:
            return False
    first = value[0]
    if is_name(first):
        return first.value.endswith(b"$")
    return first.token in _STRING_STARTS + _TURBO_STRING_STARTS


def _is_macro(operand: Operand) -> bool:
    return is_name(operand) and operand.value.startswith(b"@")


def _is_assigned(token: int, operands: Sequence[Operand], at: int) -> bool:
    if token in _ASSIGNS_NAMES:  # but for a channel, a prompt or a size
        before = operands[at - 1].token if at else tokens.COMMA
        return before in (tokens.COMMA, tokens.SEMICOLON)
    return at == 0 and token in (keywords.LET, keywords.IMPLIED_LET, keywords.FOR)
