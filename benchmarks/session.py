"""What the session costs: a restore, frames beside bare atari800, and memory in a long run."""

import os
import subprocess
from contextlib import ExitStack
from functools import partial

from benchmarks.timing import medians, report
from harness import Atari, programs
from harness.emulator.monitor import Monitor
from harness.emulator.setup import Setup

FRAMES = 10_000
_TIMER, _TIMER_ROUTINE, _EMPTY_PAGE = 0x21A, 0x228, 0x600
_LOOP = "10 A=A+1:POKE 1700,7:GOTO 10"
_WAYS = {
    # what is timed: its program, whether it is strict, and the goal
    "": (_LOOP, False, "<= 1.2"),
    ", strict": (_LOOP, True, "<= 1.5"),
    ", the slow way": (f"5 POKE 54286,0\n{_LOOP}", False, "<= 4"),
}


def restore() -> None:
    poker = programs.load_bundled("poker")
    with Atari() as warm, Atari() as cold:
        warm.run(poker)
        snapshot = warm.snapshot()

        def deal_and_restore() -> None:
            warm.press("+", wait=False)
            warm.restore(snapshot, fast=True)

        times = medians({"fast": deal_and_restore, "cold": lambda: cold.run(poker)}, 40)
    fast, boot = times.values()
    detail = f"{fast * 1000:.1f} ms, {boot * 1000:.1f} ms"
    report("fast restore / cold boot", fast / boot, "<= 0.25", detail)


def frames() -> None:
    program = programs.from_text(_LOOP, print)
    options, contents = Setup().prepare()
    # Unpatched, and stopped just once: by the OS's own timer, which leads to a BRK.
    bare = Monitor([*options, "disk.atr"], contents | {"disk.atr": program.disk()})
    bare.break_at(0xE456)
    bare.resume()
    bare.break_at(None)

    def run_bare() -> None:
        bare.write(_EMPTY_PAGE, b"\x00\x60")
        bare.write(_TIMER_ROUTINE, _EMPTY_PAGE.to_bytes(2, "little"))
        for _ in range(FRAMES // 1000):
            bare.write(_TIMER, (1000).to_bytes(2, "little"))
            bare.resume()

    with ExitStack() as stack:
        runs = {"bare": run_bare}
        for name, (text, strict, _) in _WAYS.items():
            atari = stack.enter_context(Atari(roms="", strict=strict))
            atari.run(text, wait=False)
            runs[name] = partial(atari.run_frames, FRAMES)
        times = medians(runs, 3)
    bare.close()
    for name, (_, _, goal) in _WAYS.items():
        detail = f"{times[name]:.2f} s, {times['bare']:.2f} s"
        report(f"10,000 frames{name} / bare atari800", times[name] / times["bare"], goal, detail)


def memory() -> None:
    def resident(atari: Atari) -> float:
        ids = f"{os.getpid()},{atari.engine.machine.monitor.process.child.pid}"
        return (
            sum(map(int, subprocess.check_output(["ps", "-o", "rss=", "-p", ids]).split())) / 1024
        )

    with Atari() as atari:
        atari.run('10 OPEN #1,4,0,"K:":POKE 731,1\n20 GET #1,K:N=N+1:GOTO 20')
        levels = []
        for _ in range(10):
            for _ in range(200):
                atari.type("A" * 100)
            levels.append(resident(atari))
        assert atari.vars["N"] == 200_000
    detail = f"{max(levels):.0f} MB, {levels[0]:.0f} MB, with the emulator's"
    report("most memory in 200,000 keys / at 20,000", max(levels) / levels[0], "<= 1.2", detail)


if __name__ == "__main__":
    restore()
    frames()
    memory()
