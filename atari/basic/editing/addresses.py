"""The addresses that a statement names, and what is at each."""

from collections.abc import Iterator
from typing import NamedTuple

from atari import memory_map
from atari.basic.dialects import keywords, turbo_tokens
from atari.basic.editing.words import Kind, ScannedStatement, Word
from atari.basic.structured.hardware import ADDRESSES, Address

_MOVES = turbo_tokens.MOVE, turbo_tokens.MOVE_DOWN
_POKES = keywords.POKE, turbo_tokens.DPOKE

_PURPOSES = {
    "BOOT": "bit 0 is set once a disk has booted",
    "DOSINI": "word: what the OS calls after RESET",
    "DRKMSK": "the mask that darkens colours in attract mode",
    "SWPFLG": "not zero while the text window's cursor and the screen's are exchanged",
    "VNTD": "word: the end of the variables' names",
    "BASIC_MEMTOP": "word: the end of the memory that BASIC uses",
    "DATAD": "which item of its DATA line READ has got to",
    "ERRNUM": "Atari BASIC's error number, only while it handles the error",
    "CDTMA2": "word: what runs when countdown timer 2 reaches zero",
    "SRTIMR": "the frames until a key that is down repeats",
    "RUNAD": "word: where a loader starts an executable",
    "INITAD": "word: what a loader calls after a segment",
    "DVSTAT": "four bytes: the status that a device last gave",
    "CH1": "the code of the last key, which stays when CH is cleared",
    "DCOMND": "the command for the serial bus",
    "DSTATS": "the direction of a transfer on the serial bus, and afterwards how it went",
    "DBYTLO": "word: the length of a transfer on the serial bus",
    "DAUX1": "word: the sector of a command to a disk drive",
    "ICAX1": "the open mode of channel 0: 13 makes the editor enter lines from the screen",
    "PRNBUF": "the record that P: is filling",
}
"""Addresses of `memory_map` that programs use, but that have no ``@NAME``."""
_NAMED = ADDRESSES | {
    name: Address(getattr(memory_map, name), purpose) for name, purpose in _PURPOSES.items()
}
_AREAS = (
    (range(memory_map.RTCLOK.start, memory_map.RTCLOK.stop), "RTCLOK"),
    (range(memory_map.PAGE_SIX, memory_map.PAGE_SIX + 0x100), "PAGE6"),
    (range(memory_map.CHARSET, memory_map.CHARSET + 0x400), "CHARSET"),
)


class Access(NamedTuple):
    """A word that gives an address, or the base that something is added to."""

    word: Word
    address: int
    writes: bool


def accesses(scanned: ScannedStatement) -> Iterator[Access]:
    """The constant addresses that POKE, PEEK, MOVE, USR and their like are given."""
    words, commas = scanned.operands, 0
    for at, word in enumerate(words):
        before = [each.name for each in words[max(0, at - 2) : at]]
        after = words[at + 1].name if at + 1 < len(words) else ","
        address = _address(word)
        if address is not None and after in (",", ")", "+"):
            if before in (["PEEK", "("], ["DPEEK", "("], ["USR", "("]):
                yield Access(word, address, False)
            elif not at and scanned.token in _POKES + _MOVES:
                yield Access(word, address, scanned.token in _POKES)
            elif scanned.token in _MOVES and commas == 1 and before[-1] == ",":
                yield Access(word, address, True)
        commas += word.name == ","


def _address(word: Word) -> int | None:
    if word.kind is Kind.NUMBER and word.value is not None and 0 <= word.value <= 0xFFFF:
        return int(word.value + 0.5)
    known = ADDRESSES.get(word.name[1:]) if word.name.startswith("@") else None
    return known.value if known else None


def meanings(address: int, writes: bool) -> list[tuple[str, str]]:
    """The name and purpose of what is at an address. A chip has one to read and one to write."""
    found = [(name, each.purpose) for name, each in _NAMED.items() if each.value == address]
    other_way = "read" if writes else "write"
    if found:
        return [each for each in found if not each[1].startswith(other_way)] or found
    for name, each in _NAMED.items():
        if each.value == address - 1 and "word:" in each.purpose:
            return [(f"{name}+1", f"the high byte of this {each.purpose.removeprefix('write, ')}")]
    return [
        (f"{name}+{address - area.start}", _NAMED[name].purpose)
        for area, name in _AREAS
        if address in area
    ]
