"""From a save to ``watch``'s new screen, and to the end of its report, beside a whole ``run``."""

import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.timing import report

_ROOT = Path(__file__).parent.parent
_PYATARI = [sys.executable, "-m", "harness"]
_ROUNDS = 7
_CASES = {
    "the poker": ("basic_src/poker.bas", "--keys", "+{ENTER}13{ENTER}"),
    "hold'em": ("basic_src/holdem.bas",),
    "Honey Run, 600 frames": ("examples/honey/honey.bas", "--frames", "600"),
}


def _read_report(watch: subprocess.Popen[bytes]) -> tuple[float, float]:
    """When its first line came, which is the screen's, and when its last."""
    times = []
    for line in watch.stdout:
        times.append(time.perf_counter())
        if b"Waiting for a save" in line:
            return times[0], times[-1]
    raise RuntimeError("watch has ended")


def _measure(program: Path, options: list[str]) -> list[float]:
    """The median seconds of `run`, to the screen and to the end. They take turns."""
    rounds = []
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*_PYATARI, "watch", program, *options], **pipes) as watch:
        _read_report(watch)
        for _ in range(_ROUNDS):
            started = time.perf_counter()
            subprocess.run([*_PYATARI, "run", program, *options], check=True, **pipes)
            saved = time.perf_counter()
            program.write_bytes(program.read_bytes() + b"\n")
            screen, end = _read_report(watch)
            rounds.append((saved - started, screen - saved, end - saved))
        watch.send_signal(signal.SIGINT)
    return [median(column) for column in zip(*rounds, strict=True)]


if __name__ == "__main__":
    for what, (name, *options) in _CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree((_ROOT / name).parent, folder, dirs_exist_ok=True)
            run, screen, end = _measure(Path(folder, Path(name).name), options)
        figures = f"{screen:.2f} s, {run:.2f} s; the lengths after {end:.2f} s"
        report(f"watch / run: {what}", screen / run, "<= 2", figures)
