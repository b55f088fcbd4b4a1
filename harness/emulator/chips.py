"""The chip registers that a program sets once and leaves, as no OS shadow renews them."""

from collections.abc import Mapping

from atari import memory_map
from harness.emulator.monitor import Monitor

_LASTING = {
    **{f"HPOSP{n}": memory_map.HPOSP0 + n for n in range(4)},
    **{f"HPOSM{n}": memory_map.HPOSM0 + n for n in range(4)},
    **{f"SIZEP{n}": memory_map.SIZEP0 + n for n in range(4)},
    "SIZEM": memory_map.SIZEM,
    "VDELAY": memory_map.VDELAY,
    "GRACTL": memory_map.GRACTL,
    **{f"AUDF{n + 1}": memory_map.AUDF1 + 2 * n for n in range(4)},
    **{f"AUDC{n + 1}": memory_map.AUDC1 + 2 * n for n in range(4)},
    "AUDCTL": memory_map.AUDCTL,
    "HSCROL": memory_map.HSCROL,
    "VSCROL": memory_map.VSCROL,
    "PMBASE": memory_map.PMBASE,
    "NMIEN": memory_map.NMIEN,
}


def read(monitor: Monitor) -> dict[int, int]:
    """Their values, by address."""
    values = monitor.chips()
    return {address: values[name] for name, address in _LASTING.items()}


def change(monitor: Monitor, old: Mapping[int, int], new: Mapping[int, int]) -> None:
    for address, value in new.items():
        if value != old[address]:
            monitor.write_register(address, value)
