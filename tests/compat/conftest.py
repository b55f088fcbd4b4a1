"""What release 2e80171 made, and so what users may have stored. All of it must keep working.

Everything in stored/ and screens/ was written by that release, and is never brought up to date.
These tests use only the public API and the command line, so they run on that release as well.
To add a case, copy this folder to where that release is installed, and run it there with
--atari-update and PYATARI_ROMS. That writes what is missing from stored/.
"""

import json
import os
import zlib
from pathlib import Path

import pytest
from click.testing import CliRunner

from harness.cli import main

STORED = Path(__file__).parent / "stored"
XL_OS, OS_B, REVISION_C = 0x1F9CD270, 0x3E28A1FE, 0x7D684184  # CRC-32

MACHINES = {
    "xl": {},
    "xl_pal": {"pal": True},
    "800": {"machine": "800"},
    "800_pal": {"machine": "800", "pal": True},
    "xl_atari_os_revc": {"os_rom": XL_OS, "basic_rom": REVISION_C},
    "xl_atari_os_revc_pal": {"os_rom": XL_OS, "basic_rom": REVISION_C, "pal": True},
    "xl_atari_os": {"os_rom": XL_OS},
    "xl_revc": {"basic_rom": REVISION_C},
    "800_atari_os_revc": {"machine": "800", "os_rom": OS_B, "basic_rom": REVISION_C},
    "800_atari_os_pal": {"machine": "800", "os_rom": OS_B, "pal": True},
}


def _roms_by_crc():
    folder = os.environ.get("PYATARI_ROMS")
    paths = Path(folder).expanduser().resolve().glob("*") if folder else ()
    small = (path for path in paths if path.is_file() and path.stat().st_size <= 0x4000)
    return {zlib.crc32(path.read_bytes()): path for path in small}


ROMS = _roms_by_crc()


def _machine_parameter(name):
    settings = {"seed": 1, "machine": "xl", "pal": False} | MACHINES[name]
    for part in settings.keys() & {"os_rom", "basic_rom"}:
        if settings[part] not in ROMS:
            reason = "needs Atari's own ROMs, in the folder that PYATARI_ROMS names"
            return pytest.param(name, marks=pytest.mark.skip(reason=reason))
        settings[part] = ROMS[settings[part]]
    return pytest.param(name, marks=pytest.mark.atari(**settings))


def pytest_generate_tests(metafunc):
    """A test that takes `machine` runs on each of MACHINES, with its `atari` set to match."""
    if "machine" in metafunc.fixturenames:
        metafunc.parametrize("machine", [_machine_parameter(name) for name in MACHINES])


@pytest.fixture(autouse=True)
def _only_the_roms_that_a_test_names(monkeypatch):
    monkeypatch.delenv("PYATARI_ROMS", raising=False)


@pytest.fixture
def machine_flags(machine, request):
    """The command line's words for `machine`."""
    settings = request.node.get_closest_marker("atari").kwargs
    flags = ["--machine", settings["machine"], *(["--pal"] if settings["pal"] else [])]
    for part in ("os_rom", "basic_rom"):
        if part in settings:
            flags += [f"--{part.replace('_', '-')}", settings[part]]
    return flags


@pytest.fixture(scope="session")
def _emulator_version():
    program = Path(__file__).parent / "programs" / "dice.bas"
    result = CliRunner().invoke(main, ["run", str(program), "--json"], catch_exceptions=False)
    return json.loads(result.stdout)["emulator"]


@pytest.fixture
def same_emulator(_emulator_version):
    """RND follows the clock, and so the ROMs that are built into one version of atari800."""
    if _emulator_version != "5.0.0":
        pytest.skip(f"this was recorded on atari800 5.0.0, and this is {_emulator_version}")


@pytest.fixture
def stored(request):
    """Give the path of a file that the release wrote. `make` gives the bytes of a new one."""

    def path_of(name, make):
        path = STORED / name
        if request.config.getoption("atari_update") and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(make())
        return path

    return path_of


@pytest.fixture
def recorded(request):
    """Give what the release got for `key`, from a JSON file. `new` is what a new key gets."""

    def value_of(name, key, new):
        path = STORED / name
        values = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
        if request.config.getoption("atari_update") and key not in values:
            values[key] = new
            lines = [f"{json.dumps(key)}: {json.dumps(values[key])}" for key in sorted(values)]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
        return values[key]

    return value_of
