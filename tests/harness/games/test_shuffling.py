"""The default `verify` notices a deck that is not shuffled, in every card game."""

import pytest

from harness import programs

BUGS = {
    "poker: no card moves": ("poker", "J=INT(RND(I)*(53-I))", "J=0"),
    "poker: always the same swaps": ("poker", "RND(I)", "0.4"),
    "three-card: no card moves": ("three-card", "INT(RND(O)*(53-I))", "0"),
    "three-card: always the same swaps": ("three-card", "RND(O)", "0.4"),
    "blackjack: always the same swaps": ("blackjack", "RND(0)", "0.4"),
    "blackjack: the first deck": ("blackjack", "GOSUB 500:GOSUB 600:", "GOSUB 500:"),
    "holdem: always the same swaps": ("holdem", "RND(0)*(53-I)", "0.4*(53-I)"),
    "holdem: the first deck": ("holdem", "I-1:NEXT I:GOSUB 510", "I-1:NEXT I"),
}


@pytest.mark.parametrize(("game", "right", "wrong"), BUGS.values(), ids=BUGS)
def test_the_tour_notices(cli, listing, game, right, wrong):
    text = programs.bundled()[game].read_text(encoding="utf-8")
    assert text.count(right) == 1
    result = cli("verify", game, "--program", listing(text.replace(right, wrong)))
    assert result.exit_code == 1
    assert "the deck is not shuffled" in result.stdout.splitlines()[0]
