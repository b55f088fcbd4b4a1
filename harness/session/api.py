"""The `Atari` session: a BASIC program on a stopped machine, with a keyboard and a screen."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial, wraps
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, Literal, NamedTuple, ParamSpec, Self

from atari import Screen, atascii, keys
from atari.basic import dialects
from atari.disk import DiskError
from atari.errors import ArgumentError
from atari.memory_map import CHIP_PAGES, PCOLR0
from atari.sound.notes import Note, notes
from harness import programs
from harness.emulator import rom_folder, turbo_machine
from harness.emulator.hooks import PAGES, SIGNAL
from harness.emulator.machine import Machine
from harness.emulator.saved import SavedMachine
from harness.emulator.setup import Setup
from harness.errors import BasicError, Hang
from harness.loaded import open_disk
from harness.session import direct, display, own_display, sprites, until
from harness.session.driver import Driver, Locks
from harness.session.engine import Engine
from harness.session.further_files import Files, contents
from harness.session.sprites import Sprite
from harness.session.variables import Variables

if TYPE_CHECKING:
    import PIL.Image

    from harness.session.debugger.api import Debugger

State = Literal["waiting", "ready", "error", "running"]
Source = str | PathLike[str] | bytes | programs.Loaded

FRAME_LIMIT = 18_000
"""Five minutes on an NTSC Atari: how long a program may take to ask for a key."""

_CHIPS = range(CHIP_PAGES.start, PAGES.start)
_KEYS_REMEMBERED = 10_000


class Voice(NamedTuple):
    """One sound channel, in the terms of SOUND."""

    pitch: int
    """0 to 255; a greater number is a lower note."""
    distortion: int
    """0 to 15; 10 is a pure tone."""
    volume: int
    """0 to 15."""


@dataclass(frozen=True)
class Snapshot:
    """A moment that `Atari.restore` goes back to, in this session or in another."""

    _image: SavedMachine
    _program: programs.Loaded | None = field(repr=False)
    _held: frozenset[str]
    _locks: Locks = field(repr=False)
    _log: tuple[str, ...] = field(repr=False)


_Arguments = ParamSpec("_Arguments")


def _stoppable(
    method: Callable[Concatenate[Atari, _Arguments], None],
) -> Callable[Concatenate[Atari, _Arguments], None]:
    """The debugger may stop this method in its middle, and have it go on later."""

    @wraps(method)
    def run(self: Atari, /, *args: _Arguments.args, **keywords: _Arguments.kwargs) -> None:
        if self._debugger:
            self._debugger._carry_out(partial(method, self, *args, **keywords))
        else:
            method(self, *args, **keywords)

    return run


class Atari:
    """An emulated Atari. It runs only while one of its methods does, so nothing races.

    ::

        with Atari(seed=1) as atari:
            atari.run("poker")
            atari.type("++")
            assert "Bet:$3" in atari.screen

    Args:
        seed: makes the whole run repeat, cycle for cycle, and with it RND.
        machine: ``"xl"`` or ``"800"``.
        pal: a European machine, with 50 frames a second.
        os_rom, basic_rom: a file to use in place of that ROM.
        limit: how many frames a program may take to ask for input before it counts as hung.
        roms: a folder with Atari's own ROMs. By default it is the one that PYATARI_ROMS names,
            and ``""`` means none.
        strict: makes the built-in ROMs act as Atari's do.
        rnd: makes RND and PEEK(53770) follow this number alone, whatever the machine, the ROMs
            and the program's speed.
        printer: whether one is attached. Without it, P: fails with error 138.
        turbo: your Turbo-BASIC XL, or a disk that holds it, to run every BASIC program under.
            Without it, only programs of that dialect are, and PYATARI_TURBO names the file.
        dialect: ``"atari"`` or ``"turbo"``, for programs whose content leaves a doubt.
        packed: a category of the ten-liner contest, such as ``"PUR-120"``. Each program is packed
            for it before it runs, and is still known by its source's names and places.

    Any method that runs the machine can raise a `ProgramError`: a `BasicError`, a `Hang` or a
    `Crash`. Any that needs it raises `EmulatorError` if atari800 or a ROM is missing or fails. A
    wrong argument raises an `AtariError` that is a `ValueError` too.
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
        rnd: int | None = None,
        printer: bool = True,
        turbo: str | PathLike[str] | None = None,
        dialect: str | None = None,
        packed: str | None = None,
    ) -> None:
        os_path, basic_path = (Path(rom) if rom else None for rom in (os_rom, basic_rom))
        setup = Setup(
            machine, pal, os_path, basic_path, strict=strict, rnd=_whole(rnd), printer=printer
        )
        category = str(packed).upper() if packed else None
        setup = replace(setup, turbo=Path(turbo) if turbo else None, packed=category)
        self.engine = Engine(rom_folder.complete(setup, roms), seed, limit)
        """The machine and its driver, for the rest of the harness. It may change in any release."""
        self._dialect = dialects.named(dialect).key if dialect else None
        self._log: list[str] = []
        self._vars: Variables | None = None
        self._debugger: Debugger | None = None

    @property
    def seed(self) -> int | None:
        """What decides RND from the next `run` on, or None if nothing does."""
        return self.engine.seed

    @seed.setter
    def seed(self, seed: int | None) -> None:
        self.engine.seed = seed

    @property
    def rnd(self) -> int | None:
        """The number that RND follows from the next `run` on, or None."""
        return self.engine.setup.rnd

    @rnd.setter
    def rnd(self, rnd: int | None) -> None:
        self.engine.setup = replace(self.engine.setup, rnd=_whole(rnd))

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
        if self._debugger:
            self._debugger._drop_work()
        self.engine.close()

    # Starting

    def run(self, program: Source, *, wait: bool = True, files: Files = ()) -> None:
        """Switch on with `program`, and with `wait`, run until it wants input or ends.

        It is the path of a listing, tokenized file, XEX or disk, the name of a bundled game, or
        source text. Raises `OSError` if it cannot be read, and `FormatError` if it is not valid.

        `program` may also be the bytes of such a file, as `disk` gives them. `files` go on the disk
        too: a list of paths, or a dict such as ``{"SCORES": b"100"}``.
        """
        loaded = _load(program, self.engine.setup, self._dialect)
        self._switch_on(loaded.disk_to_run(contents(files)), loaded)
        if wait:
            self.wait()

    def load(self, program: Source, *, files: Files = ()) -> None:
        """Switch on and LOAD `program`, as `run` takes it, for `call` and direct commands."""
        loaded = _load(program, self.engine.setup, self._dialect)
        name = loaded.name_to_load
        if name in (further := contents(files)):
            raise ArgumentError(f"files: {name} is the name of the program itself")
        self._switch_on(loaded.disk_to_load(further), loaded)
        self._driver.type_line(f'LOAD "D:{name}":GRAPHICS 0'.encode())
        self.wait()
        direct.set_constants(self._machine)

    def _switch_on(self, start: bytes | SavedMachine, program: programs.Loaded | None) -> None:
        if self._debugger:
            self._debugger._start_afresh()
        chosen = self.engine.unused_choices
        self.engine.switch_on(start, program)
        self._log = [str(keys.NextRnd(value)) for value in chosen]

    @property
    def _driver(self) -> Driver:
        return self.engine.driver

    @property
    def _machine(self) -> Machine:
        return self.engine.machine

    @property
    def program(self) -> str | None:
        """The name of the program that was last run, or None."""
        return self.engine.program.name if self.engine.program else None

    @property
    def pal(self) -> bool:
        """Whether this is a PAL machine."""
        return self.engine.setup.pal

    def snapshot(self) -> Snapshot:
        """Finish this frame, and return the machine and its disk as they are, for `restore`."""
        if self._debugger:
            self._debugger._require_no_work()
        driver = self._driver
        image = driver.machine.image()
        driver.raise_fault()
        saved = Snapshot(image, self.engine.program, driver.held, driver.locks, tuple(self._log))
        if self.seed is not None:
            self.restore(saved)  # so that RND goes on from here as it will after each restore
        return saved

    def restore(self, snapshot: Snapshot, *, fast: bool | None = None) -> None:
        """Go back to `snapshot`. Raises `ValueError` if it is of another machine or other ROMs.

        In a seeded session RND then repeats, which takes a new emulator. The `fast` way, the
        default without a seed, keeps the emulator, and RND goes on with other numbers. With `rnd`
        it repeats either way.
        """
        if snapshot._image.setup != self.engine.setup:
            raise ArgumentError("that snapshot is of another machine, or has other ROMs")
        if self._debugger:
            self._debugger._start_afresh()
        fast = self.seed is None if fast is None else fast
        if fast and self.engine.was_switched_on and self.engine.program is snapshot._program:
            self._machine.restore(snapshot._image)
        else:
            self._switch_on(snapshot._image, snapshot._program)
            if self._vars:  # whoever holds them expects them to follow the session
                self._vars._machine = self._machine
        if self.rnd is not None and self._machine.chance is None:
            self._machine.control_chance(self.rnd)
        self._driver.restored(snapshot._held, snapshot._locks)
        self._log = list(snapshot._log)

    # Time

    @_stoppable
    def wait(self, limit: int | None = None) -> None:
        """Run until input is wanted. Raises `Hang` after `limit` frames, or the session's."""
        self._driver.wait(limit)

    @_stoppable
    def wait_for(self, text: str, limit: int | None = None) -> None:
        """Run until the screen shows `text`.

        Raises `Hang` after `limit` frames, or as soon as the program ends or waits for a key.
        """
        driver, limit = self._driver, self.limit if limit is None else limit
        start = self.frames
        while text not in self.screen:
            if driver.machine.asking:
                why = "has ended" if driver.at_prompt() else "waits for a key"
                raise Hang(f"{text!r} has not appeared, and the program {why}")
            if self.frames - start >= limit:
                raise Hang(f"{text!r} did not appear within {limit:,} frames{driver.place()}")
            driver.run_until_input(1, frozenset())

    @_stoppable
    def run_until(self, condition: Callable[[], object], limit: int | None = None) -> None:
        """Run a frame at a time until `condition()` is true. It may read the session as it likes.

        ::

            atari.stick("left")
            atari.run_until(lambda: atari.players[0].x < 100)

        Raises `Hang`, with what the condition last read, after `limit` frames. Without a `limit`
        that is the session's, or 600 frames once the program has ended or waits for a key.
        """
        start = self.frames
        try:
            until.run(self, self._driver, condition, limit)
        finally:
            if self.frames > start:
                self._remember(str(keys.Hold(frozenset(), self.frames - start)))

    def run_frames(self, count: int) -> None:
        """Run for exactly `count` frames, unless a `ProgramError` comes first."""
        self._perform([keys.Hold(frozenset(), count)], wait=False)

    @property
    def frames(self) -> int:
        """Frames since power-on: 60 a second, or 50 on a PAL machine."""
        return self._machine.frames

    # Input

    def type(self, text: str, *, wait: bool = True) -> None:
        """Press each key of `text` when it is wanted, and with `wait`, run until more input is.

        Names go in braces: ``{ENTER}``, ``{STICK0 LEFT 30}``, ``{WAIT 60}``, ``{RND 0.25}``. Raises
        `ValueError` for an unknown name, or a character that the Atari has no key for.
        """
        self._perform(keys.parse(text), wait=wait)

    def press(self, key: str, *, wait: bool = True) -> None:
        """Press one key or control, by its character or name, such as ``"ESC"`` or ``"FIRE"``.

        Without `wait`, it is pressed at once and the machine does not run. Raises `ValueError` for
        an unknown key.
        """
        step = keys.step(key)
        if wait:
            self._perform([step], wait=True)
        else:
            if self._debugger and not isinstance(step, keys.Key | keys.Paddle):
                self._debugger._require_no_work()
            self._remember(str(step))
            self._driver.perform_now(step)
            if isinstance(step, keys.Paddle):
                self._machine.polled = None  # as with any other input, the read may go ahead

    @_stoppable
    def _perform(self, steps: Iterable[keys.Step], *, wait: bool) -> None:
        driver, last = self._driver, None
        for step in steps:
            if isinstance(step, keys.NextRnd):
                if last and not _ends_by_time(last):
                    driver.wait_until_wanted()  # the draws that the last step leads to come first
                self._choose(step)
            else:
                self._remember(str(step))
                driver.perform(step)
                last = step
        if wait and isinstance(last, keys.Paddle):
            driver.show_paddle(last)
        if wait and not _ends_by_time(last):
            driver.wait()

    def _remember(self, text: str) -> None:
        if len(self._log) > 2 * _KEYS_REMEMBERED:
            self._log[:-_KEYS_REMEMBERED] = ["…"]
        self._log.append(text)

    @property
    def keys_pressed(self) -> str:
        """The input since power-on, as `type` would take it."""
        return "".join(self._log)

    def stick(self, direction: str, frames: int | None = None, *, port: int = 0) -> None:
        """Push the joystick in `port`, say ``"up-left"``, for `frames` or else until ``"center"``.

        Raises `ValueError` for an unknown direction, or a port that the machine lacks.
        """
        name, driver = f"STICK{port}", self._driver
        pushed = keys.controls(f"{name} {direction}")
        driver.set_held(frozenset(held for held in driver.held if not held.startswith(name)))
        if frames is None:
            driver.set_held(driver.held | pushed)
        else:
            self._perform([keys.Hold(pushed, frames)], wait=False)

    def paddle(self, number: int, position: int) -> None:
        """Turn a paddle, so that PADDLE(`number`) gives `position` from now on. No time passes.

        228 is fully to the left, and 0 to the right. Raises `ValueError` for any other position,
        or a paddle that the machine lacks.
        """
        self.press(keys.Paddle.of(number, position).name, wait=False)

    def hold(self, control: str) -> None:
        """Hold down a trigger or a key until `release`: ``FIRE1``, ``PTRIG0``, ``START``, ``A``.

        Raises `ValueError` for an unknown name, or for a second key of the keyboard.
        """
        self._driver.set_held(self._driver.held | keys.held_controls(control))

    def release(self, control: str) -> None:
        """Let go of a control, named as for `hold`."""
        self._driver.set_held(self._driver.held - keys.held_controls(control))

    # Chance

    def next_rnd(self, *values: float) -> None:
        """Choose what the next uses of RND give, in order. Before `run`, that is the first ones.

        Each is from 0 to below 1, or `ValueError` is raised, and is rounded up to six digits.
        PEEK(53770) takes one too, and gives 256 times as much. It works without `rnd`.
        """
        for step in [keys.NextRnd.of(value) for value in values]:
            self._choose(step)

    def _choose(self, step: keys.NextRnd) -> None:
        has_run = self.engine.was_switched_on and self.frames and not self.engine.unused_choices
        if has_run and all(text.startswith("{RND") for text in self._log):
            self._remember(str(keys.UNTIL_INPUT))  # or it would read as a value for the start
        self._remember(str(step))
        self.engine.choose(step.millionths)

    @property
    def drawn(self) -> list[float]:
        """The values that RND and PEEK(53770) have drawn since power-on, each from 0 to below 1.

        Without `rnd` they are known only from the first `next_rnd` on, and before that
        `ValueError` is raised.
        """
        self._machine.require_basic("control of RND")
        if (chance := self._machine.chance) is None:
            raise ArgumentError("the values of RND are known only with Atari(rnd=N)")
        return [value / keys.MILLION for value in chance.drawn()]

    # BASIC

    @_stoppable
    def enter(self, command: str) -> None:
        """Type a line and RETURN, and run until more input is wanted.

        At BASIC's prompt that is a direct command, which may use the source's names and labels.
        Raises `ValueError` if the line is too long for the screen editor.
        """
        line, driver = atascii.encode(command), self._driver
        line = direct.as_typed(driver, line)
        self._remember(f"{atascii.decode(line)}{keys.ENTER}")
        driver.type_line(line)
        driver.wait()

    def eval(self, expression: str) -> Any:
        """The number or string that a BASIC expression gives, such as ``"B*2"``.

        The program and its screen stay as they are. Raises `ValueError` if it is no expression.
        """
        self._machine.require_basic("eval()")
        if self._debugger and self._debugger._is_suspended:
            return self._debugger.eval(expression)
        return direct.evaluate(self._driver, expression)

    def call(
        self, line: int | str, values: Mapping[str, Any] | None = None, **numbers: Any
    ) -> Variables:
        """Stop the program, set variables, GOSUB `line`, and return the variables afterwards.

        `line` may also be the name of a PROC or a label. A PROC's parameters go by their own names.

        `values` sets any variable, as in ``{"N$": "ANN"}``, and each keyword sets a number. Raises
        `VariableError` for a name that the program lacks.
        """
        self._machine.require_basic("call()")
        self._call(line, {**(values or {}), **numbers})
        return self.vars

    @_stoppable
    def _call(self, line: int | str, values: Mapping[str, Any]) -> None:
        direct.call(self._driver, line, values)

    @property
    def debugger(self) -> Debugger:
        """Breakpoints, steps, watches, the stack and a trace."""
        if self._debugger is None:
            from harness.session.debugger.api import Debugger

            self._debugger = Debugger(self.engine, partial(self._perform, wait=False))
        return self._debugger

    @property
    def vars(self) -> Variables:
        """The program's variables by name, to read and to write."""
        machine = self._machine
        machine.require_basic("reading variables")
        if self._vars is None or self._vars._machine is not machine:
            self._vars = Variables(machine)
        return self._vars

    @property
    def state(self) -> State:
        """What the machine is doing.

        It is ``waiting`` for the program's input, ``ready`` at BASIC's prompt or after the end of
        an XEX, stopped with an ``error``, or ``running``.
        """
        driver = self._driver
        if self.error:
            return "error"
        if driver.at_prompt() or driver.machine.polled == SIGNAL:
            return "ready"
        return "waiting" if driver.machine.asking or driver.machine.polled else "running"

    @property
    def error(self) -> BasicError | None:
        """The error that BASIC has stopped with, until the next line is entered; or None."""
        return self._machine.error

    # What the machine shows

    @property
    def screen(self) -> Screen:
        """All the text in view: GRAPHICS 0, 1, 2, 12 or 13, with any text window below it."""
        if not self._machine.has_basic:
            return own_display.text(self._machine)
        return display.text(self._machine.display_memory())

    @property
    def text_window(self) -> Screen:
        """The four rows under a graphics mode, or no rows."""
        return display.text_window(self._machine.display_memory())

    @property
    def pixels(self) -> Any:
        """The COLOR of each pixel, as a numpy array indexed ``[y, x]``.

        Raises `ValueError` in a mode that has characters.
        """
        return display.pixels(self._machine.display_memory())

    def pixel(self, x: int, y: int) -> int:
        """What LOCATE would give. Raises `ValueError` off the screen, and in a text mode."""
        height, width = (pixels := self.pixels).shape
        if not (0 <= x < width and 0 <= y < height):
            raise ArgumentError(f"{x},{y} is outside the {width}x{height} screen")
        return int(pixels[y, x])

    def screenshot(self) -> PIL.Image.Image:
        """The next frame, as a Pillow image whose pixels are Atari colours with their palette.

        It gives a `UserWarning` for whatever it cannot draw.
        """
        from harness.session.picture import draw

        flaws: list[str] = []
        image = draw(self._machine, flaws.append)
        for flaw in flaws:
            warnings.warn(flaw, stacklevel=2)
        return image

    @property
    def players(self) -> tuple[Sprite, ...]:
        """The four players, as they are now."""
        return sprites.read(self._machine, "P")

    @property
    def missiles(self) -> tuple[Sprite, ...]:
        """The four missiles, as they are now."""
        return sprites.read(self._machine, "M")

    @property
    def colours(self) -> dict[int, int]:
        """The colour registers by address, 704 to 712. SETCOLOR 0 is 708."""
        return dict(enumerate(self.read(PCOLR0, 9), PCOLR0))

    @property
    def sound(self) -> tuple[Voice, ...]:
        """What each of the four voices is playing."""
        chips = self._machine.chips()
        return tuple(Voice(chips[f"AUDF{n}"], *divmod(chips[f"AUDC{n}"], 16)) for n in "1234")

    @property
    def played(self) -> list[Note]:
        """Every note since power-on, in order of its start. The voices are read once a frame.

        ::

            before = atari.frames
            atari.press("FIRE")
            assert [note.pitch for note in atari.played if note.start >= before] == [121, 60]
        """
        return notes(self._machine.sound.stretches(), self.pal)

    @property
    def printed(self) -> str:
        """What has gone to P: since power-on, in our notation, with a line feed for each EOL."""
        return "\n".join(map(atascii.decode, self._machine.printed.split(bytes([atascii.EOL]))))

    # Memory and the disk

    def read(self, address: int, count: int) -> bytes:
        """`count` bytes of memory from `address`. Raises `ValueError` if there is no such one."""
        _require_address(address)
        return bytes(self._machine.memory[address : address + count]).ljust(count, b"\0")

    def peek(self, address: int) -> int:
        """The byte at `address`, be it memory or a chip. Raises as `read` does."""
        if address in _CHIPS:
            return self._machine.read_register(address)
        return self.read(address, 1)[0]

    def poke(self, address: int, value: int) -> None:
        """Store the byte `value` at `address`, be it RAM, ROM or a chip.

        Raises `ValueError` if either is out of range.
        """
        if value not in range(256):
            raise ArgumentError(f"a byte is from 0 to 255, not {value}")
        _require_address(address)
        if address in _CHIPS:
            self._machine.write_register(address, value)
        else:
            self._machine.write(address, bytes([value]))

    @property
    def disk(self) -> bytes:
        """The disk image as it is now. The machine works on a copy, never on your file."""
        return self._machine.disk()

    def file(self, name: str) -> bytes:
        """The file `name` on that disk. Raises `FormatError` if it is missing or damaged."""
        disk = open_disk(self.disk, self.program or "the disk")
        file = disk.find(name.removeprefix("D:"))
        if file.is_unclosed:
            raise DiskError(disk.name, file.name, "it has not been closed")
        return disk.read(file)


def _ends_by_time(step: keys.Step | None) -> bool:
    return isinstance(step, keys.Hold) and step.frames is not None


def _whole(rnd: int | None) -> int | None:
    try:
        return None if rnd is None else operator.index(rnd)
    except TypeError:
        raise ArgumentError(f"rnd must be a whole number, not {rnd!r}") from None


def _require_address(address: int) -> None:
    if not 0 <= address <= 0xFFFF:
        raise ArgumentError(f"the Atari has no address {address}")


def _load(program: Source, setup: Setup, dialect: str | None) -> programs.Loaded:
    if isinstance(program, programs.Loaded):  # whoever loaded it has shown the warnings
        return turbo_machine.matched(program, setup, lambda _: None)
    if setup.turbo and not dialect:
        loaded = programs.preferring_turbo(partial(_read, program))
    else:
        loaded = _read(program, dialect)
    return turbo_machine.matched(loaded, setup, partial(warnings.warn, stacklevel=4))


def _read(program: str | PathLike[str] | bytes, dialect: str | None) -> programs.Loaded:
    def notify(text: str) -> None:
        warnings.warn(text, stacklevel=7)

    if isinstance(program, bytes | bytearray):
        return programs.from_bytes(bytes(program), "<bytes>", "program", notify, None, dialect)
    if isinstance(program, str) and programs.is_listing(program):
        return programs.from_text(program, notify, dialect)
    return programs.load(program, notify, None, dialect)


def atari_with(setup: Setup, seed: int | None) -> Atari:
    """A session on a machine that is already described."""
    atari = Atari(seed=seed, roms="")
    atari.engine.setup = setup
    return atari
