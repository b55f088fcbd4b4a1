"""The programs with a planted fault: each does what `faults.toml` says of it."""

import tomllib
from pathlib import Path

import pytest

from harness import Atari
from harness.errors import BasicError

FOLDER = Path(__file__).parents[2] / "benchmarks" / "faults"
FAULTS = tomllib.loads((FOLDER / "faults.toml").read_text(encoding="utf-8"))
ERRORS = [name for name, fault in FAULTS.items() if fault["kind"] == "error"]


def test_every_program_has_its_fault_described():
    assert {path.stem for path in FOLDER.glob("*.bas")} == set(FAULTS)


@pytest.mark.parametrize("name", ERRORS)
def test_the_keys_lead_to_the_stated_error(name):
    fault = FAULTS[name]
    with Atari(strict=True, rnd=1) as atari:
        # Without a wait, a leading {RND} is in place before the program's first draw.
        atari.run(FOLDER / f"{name}.bas", wait=False)
        with pytest.raises(BasicError) as raised:
            atari.type(fault["keys"])
    assert (raised.value.code, raised.value.line) == (fault["code"], fault["line"])
