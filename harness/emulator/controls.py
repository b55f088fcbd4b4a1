"""Joysticks, paddles and keys that stay down, held by putting a constant in a register's place.

A register that is replaced takes no writes, and those of the paddles are also POKEY's voices. So a
paddle's position goes in the OS's shadow, and BASIC's PEEK of the register is led there (see
`Machine.further_inputs`). The register itself is replaced only for machine code that loads it.
"""

import re
from collections.abc import Set

from atari import keys
from atari.errors import ArgumentError
from atari.keys import CONSOLE, DIRECTIONS
from atari.memory_map import (
    ATRACT,
    BASIC_ROM,
    CH1,
    CONSOL,
    KBCODE,
    KEYREP,
    KRPDEL,
    PADDL0,
    PORTA,
    POT0,
    PTRIG0,
    SKSTAT,
    SRTIMR,
    STICK0,
    STRIG0,
    TRIG0,
)
from harness.emulator import key_interrupt
from harness.emulator.machine import Machine

PADDLES = frozenset(range(PADDL0, PADDL0 + 8))
PADDLE_TRIGGERS = frozenset(range(PTRIG0, PTRIG0 + 8))
KEY_DOWN = frozenset({CH1, KBCODE, SKSTAT})
"""Where a key that is held shows, and an ordinary one does not."""

_REPEAT_DELAY, _REPEAT_RATE = 48, 6
"""In frames, on an 800. An XL has them in variables."""


def addresses(control: str) -> frozenset[int]:
    """Where a program can look to see this control."""
    if control in CONSOLE:
        return frozenset({CONSOL})
    if control.startswith(keys.HELD):
        return KEY_DOWN
    port = _number(control)
    if control.startswith("PADDLE"):
        return frozenset({PADDL0 + port, POT0 + port})
    if control.startswith("PTRIG"):
        return frozenset({PTRIG0 + port, PORTA + port // 4, STICK0 + port // 2})
    if control.startswith("FIRE"):
        return frozenset({TRIG0 + port, STRIG0 + port})
    return frozenset({PORTA + port // 2, STICK0 + port})


def _number(control: str) -> int:
    return int(control.partition(" ")[0][-1])


USUAL = addresses("START").union(
    *(addresses(f"{kind}{port}") for kind in ("FIRE", "STICK") for port in range(4))
)
"""The addresses of the joysticks and the console keys."""
FURTHER = PADDLES | PADDLE_TRIGGERS | KEY_DOWN | {*range(POT0, POT0 + 8)}
"""Those of the paddles and of a key that is down."""


def check(machine: Machine, control: str) -> None:
    if machine.setup.machine != "xl" or control in CONSOLE or control.startswith(keys.HELD):
        return
    if control.startswith(("PADDLE", "PTRIG")):
        if _number(control) > 3:
            raise ArgumentError(f"an XL has only the paddles 0 to 3, so it has no {control}")
    elif _number(control) > 1:
        raise ArgumentError(f"an XL has only the joystick ports 0 and 1, so it has no {control}")


def apply(machine: Machine, held: Set[str], before: Set[str]) -> None:
    """Make the machine see just these controls, such as ``STICK0 UP``, ``FIRE1`` and ``START``.

    It has seen those of `before` until now.
    """
    _apply_buttons(machine, held)
    for control in before - held:
        _change(machine, control, is_on=False)
    for control in held - before:
        _change(machine, control, is_on=True)


def _apply_buttons(machine: Machine, held: Set[str]) -> None:
    def register(address: int, idle: int, pressed: int) -> None:
        machine.monitor.map(address, address, "ROM" if pressed else "HARDWARE")
        machine.write(address, bytes([idle & ~pressed]))

    def bits(names: list[str]) -> int:
        return sum(1 << bit for bit, name in enumerate(names) if name in held)

    ports = range(2 if machine.setup.machine == "xl" else 4)
    # The triggers of a port's two paddles are the joystick's LEFT and RIGHT.
    sticks = [
        bits([f"STICK{port} {way}" for way in DIRECTIONS])
        | bits([f"PTRIG{2 * port}", f"PTRIG{2 * port + 1}"]) << 2
        for port in ports
    ]
    for port in ports:
        fire = bits([f"FIRE{port}"])
        register(TRIG0 + port, 1, fire)
        # The OS would bring the shadows up to date only at the next frame.
        machine.write(STICK0 + port, bytes([15 - sticks[port]]))
        machine.write(STRIG0 + port, bytes([1 - fire]))
    for port in ports[::2]:
        register(PORTA + port // 2, 0xFF, sticks[port] | sticks[port + 1] << 4)
    register(CONSOL, 7, bits(list(CONSOLE)))


def _change(machine: Machine, control: str, *, is_on: bool) -> None:
    if control.startswith(keys.HELD):
        _set_key(machine, control if is_on else None)
    elif control.startswith("PADDLE"):
        _set_paddle(machine, _number(control), int(control.split()[1]) if is_on else None)
    elif control.startswith("PTRIG"):
        for shadow in _shadows(machine, PTRIG0 + _number(control)):
            machine.write(shadow, bytes([not is_on]))


def _shadows(machine: Machine, first: int) -> list[int]:
    """An XL's OS shows its four paddles again as 4 to 7."""
    return [first, first + 4] if machine.setup.machine == "xl" else [first]


def _replace(machine: Machine, address: int, value: int | None, usually: str) -> None:
    machine.monitor.map(address, address, usually if value is None else "ROM")
    if value is not None:
        machine.write(address, bytes([value]))


def _set_paddle(machine: Machine, number: int, position: int | None) -> None:
    for shadow in _shadows(machine, PADDL0 + number):
        _replace(machine, shadow, position, "RAM")
    # LDA, LDX or LDY of this register, or an indexed LDA of the first.
    load = rb"[\xad\xae\xac]\x%02x\xd2|[\xbd\xb9]\x00\xd2" % number
    is_loaded = re.search(load, machine.memory[: BASIC_ROM.start])
    _replace(machine, POT0 + number, position if is_loaded else None, "HARDWARE")


def _set_key(machine: Machine, control: str | None) -> None:
    """Do all that the keyboard and its interrupt do, but for storing the key in CH."""
    if control is None:
        key_interrupt.key_up(machine)
    elif (key := keys.held_key(control)) is None:
        key_interrupt.shift_down(machine)
    else:
        key_interrupt.key_down(machine, key.code)
        delay = machine.memory[KRPDEL] if machine.setup.machine == "xl" else _REPEAT_DELAY
        for address, value in ((CH1, key.code), (ATRACT, 0), (SRTIMR, delay)):
            machine.write(address, bytes([value]))


def take_repeat(machine: Machine) -> bool:
    """If the OS would repeat the held key at the next frame, leave that to the caller."""
    if machine.memory[SRTIMR] != 1:
        return False
    rate = machine.memory[KEYREP] if machine.setup.machine == "xl" else _REPEAT_RATE
    machine.write(SRTIMR, bytes([(rate + 1) % 256]))
    return True
