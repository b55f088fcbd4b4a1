import json
from pathlib import Path

import pytest

from atari.disk import Disk, check
from harness.emulator.machine import Machine
from harness.emulator.rom_folder import complete
from harness.emulator.setup import Setup
from tests.support import xex

ASKS = 'print "KEY?" | get_key | print "THANKS" | rts'


@pytest.fixture(autouse=True)
def game(cli):
    Path("game").write_bytes(xex(ASKS))


def test_an_executable_is_told_by_its_content(cli):
    result = cli("run", "game", "--keys", "Y", "--json", "--png", "a.png")
    report = json.loads(result.stdout)
    assert (result.exit_code, result.stderr, report["state"]) == (0, "", "ready")
    assert "THANKS" in report["text"][1]
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


def test_keys_that_come_after_its_end_are_counted(cli):
    assert cli("run", "game", "--keys", "YES").stderr == "game: it ended with 2 keys left over\n"


@pytest.mark.parametrize("disk", ["a.atr", "a.xfd"])
def test_build_makes_a_disk_that_runs_it(cli, disk):
    Path("level.dat").write_text("1")
    assert cli("build", "game", "level.dat", "-o", disk).exit_code == 0
    built = Disk.from_bytes(Path(disk).read_bytes())
    assert [entry.name for entry in built.files()] == ["PYATARI.SYS", "GAME.XEX", "LEVEL.DAT"]
    assert not check(built)
    for program in (disk, f"{disk}:GAME.XEX"):
        assert "THANKS" in cli("run", program, "--keys", "Y").stdout


def test_the_disk_switches_an_xls_basic_off_by_itself(cli, monkeypatch):
    Path("high").write_bytes(xex("lda 106 | sta $600 | rts", 0xA000))
    cli("build", "high", "-o", "a.atr")
    monkeypatch.setattr("harness.emulator.machine.runs_executable", lambda _: False)
    machine = Machine(complete(Setup(), None), Path("a.atr").read_bytes(), None)
    machine.run(600)
    machine.close()
    assert (machine.memory[0x600], machine.word(88)) == (0xC0, 0xBC40)


def test_build_warns_of_files_that_the_program_cannot_open(cli):
    Path("low").write_bytes(xex("rts", 0x1000))
    assert "no D:" in cli("build", "low", "game", "-o", "a.atr").stderr


def test_one_that_never_ends_is_stopped_with_a_note_or_at_its_frames(cli):
    Path("loop").write_bytes(xex("loop: jmp loop"))
    assert "still running" in cli("run", "loop").stderr
    assert json.loads(cli("run", "loop", "--frames", 900, "--json").stdout)["frames"] == 900


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["run", "--coverage"], 2),
        (["run", "--profile"], 2),
        (["run", "--max-stack", 0], 2),
        (["run", "--rnd", 0], 2),
        (["run", "--keys", "{RND 0.5}"], 2),
        (["run", "--keys", "{FIRE 3 READS}"], 2),
        (["play", "--rnd", 1], 2),
        (["build", "--base", "dos.atr", "-o", "a.atr"], 2),
        (["list"], 1),
        (["check"], 1),
        (["pack"], 1),
        (["diff", "poker"], 1),
    ],
)
def test_what_needs_basic_says_so(cli, arguments, status):
    result = cli(arguments[0], "game", *arguments[1:])
    assert result.exit_code == status
    assert "an executable (XEX)" in result.stderr


def test_damage_is_one_line_and_padding_a_warning(cli):
    Path("cut").write_bytes(xex(ASKS)[:20])
    Path("bare.xex").write_bytes(xex(ASKS)[2:])
    for name, place in (("cut", "byte 2"), ("bare.xex", "byte 0")):
        result = cli("run", name)
        assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
        assert result.stderr.startswith(f"{name}: {place}")
    Path("padded").write_bytes(xex(ASKS).ljust(256, b"\x1a"))
    result = cli("run", "padded")
    assert "KEY?" in result.stdout
    assert "padding" in result.stderr


def test_one_without_a_run_address_is_run_from_its_start_with_a_warning(cli):
    Path("cut").write_bytes(xex(ASKS)[:-6])
    result = cli("run", "cut")
    assert "KEY?" in result.stdout
    assert "no run address, so it is run from $2000" in result.stderr
