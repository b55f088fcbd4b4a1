"""What reaches standard output and standard error, from real processes."""

import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

from harness.cli import output

TITLE, RED = "\x1b]0;x\x07", "\x1b[31m"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(cli):
    Path("heart.bas").write_text('10 ? "⟦A⟧♥"\n', encoding="utf-8")


def shell(line, **environment):
    script = f'pyatari() {{ "$0" -m harness "$@"; }}; {line}'
    command = ["sh", "-c", script, sys.executable]
    return subprocess.run(command, capture_output=True, env=os.environ | environment)


def on_a_terminal(*words):
    ours, theirs = pty.openpty()
    command, environment = [sys.executable, "-m", "harness", *words], {"TERM": "xterm"}
    child = subprocess.Popen(command, stdout=theirs, stderr=theirs, env=os.environ | environment)
    os.close(theirs)
    shown = b""
    try:
        while piece := os.read(ours, 65536):
            shown += piece
    except OSError:  # how Linux says that the other side has closed
        pass
    child.wait()
    os.close(ours)
    return shown.decode()


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_listing_that_is_cut_short_is_an_error(unbuffered):
    result = shell("ulimit -f 4; pyatari list holdem > out", PYTHONUNBUFFERED=unbuffered)
    assert (result.returncode, result.stderr) == (3, b"standard output: File too large\n")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("words", ["check heart.bas", "--help"])
def test_a_full_disk_is_an_error(words):
    result = shell(f"pyatari {words} > /dev/full")
    assert (result.returncode, result.stderr) == (3, b"standard output: No space left on device\n")


def test_a_closed_output_is_an_error_only_if_there_is_something_to_print():
    result = shell("pyatari run heart.bas >&-")
    assert (result.returncode, result.stderr) == (3, b"standard output: it is closed\n")
    assert shell("pyatari build heart.bas -o x.atr >&-").returncode == 0


def test_a_closed_standard_error_leaves_the_exit_status():
    result = shell("pyatari list none.bas 2>&-")
    assert (result.returncode, result.stdout) == (2, b"")


def test_what_the_encoding_lacks_is_spelled_as_in_json():
    result = shell("pyatari run heart.bas --json", PYTHONIOENCODING="cp1252")
    assert result.returncode == 0
    assert "A♥" in "".join(json.loads(result.stdout.decode("cp1252"))["text"])


@pytest.mark.parametrize("code", [TITLE, f"{RED}X\x1b[0m", "\r", "\x9b2J", "\u202e"])
@pytest.mark.parametrize("words", ["check {}", "list {}x", "disk check {}", "disk ls a {}"])
def test_control_characters_in_a_name_are_shown_as_text(cli, words, code):
    name = f"a{code}.bas"
    Path(name).write_text("10 GOTO 20\n")
    shown = cli(*(word.format(name) for word in words.split())).output
    assert output.visible(name) in shown
    assert code not in shown


def test_an_escape_code_in_a_listing_is_shown_as_text(cli):
    Path("x.bas").write_text(f'10 ? "{{{RED}UP}}{{DOWN}}"\n')
    shown = cli("list", "x.bas", "--from", "magazine").output
    assert "\\x1b[31m" in shown
    assert "\x1b" not in shown


def test_redirected_bytes_are_exact_and_a_terminal_sees_them_as_text(cli):
    data = f'10 ? "{TITLE}"'.encode() + b"\x9b"
    Path("x.lst").write_bytes(data)
    words = ("list", "x.lst", "--notation", "atascii")
    assert cli(*words).stdout_bytes == data
    assert on_a_terminal(*words) == '10 ? "\\x1b]0;x\\x07"\\x9b'


def test_our_own_colours_reach_a_terminal_and_a_names_codes_do_not():
    Path(name := f"{TITLE}{RED}.bas").write_text('10 ? "⟦A⟧":END\n20 STOP\n', encoding="utf-8")
    shown = on_a_terminal("run", name, "--coverage")
    assert "\x1b[7mA\x1b[0m" in shown
    assert f"{RED}^^^^" in shown or f"{RED}STOP" in shown
    assert "\\x1b]0;x\\x07\\x1b[31m.bas" in shown
    assert TITLE not in shown


def test_the_progress_bar_is_drawn_and_not_spelled_out():
    shown = on_a_terminal("verify", "three-card", "--hands", "1", "--jobs", "1")
    assert "\x1b[?25l" in shown
    assert "PASS" in shown
    assert "\\x" not in shown
