"""The picture that a machine's next frame will show. Importing this loads numpy and Pillow."""

from PIL import Image

from atari import memory_map
from atari.picture import draw_frame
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


def draw(machine: Machine) -> Image.Image:
    """Its pixels are Atari colours, with the palette that shows them."""
    registers, memory = machine.chips(), machine.hooks.hide(machine.memory)
    shadowed = registers["NMIEN"] & _BLANK_ENABLED and not memory[memory_map.CRITIC]
    # The chip's own list counter has moved on by now, so the list's start always comes from here.
    names = _SHADOWS if shadowed else ("DLISTL", "DLISTH")
    registers = registers | {name: memory[_SHADOWS[name]] for name in names}
    return draw_frame(memory, registers, pal=machine.setup.pal)
