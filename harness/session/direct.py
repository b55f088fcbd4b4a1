"""Borrowing BASIC's prompt from a running program: to evaluate, and to call a subroutine."""

from collections.abc import Mapping
from typing import Any

from atari import keys
from atari.basic import ListingError, statements, tokenize
from atari.basic.dialects import Dialect, turbo_tokens
from atari.basic.text import short
from atari.errors import ArgumentError
from atari.memory_map import (
    BASIC_MEMTOP,
    GPRIOR,
    INVFLG,
    LMARGN,
    MEMTOP,
    RAMTOP,
    SDLSTL,
    SDMCTL,
    TXTROW,
)
from harness.emulator.hooks import SIGNAL
from harness.emulator.machine import Machine
from harness.errors import ProgramError
from harness.session import resident
from harness.session.driver import Driver
from harness.session.variables import Variables

_RESULT = "Z9Z9"
_DISPLAY_VARIABLES = ((0x50, 0x80), (SDMCTL, SDLSTL + 2), (GPRIOR, GPRIOR + 1), (TXTROW, 0x300))
"""The start and end of each stretch of the OS's variables that describes the display."""
_SIGNAL_US = f"POKE {SIGNAL},PEEK({SIGNAL})"


def _command(driver: Driver, line: bytes) -> None:
    """Stop the program if it runs, and type `line` on a clear screen."""
    if not driver.at_prompt():
        driver.interrupt()
        driver.wait(watched=frozenset())
    if not driver.at_prompt():
        raise ProgramError("BREAK does not bring this program to BASIC's prompt")
    driver.machine.write(LMARGN, bytes([0, 39]))
    driver.machine.write(INVFLG, b"\0")
    driver.perform(keys.named("CLEAR"))
    driver.type_line(line)


def _assignment(expression: str, dialect: Dialect) -> tuple[str, bytes]:
    """A variable of the expression's type, and the statement that gives it the value."""
    faults = []
    for name in (_RESULT, _RESULT + "$"):
        try:
            listing = tokenize(f"1 {name}={expression}", form="unicode", dialect=dialect)
        except ListingError as error:
            faults.append(error.diagnostics[0])
            continue
        if [len(statements.split(line, dialect)) for line in listing.program.lines] == [1]:
            return name, short.shortest(listing.program)[0].removeprefix(b"1")
    cause = max(faults, key=lambda fault: fault.column).message if faults else "it is more than one"
    raise ArgumentError(f"{expression!r} is not a BASIC expression: {cause}")


def evaluate(driver: Driver, expression: str) -> Any:
    """Let BASIC assign the expression to a new variable, read that, and put the machine back."""
    machine = driver.machine
    name, statement = _assignment(expression, resident.dialect(machine))
    before, locks = machine.image(), driver.locks
    driver.raise_fault()
    room = min(machine.word(MEMTOP) - machine.word(BASIC_MEMTOP) - 256, 32767)
    setup = "T.4E4:"  # TRAP 40000, which turns off any TRAP of the program's
    if name.endswith("$"):
        setup += f"DIM {name}({max(room, 1)}):"
    try:
        _command(driver, setup.encode() + statement)
        driver.wait(watched=frozenset())
        return Variables(machine)[name]
    finally:
        machine.restore(before)
        driver.locks = locks


def _assign(machine: Machine, values: Mapping[str, Any]) -> None:
    variables = Variables(machine)
    for name, value in values.items():
        variables[name] = value


def _calling(machine: Machine, target: int | str) -> str:
    """The statement that calls this line or procedure."""
    if not isinstance(target, str):
        return f"GOSUB {target:d}"
    program = resident.program(machine)
    names = program.names
    firsts = (statements.split(line, program.dialect)[0] for line in program.lines)
    indexes = (each.operands[0].variable for each in firsts if each.token == turbo_tokens.PROC)
    procedures = [names[at].removesuffix(statements.LABEL_MARK) for at in indexes if at is not None]
    if target.upper() not in procedures:
        others = ", ".join(procedures) or "none"
        raise ArgumentError(f"the program has no PROC {target}; it has {others}")
    return f"EXEC {target.upper()}"


def call(driver: Driver, target: int | str, values: Mapping[str, Any]) -> None:
    """Type the call at the prompt, between two PEEKs of an address that stops the machine.

    At the first we put back the screen that the typing spoiled. The second ends the call.
    """
    machine, signal = driver.machine, frozenset({SIGNAL})
    memory = machine.memory
    if not machine.hooks.sees_polls(memory):
        raise ProgramError("calling a subroutine needs a BASIC whose PEEK pyatari can see")
    calling = _calling(machine, target)
    _assign(machine, values)  # now, so that a wrong name or value leaves the program running
    spans = (*_DISPLAY_VARIABLES, (machine.word(MEMTOP) + 1, memory[RAMTOP] << 8))
    screen = [(start, memory[start:end]) for start, end in spans]
    _command(driver, f"{_SIGNAL_US}:{calling}:{_SIGNAL_US}".encode())
    driver.wait(watched=signal)
    for start, data in screen:
        machine.write(start, data)
    _assign(machine, values)  # again, as the program finished its statement before it stopped
    machine.polled = None
    # Polls do not end the call, but a routine that waits for a key returns control early.
    driver.wait(watched=signal)
