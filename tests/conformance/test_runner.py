import json

import pytest

from conformance import generate, machines
from conformance.cases import Case
from conformance.runner import Runner, run_from_power_on

BUILT_IN = machines.setup("xl", "built-in", "built-in")
HOLD = 'OPEN #1,4,0,"K:":GET #1,K'


@pytest.fixture(scope="module")
def runner():
    with Runner(BUILT_IN) as runner:
        yield runner


@pytest.mark.parametrize(
    ("listing", "facts"),
    [
        ('10 ? "HI"', {"end": "ready", "row 0": "  HI", "row 2": "  READY"}),
        ("10 A=1.5\n20 A=1/0", {"end": "error 11 at line 20", "var A": "1.5"}),
        ('10 DIM A$(3):A$="AB"', {"var A$": '"AB"'}),
        ("10 DIM M(1,2):M(1,0)=7", {"var M()": "2 by 3 (1,0)=7"}),
        ("10 SETCOLOR 4,1,2:POKE 1540,9", {"page 6": "1540=9"}),
        (f"10 SOUND 1,50,10,8:{HOLD}", {"end": "waiting", "voice 1": "50,10,8"}),
        ("10 GRAPHICS 7:? 1", {"graphics": "7 with a text window", "row 0": "  1"}),
        ("10 A=STICK(0)", {"end": "ready", "var A": "15"}),
        ("10 BYE", {"end": "the program left BASIC at line 10"}),
        ("10 GOTO 10", {"end": "running"}),
        ("10 POKE 1536,2:A=USR(1536)", {"end": "crash"}),
    ],
)
def test_an_outcome_says_what_the_program_did(runner, listing, facts):
    assert runner.run(Case("test", listing)).items() >= facts.items()


@pytest.mark.parametrize(
    "listing",
    [
        "10 GRAPHICS 24:COLOR 1:PLOT {},5:" + HOLD,
        "10 GRAPHICS 18:COLOR 1+32*{}:PLOT 1,1:" + HOLD,
        "10 SETCOLOR 0,{},4",
        '10 OPEN #1,8,0,"D:F":PUT #1,{}:CLOSE #1',
        '10 DIM A$(99):A$(99)="X":A$(70,70)="{}"',
        "10 DIM A(20):FOR I=0 TO 20:A(I)=1:NEXT I:A(20)={}",
    ],
)
def test_a_small_change_is_another_outcome(runner, listing):
    assert runner.run(Case("1", listing.format(1))) != runner.run(Case("3", listing.format(3)))


def test_keys_are_typed_only_while_the_program_wants_them(runner):
    outcome = runner.run(Case("test", "10 INPUT A", "12{ENTER}A=3{ENTER}"))
    assert outcome["var A"] == "12"


def test_programs_end_as_they_do_from_power_on_whatever_ran_before(runner):
    with_other_boot_code = generate.case("files", 11, 486)
    assert "POINT" in with_other_boot_code.listing
    for case in [*generate.cases(2, len(generate.FAMILIES)), with_other_boot_code]:
        assert runner.run(case) == run_from_power_on(BUILT_IN, case), case


def test_the_command_line_sees_the_same_end_and_screen(runner, cli, tmp_path):
    case = Case("test", '10 INPUT A\n20 ? "IS ";A\n30 NEXT A', "7{ENTER}")
    (tmp_path / "test.bas").write_text(case.listing + "\n")
    report = json.loads(cli("run", "test.bas", "--keys", case.keys, "--json").stdout)
    outcome = runner.run(case)
    assert outcome["end"] == "error {code} at line {line}".format(**report["error"])
    assert [outcome["row 0"], outcome["row 1"]] == [row.rstrip() for row in report["text"][:2]]
