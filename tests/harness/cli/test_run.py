import json

import pytest
from PIL import Image


def test_keys_reach_the_game_and_a_seed_repeats_it(cli):
    first, second, other = (cli("run", "poker", "--keys", "+\n13", "--seed", n) for n in (7, 7, 8))
    assert first.exit_code == 0
    assert "Bet:$2  Cash:$23" in first.stdout
    assert " H  D  H  D  D" in first.stdout
    assert first.stdout == second.stdout != other.stdout


def test_a_program_that_ends_is_fine_and_its_screen_survives_as_text(cli, listing):
    program = listing("10 GRAPHICS 0:? CHR$(160);CHR$(0):END")
    assert cli("run", program).stdout.startswith("  ⟦ ⟧♥\n")
    report = json.loads(cli("run", program, "--json").stdout)
    assert (report["state"], report["text"][0][:4]) == ("ready", "   ♥")
    assert report["atascii"][0][:8] == "2020a000"


def test_keys_at_the_prompt_are_direct_commands(cli, listing):
    assert "\n  42\n" in cli("run", listing("10 A=6"), "--keys", "? A*7{ENTER}").stdout


def test_a_basic_error_is_a_finding(cli, listing):
    result = cli("run", listing("10 GOTO 99"), "--json")
    assert result.exit_code == 1
    assert "test.bas: BASIC error 12 at line 10" in result.stderr
    report = json.loads(result.stdout)
    assert (report["state"], report["error"]["code"], report["error"]["line"]) == ("error", 12, 10)


def test_a_loop_is_a_hang_unless_frames_are_given(cli, listing):
    program = listing("10 GOTO 10")
    result = cli("run", program)
    assert (result.exit_code, "18,000 frames" in result.stderr) == (1, True)
    result = cli("run", program, "--frames", 300, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["state"], report["frames"]) == (0, "running", 300)


def test_png(cli):
    assert cli("run", "poker", "--png", "a.png").exit_code == 0
    with Image.open("a.png") as image:
        assert len(image.convert("RGB").getcolors()) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["nothing.bas"], "nothing.bas: no such file"), (["poker", "--keys", "{X"], "not closed")],
)
def test_wrong_usage(cli, arguments, message):
    result = cli("run", *arguments)
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_no_emulator(cli, monkeypatch):
    monkeypatch.delenv("ATARI800", raising=False)
    monkeypatch.setenv("PATH", "")
    result = cli("run", "poker")
    assert (result.exit_code, "doctor --install" in result.stderr) == (3, True)


def test_a_disk_that_does_not_boot_says_what_to_run_instead(cli, listing):
    assert cli("disk", "new", "data.atr").exit_code == 0
    assert cli("disk", "put", "data.atr", listing("10 ? 6*7")).exit_code == 0
    result = cli("run", "data.atr")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "boot sector is empty" in result.stderr
    assert "data.atr:NAME; it holds TEST.BAS" in result.stderr
    assert "42" in cli("run", "data.atr:TEST.BAS").stdout


def test_two_outputs_cannot_share_a_file(cli, listing, tmp_path):
    output = tmp_path / "out"
    result = cli("run", listing("10 END\n"), "--png", output, "--wav", output)
    assert result.exit_code == 2
    assert "would both be written" in result.stderr
    assert not output.exists()


def test_a_file_for_the_printer_is_refused_without_one(cli, listing):
    result = cli("run", listing("10 LPRINT 1"), "--printer", "out.txt", "--no-printer")
    assert (result.exit_code, "--no-printer" in result.stderr) == (2, True)
