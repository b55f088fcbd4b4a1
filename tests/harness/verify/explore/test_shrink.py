import pytest

from atari import keys
from harness.verify.explore.endings import Route
from harness.verify.explore.shrink import replay, shrink

KEYS = '10 OPEN #1,4,0,"K:"\n20 GET #1,K:IF K=65 THEN A=1\n30 IF K=66 AND A THEN A=1/0\n40 GOTO 20'
LINES = '10 DIM A$(9)\n20 INPUT A$:IF A$="GO" THEN A=1/0\n30 GOTO 20'
STICK = "10 IF STICK(0)=11 THEN X=X+1\n20 IF X=7 THEN X=1/0\n30 GOTO 10"
CHANCE = "10 R=RND(0):IF R>=0.5 AND R<0.6 THEN A=1/0"


def shrunk(player, text, effort=100_000):
    route = Route(1, tuple(keys.parse(text)))
    fault = replay(player, route).fault
    assert fault
    best = shrink(player, route, lambda over: over.fault == fault, effort)
    return "".join(map(str, best.steps))


@pytest.mark.parametrize(
    ("source", "long", "short"),
    [
        (KEYS, "XBYAAZ1BQQ", "AB"),
        (LINES, "LOOK{ENTER}N{ENTER}GO{ENTER}", "GO{ENTER}"),
        (STICK, "{STICK0 UP 5 READS}{STICK0 LEFT FIRE 40 READS}", "{STICK0 LEFT 7 READS}"),
        (CHANCE, "{RND 0.587654}{WAIT 0 READS}", "{RND 0.5}"),
    ],
    ids=["keys", "lines", "a hold", "a value of RND"],
)
def test_only_what_the_fault_needs_is_kept(player_of, source, long, short):
    assert shrunk(player_of(source), long) == short


def test_without_effort_the_route_stays_as_it_is(player_of):
    assert shrunk(player_of(KEYS), "XAYB", effort=-1) == "XAYB"
