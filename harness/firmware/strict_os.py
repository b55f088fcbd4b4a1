"""AltirraOS with our strict patches, which bring their own E: and K: handlers."""

from harness.firmware.places import OS_ROM, Memory, Swap, System, describe_system, find_one

_SWAP = rb"\xbd\x90\x02\xb4\x54\x95\x54\x98"  # LDA TXTROW,X; LDY ROWCRS,X; STA ROWCRS,X; TYA


def recognize(memory: Memory) -> System | None:
    if not (found := find_one(_SWAP, memory, (0xC000, OS_ROM[1]))):
        return None
    swap = Swap(found.start(), torn={7: "y", 8: "y"}, byte_done=11, end=19)
    return describe_system(memory, swap)
