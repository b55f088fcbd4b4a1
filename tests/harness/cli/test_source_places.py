"""Each command speaks of the user's own files, rows and names."""

import json
import sys
from pathlib import Path

import pytest

MAIN = """\
$dialect atari
$define LAST = 3
dim best_times(2)
for the_round = 1 to @LAST: exec keep: next the_round
print "a\\9Bb"
end
$include "parts/lib.bas"
"""
LIBRARY = """\
proc keep
  best_times(the_round) = 7
endproc
"""


@pytest.fixture(autouse=True)
def project(cli):
    Path("game.bas").write_text(MAIN)
    Path("parts").mkdir()
    Path("parts/lib.bas").write_text(LIBRARY)


def test_run_names_the_row_of_a_source_with_few_numbers(cli):
    Path("few.bas").write_text(
        'n = 0\n100\n  n = n + 1\n  if n < 3 then 100\n  dim a$(2)\n  a$(5) = "x"\n'
    )
    result = cli("run", "few.bas")
    assert (result.exit_code, result.stderr.splitlines()) == (
        1,
        [
            "few.bas:6:3: BASIC error 5: a position outside the string",
            '    a$(5) = "x"',
            "    ^~~~~~~~~~~",
            '  A$ = "", with DIM A$(2)',
        ],
    )


@pytest.mark.parametrize("options", [[], ["--packed", "PUR-80"]])
def test_run_gives_the_explanation_as_json(cli, options):
    found = json.loads(cli("run", "game.bas", "--json", *options).stdout)["explanation"]
    assert (found["location"]["file"], found["location"]["row"]) == ("parts/lib.bas", 2)
    assert found["variables"] == {"BEST_TIMES()": [0, 7, 7], "THE_ROUND": 3}
    assert [frame["name"] for frame in found["stack"]] == ["KEEP", "main program"]


def test_a_crash_names_the_statement_that_called_the_machine_code(cli):
    Path("crash.bas").write_text("$dialect atari\npoke 1536,2: x = usr(1536)\n")
    assert "called from crash.bas:2:14" in cli("run", "crash.bas").stderr


def test_explore_places_a_finding_in_an_included_file(cli):
    lines = cli("explore", "game.bas", "--seconds", 1, "--jobs", 1).stdout.splitlines()
    assert lines[0].startswith("parts/lib.bas:2:3: BASIC error 9: ")
    assert lines[1:4] == [
        "    best_times(the_round) = 7",
        "    DIM BEST_TIMES(2), THE_ROUND=3",
        "    in KEEP, called from game.bas:4:29",
    ]
    assert "Never reached, in game.bas: 5-6" in lines


def test_check_has_long_names_and_one_error_for_a_statement(cli):
    Path("twice.bas").write_text("$dialect atari\ndim my_list(3)\ndim my_list(4)\n")
    lines = cli("check", "twice.bas").stdout.splitlines()
    assert [line for line in lines if not line.startswith("    ")] == [
        "twice.bas:3:1: MY_LIST has been dimensioned already, in twice.bas:2 (error 9)",
        "twice.bas: 1 line, 1 error, no warnings",
    ]


def test_dead_code_in_one_file_does_not_excuse_the_same_row_of_another(cli):
    Path("a.bas").write_text('$dialect atari\n$include "b.bas"\nend: print 1\n')
    Path("b.bas").write_text("x = 1\nx = 2\nx = 3: poke 70000, 1\n")
    assert cli("check", "a.bas").exit_code == 1


def test_mutate_changes_the_source_as_written_and_its_includes(cli):
    script = "grep -q 'LAST = 3' game.bas && grep -q '= 7' parts/lib.bas"
    result = cli("mutate", "game.bas", "--json", "--", "sh", "-c", script)
    found = {each["name"]: each["verdict"] for each in json.loads(result.stdout)["mutants"]}
    assert found == {
        "game.bas:2.1 $define LAST = 4": "noticed",
        "game.bas:3.1 dim best_times(1)": "survived",
        "game.bas:4.1 for the_round = 2 to @LAST": "survived",
        'game.bas:5.1 print "a\\9B"': "survived",
        "parts/lib.bas:2.1 best_times(the_round) = 8": "noticed",
    }
    assert Path("parts/lib.bas").read_text() == LIBRARY


def test_a_mutated_include_is_seen_by_its_absolute_path_too(cli):
    Path("game.bas").write_text('$dialect atari\n$include "parts/lib.bas"\n')
    Path("parts/lib.bas").write_text("print 7\n")
    script = f"'{sys.executable}' -m harness list '{Path('game.bas').resolve()}' | grep -q 7"
    result = cli("mutate", "game.bas", "--jobs", 1, "--", "sh", "-c", script)
    assert (result.exit_code, result.stdout) == (0, "1 mutant: 1 noticed, 0 survived\n")


def test_check_measures_structured_source_as_it_packs(cli):
    Path("a.bas").write_text("$dialect atari\n" + "long_name = long_name + 1\n" * 40)
    fits = cli("check", "a.bas", "--category", "PUR-80")
    assert (fits.exit_code, "a.bas: packs into 4 lines of 80" in fits.stdout) == (0, True)

    rows = (f'print "{letter * 60}"\n' for letter in "ABCDEFGHIJK")
    Path("a.bas").write_text("$dialect atari\n" + "".join(rows))
    too_long = cli("check", "a.bas", "--category", "PUR-80")
    assert (too_long.exit_code, "11 lines" in too_long.stderr) == (1, True)

    Path("a.bas").write_text("$dialect atari\nx = usr(1536)\n")
    assert cli("check", "a.bas", "--category", "PUR-80").exit_code == 1


def test_pack_reports_the_names_of_the_source(cli):
    Path("a.bas").write_text("$dialect atari\ninput my_number: print my_number\n")
    assert "renamed: MY_NUMBER to A\n" in cli("pack", "a.bas").stderr


def test_structured_source_with_no_interpreter_is_told_of_atari_basic(cli, monkeypatch):
    monkeypatch.delenv("PYATARI_TURBO", raising=False)
    Path("a.bas").write_text("repeat\n  a = a + 1\nuntil a = 3\n")
    result = cli("run", "a.bas")
    assert (result.exit_code, "`$dialect atari`" in result.stderr) == (3, True)
