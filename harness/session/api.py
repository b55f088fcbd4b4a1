"""The `Atari` session: a BASIC program on a stopped machine, with a keyboard and a screen."""

from __future__ import annotations

import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

from atari import Screen, atascii, keys
from atari.disk import Disk, boot_disk, dos_name
from harness import programs
from harness.emulator import rom_folder
from harness.emulator.hooks import PAGES, SIGNAL
from harness.emulator.machine import Machine
from harness.emulator.saved import Image
from harness.emulator.setup import Setup
from harness.errors import BasicError, Hang
from harness.session import direct, display
from harness.session.driver import Driver, Locks
from harness.session.engine import Engine
from harness.session.variables import Variables

if TYPE_CHECKING:
    import PIL.Image

State = Literal["waiting", "ready", "error", "running"]
Source = str | PathLike[str] | programs.Loaded

FRAME_LIMIT = 18_000
"""Five minutes on an NTSC Atari: how long a program may take to ask for a key."""

_CHIPS, _COLOURS = range(0xD000, PAGES.start), 704
_LISTING = re.compile(r"\s*\d+\s*[A-Za-z?]|.*\n", re.DOTALL)
_KEYS_REMEMBERED = 10_000


class Voice(NamedTuple):
    """One sound channel, in the terms of SOUND."""

    pitch: int
    distortion: int
    volume: int


@dataclass(frozen=True)
class Snapshot:
    """A moment that `Atari.restore` goes back to, in this session or in another."""

    _image: Image
    _program: programs.Loaded | None = field(repr=False)
    _held: frozenset[str]
    _locks: Locks = field(repr=False)
    _log: tuple[str, ...] = field(repr=False)


class Atari:
    """An emulated Atari. It only runs while one of these methods does, so nothing races.

    With a `seed`, RND gives the same numbers in every run. `limit` is how many frames a program
    may take to ask for input before it counts as hung.

    `roms` is a folder with Atari's own ROMs, by default the one that PYATARI_ROMS names; ``""``
    means none. With `strict`, the built-in ROMs act as Atari's do.
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        machine: str = "xl",
        pal: bool = False,
        os_rom: str | PathLike[str] | None = None,
        basic_rom: str | PathLike[str] | None = None,
        limit: int = FRAME_LIMIT,
        roms: str | PathLike[str] | None = None,
        strict: bool = False,
    ) -> None:
        os_path, basic_path = (Path(rom) if rom else None for rom in (os_rom, basic_rom))
        setup = Setup(machine, pal, os_path, basic_path, strict=strict)
        self.engine = Engine(rom_folder.complete(setup, roms), seed, limit)
        """The machine and its driver, for the rest of the harness. It may change in any release."""
        self._log: list[str] = []
        self._vars: tuple[Machine, Variables] | None = None

    @property
    def seed(self) -> int | None:
        """What decides RND from the next `run` on, or None if nothing does."""
        return self.engine.seed

    @seed.setter
    def seed(self, seed: int | None) -> None:
        self.engine.seed = seed

    @property
    def limit(self) -> int:
        """How many frames a program may take to ask for input before it counts as hung."""
        return self.engine.limit

    @limit.setter
    def limit(self, frames: int) -> None:
        self.engine.limit = frames

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Switch the machine off. Its last screen and variables can still be read."""
        self.engine.close()

    # Starting

    def run(self, program: Source, *, wait: bool = True) -> None:
        """Switch on with `program`, and run until it wants input or ends.

        It is a listing, tokenized file or disk, the name of a bundled game, or source text.
        """
        loaded = _load(program)
        self._switch_on(loaded.disk_to_run(), loaded)
        if wait:
            self.wait()

    def load(self, program: Source) -> None:
        """Switch on and LOAD `program` without running it, for `call` and direct commands."""
        loaded = _load(program)
        name = dos_name(loaded.stem, "BAS")
        files = {**loaded.neighbours(), name: loaded.program.to_bytes()}
        self._switch_on(boot_disk(None, files=files), loaded)
        self._driver.type_line(f'LOAD "D:{name}":GRAPHICS 0'.encode())
        self.wait()

    def _switch_on(self, start: bytes | Image, program: programs.Loaded | None) -> None:
        self.engine.switch_on(start, program)
        self._log = []

    @property
    def _driver(self) -> Driver:
        return self.engine.driver

    @property
    def _machine(self) -> Machine:
        return self.engine.machine

    @property
    def program(self) -> str | None:
        """The name of the program that was last run."""
        return self.engine.program.name if self.engine.program else None

    @property
    def pal(self) -> bool:
        return self.engine.setup.pal

    def snapshot(self) -> Snapshot:
        """Finish this frame, and save the machine and its disk."""
        driver = self._driver
        image = driver.machine.image()
        driver.raise_fault()
        saved = Snapshot(image, self.engine.program, driver.held, driver.locks, tuple(self._log))
        if self.seed is not None:
            self.restore(saved)  # so that RND goes on from here as it will after each restore
        return saved

    def restore(self, snapshot: Snapshot, *, fast: bool | None = None) -> None:
        """Go back. In a seeded session RND then repeats, unless you ask for the `fast` way."""
        if snapshot._image.setup != self.engine.setup:
            raise ValueError("that snapshot is of another machine, or has other ROMs")
        fast = self.seed is None if fast is None else fast
        if fast and self.engine.was_switched_on and self.engine.program is snapshot._program:
            self._machine.restore(snapshot._image)
        else:
            self._switch_on(snapshot._image, snapshot._program)
        self._driver.restored(snapshot._held, snapshot._locks)
        self._log = list(snapshot._log)

    # Time

    def wait(self, limit: int | None = None) -> None:
        """Run until input is wanted. Raises `BasicError`, or `Hang` after `limit` frames."""
        self._driver.wait(limit)

    def wait_for(self, text: str, limit: int | None = None) -> None:
        """Run until the screen shows `text`."""
        driver, limit = self._driver, self.limit if limit is None else limit
        start = self.frames
        while text not in self.screen:
            if driver.machine.asking:
                why = "has ended" if driver.at_prompt() else "waits for a key"
                raise Hang(f"{text!r} has not appeared, and the program {why}")
            if self.frames - start >= limit:
                raise Hang(f"{text!r} did not appear within {limit:,} frames{driver.place()}")
            driver.arrives(1, frozenset())

    def run_frames(self, count: int) -> None:
        """Run for exactly `count` frames, whatever the program does."""
        self._do([keys.Hold(frozenset(), count)], wait=False)

    @property
    def frames(self) -> int:
        """Frames since power-on: 60 a second, or 50 on a PAL machine."""
        return self._machine.frames

    # Input

    def type(self, text: str, *, wait: bool = True) -> None:
        """Press each key of `text` when it is wanted, and `wait` until more input is.

        Names go in braces: ``{ENTER}``, ``{START}``, ``{STICK0 LEFT 30}``, ``{WAIT 60}``.
        """
        self._do(keys.parse(text), wait=wait)

    def press(self, key: str, *, wait: bool = True) -> None:
        """Press one key, by its character or name. Without `wait`, at once and without running."""
        step = keys.step(key)
        if wait:
            self._do([step], wait=True)
        else:
            self._note(str(step))
            self._driver.perform_now(step)

    def _do(self, steps: list[keys.Step], *, wait: bool) -> None:
        driver = self._driver
        for step in steps:
            self._note(str(step))
            driver.perform(step)
        timed = bool(steps) and isinstance(last := steps[-1], keys.Hold) and last.frames is not None
        if wait and not timed:
            driver.wait()

    def _note(self, text: str) -> None:
        if len(self._log) > 2 * _KEYS_REMEMBERED:
            self._log[:-_KEYS_REMEMBERED] = ["…"]
        self._log.append(text)

    @property
    def keys_pressed(self) -> str:
        """The input since power-on, as `type` would take it."""
        return "".join(self._log)

    def stick(self, direction: str, frames: int | None = None, *, port: int = 0) -> None:
        """Push a joystick, say ``"up-left"``, for `frames` or else until ``"center"``."""
        name, driver = f"STICK{port}", self._driver
        pushed = keys.controls(f"{name} {direction}")
        driver.set_held(frozenset(held for held in driver.held if not held.startswith(name)))
        if frames is None:
            driver.set_held(driver.held | pushed)
        else:
            self._do([keys.Hold(pushed, frames)], wait=False)

    def hold(self, control: str) -> None:
        """Hold down ``FIRE``, ``FIRE1``, ``START``, ``SELECT`` or ``OPTION`` until `release`."""
        self._driver.set_held(self._driver.held | keys.controls(control))

    def release(self, control: str) -> None:
        self._driver.set_held(self._driver.held - keys.controls(control))

    # BASIC

    def enter(self, command: str) -> None:
        """Type a line and RETURN. At BASIC's prompt that is a direct command."""
        line, driver = atascii.encode(command), self._driver
        self._note(f"{atascii.decode(line)}{keys.ENTER}")
        driver.type_line(line)
        driver.wait()

    def eval(self, expression: str) -> Any:
        """The value of a BASIC expression. The program and its screen stay as they are."""
        return direct.evaluate(self._driver, expression)

    def call(self, line: int, values: Mapping[str, Any] | None = None, **numbers: Any) -> Variables:
        """Stop the program, set variables, and GOSUB `line`. Returns the variables afterwards."""
        direct.call(self._driver, line, {**(values or {}), **numbers})
        return self.vars

    @property
    def vars(self) -> Variables:
        """The program's variables by name, to read and to write."""
        machine = self._machine
        if self._vars is None or self._vars[0] is not machine:
            self._vars = machine, Variables(machine)
        return self._vars[1]

    @property
    def state(self) -> State:
        """``waiting`` for input, ``ready`` at the prompt, there with an ``error``, ``running``."""
        driver = self._driver
        if self.error:
            return "error"
        if driver.at_prompt() or driver.machine.polled == SIGNAL:
            return "ready"
        return "waiting" if driver.machine.asking or driver.machine.polled else "running"

    @property
    def error(self) -> BasicError | None:
        """The error that BASIC has just stopped with, if any."""
        return self._machine.error

    # What the machine shows

    @property
    def screen(self) -> Screen:
        """All the text in view: GRAPHICS 0, 1, 2, 12 or 13, with any text window below it."""
        return display.text(self._machine.display_memory())

    @property
    def text_window(self) -> Screen:
        """The four rows under a graphics mode, or no rows."""
        return display.text_window(self._machine.display_memory())

    @property
    def pixels(self) -> Any:
        """The COLOR of each pixel, as a numpy array indexed ``[y, x]``."""
        return display.pixels(self._machine.display_memory())

    def pixel(self, x: int, y: int) -> int:
        """What LOCATE would give."""
        height, width = (pixels := self.pixels).shape
        if not (0 <= x < width and 0 <= y < height):
            raise ValueError(f"{x},{y} is outside the {width}x{height} screen")
        return int(pixels[y, x])

    def screenshot(self) -> PIL.Image.Image:
        from harness.session.picture import draw

        return draw(self._machine)

    @property
    def colours(self) -> dict[int, int]:
        """The colour registers by address, 704 to 712. SETCOLOR 0 is 708."""
        return dict(enumerate(self.read(_COLOURS, 9), _COLOURS))

    @property
    def sound(self) -> tuple[Voice, ...]:
        chips = self._machine.chips()
        return tuple(Voice(chips[f"AUDF{n}"], *divmod(chips[f"AUDC{n}"], 16)) for n in "1234")

    # Memory and the disk

    def read(self, address: int, count: int) -> bytes:
        """`count` bytes of memory."""
        if not 0 <= address <= 0xFFFF:
            raise ValueError(f"the Atari has no address {address}")
        return bytes(self._machine.memory[address : address + count]).ljust(count, b"\0")

    def peek(self, address: int) -> int:
        if address in _CHIPS:
            return self._machine.read_register(address)
        return self.read(address, 1)[0]

    def poke(self, address: int, value: int) -> None:
        data = bytes([value])
        if address in _CHIPS:
            self._machine.write_register(address, value)
        else:
            self._machine.write(address, data)

    @property
    def disk(self) -> bytes:
        """The disk image as it is now. The machine works on a copy, never on your file."""
        return self._machine.disk()

    def file(self, name: str) -> bytes:
        """A file on that disk, such as one that the program wrote."""
        return Disk.from_bytes(self.disk, self.program or "the disk", partial=True).read(
            name.removeprefix("D:")
        )


def _load(program: Source) -> programs.Loaded:
    def notify(text: str) -> None:
        warnings.warn(text, stacklevel=6)

    if isinstance(program, programs.Loaded):
        return program
    if isinstance(program, str) and _LISTING.match(program) and not programs.is_path(program):
        return programs.from_text(program, notify)
    return programs.load(program, notify)


def atari_with(setup: Setup, seed: int | None) -> Atari:
    """A session on a machine that is already described."""
    atari = Atari(seed=seed, roms="")
    atari.engine.setup = setup
    return atari
