"""What ``pyatari build`` tells the user about a disk with Turbo-BASIC XL on it."""

from atari.basic import Program, statements
from atari.basic.dialects.tokens import CLOG, EXP, LOG, POWER
from atari.turbo_basic import Interpreter
from harness import turbo_file
from harness.cli.common import notify
from harness.loaded import Loaded


def report_caveats(loaded: Loaded, interpreter: Interpreter) -> None:
    """Note an unknown variant, and results that other emulators may get wrong."""
    if note := turbo_file.caveat(interpreter):
        notify(note)
    if loaded.saved and (line := _first_use_of_os_tables(loaded.program)) is not None:
        notify(
            f"{loaded.name}: line {line}: note: outside pyatari, Turbo-BASIC XL's LOG, CLOG, EXP"
            " and fractional powers need Atari's OS, or AltirraOS 3.49 or later"
        )


def _first_use_of_os_tables(program: Program) -> int | None:
    """The number of the first line that has LOG, CLOG, EXP or ``^``."""
    for line in program.lines:
        for statement in statements.split(line, program.dialect):
            if any(operand.token in (LOG, CLOG, EXP, POWER) for operand in statement.operands):
                return line.number
    return None
