import shutil

import pytest

from harness.errors import EmulatorError
from harness.install import emulator_version, find_emulator


def script(path, body="", mode=0o755):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(mode)
    return str(path)


@pytest.mark.parametrize("name", ["./my atari", "~/my atari"])
def test_the_variable_wins_and_is_made_absolute(name, tmp_path, monkeypatch):
    mine = script(tmp_path / "my atari")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("ATARI800", name)
    assert find_emulator() == mine


@pytest.mark.parametrize("name", ["absent", "plain", "."])
def test_a_wrong_variable_never_falls_back_to_path(name, tmp_path, monkeypatch):
    script(tmp_path / "plain", mode=0o644)
    monkeypatch.setenv("ATARI800", str(tmp_path / name))
    with pytest.raises(EmulatorError, match=r"ATARI800 is set to .* not an executable"):
        find_emulator()


def test_a_missing_emulator_names_the_command(tmp_path, monkeypatch):
    monkeypatch.setenv("ATARI800", "")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(EmulatorError, match=r"\n    \S.* doctor --install$"):
        find_emulator()


def test_the_real_emulator_gives_its_version():
    assert int(emulator_version(find_emulator()).split(".")[0]) >= 4


def test_asking_for_the_version_leaves_the_users_home_alone(tmp_path, monkeypatch):
    home = tmp_path / "home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    body = ': >"$HOME/.atari800.cfg"; echo Atari 800 Emulator, Version 9.8.7'
    assert emulator_version(script(tmp_path / "atari800", body)) == "9.8.7"
    assert not list(home.iterdir())


def test_another_program_is_not_taken_for_the_emulator(tmp_path):
    with pytest.raises(EmulatorError, match=r"not a working atari800.*no libSDL"):
        emulator_version(script(tmp_path / "atari800", "echo no libSDL >&2"))


def test_a_silent_program_is_given_up_on(tmp_path):
    silent = script(tmp_path / "atari800", f"exec {shutil.which('sleep')} 60")
    with pytest.raises(EmulatorError, match="did not answer"):
        emulator_version(silent, patience=0.05)
