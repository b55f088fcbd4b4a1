"""Branches in the report, LCOV, HTML, the threshold, and data of version 1."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from atari.basic import tokenize
from harness import Coverage

GAME = """\
REM free-form source
FOR I=1 TO 2
  IF I=2 THEN PRINT "<B>"

  IF I=3 THEN A=1
NEXT I
END
PRINT "NEVER"
"""
WHOLE = "10 A=1:IF A THEN ON A GOTO 30\n20 REM\n30 END\n"


@pytest.fixture(autouse=True)
def _project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.bas").write_text(GAME)
    Path("whole.bas").write_text(WHOLE)


@pytest.fixture
def coverage(atari):
    coverage = Coverage(profile=False)
    coverage.watch(atari)
    atari.run("whole.bas")
    return coverage


def test_at_100_percent_the_report_is_one_line(coverage):
    assert coverage.report() == "whole.bas: 4 of 4 statements ran (100%)"


def test_the_ways_never_taken_are_named(coverage):
    assert coverage.report(branches=True).splitlines() == [
        "whole.bas:1:8: line 10: never false: IF A THEN",
        "whole.bas:1:18: line 10: never fell through: ON A GOTO 30",
        "whole.bas: 4 of 4 statements ran (100%), 2 of 4 branches taken (50%)",
    ]


def test_there_is_no_profile_without_timing(coverage):
    assert coverage.profile() == "whole.bas: no profile, since it was counted with profile=False"


def test_branches_add_up_in_a_merge(coverage):
    coverage.merge(coverage.data())
    assert re.findall("BRDA:(.*)", coverage.lcov()) == ["1,0,0,2", "1,0,1,0", "1,1,0,2", "1,1,1,0"]


def test_data_with_other_branches_adds_nothing(coverage):
    before, damaged = coverage.data(), coverage.data()
    damaged["programs"][0]["tallies"][1]["branches"].pop()
    with pytest.raises(ValueError, match=r"branches of whole\.bas"):
        coverage.merge(damaged)
    assert coverage.data() == before


def test_version_1_merges_and_says_that_it_has_no_branches(atari, coverage):
    tallies = coverage.data()["programs"][0]["tallies"]
    for tally in tallies:
        del tally["branches"]
    coverage.merge({"version": 1, "programs": [{"name": "whole.bas", "tallies": tallies}]})
    atari.run("whole.bas")
    again = Coverage()
    again.merge(coverage.data())
    for text in (again.report(branches=True), again.html()):
        assert "(100%); coverage data of version 1 has no branches" in text
    assert again.lcov().split()[2:] == ["DA:1,3", "DA:3,3", "LF:2", "LH:2", "end_of_record"]


def test_lcov_has_the_rows_of_the_users_file(cli):
    assert cli("run", "game.bas", "--coverage-lcov", "out/c.info").exit_code == 0
    assert " ".join(Path("out/c.info").read_text().split()) == (
        "TN: SF:game.bas BRDA:3,0,0,1 BRDA:3,0,1,1 BRDA:5,0,0,0 BRDA:5,0,1,2 BRF:4 BRH:3"
        " DA:2,1 DA:3,2 DA:5,2 DA:6,2 DA:7,1 DA:8,0 LF:6 LH:5 end_of_record"
    )


@pytest.mark.skipif(not shutil.which("genhtml"), reason="needs lcov")
def test_genhtml_reads_it(cli):
    cli("run", "game.bas", "--coverage-lcov", "c.info")
    command = ["genhtml", "--branch-coverage", "-o", "pages", "c.info"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "(5 of 6 lines)" in said
    assert "(3 of 4 branches)" in said


def test_lcov_names_the_program_that_it_leaves_out(cli):
    Path("saved.bas").write_bytes(tokenize(WHOLE).program.to_bytes())
    result = cli("run", "saved.bas", "--coverage-lcov", "c.info")
    assert "c.info: saved.bas is left out" in result.stderr
    assert not Path("c.info").read_text()


def test_the_page_marks_each_row_and_needs_no_other_file(cli):
    cli("run", "game.bas", "--coverage-html", "c.html")
    page = Path("c.html").read_text(encoding="utf-8")
    rows = dict(re.findall(r'<tr id="p1-(\d+)">(.*)', page))
    kinds = {row: re.findall(r'<span class="(\w+)"', text) for row, text in rows.items()}
    assert [kinds[row] for row in "358"] == [["ran", "ran"], ["partly", "missed"], ["missed"]]
    assert "never true" in rows["5"]
    assert "&lt;B&gt;" in rows["3"]
    assert not re.search(r'src=|href="[^#]|url\(', page)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("game.bas --coverage-fail-under 75", 0, ""),
        ("game.bas --coverage-fail-under 75.1", 1, "below 75.1%: 6 of 8 statements ran (75%)"),
        ("whole.bas --coverage-fail-under 100", 0, ""),
        ("whole.bas --coverage-fail-under 51 --coverage-branch", 1, "2 of 4 branches taken"),
        ("whole.bas --coverage-fail-under 101", 2, "not a percentage"),
        ("whole.bas --coverage-fail-under nan", 2, "not a percentage"),
        ("whole.bas --coverage-html whole.bas", 2, "would overwrite"),
    ],
)
def test_the_exit_status(cli, arguments, status, message):
    result = cli("run", *arguments.split())
    assert result.exit_code == status
    assert message in result.stderr
