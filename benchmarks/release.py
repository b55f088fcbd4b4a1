"""Ordinary runs beside the same runs with the first release, each as a whole process."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import medians, report

RELEASE = "2e80171"
_CHECKOUT = Path(__file__).parents[1]
_PROGRAMS = {
    "loop.bas": "10 A=A+1:GOTO 10",
    "keys.bas": '10 OPEN #1,4,0,"K:":POKE 731,1\n20 GET #1,K:N=N+1:GOTO 20',
}
_RUNS = {
    "a short run": (["keys.bas", "--keys", "ABC"], 15),
    "10,000 frames": (["loop.bas", "--frames", "10000"], 5),
    "2,000 keys": (["keys.bas", "--keys", "A" * 2000], 5),
}


def _run(source: Path, folder: Path, arguments: list[str]) -> None:
    subprocess.run(
        [sys.executable, "-m", "harness", "run", *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(source), "PYATARI_ROMS": ""},
        stdout=subprocess.DEVNULL,
        check=True,
    )


def main() -> None:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=_CHECKOUT, capture_output=True)
    if archive.returncode:
        print(f"Skipping the first release: this checkout's history lacks {RELEASE}.")
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder / "release")
        for file, text in _PROGRAMS.items():
            (folder / file).write_text(text)
        sources = {"now": _CHECKOUT, "then": folder / "release"}
        for what, (arguments, rounds) in _RUNS.items():
            runs = {key: partial(_run, path, folder, arguments) for key, path in sources.items()}
            now, then = medians(runs, rounds).values()
            report(f"{what} / the first release", now / then, "<= 1", f"{now:.2f} s, {then:.2f} s")


if __name__ == "__main__":
    main()
