"""The package managers here are scripts that log their arguments. Nothing is installed."""

import os
import platform
import re
import shutil
from pathlib import Path

import pytest

from harness.install import apt, find_emulator

ENTRY = "deb http://mirror.example/debian stable main"


class Machine:
    """A PATH with next to nothing on it."""

    def __init__(self, folder):
        self.folder, self.emulator = folder, find_emulator()
        for tool in ("cat", "env", "ln", "rm"):
            (folder / tool).symlink_to(shutil.which(tool))
        (folder / "log").touch()
        (folder / "sources.list").write_text(ENTRY)

    def add(self, name, body=""):
        log = f"echo {name} \"$@\" >>'{self.folder}/log'"
        (self.folder / name).write_text(f"#!/bin/sh\n{log}\n{body}\n")
        (self.folder / name).chmod(0o755)

    def add_manager(self, name):
        body = f"""for word; do case $word in
            atari800) ln -s '{self.emulator}' '{self.folder}/atari800';;
            cc65) ln -s env '{self.folder}/ca65';;
            *SourceParts=*) cat "${{word#*=}}"/* >>'{self.folder}/log';;
        esac; done"""
        self.add(name, body)

    @property
    def log(self):
        return (self.folder / "log").read_text()


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("ATARI800", raising=False)
    monkeypatch.setattr(apt, "ETC", tmp_path)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: {"ID": "debian"})
    return machine


def test_this_machine_is_well(cli):
    result = cli("doctor")
    assert result.exit_code == 0
    assert re.search(rf"atari800 +\d\S+ +{re.escape(find_emulator())}", result.stdout)


def test_without_the_flag_nothing_is_installed(cli, machine):
    machine.add_manager("apt-get")
    result = cli("doctor")
    assert (result.exit_code, machine.log) == (3, "")
    assert "atari800  missing" in result.stdout
    assert "doctor --install" in result.stderr


def test_apt_gets_private_sources_which_are_then_removed(cli, machine):
    machine.add_manager("apt-get")
    result = cli("doctor", "--install")
    assert result.exit_code == 0
    assert "Installing atari800 with apt-get" in result.stderr
    assert machine.log.count(f"{ENTRY} contrib") == 2
    assert "cc65" not in machine.log
    assert (machine.folder / "sources.list").read_text() == ENTRY
    assert not Path(re.search(r"SourceParts=(.*?) -o", machine.log)[1]).parent.exists()


@pytest.mark.parametrize("manager", ["apt-get", "dnf", "brew"])
def test_only_what_is_missing_is_installed(cli, machine, manager):
    machine.add_manager(manager)
    assert cli("doctor", "--install").exit_code == 0
    assert cli("doctor", "--dev").exit_code == 3
    for _ in range(2):
        assert cli("doctor", "--install", "--dev").exit_code == 0
    assert re.findall(r" (atari800|cc65)\b", machine.log) == ["atari800", "cc65"]


def test_a_wrong_variable_is_not_mended_by_installing(cli, machine, monkeypatch):
    machine.add_manager("apt-get")
    monkeypatch.setenv("ATARI800", "absent")
    result = cli("doctor", "--install")
    assert (result.exit_code, machine.log) == (3, "")
    assert "ATARI800 is set to 'absent'" in result.stderr


def test_a_user_goes_through_sudo(cli, machine, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    machine.add_manager("apt-get")
    machine.add("sudo", '[ "$1" = --non-interactive ] || exec "$@"')
    assert cli("doctor", "--install").exit_code == 0
    assert re.search(r"^sudo .* install .* atari800$", machine.log, re.MULTILINE)


@pytest.mark.parametrize("advice", ["sudo", "su -c"])
def test_without_root_the_one_command_is_printed(cli, machine, monkeypatch, advice):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    machine.add_manager("apt-get")
    if advice == "sudo":
        machine.add("sudo", "exit 1")
    result = cli("doctor", "--install")
    assert result.exit_code == 3
    assert re.search(rf"Run:\n    {advice} .* doctor --install", result.stderr)
    assert "apt-get" not in machine.log


def test_a_failing_manager_is_reported(cli, machine):
    machine.add("apt-get", "exit 100")
    result = cli("doctor", "--install")
    assert result.exit_code == 3
    assert "`apt-get update` failed with status 100" in result.stderr


def test_an_unknown_system_is_sent_to_the_source(cli, machine):
    result = cli("doctor", "--install")
    assert result.exit_code == 3
    assert "atari800.github.io" in result.stderr


def test_an_installers_word_is_not_taken_for_it(cli, machine):
    machine.add("brew")
    result = cli("doctor", "--install")
    assert result.exit_code == 3
    assert "installed, but not found on PATH" in result.stderr
