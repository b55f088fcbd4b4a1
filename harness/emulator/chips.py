"""The chip registers that a program sets once and leaves, as no OS shadow renews them."""

from collections.abc import Mapping

from harness.emulator.monitor import Monitor

_LASTING = {
    **{f"HPOSP{n}": 0xD000 + n for n in range(4)},
    **{f"HPOSM{n}": 0xD004 + n for n in range(4)},
    **{f"SIZEP{n}": 0xD008 + n for n in range(4)},
    "SIZEM": 0xD00C,
    "VDELAY": 0xD01C,
    "GRACTL": 0xD01D,
    **{f"AUDF{n + 1}": 0xD200 + 2 * n for n in range(4)},
    **{f"AUDC{n + 1}": 0xD201 + 2 * n for n in range(4)},
    "AUDCTL": 0xD208,
    "HSCROL": 0xD404,
    "VSCROL": 0xD405,
    "PMBASE": 0xD407,
    "NMIEN": 0xD40E,
}


def read(monitor: Monitor) -> dict[int, int]:
    """Their values, by address."""
    values = monitor.chips()
    return {address: values[name] for name, address in _LASTING.items()}


def change(monitor: Monitor, old: Mapping[int, int], new: Mapping[int, int]) -> None:
    for address, value in new.items():
        if value != old[address]:
            monitor.write_register(address, value)
