"""The places in an OS or a BASIC that the hooks need. Each family of ROMs has one module.

A place is found by the bytes of its code, so that one description fits all versions of a ROM.
"""

from harness.emulator.firmware import altirra_basic, altirra_os, atari_basic, atari_os, strict_os
from harness.emulator.firmware.places import NOWHERE, Basic, System, find_blank

NO_BASIC = Basic(error=NOWHERE, error_number=0, polls=())
"""For a machine with RAM in its place."""

__all__ = ["NO_BASIC", "Basic", "System", "basic", "find_blank", "statement_fetch", "system"]


def system(memory: bytes | bytearray) -> System:
    """The OS in this memory. Raises `ValueError` if we cannot drive it."""
    return atari_os.recognize(memory) or strict_os.recognize(memory) or altirra_os.describe(memory)


def basic(memory: bytes | bytearray) -> Basic:
    """The BASIC in this memory. Raises `ValueError` if we cannot drive it."""
    if found := atari_basic.recognize(memory) or altirra_basic.recognize(memory):
        return found
    raise ValueError("this ROM is not a BASIC that pyatari knows")


def statement_fetch(image: bytes) -> int | None:
    """Where the BASIC of this ROM image begins a statement, with its offset in Y, if we know."""
    return atari_basic.statement_fetch(image) or altirra_basic.statement_fetch(image)
