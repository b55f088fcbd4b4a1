"""The picture that a machine's next frame will show. Importing this loads numpy and Pillow.

Most frames are drawn from the memory and the registers as they are. While display list interrupts
are on, the machine's twin first finds out what they write, and when.
"""

from collections.abc import Callable, Mapping

from PIL import Image

from atari.picture.frame import draw_timeline
from atari.picture.timeline import MEMORY, Timeline, Write
from harness.emulator.machine import Machine
from harness.emulator.twin import Lost
from harness.session import racing, shadows


def draw(machine: Machine, warn: Callable[[str], object] = lambda flaw: None) -> Image.Image:
    """Its pixels are Atari colours, with the palette that shows them. The machine does not run.

    `warn` is told of each thing that the picture should show, and does not.
    """
    chips, timeline = machine.chips(), None
    registers = shadows.shown_next(machine, chips)
    if chips["NMIEN"] & shadows.LIST_INTERRUPTS_ENABLED:
        try:
            timeline = _with_interrupts(machine, chips, warn)
        except Lost as reason:
            warn(f"the picture leaves out the display list interrupts: {reason}")
    for flaw in racing.flaws(machine, chips, registers):
        warn(flaw)
    timeline = timeline or Timeline([machine.hooks.hide(machine.memory)], registers)
    return draw_timeline(timeline, pal=machine.setup.pal)


def can_draw(machine: Machine) -> bool:
    """False if there are interrupts to draw, and the machine is off."""
    return machine.is_on or not machine.chips()["NMIEN"] & shadows.LIST_INTERRUPTS_ENABLED


def _with_interrupts(
    machine: Machine, chips: Mapping[str, int], warn: Callable[[str], object]
) -> Timeline:
    if not machine.is_on:
        raise Lost("the machine is off")
    watched = machine.watch_next_frame(chips)
    writes = [Write(*write) for write in watched.writes]
    if any(write.name.startswith("DLIST") for write in writes):
        warn("the picture leaves out that an interrupt switches to another display list")
    writes += [Write(*beam, MEMORY, number) for number, (beam, _) in enumerate(watched.memories)]
    memories = [machine.hooks.hide(bytearray(memory)) for _, memory in watched.memories]
    return Timeline(memories, watched.chips, writes)
