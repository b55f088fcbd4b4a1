import pytest

from atari import keys
from harness.verify.explore.liveness import Liveness

PROGRAM = """
10 OPEN #1,4,0,"K:"
20 GET #1,K
30 TEMP=K*2:SUM=SUM+TEMP
40 IF K=65 THEN PRINT RARE:RARE=0
50 IF K=66 THEN LOST=1:PRINT LOST
60 GOTO 20
"""


def live_after(player, text):
    """The variables that are live where the program waits after these keys."""
    player.restart(1)
    player.play([keys.UNTIL_INPUT, *keys.parse(text)])
    liveness = Liveness(player.tracer)
    for _ in range(1000):  # it is brought up to date only now and then
        bits = liveness.at(player.site)
    return {name for at, name in enumerate(player.program.program.names) if bits >> at & 1}


@pytest.fixture
def player(player_of):
    return player_of(PROGRAM)


def test_a_variable_that_is_overwritten_before_it_is_read_is_dead(player):
    assert live_after(player, "XAB") == {"SUM", "RARE"}


def test_a_branch_that_was_never_taken_may_read_what_its_statements_name(player):
    assert live_after(player, "XX") == {"SUM", "RARE", "LOST"}


def test_at_an_unknown_statement_all_is_live(player):
    assert Liveness(player.tracer).at(None) == -1
