"""No line of a file is dropped or changed in silence, and ordinary comments draw no warning."""

import textwrap
from pathlib import Path

import pytest

from atari.basic import ListingError, Program, tokenize
from atari.basic.text import lister

BUNDLED = sorted((Path(__file__).parents[4] / "basic_src").rglob("*.bas"))
WIDTHS = range(30, 121)


def hard_wrap(line, width):
    return [line[at : at + width] for at in range(0, len(line), width)]


def word_wrap(line, width):
    return textwrap.wrap(line, width, break_on_hyphens=False)


def changes_in_silence(lines, program):
    try:
        found = tokenize("\n".join(lines))
    except ListingError:
        return False
    return found.program != program and not found.warnings


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_no_wrap_of_a_bundled_listing_changes_it_in_silence(path, monkeypatch):
    """Each line is tried alone: in the whole file, one line's error would cover for the rest."""
    # Wording an error takes longer than finding it.
    monkeypatch.setattr("atari.basic.parse.explain.explain", lambda parser, at: (at, "refused"))
    silent = []
    for line in path.read_text("utf-8").splitlines():
        program, warnings = tokenize(line)
        assert not warnings
        narrower = [width for width in WIDTHS if width < len(line)]
        wraps = {tuple(wrap(line, width)) for width in narrower for wrap in (hard_wrap, word_wrap)}
        silent += [pieces for pieces in wraps if changes_in_silence(pieces, program)]
    assert silent == []


LONG = "\n90 REM " + "A LINE THAT IS LONGER THAN ALL THE OTHERS " * 2 + "BY FAR"


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ('10 IF M THEN ? "You lose $";M;"."\n;:SOUND 0,200,12,6:GOSUB 150' + LONG, 2, "wrapped"),
        ('10 OPEN #2,8,0,F$:?\n #2;"HOLDEM 1 ";BANK:CLOSE #2' + LONG, 2, "wrapped"),
        ('10 OPEN #1,8,0,F$:?\n  #1;"A":CLOSE\n  #1:END', 2, "wrapped"),
        ('20 ? "M I C R O T E X T\n1 . 2"' + LONG, 2, "out of order"),
        ("10 A=1\n.5:B=2\n20 END", 2, "wrapped"),
        ('10 ? "A line that ends in a semicolon"\n;\n20 END', 2, "wrapped"),
        ('10 ? "The dealer\n\'s turn":GOSUB 20\n20 END', 2, "wrapped"),
        ("10 REM Hand 0 is the dealer\n's. The rest are ours" + LONG, 2, "wrapped"),
        ("10 DATA 100,200,300,400,500,600,1\n.5,3" + LONG, 2, "wrapped"),
        ("10 REM THIS COUNTS HOW MANY CARDS\nREMAIN IN THE DECK\n20 END", 2, "wrapped"),
        ("10 X=2\n20 REM WHEN THE PLAYER HITS\n   RETURN\n30 PRINT X", 3, "wrapped"),
        ("10 A=1:REM\n   B=2\n   C=3", 2, "wrapped"),
        ("100 REM THE DEMO STOPS WITH A PLAIN\n20 END\n110 A=1", 2, "out of order"),
        ("10 A=1\n   B=2\n30 END", 2, "lost its number"),
        ("10 A=1\n20 B=2\n30 C=3\n   D=4\n31 END", 4, "lost its number"),
        ("TOTAL=10\nREMAIN=TOTAL-3\nPRINT REMAIN", 2, "LET REMAIN"),
        ("A=1:REMAIN=3:B=2\nPRINT REMAIN,B", 1, "LET REMAIN"),
        ('DIM REMARK$(9)\nremark$="X" \' why\nEND', 2, "REM"),
        ("10 A=1\nREMAIN=3\n30 END", 2, "LET REMAIN"),
        ("A=1\nPRINT 'HELLO'", 2, "double quotes"),
        ("n = 0\n#loop\n  n = n + 1\n  if n < 10 then goto loop", 2, "no labels"),
        ('#include "lib.bas"\n? "HI"', 1, "no preprocessor"),
        ("#define LIVES 3\n10 END", 1, "no preprocessor"),
    ],
)
def test_a_line_with_two_readings_gets_a_warning(source, line, words):
    (warning,) = tokenize(source).warnings
    assert warning.line == line
    assert words in warning.message


@pytest.mark.parametrize(
    "source",
    [
        '10 PRINT "WELCOME TO THE GAME OF THE YEAR"\n; loop\n20 GOTO 10',
        '10 PRINT "WELCOME TO THE GAME OF THE YEAR"\n; win or lose\n20 GOTO 10',
        "10 REM THE GAME OF THE YEAR, BY ME AND YOU\n# set up the screen\n20 GRAPHICS 0",
        "10 REM The game of the year\n' Set up the screen\n20 GRAPHICS 0",
        '; Title\n10 PRINT "WELCOME TO THE GAME"\n;\n; More\n20 END' + LONG,
        "# include a pause here\n# if it is too fast\n10 END\nREM\nREM =====\nREMARK: fine",
        "30 END\n10 A=1\n20 B=2",
        "10 FOR I=1 TO 3\n     ? I\n   NEXT I\n20 END",
        "' Count\nn = 0\n100 REM the loop\n  n = n + 1 ' one more\n  print ' blank\n  goto 100",
    ],
)
def test_ordinary_comments_and_layouts_draw_no_warning(source):
    assert tokenize(source).warnings == ()


def test_from_settles_a_line_that_may_have_lost_its_number():
    source = "10 A=1\n   B=2\n30 END"
    assert tuple(tokenize(source, form="free-form")) == (tokenize(source).program, ())


def test_esc_between_statements_is_stored_as_revision_c_stores_it():
    program = Program.from_bytes(tokenize(b"10 A=1\x1bB=2\x9b").program.to_bytes())
    recorded = "0a001b 0f36802d0e40010000000016 1b36812d0e40020000000016"
    assert program.lines[0].tokens == bytes.fromhex(recorded)
    assert lister.listed(program) == [b"10 A=1:B=2"]
    assert "ESC" in next(lister.caveats(program))
