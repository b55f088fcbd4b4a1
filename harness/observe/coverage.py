"""Which statements of a BASIC program ran, and for how long.

The emulator stops where BASIC fetches each statement. Nothing is added to the program or to the
Atari's memory, and a stop takes no emulated time, so measuring changes nothing.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any, NamedTuple

from atari import FormatError, atascii
from atari.basic import Line, Program, Tokenized, is_tokenized
from atari.basic.statements import DATA, KEYWORDS, split
from atari.basic.text import lister
from atari.disk import Disk
from harness.emulator import roms
from harness.emulator.machine import Machine, Observer
from harness.emulator.probe import OUTERMOST_CALL, basic_traits
from harness.emulator.setup import Setup
from harness.errors import EmulatorError
from harness.observe import coverage_report
from harness.observe.coverage_report import Listing, Tally
from harness.programs import Loaded
from harness.session import Atari, resident

_VERSION = 1
_LINES, _CURRENT_LINE = 0x88, 0x8A
_DIRECT = 32768
"""The number of the line that holds a direct command."""

_LONGEST_GAP = 2 * 312 * 114
"""Two PAL frames, in cycles. We look at the machine in every frame."""

_BASIC = 0xA000
_REVISION_C_FETCH = 0xA96C
_ALTIRRA_FETCH = bytes.fromhex("B18A 8593 C8 B18A C8 8492")
"""LDA (line),Y and what follows it. The place differs from one version to the next."""

_PASSIVE = {KEYWORDS["REM"], DATA}
_LOADING = {KEYWORDS[word] for word in ("RUN", "LOAD", "CLOAD", "ENTER", "NEW")}


class Missed(NamedTuple):
    """A statement that never ran. Those of a line are counted from 0."""

    program: str
    line: int
    statement: int
    text: str


class Coverage(Observer):
    """How often each statement ran, and its emulated time, added up over all that is watched."""

    every = 1

    def __init__(self) -> None:
        self._listings: dict[object, Listing] = {}
        self._followers: dict[int, _Follower] = {}

    def watch(self, atari: Atari) -> None:
        """Measure what `atari` runs from now on. Raises `EmulatorError` for an unknown BASIC."""
        atari.engine.observe(self)

    def missed(self) -> list[Missed]:
        """The statements that never ran. REM and DATA are not expected to."""
        return [
            Missed(listing.name, tally.line, tally.index, tally.text)
            for listing in self._listings.values()
            for tally in listing.tallies
            if tally.missed
        ]

    def report(self, colour: bool = False) -> str:
        """Each program's listing, with the statements that never ran marked."""
        return coverage_report.coverage(self._listings.values(), colour)

    def profile(self, colour: bool = False) -> str:
        """Each program's listing, with where the time went."""
        return coverage_report.profile(self._listings.values(), colour)

    def data(self) -> dict[str, Any]:
        """All that was measured, fit for JSON."""
        return {"version": _VERSION, "programs": list(map(asdict, self._listings.values()))}

    def merge(self, data: Mapping[str, Any]) -> None:
        """Add the `data` of another measurement, such as that of another process."""
        try:
            if data["version"] != _VERSION:
                raise ValueError(f"coverage data of version {data['version']}, not {_VERSION}")
            listings = [
                Listing(program["name"], [Tally(**tally) for tally in program["tallies"]])
                for program in data["programs"]
            ]
        except (KeyError, TypeError) as error:
            raise ValueError(f"not coverage data: {error}") from None
        for theirs in listings:
            ours = self._enrol(theirs)
            if ours is not theirs:
                for total, more in zip(ours.tallies, theirs.tallies, strict=True):
                    total.count += more.count
                    total.cycles += more.cycles

    def _enrol(self, listing: Listing) -> Listing:
        key = listing.name, *((tally.line, tally.text) for tally in listing.tallies)
        return self._listings.setdefault(key, listing)

    def attach(self, machine: Machine, program: Loaded | None) -> int:
        address = fetch_address(machine.setup)
        self._followers = {key: f for key, f in self._followers.items() if f.is_on}
        self._followers[id(machine)] = _Follower(self, machine, program)
        return address

    def stopped(self, machine: Machine) -> None:
        self._followers[id(machine)].statement()

    def frame(self, machine: Machine) -> None:
        self._followers[id(machine)].frame()


def fetch_address(setup: Setup) -> int:
    """Where this BASIC begins a statement, with its offset in Y."""
    image = roms.basic_image(setup)
    name = roms.name(image)
    if name == roms.REVISION_C:
        return _REVISION_C_FETCH
    if name.startswith("Altirra BASIC") and image.count(_ALTIRRA_FETCH) == 1:
        return _BASIC + image.index(_ALTIRRA_FETCH)
    raise EmulatorError(
        f"{setup.basic_rom or 'the built-in BASIC'}: coverage and profiles need Altirra BASIC or"
        f" {roms.REVISION_C}, and this ROM is {name}"
    )


class _Follower:
    """Follows one machine from statement to statement, and from program to program."""

    def __init__(self, coverage: Coverage, machine: Machine, loaded: Loaded | None) -> None:
        self._coverage, self._machine, self._loaded = coverage, machine, loaded
        self._prompt_caller = basic_traits(machine.setup).prompt_caller
        self._running: Tally | None = None
        self._since = machine.cycles
        self._code = b""
        """The lines of the program in memory."""
        self._tallies: dict[int, Tally] = {}
        """By the statement's offset in `_code`."""
        self._may_have_loaded = True
        self._known: dict[bytes, dict[int, Tally]] = {}
        if loaded and loaded.saved:
            self._enrol(loaded.name, loaded.program, loaded.listing)

    @property
    def is_on(self) -> bool:
        return self._machine.is_on

    def statement(self) -> None:
        self._charge()
        machine = self._machine
        memory, line = machine.memory, machine.word(_CURRENT_LINE)
        address = line + machine.registers.y
        self._running = None
        if machine.word(line) < _DIRECT:
            start = machine.word(_LINES)
            end = start + len(self._code)
            if not memory.startswith(self._code, start) or machine.word(end) < _DIRECT:
                self._recognize()
            self._may_have_loaded = False
            self._running = self._tallies.get(address - start)
        if self._running:
            self._running.count += 1
        self._may_have_loaded |= memory[address + 1] in _LOADING

    def frame(self) -> None:
        if self._machine.word(OUTERMOST_CALL) == self._prompt_caller:
            self._running = None
        self._charge()

    def _charge(self) -> None:
        passed = self._machine.cycles - self._since
        self._since += passed
        if not 0 <= passed <= _LONGEST_GAP:
            self._running = None  # a snapshot was restored, and the clock with it
        if self._running and not self._machine.asking:
            self._running.cycles += passed

    def _recognize(self) -> None:
        program = resident.program(self._machine.memory)
        code = _code(program)
        if code in self._known:
            self._tallies = self._known[code]
        # A program that writes into its own strings is still the same program.
        elif self._may_have_loaded or len(code) != len(self._code):
            self._tallies = self._enrol(self._name(code), program, None)
        self._code = code

    def _name(self, code: bytes) -> str:
        """That of the file which holds these lines, if the disk came with one."""
        if self._loaded is None:
            return "<typed in>"
        with suppress(FormatError):
            disk = Disk.from_bytes(self._loaded.disk(), self._loaded.name)
            for entry in disk.files():
                with suppress(FormatError):
                    data = disk.read(entry.name)
                    if is_tokenized(data) and _code(Program.from_bytes(data)) == code:
                        return f"{self._loaded.name}:{entry.name}"
        return f"{self._loaded.name} (as changed while running)"

    def _enrol(self, name: str, program: Program, source: Tokenized | None) -> dict[int, Tally]:
        fresh = dict(_tallies(program, source))
        listing = self._coverage._enrol(Listing(name, list(fresh.values())))
        tallies = self._known[_code(program)] = dict(zip(fresh, listing.tallies, strict=True))
        return tallies


def _code(program: Program) -> bytes:
    return b"".join(line.tokens for line in program.lines)


def _tallies(program: Program, source: Tokenized | None) -> Iterator[tuple[int, Tally]]:
    """A blank tally for each statement, with its offset in the program."""
    names, start = program.names, 0
    for line in program.lines:
        for index, at in enumerate(resident.offsets(line)):
            token, end = line.tokens[at + 1], line.tokens[at]
            alone = Line(line.number, b"\0\0\0" + bytes([end - at + 3]) + line.tokens[at + 1 : end])
            try:
                text = atascii.decode(lister.text(split(alone), names))
            except (LookupError, ValueError):
                text = "(not Atari BASIC)"
            passive, place = token in _PASSIVE, ""
            if source:
                spot = source.sources[line.number].error(source.starts[line.number][index], "")
                place = f"{spot.file}:{spot.line}:{spot.column}"
            text = text if passive else text.rstrip()
            yield start + at, Tally(line.number, index, text, place, passive)
        start += len(line.tokens)
