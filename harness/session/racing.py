"""Looks for signs that the program itself, and no interrupt, changes the chips in mid-frame.

A picture cannot show that. Only running the program on would prove it, so these are signs alone.
"""

from collections.abc import Iterator, Mapping

from atari.basic import numbers
from atari.memory_map import BASIC_ROM, WSYNC
from harness.emulator.machine import Machine
from harness.emulator.stores import ADDRESSES
from harness.session.shadows import BLANK_ENABLED, LIST_INTERRUPTS_ENABLED, SHADOWS

_POKE, _CONSTANT = 0x1F, 0x0E  # BASIC's tokens
_STORES = b"\x8d\x8e\x8c"  # STA, STX and STY
_NEAR = 128
"""How far from the CPU an instruction may be, to count as part of the loop that is running."""


def flaws(machine: Machine, chips: Mapping[str, int], shown: Mapping[str, int]) -> Iterator[str]:
    """A warning for each sign. `shown` has the registers with which the picture begins."""
    memory, pc = machine.memory, machine.program_counter
    # With interrupts on, such instructions are most likely a handler's.
    in_own_code = pc < BASIC_ROM.start and not chips["NMIEN"] & LIST_INTERRUPTS_ENABLED
    if in_own_code and not chips["NMIEN"] & BLANK_ENABLED:
        if _stores(memory[: BASIC_ROM.start], WSYNC):
            yield "the picture leaves out what the program changes while it races the beam"
        return
    # A register that is written directly differs from its shadow. But so does one whose shadow has
    # just been changed, so there must also be a statement or an instruction that writes it.
    for name in SHADOWS:
        kept = 0xFE if name.startswith("COL") else 0xFF  # a colour register has no lowest bit
        if (chips[name] ^ shown[name]) & kept and not name.startswith("DLIST"):
            address = ADDRESSES[name]
            poke = bytes([_POKE, _CONSTANT]) + numbers.to_bcd(address)
            is_stored = in_own_code and _stores(memory[max(pc - _NEAR, 0) : pc + _NEAR], address)
            if is_stored or memory.find(poke, 0, BASIC_ROM.start) >= 0:
                yield (
                    f"the picture leaves out what the program writes straight to {name}"
                    f" ({address}) while a frame is drawn"
                )


def _stores(code: bytearray, address: int) -> bool:
    return any(bytes([opcode]) + address.to_bytes(2, "little") in code for opcode in _STORES)
