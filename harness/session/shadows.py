"""The video chips' registers as the next frame will find them."""

from atari import memory_map
from harness.emulator.machine import Machine

_SHADOWS = {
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
_BLANK_ENABLED = 0x40


def next_registers(machine: Machine) -> dict[str, int]:
    """By name, once the vertical blank has copied the shadows."""
    registers, memory = machine.chips(), machine.memory
    shadowed = registers["NMIEN"] & _BLANK_ENABLED and not memory[memory_map.CRITIC]
    # The chip's own list counter has moved on by now, so the list's start always comes from here.
    names = _SHADOWS if shadowed else ("DLISTL", "DLISTH")
    return registers | {name: memory[_SHADOWS[name]] for name in names}
