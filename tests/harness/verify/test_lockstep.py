import warnings

import pytest

from atari import Screen
from harness import Divergence, Game, Lockstep


class Counter(Game[int]):
    """The screen shows how many keys have come."""

    def start(self, atari):
        return 0

    def step(self, state, key, chance):
        return state + 1

    def view(self, state):
        return Screen().put(2, 0, str(state))


CLEAN = '10 GRAPHICS 0:POKE 752,1:? CHR$(125);:OPEN #1,4,0,"K:"\n'
GETS = CLEAN + "20 POSITION 2,0:? N:GET #1,K:N=N+1:GOTO 20"


def playing(atari, program, game=None):
    atari.run(program)
    return Lockstep(atari, game or Counter())


@pytest.mark.parametrize("bug", ['int("X")', '[].index("X")', '__import__("json").loads("X")'])
def test_a_bug_in_the_model_is_not_the_programs(atari, bug):
    class Broken(Counter):
        def step(self, state, key, chance):
            return eval(bug)

    with pytest.raises(ValueError, match=r"X|Expecting"):
        playing(atari, GETS, Broken()).press("A")


def test_a_refusal_by_the_model_is_a_divergence(atari):
    class Refusing(Counter):
        def step(self, state, key, chance):
            raise ValueError("no such card")

    with pytest.raises(Divergence, match="no such card"):
        playing(atari, GETS, Refusing()).press("A")


def test_screens_of_two_sizes_are_named(atari):
    with pytest.raises(Divergence, match="the screen is 20 by 24, and the model's 40 by 24"):
        playing(atari, '10 GRAPHICS 17:OPEN #1,4,0,"K:":GET #1,K')


def test_restart_in_a_game_that_polls(atari):
    play = playing(
        atari,
        CLEAN + "20 POSITION 2,0:? N\n30 IF PEEK(764)=255 THEN 30\n40 POKE 764,255:N=N+1:GOTO 20",
    )
    for opening in ("", "AB", "A", "AB", ""):
        play.restart(opening)
        play.type("XYZ")
        assert atari.vars["N"] == len(opening) + 3


def test_restart_puts_back_the_disk_and_the_sound(atari):
    play = playing(
        atari,
        CLEAN + '15 OPEN #2,8,0,"D:N":? #2;0:CLOSE #2\n'
        '20 OPEN #2,4,0,"D:N":INPUT #2,N:CLOSE #2:POSITION 2,0:? N\n'
        "25 SOUND 0,9,10,N:GET #1,K\n"
        '30 OPEN #2,8,0,"D:N":? #2;N+1:CLOSE #2:GOTO 20',
    )
    for opening in ("A", "", "AB", "A"):
        play.type("XY")
        play.restart(opening)
        assert atari.file("N") == b"%d\x9b" % len(opening)
        assert atari.sound[0].volume == len(opening)


def test_restart_says_that_it_does_not_deal_anew(atari):
    play = playing(atari, "5 DECK=INT(RND(0)*1000)\n" + GETS)
    with pytest.warns(UserWarning, match="goes back to that same deal"):
        play.restart()


def test_restart_is_silent_if_chance_comes_later(atari):
    play = playing(atari, GETS.replace("N=N+1", "N=N+1:A=RND(0)"))
    with warnings.catch_warnings(action="error"):
        play.restart("A")
    assert play.state == 1
