from pathlib import Path

import pytest


def test_the_poker_expanded_and_packed_fits_and_plays(cli):
    assert cli("list", "poker", "--expand", "-o", "long.bas").exit_code == 0
    assert len(Path("long.bas").read_bytes().splitlines()) > 100
    packed = cli("pack", "long.bas", "--category", "EXTREME-256", "-o", "ten.bas")
    assert (packed.exit_code, packed.stdout) == (0, "")
    assert "fits EXTREME-256" in packed.stderr
    assert len(Path("ten.bas").read_bytes().splitlines()) == 10
    assert cli("check", "ten.bas", "--category", "EXTREME-256").exit_code == 0
    assert cli("verify", "poker", "--program", "ten.bas", "--jobs", 1).exit_code == 0


def test_free_form_source_goes_to_standard_output(cli):
    Path("a.bas").write_text("REM Count\nSCORE=1\n100 PRINT SCORE\nSCORE=SCORE+1\nGOTO 100\n")
    result = cli("pack", "a.bas")
    assert result.stdout == "0A=1\n1?A:A=A+1:G.1\n"
    assert "SCORE to A" in result.stderr
    assert "SCORE=1" in cli("pack", "a.bas", "--keep-names").stdout


def test_what_does_not_fit_is_measured_and_not_written(cli):
    Path("a.bas").write_text("".join(f"{n} IF A THEN PRINT 1\n" for n in range(1, 13)))
    result = cli("pack", "a.bas", "--category", "PUR-80", "-o", "b.bas")
    assert result.exit_code == 1
    assert "12 lines of 80 characters, 2 too many, which hold 24 characters" in result.stderr
    assert "11 new lines because an IF comes before: at 2, 3" in result.stderr
    assert not Path("b.bas").exists()


def test_the_source_is_never_overwritten(cli):
    Path("a.bas").write_text("10 REM Mine\n")
    assert cli("pack", "a.bas", "-o", "a.bas").exit_code == 2
    assert Path("a.bas").read_text() == "10 REM Mine\n"


@pytest.mark.parametrize(
    ("first", "options", "text"),
    [
        ("", [], "0?CHR$(65)\n"),
        ("", ["--optimize"], '0?"A\n'),
        ("$options +optimize", [], '0?"A\n'),
    ],
)
def test_optimizing_is_asked_for_by_option_or_in_the_source(cli, first, options, text):
    Path("sum.bas").write_text(f"$dialect atari\n{first}\nprint chr$(65)\n")
    assert cli("pack", "sum.bas", *options).stdout == text


def test_messages_name_the_row_of_an_included_file(cli):
    Path("game.bas").write_text('$dialect atari\n$include "part.bas"\n')
    Path("part.bas").write_text("input address\n\n  print peek(address)\n")
    assert "part.bas:3:3 PEEKs an address" in cli("pack", "game.bas").stderr
