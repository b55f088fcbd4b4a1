"""Outcomes kept on disk, so that the reference ROMs run each program only once."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path

from conformance.cases import Case
from conformance.outcome import Outcome
from harness import files
from harness.emulator import roms
from harness.emulator.setup import Setup

_FOLDER = Path("build/conformance")
_ROOT = Path(__file__).parent.parent
_SOURCES = ("conformance/outcome.py", "conformance/runner.py", "harness/*.py", "atari/disk/*/*.bin")
"""A change to these may change an outcome."""


def cached(setup: Setup, run: Callable[[Case], Outcome]) -> Callable[[Case], Outcome]:
    """`run`, with a memory for the machine that `setup` describes."""
    sources = [path.read_bytes().hex() for name in _SOURCES for path in sorted(_ROOT.glob(name))]
    folder = _FOLDER / _digest([setup.machine, roms.checksums(setup), sources])

    def recall(case: Case) -> Outcome:
        path = folder / _digest([case.listing, case.keys])
        if not path.exists():
            files.write(path, json.dumps(run(case)).encode())
        return dict(json.loads(path.read_bytes()))

    return recall


def _digest(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:20]
