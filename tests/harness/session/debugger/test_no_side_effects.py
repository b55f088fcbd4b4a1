"""A run is the same with the debugger as without it, whatever else watches."""

import pytest

from harness import Atari, Coverage
from tests.support import machine_of

DICE = """\
10 OPEN #1,4,0,"K:":GET #1,K
20 FOR I=1 TO 6:GOSUB 60:NEXT I
30 IF STRIG(0) THEN N=N+1:GOTO 30
40 GOSUB 60:GET #1,K
50 GOSUB 60:GET #1,K
60 S=S+RND(0):PRINT S
70 RETURN
"""
KEYS = "A{WAIT 9}{FIRE}B"


def state(atari):
    return machine_of(atari).cycles, atari.frames, dict(atari.vars), atari.screen


def play(options, prepare=None, coverage=None):
    """The state after KEYS, and how many stops there were."""
    with Atari(**options) as atari:
        if coverage:
            coverage.watch(atari)
        atari.run(DICE)
        stops = 0
        go_on = prepare and prepare(atari.debugger)
        atari.type(KEYS)
        while go_on and atari.debugger.stop.reason != "input":
            stops += 1
            atari.eval("S+PEEK(53279)")
            go_on()
        return state(atari), stops


def one_breakpoint(debugger):
    debugger.break_at_line(70)
    return debugger.resume


def everything(debugger):
    debugger.break_at_line(30, when="N=2")
    debugger.break_at_line(60)
    debugger.watch("S")
    debugger.keep_trace()
    return debugger.step_into


def slices(debugger):
    debugger.pause()
    return lambda: debugger.resume(frames=1)


def check_the_run_is_the_same(options):
    plain, _ = play(options)
    assert play(options, one_breakpoint) == (plain, 8)
    for prepare in (everything, slices):
        debugged, stops = play(options, prepare)
        assert debugged == plain
        assert stops > 8


@pytest.mark.parametrize("options", [{"seed": 1}, {"seed": 2, "strict": True}, {"rnd": 3}], ids=str)
def test_cycles_frames_and_rnd_are_the_same(options):
    check_the_run_is_the_same(options)


def test_they_are_the_same_under_turbo_basic(turbo):
    check_the_run_is_the_same({"seed": 1, "turbo": turbo})


@pytest.mark.parametrize("profile", [True, False])
def test_coverage_counts_the_same(profile):
    alone = Coverage(profile=profile)
    plain, _ = play({"rnd": 1}, coverage=alone)
    for prepare in (one_breakpoint, everything):
        beside = Coverage(profile=profile)
        debugged, stops = play({"rnd": 1}, prepare, beside)
        assert (debugged, beside.data()) == (plain, alone.data())
        assert stops == 8 or prepare is everything


@pytest.mark.parametrize("fast", [True, False])
def test_a_snapshot_leads_to_the_same_stop_again(fast):
    with Atari(rnd=1) as atari:
        atari.run(DICE)
        snapshot, seen = atari.snapshot(), []
        atari.debugger.break_at_line(70, when="I=3")
        for _ in range(2):
            atari.type("A")
            seen.append((atari.debugger.stop.reason, atari.vars["I"], atari.vars["S"]))
            with pytest.raises(ValueError, match="stopped the program in mid-run"):
                atari.snapshot()
            atari.restore(snapshot, fast=fast)
        assert seen[0] == seen[1]
        assert seen[0][:2] == ("breakpoint", 3)
