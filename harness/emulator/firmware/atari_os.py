"""Atari's own operating systems: OS B for the 800, and the XL's."""

from atari.memory_map import OS_ROM
from harness.emulator.firmware.places import Memory, Swap, System, describe_system, find_one

_SWAP = rb"\xb5\x54\x48\xbd\x90\x02"  # LDA ROWCRS,X; PHA; LDA TXTROW,X


def recognize(memory: Memory) -> System | None:
    if not (found := find_one(_SWAP, memory, OS_ROM)):
        return None
    swap = Swap(found.start(), torn={8: "stack", 9: "a"}, byte_done=12, end=21)
    return describe_system(memory, swap)
