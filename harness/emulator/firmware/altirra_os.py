"""AltirraOS, which atari800 has built in. An OS that we do not know is taken to be like it."""

from atari.memory_map import OS_ROM
from harness.emulator.firmware.places import Memory, Swap, System, describe_system, find_one

_SWAP = rb"\xb5\x54\xbc\x90\x02"  # LDA ROWCRS,X; LDY TXTROW,X


def describe(memory: Memory) -> System:
    swap = None
    if found := find_one(_SWAP, memory, OS_ROM):
        swap = Swap(found.start(), torn={7: "a"}, byte_done=10, end=18)
    return describe_system(memory, swap)
