"""``run``, ``explore`` and ``diff`` under the user's Turbo-BASIC XL."""

import json
import shlex

import pytest

from tests.support import pace_searches


@pytest.fixture
def search(cli, monkeypatch, turbo):
    pace_searches(monkeypatch)
    options = "--turbo", turbo, "--dialect", "turbo", "--jobs", 1
    return lambda *args, seconds=0: cli(*args, *options, "--seconds", seconds)


def test_an_error_is_status_1_and_a_busy_loop_returns(cli, listing, turbo):
    assert cli("run", listing("10 WEND\n"), "--turbo", turbo).exit_code == 1
    assert cli("run", listing("10 DO:LOOP\n"), "--turbo", turbo, "--frames", 300).exit_code == 0


@pytest.mark.parametrize(
    ("source", "fault", "words"),
    [
        ("10 DO:GET K\n20 IF K=$51:A=1/0:ENDIF\n30 LOOP\n", ("error", 20), "error 11"),
        ('10 REPEAT:UNTIL INKEY$="Z"\n20 GET K:WEND\n', ("error", 20), "error 24"),
        ("10 DO:GET K:REPEAT:UNTIL STICK(0)<15\n20 A=1/(STICK(0)-7):LOOP\n", ("error", 20), "11"),
        ("10 IF RAND(1000)=999 THEN A=1/0\n", ("error", 10), "error 11"),
        ("10 X=1\n20 WHILE X=%1:WEND\n", ("loop", 20), "endless"),
        ("10 EXEC P\n20 PROC P:GOTO 10\n", ("stack", 10), "does not reach its ENDPROC"),
        ("10 DO:GOTO 10:LOOP\n", ("stack", 10), "left by a jump"),
    ],
    ids=["key", "inkey", "stick", "chance", "loop", "exec", "do"],
)
def test_a_finding_is_repeated_by_its_command(cli, search, listing, source, fault, words):
    seconds = 5 if fault[0] == "error" else 0
    result = search("explore", listing(source), "--json", seconds=seconds)
    [finding] = json.loads(result.stdout)["findings"]
    assert (result.exit_code, (finding["kind"], finding["line"])) == (1, fault)
    assert words in finding["message"]
    assert cli(*shlex.split(finding["repeat"])[1:]).exit_code == 1


def test_a_loop_that_holds_a_picture_is_no_finding(search, listing):
    result = search("explore", listing("10 GRAPHICS 24:CIRCLE 50,50,20:DO:LOOP\n"))
    assert result.exit_code == 0


def test_diff_tells_a_change_from_another_spelling(search, listing):
    source = "10 DO:GET K:IF K=65:? 1:ELSE:? 2:ENDIF:LOOP\n"
    first = listing(source, "first.bas")
    same = listing(source.replace("? 1", "? %1").replace("65", "$41"), "same.bas")
    other = listing(source.replace("? 1", "? 3"), "other.bas")
    assert search("diff", first, same, seconds=1).exit_code == 0
    assert search("diff", first, other, seconds=2).exit_code == 1
