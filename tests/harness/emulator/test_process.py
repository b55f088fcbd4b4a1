import os
import signal
import subprocess
import sys
import time

import pytest

from harness import Atari, EmulatorError
from tests.support import machine_of


def processes_naming(folder):
    """Each emulator has a guard that names its folder, in the same process group."""
    table = subprocess.check_output(["ps", "-Awwo", "pgid=,stat=,args="], text=True).splitlines()
    return {int(row.split()[0]) for row in table if f"{folder}/pyatari-" in row}


def alive(groups):
    table = subprocess.check_output(["ps", "-Ao", "pgid=,stat="], text=True).splitlines()
    return [row for row in table if int(row.split()[0]) in groups and "Z" not in row]


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.parametrize("jobs", [1, 2])
def test_nothing_outlives_us(tmp_path, jobs, ending):
    folder = tmp_path / "a folder with spaces"
    folder.mkdir()
    command = [
        sys.executable,
        "-m",
        "harness",
        "verify",
        "poker",
        "--hands=99999",
        f"--jobs={jobs}",
    ]
    process = subprocess.Popen(
        command, env=os.environ | {"TMPDIR": str(folder)}, stderr=subprocess.PIPE, text=True
    )
    try:
        # The emulators that look at the ROMs are gone at once. Those of the sweep have a seed.
        eventually(lambda: sum(p.with_name("seed").exists() for p in folder.glob("*/out")) == jobs)
        groups = processes_naming(folder)
        assert alive(groups)
    finally:
        process.send_signal(ending)
    errors = process.communicate(timeout=60)[1]
    eventually(lambda: not alive(groups) and not list(folder.iterdir()))
    if ending == signal.SIGINT:
        assert (process.returncode, errors) == (130, "Interrupted.\n")


def test_a_killed_emulator_is_reported(atari):
    atari.run("poker")
    machine_of(atari).monitor.process.child.kill()
    with pytest.raises(EmulatorError, match="ended by signal 9"):
        atari.press("+")


def test_the_users_settings_are_neither_read_nor_written(tmp_path, monkeypatch):
    settings = tmp_path / ".atari800.cfg"
    text = "Atari 800 Emulator, Version 5.0.0\nCFG_SAVE_ON_EXIT=1\nENABLE_SIO_PATCH=0\n"
    with Atari(seed=1) as atari:
        atari.run("poker")
        frames = atari.frames
        settings.write_text(text)
        monkeypatch.setenv("HOME", str(tmp_path))
        atari.run("poker")
        assert atari.frames == frames  # without the SIO patch, booting takes far longer
    assert (list(tmp_path.iterdir()), settings.read_text()) == ([settings], text)


def test_a_temporary_folder_without_room_is_named_and_left_empty(tmp_path):
    command = ["sh", "-c", 'ulimit -f 16; exec "$0" -m harness run poker', sys.executable]
    environment = os.environ | {"TMPDIR": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert (result.returncode, list(tmp_path.iterdir())) == (3, [])
    assert result.stderr.startswith(f"{tmp_path}: cannot write to the temporary folder")
