"""What can go wrong with a running machine, sorted by who is at fault."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Self

from atari import AtariError, Screen
from atari.compare import side_by_side
from harness.explanation import Explanation


class EmulatorError(AtariError):
    """The environment is at fault: atari800 or a ROM is missing, or the emulator died."""


class ModelError(AtariError):
    """A user's model is at fault: it cannot be loaded, or its own code failed."""


class ProgramError(AtariError):
    """The Atari program is at fault."""


class BasicError(ProgramError):
    """BASIC stopped the program with an error.

    `code` is its number and `meaning` says that in words. `line` is None for a direct command;
    in a program that runs packed, it is the line before packing. The text is a line of `summary`,
    and then the `explanation`, which is None for a direct command.
    """

    explanation: Explanation | None = None

    def __init__(self, code: int, meaning: str, line: int | None) -> None:
        super().__init__(code, meaning, line)
        self.code, self.meaning, self.line = code, meaning, line

    @property
    def summary(self) -> str:
        """Such as ``BASIC error 11 at line 30``, and the meaning."""
        where = self.explanation.where if self.explanation else f"line {self.line}"
        place = "in a direct command" if self.line is None else f"at {where}"
        return f"BASIC error {self.code} {place}: {self.meaning}"

    def __str__(self) -> str:
        return f"{self.summary}\n{self.explanation}" if self.explanation else self.summary


def with_remark(error: Exception, remark: str) -> str:
    """The message of `error`, with `remark` at the end of its first line."""
    first, newline, rest = str(error).partition("\n")
    return f"{first}{remark}{newline}{rest}"


def in_program(name: str, error: Exception, remark: str = "") -> str:
    """As `with_remark`, led by the program's name, or by the place if the source has no numbers."""
    message = with_remark(error, remark)
    found = error.explanation if isinstance(error, BasicError) else None
    if found and found.where.startswith(f"{found.location.file}:"):
        name, message = found.where, message.replace(f" at {found.where}", "", 1)
    return f"{name}: {message}"


class Hang(ProgramError):
    """The program did not do what was awaited within the limit of frames."""


class Crash(ProgramError):
    """The 6502 met an instruction that stops it.

    `registers` has ``PC``, ``A``, ``X``, ``Y``, ``S`` and ``P`` at that instruction, and `line` is
    the line that BASIC was at. They are empty and None where that is not known.
    """

    registers: Mapping[str, int] = MappingProxyType({})
    line: int | None = None

    @classmethod
    def at(cls, message: str, registers: dict[str, int], line: int | None, where: str = "") -> Self:
        """A crash whose `message` goes on with its place. `where` is other words for `line`."""
        others = " ".join(f"{name}=${registers[name]:02X}" for name in "AXYSP")
        where = where or f"line {line}"
        caller = "" if line is None else f", in machine code called from {where}"
        crash = cls(f"{message} at ${registers['PC']:04X} ({others}){caller}")
        crash.registers, crash.line = registers, line
        return crash


class VariableError(ProgramError, KeyError):
    """The program has no such variable, or has not dimensioned it."""

    def __str__(self) -> str:
        return str(self.args[0])


class Divergence(AtariError, AssertionError):
    """The program and its model part ways. `notes` say where in the game that was."""

    def __init__(self, reason: str, shown: Screen, expected: Screen, notes: list[str]) -> None:
        super().__init__(reason, shown, expected, notes)
        self.reason, self.shown, self.expected, self.notes = reason, shown, expected, notes
        self.moves: Sequence[Any] = ()
        """The keys and settings that led here from the start."""

    def report(self, *, colour: bool = False) -> str:
        """The reason, both screens side by side, and the notes. `colour` suits a terminal."""
        screens = side_by_side(self.shown, self.expected, ("atari800", "model"), colour=colour)
        return "\n".join([f"Divergence: {self.reason}", screens, *self.notes])

    def __str__(self) -> str:
        return self.report()


class UnknownInterpreter(UserWarning):
    """A disk has loaded a version of an interpreter in which pyatari cannot see everything."""
