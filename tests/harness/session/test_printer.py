import json
from pathlib import Path

import pytest

from harness import Atari, BasicError
from harness.emulator import printer

MACHINES = [
    {"machine": machine, **roms}
    for machine in ("xl", "800")
    for roms in ({}, {"roms": ""}, {"roms": "", "strict": True})
]
REPORT = """
    10 LPRINT "TOTAL ";6*7:LPRINT
    20 OPEN #1,8,0,"P:":FOR I=1 TO 9:? #1;"0123456789";:NEXT I:? #1
    30 ? #1;"⟦HI⟧♥";CHR$(27):STATUS #1,S:CLOSE #1
    40 LIST "P:",10
"""
ON_A_KEY = '10 OPEN #1,4,0,"K:"\n20 GET #1,K:LPRINT CHR$(K):GOTO 20'


@pytest.mark.parametrize("machine", MACHINES, ids=str)
def test_lprint_open_and_list_reach_the_printer(machine):
    with Atari(**machine) as atari:
        atari.run(REPORT)
    assert atari.vars["S"] == 1
    assert [line.rstrip() for line in atari.printed.split("\n")] == [
        *("TOTAL 42", "", "0123456789" * 9, "⟦HI⟧♥␛", '10 LPRINT "TOTAL ";6*7:LPRINT', ""),
    ]


@pytest.mark.parametrize("machine", MACHINES, ids=str)
def test_without_a_printer_nothing_answers(machine):
    with Atari(**machine, printer=False) as atari, pytest.raises(BasicError) as failure:
        atari.run(REPORT)
    assert (failure.value.code, atari.printed) == (138, "")


@pytest.mark.parametrize("machine", MACHINES, ids=str)
def test_a_printer_that_is_not_used_changes_no_cycle(machine):
    def run(printer):
        with Atari(**machine, seed=1, printer=printer) as atari:
            atari.run('10 OPEN #1,8,0,"D:A":PUT #1,1:CLOSE #1:A=RND(0)')
            return atari.vars["A"], atari.engine.machine.cycles

    assert run(printer=True) == run(printer=False)


@pytest.mark.parametrize("seed", [None, 1])
def test_the_paper_goes_back_with_a_snapshot_and_outlasts_reset(seed):
    with Atari(seed=seed) as atari:
        atari.run(ON_A_KEY)
        atari.type("A")
        saved = atari.snapshot()
        atari.type("B")
        assert atari.printed == "A\nB\n"
        atari.restore(saved)
        atari.type("C{RESET}")
        atari.enter("LPRINT 1+1")
        assert atari.printed == "A\nC\n2\n"
        atari.run(ON_A_KEY)
        assert atari.printed == ""


def test_no_line_is_lost_or_doubled_when_frames_are_counted_the_slow_way(atari):
    atari.run("10 LPRINT 0:POKE 54286,0:FOR I=1 TO 60:LPRINT I:NEXT I:POKE 54286,64")
    assert atari.printed.split() == [str(number) for number in range(61)]


def test_printing_silences_the_voices_as_the_bus_does(atari):
    atari.run('10 SOUND 1,100,10,8:LPRINT "A"\n20 IF STRIG(0) THEN 20')
    assert atari.sound[1].volume == 0


def test_the_paper_runs_out(atari, monkeypatch):
    monkeypatch.setattr(printer, "PAPER", 20)
    with pytest.raises(BasicError, match="138"):
        atari.run('10 LPRINT "ABCD":GOTO 10')
    assert atari.printed == "ABCD\n" * 4


@pytest.mark.parametrize("device", ["H:", "H1:", "H6:"])
def test_the_hosts_files_are_out_of_reach(atari, device):
    atari.run(f'10 TRAP 20:OPEN #1,8,0,"{device}X"\n20 E=PEEK(195)')
    assert atari.vars["E"] == 130


def test_run_writes_what_was_printed_even_after_an_error(cli, listing):
    program = listing('10 LPRINT "A♥":LPRINT "B":A=1/0\n')
    assert cli("run", program, "--printer", "out.txt").exit_code == 1
    assert Path("out.txt").read_text(encoding="utf-8") == "A♥\nB\n"
    assert "--printer FILE keeps the text" in cli("run", program).stderr
    assert json.loads(cli("run", program, "--json").stdout)["printed"] == "A♥\nB\n"
    assert "error 138" in cli("run", program, "--no-printer").stderr
    assert cli("run", program, "--printer", program).exit_code == 2


def test_diff_sees_a_difference_on_paper_alone(cli, listing):
    programs = listing('10 LPRINT "A"\n', "a.bas"), listing('10 LPRINT "B"\n', "b.bas")
    result = cli("diff", *programs, "--seconds", 1, "--jobs", 1)
    assert result.exit_code == 1
    assert "what was printed" in result.stdout


def test_explore_gets_past_an_lprint(cli, listing):
    program = listing('10 LPRINT "A"\n20 A=1/0\n')
    result = cli("explore", program, "--seconds", 1, "--jobs", 1, "--json")
    assert [(found["line"], found["code"]) for found in json.loads(result.stdout)["findings"]] == [
        (20, 11)
    ]


def test_the_plugin_can_leave_the_printer_out(pytester):
    pytester.makepyfile("def test_it(atari):\n    atari.run('10 LPRINT')")
    pytester.runpytest().assert_outcomes(passed=1)
    result = pytester.runpytest("--atari-no-printer")
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["*error 138*"])
