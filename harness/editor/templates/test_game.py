"""Each test gets an Atari of its own. A call returns when the game wants its next key."""

import pytest

from harness import Atari


@pytest.fixture
def game(atari: Atari) -> Atari:
    """The game at its start, thinking of 7."""
    atari.run("game.bas")
    atari.vars["secret"] = 7
    return atari


def test_a_wrong_guess_gets_a_hint(game: Atari) -> None:
    game.type("68")
    assert "6 IS TOO LOW" in game.screen
    assert "8 IS TOO HIGH" in game.screen


def test_only_digits_count_as_tries(game: Atari) -> None:
    game.type("1X07")
    assert "7 IS RIGHT! TRIES: 2" in game.screen


def test_the_next_game_may_think_of_9(game: Atari) -> None:
    game.type("7")
    game.next_rnd(0.999)
    game.type(" 9")
    assert "9 IS RIGHT! TRIES: 1" in game.screen
