"""The video chips' registers as the next frame will find them."""

from collections.abc import Mapping

from atari import memory_map
from harness.emulator.machine import Machine

SHADOWS = {
    "DMACTL": memory_map.SDMCTL,
    "DLISTL": memory_map.SDLSTL,
    "DLISTH": memory_map.SDLSTL + 1,
    "PRIOR": memory_map.GPRIOR,
    **{f"COLPM{n}": memory_map.PCOLR0 + n for n in range(4)},
    **{f"COLPF{n}": memory_map.COLOR0 + n for n in range(4)},
    "COLBK": memory_map.COLOR4,
    "CHACTL": memory_map.CHACT,
    "CHBASE": memory_map.CHBAS,
}
"""The places that the OS copies to the chips at each vertical blank."""
BLANK_ENABLED, LIST_INTERRUPTS_ENABLED = 0x40, 0x80  # bits of NMIEN


def are_copied(chips: Mapping[str, int], memory: bytearray) -> bool:
    """Whether the next vertical blank will copy the shadows."""
    return bool(chips["NMIEN"] & BLANK_ENABLED) and not memory[memory_map.CRITIC]


def next_registers(chips: dict[str, int], memory: bytearray) -> dict[str, int]:
    """`chips` once the vertical blank has copied the shadows."""
    # The chip's own list counter has moved on by now, so the list's start always comes from here.
    names = SHADOWS if are_copied(chips, memory) else ("DLISTL", "DLISTH")
    return chips | {name: memory[SHADOWS[name]] for name in names}


def shown_next(machine: Machine, chips: dict[str, int]) -> dict[str, int]:
    """As `next_registers`, but it also notices a program that does without the shadows.

    Between two pictures, the chip's list counter is back at the start of the list. If that is not
    the shadow's list, an executable has the OS's part of the vertical blank switched off.
    """
    memory = machine.memory
    registers = next_registers(chips, memory)
    if not machine.is_between_pictures:
        return registers
    has_own_list = any(chips[name] != registers[name] for name in ("DLISTL", "DLISTH"))
    has_own_blank = machine.word(memory_map.NMI_VECTOR) < memory_map.BASIC_ROM.stop
    is_unshadowed = not (machine.has_basic or machine.asking) and (has_own_list or has_own_blank)
    return chips if is_unshadowed or not are_copied(chips, memory) else registers
