"""How the player judges the end of a run."""

import pytest

from atari import keys
from harness.verify.explore.endings import Fault, Route
from harness.verify.explore.shrink import replay


def ending(player, text=""):
    return replay(player, Route(1, tuple(keys.parse(text))))


@pytest.mark.parametrize(
    ("source", "text", "excuse"),
    [
        ("10 INPUT N", "X{ENTER}", "no number was typed at a numeric INPUT"),
        ('10 OPEN #1,4,0,"D2:A"', "", "a printer, a tape or another drive did not answer"),
        ("10 BYE", "", "the program left BASIC"),
        ("10 GRAPHICS 23:COLOR 1:PLOT 1,1\n20 GOTO 20", "", "a GOTO held a picture on the screen"),
        ("10 IF PEEK(1536)=0 THEN 10", "", "a loop waited for a clock or the like"),
        ("10 I=I+1:IF I<1E9 THEN 10", "", "a silent loop outlasted five minutes, but may end"),
    ],
)
def test_what_any_program_may_do_is_counted_apart(player_of, source, text, excuse):
    over = ending(player_of(source), text)
    assert (over.fault, over.excuse) == (None, excuse)


@pytest.mark.parametrize(
    "source",
    [
        "10 I=I+1:IF I<3000 THEN 10",
        "10 GOSUB 20:END\n20 N=N+1:IF N<100 THEN GOSUB 20\n30 RETURN",
        "10 TRAP 20:A=1/0\n20 STOP",
    ],
    ids=["a slow loop", "bounded recursion", "a trapped error"],
)
def test_a_sound_program_simply_ends(player_of, source):
    over = ending(player_of(source))
    assert (over.fault, over.excuse) == (None, None)


def test_error_8_is_a_fault_where_nobody_typed_the_text(player_of):
    assert ending(player_of("10 READ N\n20 DATA X")).fault == Fault("error", 10, 8)


def test_a_count_that_has_passed_its_limit_is_an_endless_loop(player_of):
    assert ending(player_of("10 I=1\n20 I=I+2:IF I<>10 THEN 20")).fault == Fault("loop", 20)


def test_a_run_that_waits_for_input_has_not_ended(player_of):
    assert ending(player_of("10 INPUT N:GOTO 10"), "1{ENTER}") is None
