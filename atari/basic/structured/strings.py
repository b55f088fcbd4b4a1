"""String constants that no line of text can hold: too long, or with a line end or a quote in them.

Such a constant is assigned in pieces, with a space for each such byte, which is then set by CHR$.
Where it is not simply assigned, a variable of the compiler's takes its place, and gets it in this
way before the program starts.
"""

from collections.abc import Iterator

from atari.atascii import EOL
from atari.basic.dialects import Dialect, keywords, tokens
from atari.basic.statements import Operand
from atari.basic.structured.steps import HIDDEN, Step, name, number

_LONGEST = 240
"""The most that fits a line, with a little room for the statement around it."""
_PIECE = 60
"""Short enough for the packer to put a piece into a line of 80 characters."""
_ASSIGN, _CLOSE = Operand(tokens.STRING_ASSIGN), Operand(tokens.CLOSE)
_LENGTH_OF = Operand(tokens.LEN), Operand(tokens.FUNCTION_OPEN)


class Strings:
    """Mends one step after another, and collects what must run first in `prologue`."""

    def __init__(self, dialect: Dialect) -> None:
        self._unfit = bytes([EOL]) if dialect.doubles_quotes else bytes([EOL]) + b'"'
        self._variables: dict[bytes, Operand] = {}
        self.prologue: list[Step] = []

    def mend(self, step: Step) -> Iterator[Step]:
        operands = step.statement.operands
        if not any(map(self._is_unfit, operands)):
            yield step
        elif (start := _start_of_assignment(step)) and not step.governed:
            yield from self._assign(step, operands[0], start, operands[-1].value)
        else:
            yield step.with_operands(self._with_variables(step))

    def _is_unfit(self, operand: Operand) -> bool:
        text = operand.value
        return operand.token == tokens.STRING and (
            len(text) > _LONGEST or any(byte in text for byte in self._unfit)
        )

    def _with_variables(self, step: Step) -> list[Operand]:
        found: list[Operand] = []
        operands = iter(step.statement.operands)
        for operand in operands:
            if not self._is_unfit(operand):
                found.append(operand)
            elif tuple(found[-2:]) == _LENGTH_OF:
                found[-2:] = [number(len(operand.value))]
                next(operands)  # the closing parenthesis
            else:
                found.append(self._variable(operand.value, step._replace(governed=False)))
        return found

    def _variable(self, text: bytes, place: Step) -> Operand:
        if text not in self._variables:
            variable = self._variables[text] = name(HIDDEN + b"S%d$" % len(self._variables))
            size = Operand(tokens.DIM_STRING_OPEN), number(len(text)), _CLOSE
            self.prologue.append(place.becomes(keywords.DIM, variable, *size))
            self.prologue += self._assign(place, variable, 1, text)
        return self._variables[text]

    def _assign(self, place: Step, variable: Operand, start: int, text: bytes) -> Iterator[Step]:
        def assignment(bounds: tuple[int, ...], *value: Operand) -> Step:
            first, *last = map(number, bounds)
            part = [first, Operand(tokens.INNER_COMMA), *last] if last else [first]
            target = [] if bounds == (1,) else [Operand(tokens.SUBSTRING_OPEN), *part, _CLOSE]
            return place.becomes(keywords.IMPLIED_LET, variable, *target, _ASSIGN, *value)

        blanked = text.translate(bytes.maketrans(self._unfit, b" " * len(self._unfit)))
        for at in range(0, len(text), _PIECE):
            yield assignment((start + at,), Operand(tokens.STRING, blanked[at : at + _PIECE]))
        for at, byte in enumerate(text, start):
            if byte in self._unfit:
                call = Operand(tokens.CHR), Operand(tokens.FUNCTION_OPEN), number(byte), _CLOSE
                yield assignment((at, at), *call)


def _start_of_assignment(step: Step) -> int | None:
    """For ``A$="…"`` 1, and for ``A$(9)="…"`` 9. None for any other statement."""
    token, operands, _ = step.statement
    if token not in (keywords.LET, keywords.IMPLIED_LET) or operands[-2] != _ASSIGN:
        return None
    if len(operands) == 3:
        return 1
    start = operands[2].number if len(operands) == 6 else None
    return start if isinstance(start, int) else None
