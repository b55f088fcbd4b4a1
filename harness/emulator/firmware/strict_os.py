"""AltirraOS with our strict patches, which bring their own E:, K: and P: handlers."""

import re

from atari.memory_map import BASIC_ROM, OS_ROM
from harness.emulator.firmware.places import Memory, Swap, System, describe_system, find_one

_SWAP = rb"\xbd\x90\x02\xb4\x54\x95\x54\x98"  # LDA TXTROW,X; LDY ROWCRS,X; STA ROWCRS,X; TYA
_TO_PRINTER = re.compile(rb"\xa2[\x02\x03]\xa0\x40\x4c")  # LDX #>buffer; LDY #PRINTER_ID; JMP


def recognize(memory: Memory) -> System | None:
    if not (found := find_one(_SWAP, memory, range(BASIC_ROM.stop, OS_ROM.stop))):
        return None
    swap = Swap(found.start(), torn={7: "y", 8: "y"}, byte_done=11, end=19)
    # Its P: shares the call of SIOV with C:, so we take the jumps that lead there.
    jumps = _TO_PRINTER.finditer(bytes(memory), BASIC_ROM.stop)
    calls = tuple(jump.end() - 1 for jump in jumps)
    return describe_system(memory, swap)._replace(printer_calls=calls)
