"""Runs many programs on one machine, each as if it had just been switched on.

Starting atari800 costs far more than a short program does. So we take one snapshot late in the
boot, before BASIC has started, and go back to it with each program's own disk in the drive. From
there on the run is that of ``pyatari run``, frame for frame.
"""

import contextlib
from dataclasses import replace
from typing import Self

from atari import keys
from atari.basic import tokenize
from atari.disk import Disk
from atari.disk.boot import SYSTEM_FILE
from conformance.cases import Case
from conformance.outcome import Outcome, observe
from harness.emulator.setup import Setup
from harness.errors import BasicError, Crash, Hang, ProgramError
from harness.programs import Loaded
from harness.session import Atari, Snapshot, atari_with

FRAMES = 3000
"""How long a program may take to end or to want a key. Generated ones need far less."""

_PAST_A_POLL = 10
"""Frames. A session stops where a program reads a joystick, even if it does so only once."""
_BOOTED = 9
"""BOOT?, which the OS sets once the disk's boot code has returned."""


class Runner:
    def __init__(self, setup: Setup) -> None:
        self._atari = atari_with(replace(setup, draws=False), None)
        self._atari.limit = FRAMES
        self._booting: dict[bytes, Snapshot] = {}
        """By the disk's own code, which is not the same for every program."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._atari.close()

    def run(self, case: Case) -> Outcome:
        program = _loaded(case)
        disk = program.disk()
        code = Disk.from_bytes(disk).read(SYSTEM_FILE)
        if code not in self._booting:
            self._booting[code] = self._late_in_the_boot(program)
        self._atari.restore(_with_disk(self._booting[code], disk))
        return _play(self._atari, case)

    def _late_in_the_boot(self, program: Loaded) -> Snapshot:
        atari = self._atari
        atari.run(program, wait=False)
        snapshot = atari.snapshot()
        while True:
            atari.run_frames(1)
            if atari.peek(_BOOTED):
                return snapshot
            snapshot = atari.snapshot()


def run_from_power_on(setup: Setup, case: Case) -> Outcome:
    """The slow way, to check `Runner` against."""
    with atari_with(setup, None) as atari:
        atari.limit = FRAMES
        atari.run(_loaded(case), wait=False)
        return _play(atari, case)


def _loaded(case: Case) -> Loaded:
    return Loaded(case.name, "program", tokenize(case.listing, case.name).program.to_bytes())


def _with_disk(snapshot: Snapshot, disk: bytes) -> Snapshot:
    """The session has no way to change disks, so this reaches into its snapshot."""
    return replace(snapshot, _image=replace(snapshot._image, disk=disk))


def _play(atari: Atari, case: Case) -> Outcome:
    try:
        with contextlib.suppress(BasicError, Hang):
            atari.wait()
            for step in keys.parse(case.keys):
                if atari.state != "waiting":
                    break
                atari.type(str(step))
            if atari.state == "waiting":
                atari.run_frames(_PAST_A_POLL)
                atari.wait()
    except Crash:
        return {"end": "crash"}
    except ProgramError as error:  # it has left BASIC
        return {"end": str(error).partition(":")[0]}
    return observe(atari, with_disk='"D' in case.listing)
