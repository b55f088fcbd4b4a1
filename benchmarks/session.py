"""What the session costs: a restore, frames beside bare atari800, and memory in a long run."""

from contextlib import ExitStack
from functools import partial

import psutil

from atari.memory_map import CDTMA2, CDTMV2, CIOV, PAGE_SIX
from benchmarks.timing import medians, report
from harness import Atari, programs
from harness.emulator.monitor import Monitor
from harness.emulator.setup import Setup

FRAMES = 10_000
_BRK_RTS = b"\x00\x60"
_LOOP = "10 A=A+1:POKE 1700,7:GOTO 10"
_VARIANTS = {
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
    # The baseline is atari800 with no `Machine` around it, and so with none of our patches. It
    # stops only every 1,000 frames, when the OS's own timer runs out and calls a BRK.
    bare = Monitor([*options, "disk.atr"], contents | {"disk.atr": program.disk()})
    bare.break_at(CIOV)
    bare.resume()
    bare.break_at(None)

    def run_bare() -> None:
        bare.write(PAGE_SIX, _BRK_RTS)
        bare.write(CDTMA2, PAGE_SIX.to_bytes(2, "little"))
        for _ in range(FRAMES // 1000):
            bare.write(CDTMV2, (1000).to_bytes(2, "little"))
            bare.resume()

    with ExitStack() as stack:
        runs = {"bare": run_bare}
        for name, (text, strict, _) in _VARIANTS.items():
            atari = stack.enter_context(Atari(roms="", strict=strict))
            atari.run(text, wait=False)
            runs[name] = partial(atari.run_frames, FRAMES)
        times = medians(runs, 3)
    bare.close()
    for name, (_, _, goal) in _VARIANTS.items():
        detail = f"{times[name]:.2f} s, {times['bare']:.2f} s"
        report(f"10,000 frames{name} / bare atari800", times[name] / times["bare"], goal, detail)


def _megabytes_in_use() -> float:
    """The resident memory of this process, and of the emulator that it has started."""
    ours = psutil.Process()
    return sum(each.memory_info().rss for each in (ours, *ours.children())) / 2**20


def memory() -> None:
    with Atari() as atari:
        atari.run('10 OPEN #1,4,0,"K:":POKE 731,1\n20 GET #1,K:N=N+1:GOTO 20')
        levels = []
        for _ in range(10):
            for _ in range(200):
                atari.type("A" * 100)
            levels.append(_megabytes_in_use())
        assert atari.vars["N"] == 200_000
    detail = f"{max(levels):.0f} MB, {levels[0]:.0f} MB, with the emulator's"
    report("most memory in 200,000 keys / at 20,000", max(levels) / levels[0], "<= 1.2", detail)


if __name__ == "__main__":
    restore()
    frames()
    memory()
