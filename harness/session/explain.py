"""Says where a running program is, and fills in the `Explanation` of each BASIC error.

Every interpreter notes where the next statement begins before it carries one out. That offset and
the current line tell the statement, so nothing has to be watched while the program runs.
"""

import textwrap
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from atari.basic.dialects import keywords
from atari.basic.source_map import Place, SourceMap
from atari.basic.statements import LABEL_MARK
from harness.emulator.firmware import dispatch
from harness.emulator.machine import Machine, Observer
from harness.errors import VariableError
from harness.explanation import Explanation, Frame
from harness.session import resident, stack
from harness.session.statements import Located, by_line
from harness.session.variables import Variables

_NO_SUCH_TARGET = (3, 7, 12, 29, 30)
"""The errors that a call can meet after it has been put on the stack."""


class Explainer(Observer):
    """Looks at each error before BASIC reports it, which changes its stack and its pointers."""

    def failed(self, machine: Machine) -> None:
        error, source = machine.error, resident.source_map(machine)
        if error and (here := current_statement(machine, source)):
            error.explanation = _explanation(machine, source, here, error.code)
            if (before_packing := source.source_line(here.line, here.position)) is not None:
                error.line = before_packing


def current_statement(machine: Machine, source: SourceMap) -> Located | None:
    """The statement under way, if BASIC runs a program. `source` is that program's map."""
    line = machine.line()
    in_line = {} if line is None else by_line(source).get(line, {})
    following = machine.memory[dispatch.next_offset_at(machine.hooks.basic)]
    begun = [each for start, each in in_line.items() if start < following]
    return begun[-1] if begun else next(iter(in_line.values()), None)


def describe(machine: Machine, line: int) -> str:
    """For a message: where the program is, given that BASIC is at this line."""
    loaded = machine.program
    if loaded is None or loaded.source_map.has_own_numbers:
        return f"line {line}"
    source = resident.source_map(machine)
    here = current_statement(machine, source)
    return source.describe(line, here.position if here else 0)


def names_in(source: SourceMap, here: Located) -> list[str]:
    """The variables that the author wrote in this statement, as `Variables` spells them."""
    written, parts = source.unpacked or source, [here]
    if place := source.place(here.line, here.position):
        keys = (key for key, other in written.places.items() if other == place)
        parts = [list(by_line(written)[line].values())[index] for line, index in keys]
    else:
        written = source
    return _long_names(written, (op.variable for each in parts for op in each.statement.operands))


def _long_names(source: SourceMap, indexes: Iterable[int | None]) -> list[str]:
    names = source.program.names
    known = (source.long_name(names[at]) for at in indexes if at is not None and at < len(names))
    shown = (name.replace("(", "()") for name in known if name and not name.endswith(LABEL_MARK))
    return list(dict.fromkeys(shown))


def _explanation(machine: Machine, source: SourceMap, here: Located, code: int) -> Explanation:
    frames = _without_own_entries(stack.frames(machine, source, here), code)
    names = names_in(source, here) + _counters(source, frames)
    values, sizes = _values(Variables(machine), names)
    place = source.place(here.line, here.position) or _listed(source, here)
    where = source.describe(here.line, here.position)
    excerpt = tuple(textwrap.dedent("\n".join(place.marked())).splitlines())
    return Explanation(here.location, where, excerpt, values, sizes, tuple(frames))


def _without_own_entries(frames: list[Frame], code: int) -> list[Frame]:
    """Leave out a call that never arrived, and a loop that is part of the failed statement."""
    here = frames[0].location
    if code in _NO_SUCH_TARGET and len(frames) > 1 and frames[1].location == here:
        frames = frames[1:]
    loops = (loop for loop in frames[0].loops if not (here and loop[:3] == here[:3] and loop.row))
    return [frames[0]._replace(loops=tuple(loops)), *frames[1:]]


def _counters(source: SourceMap, frames: list[Frame]) -> list[str]:
    """The variables of the open FOR loops."""
    loops = dict.fromkeys(loop for frame in frames for loop in frame.loops)
    indexes = (
        each.statement.operands[0].variable
        for loop in loops
        for each in by_line(source)[loop.line].values()
        if each.location == loop and each.statement.token == keywords.FOR
    )
    return _long_names(source, indexes)


def _values(
    variables: Variables, names: list[str]
) -> tuple[dict[str, Any], dict[str, tuple[int, ...]]]:
    """Those that packing has removed are left out, and so are any that a POKE has ruined."""
    values: dict[str, Any] = {}
    sizes: dict[str, tuple[int, ...]] = {}
    for name in filter(variables.__contains__, names):
        with suppress(ValueError, IndexError):
            try:
                value = variables[name]
            except VariableError:
                value = None
            if isinstance(value, str):
                sizes[name] = (variables.room(name),)
            elif isinstance(value, list):
                across = (len(value[0]) - 1,) if isinstance(value[0], list) else ()
                sizes[name] = (len(value) - 1, *across)
            values[name] = value
    return values, sizes


def _listed(source: SourceMap, here: Located) -> Place:
    """The statement's place in its line as LIST prints it, for a program with no source."""
    text, column = f"{here.line} ", 1
    for each in by_line(source)[here.line].values():
        if each.position == here.position:
            column = len(text) + 1
        text += each.text + (" " if each.statement.leads_on else ":")
    return Place(source.name, 0, column, text[:-1])
