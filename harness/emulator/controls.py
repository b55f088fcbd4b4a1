"""Joysticks, triggers and console keys, held by putting a constant in their registers' place."""

from collections.abc import Set

from atari.errors import ArgumentError
from atari.keys import CONSOLE, DIRECTIONS
from atari.memory_map import CONSOL, PORTA, STICK0, STRIG0, TRIG0
from harness.emulator.machine import Machine


def addresses(control: str) -> frozenset[int]:
    """Where a program can look to see this control."""
    if control in CONSOLE:
        return frozenset({CONSOL})
    port = int(control.removeprefix("FIRE").removeprefix("STICK")[0])
    if control.startswith("FIRE"):
        return frozenset({TRIG0 + port, STRIG0 + port})
    return frozenset({PORTA + port // 2, STICK0 + port})


ALL = addresses("START").union(*(addresses(f"{w}{n}") for w in ("FIRE", "STICK") for n in range(4)))


def check(machine: Machine, control: str) -> None:
    if machine.setup.machine == "xl" and ("2" in control or "3" in control):
        raise ArgumentError(f"an XL has only the joystick ports 0 and 1, so it has no {control}")


def apply(machine: Machine, held: Set[str]) -> None:
    """Make the machine see just these controls, such as ``STICK0 UP``, ``FIRE1`` and ``START``."""
    monitor = machine.monitor

    def register(address: int, idle: int, pressed: int) -> None:
        monitor.map(address, address, "ROM" if pressed else "HARDWARE")
        monitor.write(address, bytes([idle & ~pressed]))

    def bits(names: list[str]) -> int:
        return sum(1 << bit for bit, name in enumerate(names) if name in held)

    ports = range(2 if machine.setup.machine == "xl" else 4)
    sticks = [bits([f"STICK{port} {way}" for way in DIRECTIONS]) for port in ports]
    for port in ports:
        fire = bits([f"FIRE{port}"])
        register(TRIG0 + port, 1, fire)
        # The OS would bring the shadows up to date only at the next frame.
        monitor.write(STICK0 + port, bytes([15 - sticks[port]]))
        monitor.write(STRIG0 + port, bytes([1 - fire]))
    for port in ports[::2]:
        register(PORTA + port // 2, 0xFF, sticks[port] | sticks[port + 1] << 4)
    register(CONSOL, 7, bits(list(CONSOLE)))
