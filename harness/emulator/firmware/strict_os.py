"""AltirraOS with our strict patches, which bring their own E: and K: handlers."""

from atari.memory_map import BASIC_ROM, OS_ROM
from harness.emulator.firmware.places import Memory, Swap, System, describe_system, find_one

_SWAP = rb"\xbd\x90\x02\xb4\x54\x95\x54\x98"  # LDA TXTROW,X; LDY ROWCRS,X; STA ROWCRS,X; TYA


def recognize(memory: Memory) -> System | None:
    if not (found := find_one(_SWAP, memory, range(BASIC_ROM.stop, OS_ROM.stop))):
        return None
    swap = Swap(found.start(), torn={7: "y", 8: "y"}, byte_done=11, end=19)
    return describe_system(memory, swap)
