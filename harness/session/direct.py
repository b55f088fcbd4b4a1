"""Borrowing BASIC's prompt from a running program: to evaluate, and to call a subroutine."""

from collections.abc import Mapping
from typing import Any

from atari import atascii, keys, listing
from atari.basic import ListingError, statements, tokenize
from atari.basic.dialects import turbo_tokens
from atari.basic.source_map import SourceMap
from atari.basic.text import short
from atari.errors import ArgumentError
from atari.listing import SourceLine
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
    VVTP,
)
from harness.emulator.hooks import SIGNAL
from harness.emulator.machine import Machine
from harness.errors import ProgramError
from harness.session import resident
from harness.session.driver import KEYBOARD, Driver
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


def as_typed(driver: Driver, line: bytes) -> bytes:
    """What to type for `line`, which is a command if BASIC's prompt is what will read it."""
    loaded = driver.machine.program
    if not (loaded and loaded.source_map.is_translated):
        return line
    driver.wait_until_wanted(KEYBOARD)
    return _in_program_terms(driver.machine, line) if driver.at_prompt() else line


def _in_program_terms(machine: Machine, command: bytes) -> bytes:
    """A direct command that uses the source's names, as it must be typed."""
    if machine.program is None or not resident.has_loaded_names(machine):
        return command
    source = machine.program.source_map
    if not source.is_translated:
        return command
    from atari.basic import commands  # it needs the compiler, which most programs do without

    return commands.in_program_terms(command, source)


def _translated(machine: Machine, assignment: str) -> str:
    read = [
        each for each in listing.read(assignment, "", "unicode") if isinstance(each, SourceLine)
    ]
    if len(read) != 1 or any(not note.warning for note in read[0].notes):
        return assignment
    typed = _in_program_terms(machine, read[0].data)
    return assignment if typed == read[0].data else atascii.decode(typed)


def _assignment(machine: Machine, expression: str) -> tuple[str, bytes]:
    """A variable of the expression's type, and the statement that gives it the value."""
    faults, dialect = [], resident.dialect(machine)
    for name in (_RESULT, _RESULT + "$"):
        assignment = _translated(machine, f"{name}={expression}")
        try:
            program = tokenize(f"1 {assignment}", form="unicode", dialect=dialect).program
        except ListingError as error:
            faults.append(error.diagnostics[0])
            continue
        if [len(statements.split(line, dialect)) for line in program.lines] == [1]:
            return name, short.shortest(program)[0].removeprefix(b"1")
    cause = max(faults, key=lambda fault: fault.column).message if faults else "it is more than one"
    raise ArgumentError(f"{expression!r} is not a BASIC expression: {cause}")


def evaluate(driver: Driver, expression: str) -> Any:
    """Let BASIC assign the expression to a new variable, read that, and put the machine back."""
    machine = driver.machine
    name, statement = _assignment(machine, expression)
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


def set_constants(machine: Machine) -> None:
    """Fill the variables in which packing has put constants, as the program's first line would."""
    if machine.program and machine.program.packed_map and resident.has_loaded_names(machine):
        for index, value in machine.program.packed_map.constants.items():
            machine.write(machine.word(VVTP) + 8 * index + 2, value)


def _calling(machine: Machine, target: int | str) -> str:
    """The statement that calls this line or procedure."""
    source = resident.source_map(machine)
    if not isinstance(target, str):
        return f"GOSUB {source.program_line(target):d}"
    label, calls = target.upper(), _calls(source)
    if label in source.labels:
        return f"GOSUB {source.label_line(label)}"
    if label in calls:
        return calls[label]
    if source.unpacked and label in _calls(source.unpacked):
        raise ArgumentError(f"packing has removed {target}; run this on the unpacked program")
    others = ", ".join([*source.labels, *calls]) or "none"
    raise ArgumentError(f"the program has no PROC {target}; it has {others}")


def _calls(source: SourceMap) -> dict[str, str]:
    """How to call each procedure and label of Turbo-BASIC XL, by its name in the source."""
    program, found = source.program, dict[str, str]()
    for line in program.lines:
        if label := program.dialect.has_labels and source.label_at(line.number):
            name = source.program_names[label + statements.LABEL_MARK][:-1]
            is_procedure = statements.split(line, program.dialect)[0].token == turbo_tokens.PROC
            found.setdefault(label, f"EXEC {name}" if is_procedure else f"GOSUB {line.number}")
    return found


def _with_parameters(
    machine: Machine, target: int | str, values: Mapping[str, Any]
) -> dict[str, Any]:
    """The values, with the full name for each that is a parameter of the procedure `target`."""
    variables = Variables(machine)
    return {
        f"{target}.{name}" if f"{target}.{name}" in variables else name: value
        for name, value in values.items()
    }


def call(driver: Driver, target: int | str, values: Mapping[str, Any]) -> None:
    """Type the call at the prompt, between two PEEKs of an address that stops the machine.

    At the first we put back the screen that the typing spoiled. The second ends the call.
    """
    machine, signal = driver.machine, frozenset({SIGNAL})
    memory = machine.memory
    if not machine.hooks.sees_polls(memory):
        raise ProgramError("calling a subroutine needs a BASIC whose PEEK pyatari can see")
    calling, values = _calling(machine, target), _with_parameters(machine, target, values)
    _assign(machine, values)  # now, so that a wrong name or value leaves the program running
    set_constants(machine)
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
