import json
import shlex
from pathlib import Path

import pytest

from harness.verify.explore.executable import commands
from tests.support import xex

SECRET = """
    again: lda #0 | sta $600 | get_key | cmp #'X' | bne again
    inc $600 | get_key | cmp #'E' | bne again
    inc $600 | get_key | cmp #'7' | bne again
    .byte 2
"""
OFF_THE_EDGE = """
    title: lda $D01F | cmp #6 | bne title
    loop: pause 2 | lda 632 | cmp #7 | bne loop | inc $600 | lda $600 | cmp #40 | bcc loop | .byte 2
"""
UNLUCKY = """
    loop: lda 644 | bne loop | lda $D20A | and #7 | beq jam
    held: lda 644 | beq held | bne loop
    jam: .byte 2
"""


def explore(cli, source, *options):
    Path("a.xex").write_bytes(xex(source))
    return cli("explore", "a.xex", "--jobs", 1, *options)


@pytest.mark.parametrize(
    ("source", "needed"),
    [(SECRET, ["XE7{WAIT 60}"]), (OFF_THE_EDGE, ["START", "RIGHT"]), (UNLUCKY, ["FIRE"])],
    ids=["keys", "stick", "chance"],
)
def test_a_crash_is_found_with_a_command_that_repeats_it(cli, monkeypatch, source, needed):
    if source != SECRET:  # each try that crashes takes half a second
        monkeypatch.setattr(commands, "_SHRINKING_EFFORT", 0)
    result = explore(cli, source, "--json", "--seconds", 120, "--tests", "test_found.py")
    [finding] = json.loads(result.stdout)["findings"]
    assert (result.exit_code, finding["kind"]) == (1, "crash")
    assert all(word in finding["keys"] for word in needed)
    assert Path(finding["picture"]).exists()
    assert f"seed={finding['seed']}" in Path("test_found.py").read_text()
    again = cli(*shlex.split(finding["repeat"])[1:])
    assert again.stderr == f"a.xex: {finding['message']}\n"
    assert "at $20" in finding["message"]


@pytest.mark.parametrize("source", ['loop: get_key | print "OK" | jmp loop', "rts"])
def test_a_sound_program_has_no_finding(cli, source):
    result = explore(cli, source, "--seconds", 0.5)
    assert result.exit_code == 0
    assert "nothing found; reached" in result.stdout
    assert "of text in" in result.stdout


def test_rnd_is_refused(cli):
    assert "--rnd needs BASIC" in explore(cli, "rts", "--rnd", 1).stderr
