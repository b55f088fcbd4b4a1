"""``pyatari watch``, as a process that outlives every kind of bad save."""

import contextlib
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from harness.stamps import Stamps, note


@pytest.fixture(autouse=True)
def _in_an_empty_folder(cli):
    pass


@contextlib.contextmanager
def watching(*words):
    """A function that gives the next report."""
    command = [sys.executable, "-m", "harness", "watch", *words]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
        patience = threading.Timer(120, process.kill)
        patience.start()

        def report():
            text = ""
            while "Waiting for a save" not in text:
                line = process.stdout.readline()
                assert line, f"it ended:\n{text}"
                text += line
            return text

        try:
            yield report
            process.send_signal(signal.SIGINT)
            assert (process.stdout.read(), process.wait()) == ("Interrupted.\n", 130)
        finally:
            patience.cancel()
            process.kill()


def save(name, text):
    """As many editors do: a new file takes the old one's place."""
    Path("draft").write_text(text)
    Path("draft").replace(name)


def test_each_save_shows_the_screen_the_findings_and_the_lengths():
    save("a.bas", "10 INPUT A:? A*2\n")
    with watching(
        "a.bas", "--keys", "21{ENTER}", "--category", "PUR-80", "--png", "a.png"
    ) as report:
        text = report()
        assert "  42\n" in text
        assert "   10     16      19\n" in text
        assert "a.bas: 1 line, no errors, no warnings; fits PUR-80" in text
        picture = Path("a.png").read_bytes()

        save("a.bas", "10 INPUT A:? A*\n")
        assert "a.bas:1:16: expected an expression" in report()

        save("a.bas", "10 INPUT A:? A*3:GOTO 99\n")
        text = report()
        assert "  63\n" in text
        assert "error 12" in text
        assert "a.bas: 1 line, 1 error, no warnings\n" in text
        assert Path("a.png").read_bytes() != picture

        Path("a.bas").unlink()
        assert "a.bas: no such file" in report()
        save("a.bas", f'10 INPUT A:? "{"X" * 80}"\n')
        text = report()
        assert "PUR-80 allows" in text
        assert "fits" not in text


def test_a_long_source_is_packed_and_its_includes_are_watched_before_they_exist():
    save("a.bas", '$dialect atari\n$include "parts/b.bas"\nprint @ANSWER\n')
    with watching("a.bas", "--category", "PUR-80") as report:
        assert "there is no file parts/b.bas" in report()

        Path("parts").mkdir()
        save("parts/b.bas", "$define ANSWER = 42\n")
        text = report()
        assert "  42\n" in text
        assert "a.bas: packs into 1 line of 80: 4\n" in text

        rows = (f'print "{letter * 60}"\n' for letter in "ABCDEFGHIJKLMNOP")
        save("parts/b.bas", "$define ANSWER = 43\n" + "".join(rows))
        text = report()
        assert "  43\n" in text
        assert "16 lines" in text
        assert "packs into" not in text

        save("a.bas", "$dialect turbo\ncls\n")
        text = report()
        assert "PUR-80 allows only the built-in BASIC" in text
        assert "packs into" not in text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["gone.bas"], "gone.bas: no such file"),
        (["poker", "--keys", "{NOPE}"], "NOPE"),
        (["poker", "--file", "gone.dat"], "gone.dat: No such file"),
    ],
)
def test_a_wrong_command_line_ends_it_at_once(cli, words, cause):
    result = cli("watch", *words)
    assert (result.exit_code, cause in result.stderr) == (2, True)


@pytest.mark.parametrize(("command", "library"), [("watch poker", "watchfiles"), ("lsp", "pygls")])
def test_without_the_extra_a_command_says_how_to_install_it(cli, monkeypatch, command, library):
    monkeypatch.setitem(sys.modules, library, None)
    result = cli(*command.split())
    assert result.exit_code == 3
    assert "-m pip install 'pyatari[editor]'" in result.stderr


def test_a_save_during_a_run_is_not_missed():
    stamps, path = Stamps(), Path("a.bas")
    path.write_text("10 END")
    with stamps.renewed():
        note(path)
        assert not stamps.changed()
        path.write_text("10 STOP")
        note(path)
    assert stamps.changed()
