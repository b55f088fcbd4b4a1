"""Turns the faults that a search has seen into findings.

The search takes short cuts: it goes back in time, and its log slows BASIC a little. So a fault
counts only when a fresh machine, driven just as ``run`` drives it, meets it too.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from atari import AtariError, Screen, keys
from atari.basic.dialects import turbo_tokens
from harness.emulator.machine import Machine, Observer
from harness.emulator.setup import Setup
from harness.errors import BasicError, Crash, Hang, ProgramError
from harness.explanation import Frame
from harness.observe.stack_limit import StackLimit, StackTooDeep
from harness.session import atari_with, display, explain, stack
from harness.session.variables import Variables
from harness.verify.explore import loops
from harness.verify.explore.endings import Fault, Over, Route
from harness.verify.explore.player import Player
from harness.verify.explore.search import Sighting
from harness.verify.explore.shrink import replay, shrink
from harness.verify.explore.sites import Site, in_source

_LOOPS = (turbo_tokens.WHILE, turbo_tokens.REPEAT, turbo_tokens.DO)

SHOWN_STACK = 20
"""A leak is shown by a stack deeper than this, which takes far less input than proving it did."""


@dataclass
class Scene(Observer):
    """What a machine showed at a fault. As an observer, it looks before BASIC reports an error."""

    names: tuple[str, ...] = ()
    screen: Screen = field(default_factory=Screen)
    picture: bytes = b""
    """A PNG file."""
    variables: dict[str, Any] = field(default_factory=dict)
    """The values of those of `names` that have one."""
    rooms: dict[str, int] = field(default_factory=dict)
    """How many characters each string has room for."""
    stack_size: int = 0
    frames: tuple[Frame, ...] = ()
    """The calls and loops that were open at a BASIC error."""

    def failed(self, machine: Machine) -> None:
        from atari.picture import png  # numpy and Pillow are slow to import
        from harness.session.picture import draw

        if not self.picture:
            self.screen, self.picture = display.text(machine.display_memory()), png(draw(machine))
            self.stack_size, variables = stack.size(machine.memory), Variables(machine)
            for name in self.names:
                with suppress(AtariError):
                    self.variables[name] = variables[name]
                    if name.endswith("$"):
                        self.rooms[name] = variables.room(name)


@dataclass(frozen=True)
class Finding:
    fault: Fault
    site: Site | None
    """The statement at fault, if it is known."""
    message: str
    keys: str
    """For ``run --keys``."""
    setup: Setup
    """The machine on which those keys repeat it."""
    scene: Scene
    seed: int | None = None
    """For ``run --seed``."""

    @property
    def name(self) -> str:
        """Such as ``error-9-in-line-420``."""
        return str(self.fault).removeprefix("a ").replace(" ", "-")


def confirm(player: Player, fault: Fault, sightings: list[Sighting], effort: int) -> Finding | None:
    """The finding with the shortest input that repeats it, or None if none does."""
    first = sightings[0]
    player.deepest_stack = SHOWN_STACK if fault.kind == "stack" else loops.DEEPEST_STACK
    shortest = shrink(player, first.route, lambda over: over.fault == fault, effort)
    for route in dict.fromkeys([shortest, *(each.route for each in sightings)]):
        player.tracer.is_stepping = fault.kind == "crash"
        over = replay(player, route) or Over()
        player.tracer.is_stepping = False
        setup = replace(player.setup, rnd=route.rnd if player.draws else None)
        site = player.tracer.sites.get(over.site or first.site or 0) or _filler_of(player, fault)
        for text in spellings(route):
            if finding := _try(player, fault, site, text, setup):
                return finding
    return None


def _filler_of(player: Player, fault: Fault) -> Site | None:
    """The statement of a leak's line that is the likeliest to fill the stack."""
    in_line = [site for site in player.tracer.sites.values() if site.line == fault.line]
    calls = [site for site in in_line if site.is_call]
    return next(iter(calls or (site for site in in_line if site.keyword in _LOOPS)), None)


def spellings(route: Route) -> Iterator[str]:
    """The route for ``--keys``: plainly, and then with a wait for the next read after each key."""
    yield (plain := "".join(map(str, route.steps)))
    after_key = str(keys.UNTIL_INPUT)
    exact = "".join(f"{s}{after_key}" if isinstance(s, keys.Key) else str(s) for s in route.steps)
    if exact != plain:
        yield exact


def _try(
    player: Player, fault: Fault, site: Site | None, text: str, setup: Setup
) -> Finding | None:
    source = player.program.source_map
    located = in_source(source, site)
    scene = Scene(
        tuple(explain.names_in(source, located) if located else site.names if site else ())
    )
    with atari_with(setup, None) as atari:
        atari.engine.observe(scene)
        if stack_limit := StackLimit(SHOWN_STACK) if fault.kind == "stack" else None:
            atari.engine.observe(stack_limit)
        atari.run(player.program, wait=False)
        atari.engine.machine.chips()  # for the picture: after a crash they cannot be read
        try:
            atari.type(text)
            if stack_limit:
                stack_limit.check_last(atari.engine.driver)
        except ProgramError as error:
            fault = fault._replace(line=site.line) if fault.kind == "crash" and site else fault
            where = source.describe(located.line, located.position) if located else ""
            is_there = where and site and site.line == fault.line
            if message := _message(fault, error, site, where if is_there else f"line {fault.line}"):
                scene.failed(atari.engine.machine)
                if isinstance(error, BasicError) and error.explanation:
                    scene.frames = error.explanation.stack
                return Finding(fault, site, message, text, setup, scene)
    return None


def _message(fault: Fault, error: ProgramError, site: Site | None, where: str) -> str | None:
    """What to say of `error`, if it is this fault. `where` is the fault's place in words."""
    match fault.kind, error:
        case "error", BasicError():
            line = error.explanation.location.line if error.explanation else error.line
            return error.summary if (line, error.code) == (fault.line, fault.code) else None
        case "crash", Crash():
            is_placed = error.line is not None or fault.line is None
            return str(error) if is_placed else f"at {where}, {error}"
        case "loop", Hang():
            return f"an endless, silent loop from {where}"
        case "stack", StackTooDeep():
            return f"the stack grows and grows: {_unfinished(site, where)}"
    return None


def _unfinished(site: Site | None, where: str) -> str:
    place = f"in {where}" if where.startswith("line ") else f"at {where}"
    if site and site.keyword in _LOOPS:
        return f"the loop {place} is left by a jump, and begun again"
    if site and (site.keyword == turbo_tokens.EXEC or site.has({turbo_tokens.ON_EXEC})):
        return f"the EXEC {place} does not reach its ENDPROC"
    return f"the GOSUB {place} does not RETURN"
