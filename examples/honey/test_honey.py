from pathlib import Path

import pytest
from model import HoneyRun

from harness import Lockstep

GAME = Path(__file__).with_name("honey.bas")
TO_A_FLOWER = "{STICK0 DOWN LEFT 6 READS}"
AND_HOME = "{STICK0 UP RIGHT 6 READS}"


@pytest.fixture
def game(atari):
    """A game that has just begun."""
    atari.run(GAME)
    atari.type("{FIRE 1 READ}")
    return atari


def test_the_hedge_stops_the_bee(game):
    game.stick("right")
    game.run_until(lambda: game.players[0].x == 194)
    game.run_frames(30)
    assert game.players[0].x == 194


def test_the_bee_is_yellow_and_the_hornet_orange(game):
    assert [player.colour for player in game.players[:2]] == [30, 56]


def test_a_flower_becomes_honey_and_a_thistle_grows(game):
    game.type(TO_A_FLOWER)
    assert "HONEY 0 $1" in game.screen
    game.type(AND_HOME)
    assert "HONEY 1 $0" in game.screen
    assert str(game.screen).count("%") == 1


def test_the_garden_after_a_trip(game, golden_screen):
    game.type(TO_A_FLOWER + AND_HOME + "{STICK0 UP 4 READS}{WAIT 40 READS}")
    garden = game.screenshot().crop((0, 40, 336, 216))  # without the score, in the ROM's font
    golden_screen(garden, "garden")


def test_nothing_grows_on_the_hive(game):
    game.next_rnd(9 / 19, 4 / 9, 1 / 19, 0)  # first the hive's cell, and then 1,2
    game.type(TO_A_FLOWER)
    assert (game.screen.lines[6][9], game.screen.lines[2][1]) == ("&", "$")


def test_picking_chirps(game):
    start = game.frames
    game.type(TO_A_FLOWER)
    chirp = [note.pitch for note in game.played if note.voice == 1 and note.start > start + 6]
    assert len(chirp) > 1
    assert chirp == sorted(chirp, reverse=True)


def test_a_tick_takes_about_a_tenth_of_a_second(game):
    game.type("{WAIT 2 READS}")  # the first tick begins anywhere in a frame
    start = game.frames
    game.type("{STICK0 RIGHT 10 READS}")
    assert 60 <= game.frames - start <= 75


def test_picking_keeps_the_attract_mode_away(game):
    game.poke(77, 100)
    game.type(TO_A_FLOWER)
    assert game.peek(77) <= 1


def test_an_idle_bee_is_stung_three_times_and_fire_starts_again(game):
    game.vars["HONEY"] = 42
    game.wait_for("GAME OVER")
    game.wait()
    assert "BEST 42" in game.screen
    game.type("{FIRE 1 READ}")
    assert "HONEY 0 $0 '2" in game.screen


def test_a_trip_follows_the_rules(atari):
    atari.run(GAME)
    play = Lockstep(atari, HoneyRun())
    play.type("{FIRE}{STICK0 DOWN LEFT 6}{STICK0 UP RIGHT 6}{WAIT 20}")
    assert (play.state.honey, play.state.trips) == (1, 1)
