"""What the hooks must know of an OS and of a BASIC, and the parts that all of them share."""

import re
from typing import Literal, NamedTuple

from atari.memory_map import BLKBDV, KEYBDV, NMI_VECTOR, PRINTV, SIOV, word
from harness.emulator.firmware.polls import Poll

Memory = bytes | bytearray
NOWHERE = 0xD000
"""No code ever runs at this address."""

_KEYBOARD_GET = KEYBDV + 4
_LENGTHS = dict.fromkeys(b"\xa0\xa2\xa4\xa5\xa6\xa9", 2) | dict.fromkeys(b"\x20\x4c\xac\xad\xae", 3)
"""The instructions that we know how to move out of a BRK's way, and their lengths."""
_WHILE_NO_KEY = bytes.fromhex("AD FC 02  C9 FF  F0")  # LDA CH; CMP #$FF; BEQ back
_READ_OPEN_MODE = bytes.fromhex("A5 2A")  # LDA ICAX1Z
_PRINTER_ENTRIES = (0, 2, 6, 8)
"""Where PRINTV has those for open, close, put and status."""
_LONGEST_ENTRY = 0x60
_BUS_CALL = re.compile(rb"[\x20\x4c]" + re.escape(SIOV.to_bytes(2, "little")))


class Swap(NamedTuple):
    """The loop in which the OS exchanges the graphics cursor and that of the text window.

    It counts X down from 11, and flips SWPFLG at the end. All but `start` are offsets in the loop.
    """

    start: int
    torn: dict[int, Literal["a", "y", "stack"]]
    """Where the byte at ROWCRS,X has been overwritten but not yet stored, and what holds it."""
    byte_done: int
    """Here both have arrived, and X is yet to go down."""
    end: int


class System(NamedTuple):
    """The places in an OS."""

    blank: int
    """Where it enters every vertical blank, by JMP (VVBLKI)."""
    key_entry: int
    """Where the K: handler begins to get a byte."""
    key_second: int
    """The instruction after that one."""
    key_loop: range
    """The code that it runs while it waits for a key."""
    exit: int
    """Where BYE leads, and DOS on a disk without one: the self-test, or the memo pad."""
    swap: Swap | None
    keyboard_forces_read: bool
    """Whether K: itself answers RETURN, without a key, to a channel in forced-read mode."""
    printer_calls: tuple[int, ...]
    """Each JSR or JMP with which the P: handler goes to the serial bus."""


class Rnd(NamedTuple):
    """How to put a number of our own in the place of RND's."""

    site: int
    """Where a JMP can lead to our code, once the argument has been taken."""
    end: bytes
    """The code with which RND hands over the number in FR0."""


class BasicTraits(NamedTuple):
    prompt_caller: int
    """Where BASIC reads its commands from, which tells its prompt from an INPUT."""
    rows_first: bool
    """Whether an array is stored row after row."""


EntryKind = Literal["call", "for", "loop"]


class StackLayout(NamedTuple):
    """The run-time stack. An entry ends in four bytes: a mark, a line and an offset in it."""

    kinds: dict[int, EntryKind]
    """By the mark. Any other mark is a FOR's."""
    for_size: int
    unfinished: tuple[int, ...]
    """How many bytes may lie on top in mid-statement, for an entry that is not yet whole."""
    keeps_addresses: bool = False
    """Whether it is known to keep a line's address in place of its number."""


ROM_STACK = StackLayout({0: "call"}, for_size=16, unfinished=(4, 8, 12, 16))


class FromDisk(NamedTuple):
    """What more there is to know of an interpreter that takes the BASIC ROM's place."""

    name: str
    blank: int
    """Where it enters the vertical blanks that come while the OS is switched out."""
    fetch: int | None
    """Where it begins a statement, with its offset in Y."""
    traits: BasicTraits
    start_up: bytes
    """How the lines of its own begin that it runs first, and that are no program of the user's."""
    changes: dict[int, bytes]
    """By address: what must be written for the other places to be reached."""
    meanings: dict[int, str]
    """Those of the error numbers that are its own, or that mean something else in it."""
    lacks: tuple[str, ...]
    """What cannot be seen in this version, as its code was not found."""


class Basic(NamedTuple):
    """The places in a BASIC, and its ways."""

    error: int
    """Where it begins to report an error that no TRAP has caught."""
    error_number: int
    """The address that holds the error's number then."""
    polls: tuple[Poll, ...]
    """Where it reads memory for the program. PEEK comes first."""
    rnd: Rnd | None = None
    dialect: str = "atari"
    """The key of its language."""
    stack: StackLayout = ROM_STACK
    from_disk: FromDisk | None = None


def find_one(pattern: bytes, memory: Memory, within: range) -> re.Match[bytes] | None:
    """The match of a regular expression, if there is exactly one."""
    found = list(re.compile(pattern, re.DOTALL).finditer(bytes(memory), within.start, within.stop))
    return found[0] if len(found) == 1 else None


def find_blank(memory: Memory) -> int | None:
    """See `System.blank`."""
    handler = word(memory, NMI_VECTOR)
    found = memory.find(b"\x6c\x22\x02", handler, handler + 64)
    return found if found >= 0 else None


def describe_system(memory: Memory, swap: Swap | None) -> System:
    """Adds the places that the OS's vectors lead to. Raises `ValueError` if they are missing."""
    blank, entry = find_blank(memory), word(memory, _KEYBOARD_GET) + 1
    if blank is None or entry > 0xFFF0 or memory[entry] not in _LENGTHS:
        raise ValueError("its keyboard handler is not one that pyatari knows")
    test = memory.find(_WHILE_NO_KEY, entry, entry + 32)
    loop = range(entry, test + len(_WHILE_NO_KEY) if test >= 0 else entry)
    second, exit_ = entry + _LENGTHS[memory[entry]], word(memory, BLKBDV + 1)
    forces_read = memory.find(_READ_OPEN_MODE, entry, loop.stop) >= 0
    return System(blank, entry, second, loop, exit_, swap, forces_read, _printer_calls(memory))


def _printer_calls(memory: Memory) -> tuple[int, ...]:
    entries = [word(memory, PRINTV + offset) for offset in _PRINTER_ENTRIES]
    calls = _BUS_CALL.finditer(bytes(memory), min(entries), max(entries) + _LONGEST_ENTRY)
    return tuple(call.start() for call in calls)
