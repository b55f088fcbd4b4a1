"""A key as the hardware shows it, for programs that do not leave the keyboard to the OS."""

from atari.memory_map import BASIC_ROM, POKMSK, SKSTAT, STACK, VKEYBD
from harness.emulator.machine import Machine

_A_KEY_IS_DOWN, _SHIFT_IS_DOWN, _SHIFT = 0x04, 0x08, 0x40
_KEY_INTERRUPT = 0x40


def key_down(machine: Machine, code: int) -> None:
    """Show the key in POKEY's registers. KBCODE keeps it afterwards, as on the real chip."""
    status = 0xFF & ~_A_KEY_IS_DOWN & ~(_SHIFT_IS_DOWN if code & _SHIFT else 0)
    machine.show_key_code(code)
    machine.monitor.map(SKSTAT, SKSTAT, "ROM")
    machine.write(SKSTAT, bytes([status]))


def shift_down(machine: Machine) -> None:
    """Show SHIFT alone, which has no code."""
    machine.monitor.map(SKSTAT, SKSTAT, "ROM")
    machine.write(SKSTAT, bytes([0xFF & ~_SHIFT_IS_DOWN]))


def key_up(machine: Machine) -> None:
    machine.monitor.map(SKSTAT, SKSTAT, "HARDWARE")


def has_own_handler(machine: Machine) -> bool:
    """Whether the OS would pass a key's interrupt on to the program."""
    memory = machine.memory
    is_enabled = memory[POKMSK] & _KEY_INTERRUPT and machine.hooks.key.is_in_view(memory)
    return bool(is_enabled) and machine.word(VKEYBD) < BASIC_ROM.stop


def call_handler(machine: Machine) -> None:
    """Interrupt the CPU, and enter VKEYBD as the OS does: with A on the stack."""
    now = machine.registers
    pushed = (now.pc >> 8, now.pc & 0xFF, now.status & ~0x10, now.a)
    for depth, byte in enumerate(pushed):
        machine.write(STACK + (now.s - depth) % 256, bytes([byte]))
    flags = f"{now.flags[:4]}-I{now.flags[6:]}"
    entry = now._replace(s=(now.s - len(pushed)) % 256, flags=flags, pc=machine.word(VKEYBD))
    machine.monitor.set_registers(entry)
