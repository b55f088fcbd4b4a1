"""Borrowing BASIC's prompt from a running program: to evaluate, and to call a subroutine."""

from collections.abc import Mapping
from typing import Any

from atari import keys
from atari.basic import ListingError, statements, tokenize
from atari.basic.text import short
from harness.emulator.hooks import SIGNAL
from harness.errors import ProgramError
from harness.session.driver import Driver
from harness.session.variables import Variables

_RESULT = "Z9Z9"
_USED_UP_TO, _FREE_UP_TO, _RAM_TOP, _MARGINS, _INVERSE_LOCK = 0x90, 0x2E5, 0x6A, 0x52, 0x2B6
_DISPLAY_VARIABLES = ((0x50, 0x80), (0x22F, 0x232), (0x26F, 0x270), (0x290, 0x300))
_REPORT_IN = f"POKE {SIGNAL},PEEK({SIGNAL})"


def _command(driver: Driver, line: bytes) -> None:
    """Stop the program if it runs, and type `line` on a clear screen."""
    if not driver.at_prompt():
        driver.interrupt()
        driver.wait(watched=frozenset())
    if not driver.at_prompt():
        raise ProgramError("BREAK does not bring this program to BASIC's prompt")
    driver.machine.write(_MARGINS, bytes([0, 39]))
    driver.machine.write(_INVERSE_LOCK, b"\0")
    driver.perform(keys.named("CLEAR"))
    driver.type_line(line)


def _assignment(expression: str) -> tuple[str, bytes]:
    """A variable of the expression's type, and the statement that gives it the value."""
    faults = []
    for name in (_RESULT, _RESULT + "$"):
        try:
            listing = tokenize(f"1 {name}={expression}", form="unicode")
        except ListingError as error:
            faults.append(error.diagnostics[0])
            continue
        if [len(statements.split(line)) for line in listing.program.lines] == [1]:
            return name, short.shortest(listing.program)[0].removeprefix(b"1")
    cause = max(faults, key=lambda fault: fault.column).message if faults else "it is more than one"
    raise ValueError(f"{expression!r} is not a BASIC expression: {cause}")


def evaluate(driver: Driver, expression: str) -> Any:
    name, statement = _assignment(expression)
    machine = driver.machine
    before, locks = machine.image(), driver.locks
    driver.raise_fault()
    room = min(machine.word(_FREE_UP_TO) - machine.word(_USED_UP_TO) - 256, 32767)
    setup = "T.4E4:" + f"DIM {name}({max(room, 1)}):" * name.endswith("$")
    try:
        _command(driver, setup.encode() + statement)
        driver.wait(watched=frozenset())
        return Variables(machine)[name]
    finally:
        machine.restore(before)
        driver.locks = locks


def call(driver: Driver, line: int, values: Mapping[str, Any]) -> None:
    """The command reports in before and after its GOSUB, so the screen is the routine's alone."""
    machine, signal = driver.machine, frozenset({SIGNAL})
    memory = machine.memory
    if not machine.hooks.sees_polls(memory):
        raise ProgramError("calling a subroutine needs Atari BASIC or Altirra BASIC")
    for name, value in values.items():
        Variables(machine)[name] = value
    spans = (*_DISPLAY_VARIABLES, (machine.word(_FREE_UP_TO) + 1, memory[_RAM_TOP] << 8))
    screen = [(start, memory[start:end]) for start, end in spans]
    _command(driver, f"{_REPORT_IN}:GOSUB {line:d}:{_REPORT_IN}".encode())
    driver.wait(watched=signal)
    for start, data in screen:
        machine.write(start, data)
    machine.polled = None
    # Polls do not end the call, but a routine that waits for a key gives way there.
    driver.wait(watched=signal)
