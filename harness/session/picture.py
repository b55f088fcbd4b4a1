"""The picture that a machine's next frame will show. Importing this loads numpy and Pillow."""

from PIL import Image

from atari.picture import draw_frame
from harness.emulator.machine import Machine
from harness.session.shadows import next_registers


def draw(machine: Machine) -> Image.Image:
    """Its pixels are Atari colours, with the palette that shows them."""
    registers = next_registers(machine)
    return draw_frame(machine.hooks.hide(machine.memory), registers, pal=machine.setup.pal)
