"""The picture that a machine's next frame will show. Importing this loads numpy and Pillow.

Most frames are drawn from the memory and the registers as they are. While display list interrupts
are on, the machine's twin first finds out what they write, and when.
"""

from collections.abc import Callable, Iterator, Mapping

from PIL import Image

from atari import memory_map
from atari.basic import numbers
from atari.picture.frame import draw_timeline
from atari.picture.timeline import MEMORY, Timeline, Write
from harness.emulator import stores
from harness.emulator.cursors import Cpu
from harness.emulator.machine import Machine
from harness.emulator.twin import Lost
from harness.session import shadows

_INTERRUPTS_ENABLED = 0x80
_POKE, _CONSTANT = 0x1F, 0x0E  # BASIC's tokens
_STORES = b"\x8d\x8e\x8c"  # STA, STX and STY


def draw(machine: Machine, warn: Callable[[str], object] = lambda flaw: None) -> Image.Image:
    """Its pixels are Atari colours, with the palette that shows them. The machine does not run.

    `warn` is told of each thing that the picture should show, and does not.
    """
    chips, timeline = machine.chips(), None
    registers = shadows.next_registers(chips, machine.memory)
    if chips["NMIEN"] & _INTERRUPTS_ENABLED:
        try:
            timeline = _with_interrupts(machine, chips, warn)
        except Lost as reason:
            warn(f"the picture leaves out the display list interrupts: {reason}")
    for name in _written_directly(machine, chips, registers):
        warn(
            f"the picture leaves out what the program writes straight to {name}"
            f" ({stores.ADDRESSES[name]}) while a frame is drawn"
        )
    timeline = timeline or Timeline([machine.hooks.hide(machine.memory)], registers)
    return draw_timeline(timeline, pal=machine.setup.pal)


def can_draw(machine: Machine) -> bool:
    """False if there are interrupts to draw, and the machine is off."""
    return machine.is_on or not machine.chips()["NMIEN"] & _INTERRUPTS_ENABLED


def _with_interrupts(
    machine: Machine, chips: Mapping[str, int], warn: Callable[[str], object]
) -> Timeline:
    if not machine.is_on:
        raise Lost("the machine is off")
    watched = machine.twin.watch(machine.monitor, chips)
    writes = [Write(*write) for write in watched.writes]
    if any(write.name.startswith("DLIST") for write in writes):
        warn("the picture leaves out that an interrupt switches to another display list")
    writes += [Write(*beam, MEMORY, number) for number, (beam, _) in enumerate(watched.memories)]
    memories = [machine.hooks.hide(bytearray(memory)) for _, memory in watched.memories]
    return Timeline(memories, watched.chips, writes)


def _written_directly(
    machine: Machine, chips: Mapping[str, int], registers: Mapping[str, int]
) -> Iterator[str]:
    """The registers that the program itself seems to change in mid-frame.

    Such a register differs from its shadow. So does one whose shadow has just been changed, so we
    also look for a POKE to it. While the program is in machine code of its own, an instruction
    that stores there counts too, unless it may belong to a display list interrupt.
    """
    memory = machine.memory
    in_own_code = Cpu.of_program(machine.monitor).pc < memory_map.BASIC_ROM.start
    counts_code = in_own_code and not chips["NMIEN"] & _INTERRUPTS_ENABLED
    for name in shadows.SHADOWS:
        kept = 0xFE if name.startswith("COL") else 0xFF  # a colour register has no lowest bit
        if (chips[name] ^ registers[name]) & kept and not name.startswith("DLIST"):
            address = stores.ADDRESSES[name]
            poke = bytes([_POKE, _CONSTANT]) + numbers.to_bcd(address)
            code = [bytes([opcode]) + address.to_bytes(2, "little") for opcode in _STORES]
            ways = [poke, *code] if counts_code else [poke]
            if any(memory.find(way, 0, memory_map.BASIC_ROM.start) >= 0 for way in ways):
                yield name
