"""The form of a program that the compiler's passes hand each other."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from atari.basic import numbers
from atari.basic.dialects import tokens
from atari.basic.source.numbering import Piece
from atari.basic.statements import Operand, Statement
from atari.listing import Diagnostic, SourceLine

HIDDEN = b"~"
"""What the names of the compiler's own variables start with. No name in a source can."""


class Step(NamedTuple):
    """One statement. Each variable in it is made by `name`."""

    statement: Statement
    origin: Piece
    """The statement of the source that it came from."""
    governed: bool = False
    """Whether it follows a THEN in its line."""

    def becomes(self, token: int, *operands: Operand) -> "Step":
        """Another statement in the same place."""
        return self._replace(statement=Statement(token, operands))

    def with_operands(self, operands: Iterable[Operand]) -> "Step":
        return self._replace(statement=self.statement._replace(operands=tuple(operands)))

    @property
    def place(self) -> str:
        """Such as ``game.bas:12``."""
        return f"{self.origin.source.file}:{self.origin.source.line}"

    def error(self, cause: str, at_name: bytes = b"") -> Diagnostic:
        """An error at the statement's start, or where it has the word `at_name`."""
        _, source, start, end, _ = self.origin
        if at_name and (at := source.code.find(at_name, start, end)) >= 0:
            start, end = at, at + len(at_name)
        return source.error_up_to(start, start + len(source.code[start:end].rstrip()), cause)

    def warning(self, cause: str) -> Diagnostic:
        return self.error(cause)._replace(warning=True)


class LineNumber(NamedTuple):
    """A number that the source gives to what follows."""

    number: int
    source: SourceLine


class Anchor(NamedTuple):
    """A place that the compiler jumps to, by this stand-in for a line number."""

    number: int


Item = Step | LineNumber | Anchor


class Untranslatable(Exception):
    """A step cannot be compiled. The message is the cause, and `word` is where it lies."""

    def __init__(self, cause: str, word: bytes = b"", code: str = "") -> None:
        super().__init__(cause)
        self.word = word
        self.code = code
        """For the `Diagnostic`, if it is not that of the whole pass."""


def name(text: bytes) -> Operand:
    """A variable, by its name with the ``$``, ``(`` or ``#`` that tells its kind."""
    return Operand(tokens.VARIABLE, text)


def is_name(operand: Operand) -> bool:
    return operand.token == tokens.VARIABLE


def number(value: int | float) -> Operand:
    return Operand(tokens.NUMBER, numbers.to_bcd(value))


def shown(text: bytes) -> str:
    """A name as a message shows it."""
    return text.decode().rstrip("(#")


def between_commas(operands: Iterable[Operand]) -> list[list[Operand]]:
    """The items of a list. A comma inside parentheses has a token of its own."""
    items: list[list[Operand]] = [[]]
    for operand in operands:
        if operand.token == tokens.COMMA:
            items.append([])
        else:
            items[-1].append(operand)
    return [item for item in items if item]


def each_step(
    items: Iterable[Item], change: Callable[[Step], Iterable[Item]], notes: list[Diagnostic]
) -> Iterator[Item]:
    """The items with each step changed. One that is refused is left out, and gets an error."""
    for item in items:
        if not isinstance(item, Step):
            yield item
            continue
        try:
            yield from list(change(item))
        except Untranslatable as refusal:
            notes.append(item.error(str(refusal), refusal.word))
