"""``pyatari explore``. Here a second is a fixed number of episodes, whatever the computer."""

import json
import shlex
from pathlib import Path

import pytest
from PIL import Image

from harness.verify.explore import findings
from harness.verify.explore.search import Search
from tests.support import pace_searches

ERROR = '10 DIM A$(2):A$="HI"\n20 PRINT A$:N=3:A$(N)="X"\n30 PRINT "NEVER"\n'
ASKS = '10 OPEN #1,4,0,"K:"\n20 GET #1,K\n'
CRASH = "10 POKE 1536,2\n20 X=USR(1536)\n"
LOOP = "10 X=1\n20 IF X=1 THEN 20\n"


@pytest.fixture
def explore(cli, monkeypatch):
    pace_searches(monkeypatch)
    return lambda *args, seconds=0: cli("explore", *args, "--jobs", 1, "--seconds", seconds)


def repeated(cli, finding):
    program, *arguments = shlex.split(finding["repeat"])
    assert program == "pyatari"
    return cli(*arguments)


@pytest.mark.parametrize(
    ("source", "fault", "words"),
    [
        (ASKS + "30 A=1/0\n", ("error", 30, 11), "BASIC error 11 at line 30"),
        ("10 IF RND(0)>0.999 THEN A=1/0\n", ("error", 10, 11), "BASIC error 11 at line 10"),
        (CRASH, ("crash", 20, None), "the Atari crashed"),
        (LOOP, ("loop", 20, None), "give --frames"),
        ("10 GOSUB 20\n20 GOTO 10\n", ("stack", 10, None), "more than 20 GOSUBs"),
    ],
    ids=["error", "chance", "crash", "loop", "stack"],
)
def test_a_finding_is_repeated_by_its_command(cli, explore, listing, source, fault, words):
    seconds = 10 if "RND" in source else 0
    result = explore(listing(source, 'it\'s a "game".bas'), "--json", seconds=seconds)
    report = json.loads(result.stdout)
    [finding] = report["findings"]
    assert report["never_reached"] == []
    assert (result.exit_code, (finding["kind"], finding["line"], finding["code"])) == (1, fault)
    again = repeated(cli, finding)
    assert (again.exit_code, words in again.stderr) == (1, True)


def test_the_report_has_the_place_the_variables_the_screen_and_what_never_ran(explore, listing):
    result = explore(listing(ERROR.replace("N=3", "N=4")).name, "--roms", "")
    first, *rest = result.stdout.splitlines()
    assert first.startswith("test.bas:2:17: BASIC error 5 at line 20")
    assert rest[:3] == ['    20 A$(N)="X"', '    A$="HI" with DIM A$(2), N=4', "    |  HI"]
    assert "    Picture: .pyatari/test-error-5-in-line-20.png" in rest
    assert rest[-2] == "Never reached, by line: 30"
    assert rest[-1].startswith("test.bas: 1 finding; reached 5 of 6 statements (83%) in ")


def test_a_leak_is_blamed_on_its_gosub_and_not_on_the_loops_around_it(explore, listing):
    source = "10 FOR I=1 TO 2:FOR J=1 TO 2\n20 GOSUB 10\n"
    [finding] = json.loads(explore(listing(source), "--json").stdout)["findings"]
    assert (finding["kind"], finding["statement"]) == ("stack", "GOSUB 10")


def test_json_has_all_of_it(explore, listing):
    report = json.loads(explore(listing(ERROR).name, "--json", "--pictures", "shots").stdout)
    [finding] = report.pop("findings")
    assert finding.pop("text")[0].strip() == "HI"
    assert finding.pop("message").startswith("BASIC error 5 at line 20")
    assert finding == {
        "kind": "error",
        "line": 20,
        "code": 5,
        "repeat": "pyatari run test.bas --strict",
        "keys": "",
        "rnd": None,
        "statement": 'A$(N)="X"',
        "file_line": 2,
        "column": 17,
        "variables": {"A$": "HI", "N": 3},
        "picture": "shots/test-error-5-in-line-20.png",
    }
    with Image.open(finding["picture"]) as picture:
        assert len(picture.convert("RGB").getcolors()) == 3  # the border, the paper and the ink
    assert report.pop("seconds") >= 0
    assert report == {
        "statements": 6,
        "covered": 5,
        "never_reached": [{"line": 30, "position": 0, "statement": 'PRINT "NEVER"'}],
        "apart": {},
        "unconfirmed": [],
        "moves": 1,
    }


def test_a_free_form_source_is_placed_by_its_own_lines(explore, listing):
    result = explore(listing("' a comment\nn = 0\n\nprint 1 / n\n").name)
    assert result.stdout.startswith("test.bas:4:1: BASIC error 11")


def test_a_fault_in_a_chained_program_is_not_placed_in_the_first(cli, explore, listing):
    cli("tokenize", listing("10 A=1/0\n"), "-o", "NEXT.BAS")
    cli("build", listing('10 RUN "D:NEXT.BAS"\n', "menu.bas"), "NEXT.BAS", "-o", "two.atr")
    report = explore("two.atr:MENU.BAS").stdout
    assert report.startswith("two.atr:MENU.BAS (in lines that it has loaded): BASIC error 11")
    assert "    10 A=1/0\n" in report


def test_what_is_counted_apart_is_no_finding(explore, listing):
    result = explore(listing("10 GRAPHICS 23\n20 GOTO 20\n"), "--tests", "test_it.py")
    assert result.exit_code == 0
    assert "Counted apart: a GOTO held a picture on the screen (1 run)" in result.stdout
    assert "nothing found; reached 2 of 2 statements" in result.stdout
    assert ("not written" in result.stderr, Path("test_it.py").exists()) == (True, False)


def test_a_fault_that_a_plain_run_does_not_meet_is_named(explore, listing, monkeypatch):
    monkeypatch.setattr(findings, "confirm", lambda *_: None)
    assert "Not confirmed: the search met error 5 in line 20" in explore(listing(ERROR)).stdout


def test_two_jobs_report_a_fault_once(cli, listing):
    result = cli("explore", listing(ERROR), "--jobs", 2, "--json")
    assert [finding["line"] for finding in json.loads(result.stdout)["findings"]] == [20]


def test_ctrl_c_still_gives_a_report(explore, listing, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Search, "episode", interrupt)
    result = explore(listing(ASKS))
    assert (result.exit_code, "nothing found" in result.stdout) == (130, True)


def test_the_written_tests_fail_until_the_faults_are_mended(explore, listing, pytester):
    faulty = ASKS + "30 IF K=65 THEN A=1/0\n40 GOSUB 50:GOTO 20\n50 GOTO 20\n"
    game, tests = listing(faulty, "my game.bas"), pytester.path / "tests" / "test_found.py"
    assert explore(game, "--tests", tests, seconds=3).exit_code == 1
    result = pytester.runpytest_subprocess(tests, "--atari-failures=")
    result.assert_outcomes(failed=2)
    result.stdout.fnmatch_lines(["*BASIC error 11 at line 30*", "*stack of GOSUBs*keeps growing*"])
    game.write_text(faulty.replace("1/0", "1").replace("50 GOTO 20", "50 RETURN"))
    pytester.runpytest_subprocess(tests).assert_outcomes(passed=2)


def test_the_written_tests_keep_the_machine_and_the_roms(explore, listing, monkeypatch):
    monkeypatch.setenv("PYATARI_ROMS", "elsewhere")
    explore(listing(ERROR), "--tests", "test_it.py", "--roms", "", "--machine", "800", "--pal")
    assert "(strict=True, machine='800', pal=True, roms='')" in Path("test_it.py").read_text()


def test_no_tests_are_written_that_would_read_another_program(explore, listing):
    game = listing('10 PRINT "\\41":A=1/0\n20 PRINT "♥"\n')
    result = explore(game, "--from", "atascii", "--tests", "test_it.py")
    assert (result.exit_code, "a test would not read" in result.stderr) == (2, True)


@pytest.mark.parametrize("name", ["test.bas", "test_mine.py"])
def test_the_users_own_files_are_not_overwritten(explore, listing, name):
    game, before = listing(ERROR), listing(ERROR, name).read_bytes()
    assert explore(game, "--tests", name).exit_code == 2
    assert Path(name).read_bytes() == before


def test_a_finding_is_printed_though_its_files_cannot_be_written(explore, listing):
    result = explore(listing(ERROR), "--pictures", "test.bas", "--tests", "test.bas/test_it.py")
    assert (result.exit_code, "BASIC error 5" in result.stdout) == (2, True)
    assert "Picture:" not in result.stdout
    assert "the picture was not written" in result.stderr
    assert "test.bas/test_it.py: " in result.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["missing.bas"], 2, "missing.bas: no such file"),
        (["empty.bas"], 1, "the listing is empty"),
        (["blank.atr"], 1, "its boot sector is empty"),
        (["blank.atr:GAME.BAS"], 1, "GAME.BAS: no such file"),
        (["nim", "--seconds", "nan"], 2, "not a number"),
        (["nim", "--jobs", 0], 2, "--jobs"),
    ],
)
def test_bad_input_is_refused(cli, listing, arguments, status, words):
    listing("", "empty.bas")
    cli("disk", "new", "blank.atr")
    result = cli("explore", *arguments)
    assert (result.exit_code, words in result.stderr) == (status, True)
