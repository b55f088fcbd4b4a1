"""``diff`` and ``pack --verify``. Here a second is a fixed number of episodes."""

import os
import shlex
from pathlib import Path

import pytest

from harness.cli import pack as pack_command
from tests.support import pace_searches

ASKS = '10 OPEN #1,4,0,"K:"\n20 GET #1,K\n'
POLLS = "10 S=STICK(0):IF S<>15 THEN N=N+1:POSITION 2,2:PRINT N\n30 GOTO 10\n"
DICE = ASKS + "30 PRINT INT(RND(0)*6),PEEK(53770)\n50 GOTO 20\n"
BLINKS = "10 N=1-N:PRINT N\n30 GOTO 10\n"
DELAY = "FOR I=1 TO 3:NEXT I\n"


@pytest.fixture(autouse=True)
def paced(monkeypatch):
    pace_searches(monkeypatch)
    monkeypatch.setattr(pack_command, "cores", lambda: 1)


@pytest.fixture
def diff(cli, listing):
    def compare(first, second, seconds=0):
        names = listing(first, "a.bas").name, listing(second, "b.bas").name
        return cli("diff", *names, "--jobs", 1, "--seconds", seconds)

    return compare


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (POLLS, f"{POLLS}20 {DELAY}"),
        (DICE, f"{DICE}40 {DELAY}"),
        (BLINKS, f"{BLINKS}20 A=2*2/3\n"),
        ('10 PRINT "A":STOP\n', '500 PRINT "A":STOP\n'),
        ("10 A=1/0\n", "500 A=1/0\n"),
    ],
    ids=["polling", "RND", "no input", "the line of a STOP", "the line of an error"],
)
def test_speed_and_line_numbers_are_no_difference(diff, first, second):
    result = diff(first, second)
    assert result.exit_code == 0, result.stdout
    assert "PASS: no difference between a.bas and b.bas" in result.stdout
    assert "Counted apart" not in result.stdout


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ("PRINT 1.00000001", "PRINT 1.00000002", "What differs: the text."),
        ("GR.8:COLOR 1:PLOT 5,5:INPUT N", "GR.8:COLOR 1:PLOT 5,6:INPUT N", "differs: the picture."),
        ("SETCOLOR 2,3,4", "SETCOLOR 2,3,6", "What differs: the colours."),
        ("SOUND 0,50,10,8:INPUT N", "SOUND 0,51,10,8:INPUT N", "What differs: the sound"),
        ("A=1/0", "A=1", "stopped with error 11.\nWith b.bas, it has ended."),
        ("INPUT N", "GOTO 10", "waits for a key.\nWith b.bas, it runs on without asking"),
        ("PRINT 1:GOTO 10", "PRINT 2:GOTO 10", "What differs: the text."),
        ("PRINT RND(0)", "A=RND(0):PRINT RND(0)", "a.bas --strict --rnd "),
    ],
    ids=["a digit", "pixels", "colours", "sound", "an error", "a hang", "no input", "RND"],
)
def test_a_difference_is_named(diff, first, second, words):
    result = diff(f"10 {first}\n", f"10 {second}\n")
    assert result.exit_code == 1
    assert words in result.stdout


SHIP = "10 POKE 54279,128:POKE 559,46:POKE 53277,3:POKE 53248,{}:POKE {}\n20 INPUT N\n"


@pytest.mark.parametrize("change", ["33350,24", "33340,60", "33340,24:POKE 53256,1"])
def test_a_player_that_looks_different_is_a_difference(diff, change):
    result = diff(SHIP.format(100, "33340,24"), SHIP.format(100, change))
    assert result.exit_code == 1
    assert "What differs: the players' shapes or heights." in result.stdout


def test_a_parked_player_is_not_compared(diff):
    assert diff(SHIP.format(0, "33340,24"), SHIP.format(0, "33350,60")).exit_code == 0


def test_the_first_printed_line_that_differs_is_shown(diff):
    result = diff("10 LPRINT 1:LPRINT 2\n", "10 LPRINT 1\n")
    assert "Printed line 2 with a.bas: 2\nPrinted line 2 with b.bas: (nothing)" in result.stdout


def test_an_executable_is_refused_by_its_name(cli, listing, tmp_path):
    (executable := tmp_path / "b.xex").write_bytes(bytes.fromhex("ffff0006000660e002e1020006"))
    result = cli("diff", listing("10 END\n"), executable)
    assert result.exit_code == 1
    assert "b.xex: it is an executable (XEX)" in result.stderr


def test_the_shortest_input_is_given_and_its_commands_show_the_difference(cli, diff):
    game = ASKS + '30 IF K=81 THEN PRINT "{}"\n40 GOTO 20\n'
    lines = diff(game.format("HEADS"), game.format("TAILS"), seconds=100).stdout.splitlines()
    assert lines[0] == "a.bas and b.bas differ after Q"
    screens = [cli(*shlex.split(line)[2:]).stdout.split()[0] for line in lines[-2:]]
    assert screens == ["HEADS", "TAILS"]


def test_a_clock_is_named_as_a_possible_cause(diff):
    game = "10 POKE 20,0:FOR I=1 TO {}:NEXT I\n20 PRINT PEEK(20)\n"
    assert "line 20 reads a clock" in diff(game.format(10), game.format(500)).stdout


def test_one_program_needs_roms(cli):
    result = cli("diff", "nim", "--roms", "")
    assert (result.exit_code, "give a second program, or --roms" in result.stderr) == (2, True)


def test_an_empty_name_is_not_taken_for_no_second_program(cli):
    result = cli("diff", "nim", "")
    assert (result.exit_code, "give a second program" in result.stderr) == (2, False)


@pytest.mark.skipif(not os.environ.get("PYATARI_ROMS"), reason="needs Atari's ROMs")
@pytest.mark.parametrize(
    ("source", "status"), [("10 END\n", 0), ("10 STOP\n", 0), ("10 A=1/0\n", 0), ("10 ? 1/3\n", 1)]
)
def test_on_two_sets_of_roms_a_digit_differs_but_basics_wording_does_not(
    cli, listing, source, status
):
    result = cli("diff", listing(source), "--jobs", 1)
    assert result.exit_code == status
    assert "the built-in ROMs and your ROMs" in result.stdout


def test_pack_verify_writes_what_pack_writes(cli, listing):
    game = listing(DICE)
    result = cli("pack", game, "--verify", "--seconds", 0)
    assert (result.exit_code, result.stdout) == (0, cli("pack", game).stdout)
    assert "PASS: no difference" in result.stderr


def test_pack_verify_writes_nothing_if_the_packer_is_wrong(cli, listing, monkeypatch):
    right = pack_command.pack_source

    def wrong(*args, **keywords):
        packed = right(*args, **keywords)
        return packed._replace(lines=[line.replace(b"1234", b"1243") for line in packed.lines])

    monkeypatch.setattr(pack_command, "pack_source", wrong)
    result = cli("pack", listing("10 PRINT 1234\n"), "--verify", "-o", "short.lst")
    assert (result.exit_code, result.stdout, Path("short.lst").exists()) == (1, "", False)
    assert "the packed program differ" in result.stderr
    assert "nothing was written" in result.stderr


def test_seconds_without_verify_is_wrong_usage(cli):
    result = cli("pack", "nim", "--seconds", 5)
    assert (result.exit_code, "give --verify too" in result.stderr) == (2, True)


@pytest.mark.parametrize("start", ["", "GRAPHICS 3:"], ids=["full screen", "text window"])
@pytest.mark.parametrize("words", ["READY", "GET READY", "STOPPED AT LINE", "ERROR-"])
def test_a_program_s_own_words_count_even_if_they_are_basic_s(diff, start, words):
    result = diff(*(f'10 {start}PRINT "{words} {number}";:END\n' for number in (1, 2)))
    assert result.exit_code == 1, result.stdout


def test_it_says_when_both_wait_for_input_that_it_cannot_give(diff):
    result = diff(*(f"10 IF PEEK(1536)=0 THEN 10\n20 PRINT {number}\n" for number in (1, 2)))
    assert "Counted apart: a loop waited for a clock or the like" in result.stdout
    assert "Never reached, by line: 20" in result.stdout
