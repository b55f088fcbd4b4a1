from pathlib import Path

import pytest

from atari.basic import tokenize
from atari.basic.checks import Subject, check
from atari.basic.checks.portability import ALTIRRA_FUNCTIONS, ALTIRRA_STATEMENTS


def test_our_poker_is_clean(cli):
    result = cli("check", "poker", "--category", "extreme-256")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.endswith("poker: 10 lines, no errors, no warnings; fits EXTREME-256\n")


def test_our_poker_is_too_wide_for_pur_120(cli):
    assert cli("check", "poker", "--category", "PUR-120").exit_code == 1


def test_lengths_and_all_findings_come_in_one_run(cli):
    Path("a.bas").write_text("10 G.99\n20 PRINTER=2^2\n")
    result = cli("check", "a.bas")
    rows = result.stdout.splitlines()
    assert result.exit_code == 1
    assert [row.split() for row in rows[1:3]] == [["10", "7", "13"], ["20", "14", "23"]]
    places = [row.split()[0] for row in rows if row.startswith("a.bas")]
    assert places == ["a.bas:1:6:", "a.bas:2:4:", "a.bas:2:13:", "a.bas:"]
    assert rows[-1] == "a.bas: 2 lines, 2 errors, 1 warning"


def test_warnings_pass_and_show_once(cli):
    Path("a.bas").write_text("10 ? " + "A;" * 25)
    result = cli("check", "a.bas")
    assert result.exit_code == 0
    assert result.output.count("cannot be typed in") == 1
    assert "no errors, 1 warning" in result.stdout


def test_a_program_on_a_disk_is_measured_in_its_shortest_spelling(cli):
    Path("a.bas").write_text("10 GRAPHICS 0\n")
    cli("build", "a.bas", "-o", "a.atr")
    assert cli("check", "a.atr").stdout.splitlines()[1].split()[:2] == ["10", "6"]


@pytest.mark.atari(roms="")
def test_altirra_basic_refuses_or_misreads_what_check_says_it_does(atari):
    lines = [f"{keyword}X=1" for keyword in ALTIRRA_STATEMENTS]
    lines += [f"DIM {name.rstrip('(')}(1)" for name in ALTIRRA_FUNCTIONS]
    lines += ["A=RND", "A=SIN (1)", "DIM V(2),", "DIM S(1):STATUS #1,S(0)", "⟦END⟧"]

    def refused(line):
        atari.enter("NEW")
        atari.type("{CLEAR}")
        atari.enter(f"10 {line}")
        atari.enter("LIST")
        return "error" in str(atari.screen).lower() or " X=1" in atari.screen

    assert not refused("AX=1")
    assert [line for line in lines if not refused(line)] == []
    for line in lines:
        listing = tokenize(f"10 {line}")
        (finding,) = check(Subject(listing.program, "t", listing))
        assert "refuses or misreads" in finding.message


@pytest.mark.parametrize(("line", "code"), [("GOTO 20", 12), ("GOTO 40000", 7), ("? LEN(A$)", 9)])
def test_the_machine_stops_with_the_error_that_check_names(cli, line, code):
    Path("a.bas").write_text(f"10 {line}\n")
    assert f"(error {code})" in cli("check", "a.bas").stdout
    assert f"BASIC error {code} at line 10" in cli("run", "a.bas").stderr


def test_check_and_pack_know_the_plus_category(cli):
    assert cli("check", "poker", "--category", "plus").output.endswith("fits PLUS\n")
    assert "fits PLUS" in cli("pack", "nim", "--category", "PLUS").output
