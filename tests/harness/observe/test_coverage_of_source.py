"""Coverage speaks of the user's files, through includes, translation and packing."""

import json

import pytest

from harness import Atari, Coverage

MAIN = """\
$dialect atari
move 1536, 1540, 5
for turn = 1 to 2: exec count: next turn
if total > 2
  print "a\\9Bb"
endif
end
$include "lib.bas"
"""
LIBRARY = """\
proc count
  total = total + 1
  if total = 9 then total = 0
endproc
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "game.bas").write_text(MAIN)
    (tmp_path / "lib.bas").write_text(LIBRARY)
    monkeypatch.chdir(tmp_path)


def measured(*, profile=False, **settings):
    coverage = Coverage(profile=profile)
    with Atari(**settings) as atari:
        coverage.watch(atari)
        atari.run("game.bas")
    return coverage


@pytest.mark.parametrize("packed", [None, "PUR-120"])
def test_what_never_ran_is_named_by_its_file_though_its_string_was_set_up(packed):
    coverage = measured(packed=packed)
    assert [(each.place, each.text) for each in coverage.missed()] == [
        ("game.bas:5:3", 'print "a\\9Bb"'),
        ("lib.bas:3:21", "total = 0"),
    ]
    report = coverage.report(branches=True).splitlines()
    assert "game.bas:4:1: never went to game.bas:5:3: if total > 2" in report
    assert report[-1].endswith(": 9 of 11 statements ran (81%), 2 of 4 branches taken (50%)")


def test_each_file_has_its_own_record_and_table_also_after_a_merge():
    coverage = Coverage()
    coverage.merge(json.loads(json.dumps(measured().data())))
    main, library, _ = (each.split() for each in coverage.lcov().split("end_of_record"))
    assert {"SF:game.bas", "DA:2,1", "DA:5,0"} <= set(main)
    assert {"SF:lib.bas", "DA:2,2", "LF:3"} <= set(library)
    assert '<h2 id="p1f1">lib.bas</h2>' in coverage.html()
    assert "lib.bas:\n      2 total = total + 1\n" in coverage.report()


def test_a_translated_statement_runs_once_and_has_the_time_of_all_its_parts():
    (program,) = measured(profile=True).data()["programs"]
    move, start_of_loop = program["tallies"][:2]
    assert (move["text"], move["count"]) == ("move 1536, 1540, 5", 1)
    assert move["cycles"] > 5 * start_of_loop["cycles"]


def test_a_changed_include_makes_another_program(tmp_path):
    coverage = measured()
    (tmp_path / "lib.bas").write_text(LIBRARY.replace("9", "8"))
    coverage.merge(measured().data())
    assert len(coverage.data()["programs"]) == 2
