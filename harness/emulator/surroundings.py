"""What a program changes outside its RAM: the disk, and the chips that no OS shadow renews."""

from typing import NamedTuple

from atari import memory_map
from harness.emulator.monitor import Monitor

DISK = "disk.atr"
"""The disk's name in the emulator's folder."""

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


class Surroundings(NamedTuple):
    chips: dict[int, int]
    """The registers' values, by address."""
    disk: bytes


class DiskAndChips:
    """Reads and puts back the surroundings of a process that has just been given `disk`.

    It asks the emulator only after they may have changed.
    """

    def __init__(self, monitor: Monitor, disk: bytes) -> None:
        self._monitor, self._disk = monitor, disk
        self._known: Surroundings | None = None

    def forget(self) -> None:
        """The program is about to run, or a chip to be written."""
        self._known = None

    def read_disk(self) -> bytes:
        """The image in the drive, with all that has been written to it."""
        self._monitor.save_state()
        return self._monitor.fetch(DISK)

    def read(self) -> Surroundings:
        if self._known is None:
            # atari800 holds back the last sector that was written, until it reads or writes again.
            if self._monitor.was_written(DISK) or self._monitor.memory[memory_map.DCOMND] in b"PW":
                self._insert(self.read_disk())
            values = self._monitor.chips()
            chips = {address: values[name] for name, address in _LASTING.items()}
            self._known = Surroundings(chips, self._disk)
        return self._known

    def put_back(self, then: Surroundings) -> None:
        if (now := self.read()) is then:
            return
        if now.disk != then.disk:
            self._insert(then.disk)
        for address, value in then.chips.items():
            if value != now.chips[address]:
                self._monitor.write_register(address, value)
        self._known = then

    def _insert(self, disk: bytes) -> None:
        self._monitor.load_state(self._monitor.save_state(), {DISK: disk})
        self._disk = disk
