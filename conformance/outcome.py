"""How a program ended, and all that it left for a user to see."""

import re
import zlib
from collections.abc import Iterator

from atari import atascii
from atari.disk import Disk
from harness import Atari
from harness.errors import VariableError

Outcome = dict[str, str]
"""Facts by name, such as ``end``, ``var A$`` and ``row 3``. What is as at power-on is left out."""

_DINDEX, _SAVMSC, _PAGE_SIX = 0x57, 0x58, 0x600
_FIRST_COLOURS = [0, 0, 0, 0, 40, 202, 148, 70, 0]
_SHADOWS = {"SDMCTL": (559, 34), "GPRIOR": (623, 0), "CHACT": (755, 2), "CHBAS": (756, 224)}
"""The other registers that decide the picture: each one's address, and its value at power-on."""
_COLOURED_TEXT = {1: 480, 2: 240}
"""The bytes of a full screen in the modes whose characters carry a colour."""
_CHARACTER_MODES = (0, 1, 2, 12, 13)
_LONGEST_STRING, _MOST_ELEMENTS = 60, 12
_MESSAGE = re.compile(r"ready|(error- +\d+|stopped)( +at line \d+)?", re.IGNORECASE)
"""BASIC's own words, whose case and spacing differ from one BASIC to another."""


def ending(atari: Atari) -> str:
    """``error 3 at line 10``, ``ready``, ``waiting`` or ``running``."""
    if error := atari.error:
        return f"error {error.code}" + ("" if error.line is None else f" at line {error.line}")
    return atari.state


def observe(atari: Atari, *, with_disk: bool) -> Outcome:
    end = ending(atari)
    # An error can be reported for ever, and then the prompt never comes.
    if end == "running" or (atari.error and not atari.engine.machine.asking):
        return {"end": end if end == "running" else f"{end}, and running"}  # all else is speed
    facts = [("end", end), *_variables(atari), *_display(atari), *_registers(atari)]
    return dict([*facts, *_files(atari)] if with_disk else facts)


def _checksum(data: bytes) -> str:
    return f"{len(data)} bytes, CRC {zlib.crc32(data):08x}"


def _variables(atari: Atari) -> Iterator[tuple[str, str]]:
    for name in atari.vars:
        try:
            value = _value(atari, name)
        except VariableError:  # not dimensioned
            continue
        except (ValueError, IndexError):  # junk, or an array whose size has wrapped
            value = "not a number"
        if value != "0":
            yield f"var {name}", value


def _value(atari: Atari, name: str) -> str:
    if name.endswith("$"):
        data = atari.vars.raw(name)
        return f'"{atascii.decode(data)}"' if len(data) <= _LONGEST_STRING else _checksum(data)
    value = atari.vars[name]
    if not isinstance(value, list):
        return f"{value:.10G}"
    rows = [row if isinstance(row, list) else [row] for row in value]
    elements = [
        f"({down},{across})={number:.10G}"
        for down, row in enumerate(rows)
        for across, number in enumerate(row)
        if number
    ]
    if len(elements) > _MOST_ELEMENTS:
        elements = [_checksum(" ".join(elements).encode())]
    return " ".join([f"{len(rows)} by {len(rows[0])}", *elements])


def _display(atari: Atari) -> Iterator[tuple[str, str]]:
    memory = atari.engine.machine.display_memory()
    mode, windowed = memory[_DINDEX] & 15, bool(atari.text_window.cells)
    if mode or windowed:
        yield "graphics", f"{mode} with a text window" if windowed else str(mode)
    for number, row in enumerate(str(atari.screen).split("\n")):
        if row:
            yield f"row {number}", _MESSAGE.sub(_in_capitals, row)
    if mode in _COLOURED_TEXT:
        size = _COLOURED_TEXT[mode] * 5 // 6 if windowed else _COLOURED_TEXT[mode]
        start = int.from_bytes(memory[_SAVMSC : _SAVMSC + 2], "little")
        yield "characters", _checksum(atari.read(start, size))
    elif mode not in _CHARACTER_MODES and (pixels := atari.pixels).any():
        checksum = zlib.crc32(pixels.astype("uint8").tobytes())
        yield "pixels", f"{(pixels != 0).sum()} set, CRC {checksum:08x}"


def _in_capitals(message: re.Match[str]) -> str:
    return " ".join(message[0].upper().split())


def _registers(atari: Atari) -> Iterator[tuple[str, str]]:
    if (colours := list(atari.colours.values())) != _FIRST_COLOURS:
        yield "colours", " ".join(map(str, colours))
    for name, (address, first) in _SHADOWS.items():
        if atari.peek(address) != first:
            yield name, str(atari.peek(address))
    for number, voice in enumerate(atari.sound):
        if voice.volume:
            yield f"voice {number}", ",".join(map(str, voice))
    if any(page := atari.read(_PAGE_SIX, 256)):
        yield "page 6", " ".join(f"{_PAGE_SIX + at}={byte}" for at, byte in enumerate(page) if byte)


def _files(atari: Atari) -> Iterator[tuple[str, str]]:
    disk = Disk.from_bytes(atari.disk)
    for entry in disk.files():
        if entry.name not in ("PYATARI.SYS", "PROGRAM.BAS"):
            # What SAVE writes holds BASIC's working state. Loading it again is its test.
            content = "saved" if entry.name.endswith(".BAS") else _checksum(disk.read(entry))
            yield f"file {entry.name}", f"{content}, locked" if entry.locked else content
