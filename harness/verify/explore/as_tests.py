"""Writes findings as pytest tests, each of which fails until its fault is mended."""

import os
from pathlib import Path

from harness.verify.explore.findings import Finding

_HEADING = '"""Written by ``pyatari explore``. Each test fails until its fault is mended."""\n'

_MODULE = """{heading}
from pathlib import Path

import pytest

PROGRAM = {program}
"""

_TEST = """

@pytest.mark.atari({settings})
def test_{name}(atari):
    # {message}
    atari.run(PROGRAM, wait=False)
    atari.type({keys!r})
"""

_STACK_CHECK = """\
    bottom, top = (int.from_bytes(atari.read(pointer, 2), "little") for pointer in (142, 144))
    assert top - bottom <= {size}, "BASIC's stack of GOSUBs and loops keeps growing"
"""


def is_ours(data: bytes) -> bool:
    return data.startswith(_HEADING.encode())


def module(findings: list[Finding], program: str, folder: Path, roms: dict[str, str]) -> str:
    """The text of a file in `folder`.

    `program` is the PROGRAM argument, and `roms` has the marker's keywords that choose the ROMs.
    """
    if Path(program).exists() or Path(program.rpartition(":")[0]).is_file():
        place = f"Path(__file__).parent / {os.path.relpath(program, folder)!r}"
    else:
        place = repr(program)  # a bundled game
    tests = "".join(_test(finding, roms) for finding in findings)
    return _MODULE.format(heading=_HEADING, program=place) + tests


def _test(finding: Finding, roms: dict[str, str]) -> str:
    setup = finding.setup
    settings = [f"strict=True, machine={setup.machine!r}, pal={setup.pal}"]
    settings += [] if setup.rnd is None else [f"rnd={setup.rnd}"]
    settings += [] if setup.printer else ["printer=False"]
    settings += [f"packed={setup.packed!r}"] if setup.packed else []
    settings += [] if finding.seed is None else [f"seed={finding.seed}"]
    settings += [f"{keyword}={path!r}" for keyword, path in roms.items()]
    test = _TEST.format(
        settings=", ".join(settings), name=finding.name.replace("-", "_"),
        message=finding.message, keys=finding.keys,
    )  # fmt: skip
    if finding.fault.kind == "stack":
        test += _STACK_CHECK.format(size=finding.scene.stack_size - 1)
    return test
