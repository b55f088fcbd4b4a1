"""What our poker promises beyond the screens that `verify` compares."""

from itertools import groupby
from pathlib import Path

import pytest

from harness import Atari, programs
from pyatari import cards

BACKGROUND, DARK_BLUE = 710, 0x72


@pytest.fixture
def game():
    with Atari(seed=1) as atari:
        atari.run("poker")
        yield atari


def flashes(game, hand, bet):
    """Play `hand`, and count the flashes that a look at every frame finds."""
    top = [cards.parse(name) for name in hand.split()]
    game.type("+" * (bet - 1) + "\n12345")
    game.vars["D$"] = cards.to_atascii(top + [card for card in cards.DECK if card not in top])
    game.press("ENTER", wait=False)
    lit = []
    while game.state == "running" and len(lit) < 100:
        game.run_frames(1)
        lit.append(game.peek(BACKGROUND) != DARK_BLUE)
    assert game.state == "waiting"
    assert not lit[-1]
    return sum(on for on, _ in groupby(lit))


@pytest.mark.parametrize("bet", [1, 3, 5])
def test_a_win_flashes_once_for_each_dollar_bet(game, bet):
    assert flashes(game, "Jh Js 2d 5c 9h", bet) == bet


def test_a_loss_stays_dark(game):
    assert flashes(game, "Th Ts 2d 5c 9h", 5) == 0


@pytest.mark.parametrize("keys", ["+", "\n1"], ids=["between hands", "in a hand"])
def test_the_end_of_file_key_does_nothing(game, keys):
    game.type(keys)
    before = game.screen
    game.press("CTRL-3")
    assert game.state == "waiting"
    assert game.screen == before


def test_the_manual_explains_the_lines_as_they_are():
    manual = (Path(__file__).parents[3] / "docs/games/poker.md").read_text(encoding="utf-8")
    listing = programs.bundled()["poker"].read_text(encoding="utf-8")
    assert [line for line in listing.splitlines() if line not in manual.splitlines()] == []
