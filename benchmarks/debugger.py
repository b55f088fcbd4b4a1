"""What the debugger costs: wall time of a busy program, beside a plain run."""

from collections.abc import Callable
from functools import partial

from benchmarks.timing import medians, report
from harness import Atari, Debugger

_FRAMES, _ROUNDS = 1000, 3
_LOOP = """\
10 FOR I=1 TO 100:A=A+1:IF A>9 THEN A=0
20 ON A GOSUB 40,40:NEXT I
30 GOTO 10
40 RETURN
50 PRINT B
60 B=1
"""
_CASES: dict[str, Callable[[Debugger], object]] = {
    "a breakpoint on a rare keyword": lambda debugger: debugger.break_at_line(50),
    "a breakpoint on an assignment": lambda debugger: debugger.break_at_line(60),
    "breakpoints on both": lambda debugger: [debugger.break_at_line(line) for line in (50, 60)],
    "a watch": lambda debugger: debugger.watch("B"),
}
"""None of these ever stops the program."""


def _run(prepare: Callable[[Debugger], object] | None) -> None:
    with Atari() as atari:
        atari.run(_LOOP, wait=False)
        if prepare:
            prepare(atari.debugger)
        atari.run_frames(_FRAMES)
        assert atari.frames == _FRAMES


if __name__ == "__main__":
    contenders = {what: partial(_run, prepare) for what, prepare in _CASES.items()}
    seconds = medians({"plain": partial(_run, None), **contenders}, _ROUNDS)
    for what in _CASES:
        figures = f"{seconds[what]:.2f} s, {seconds['plain']:.2f} s"
        report(f"{what} / plain", seconds[what] / seconds["plain"], "none", figures)
