"""The default check: a set-up round for each rule and its edge, the program's own deals, ESC."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from atari import keys
from atari.memory_map import COLOR1, COLOR2, COLOR4
from harness.games.blackjack import rounds
from harness.games.blackjack.rounds import Play
from harness.verify import shuffling
from harness.verify.leaving import require_esc_to_end
from harness.verify.sweep import Sweep
from pyatari import cards
from pyatari.blackjack import Phase
from pyatari.blackjack.rules import CUT_OFF, PURSE

_STRAYS = "0A *@z{TAB}{UP}{CLEAR}{CTRL-3}{CTRL-3}{ENTER}+-"
_COLOURS = {COLOR1: 14, COLOR2: 194, COLOR4: 194}
_SHUFFLES, _CARDS_LEFT_IN_PLACE = 16, range(1, 46)
"""How many cards may keep their place, in all these shuffles together.

A fair shuffle leaves one on average, and falls outside this range once in 9 million runs.
"""


class Scene(NamedTuple):
    """A round with chosen cards, and the keys that play it to its end."""

    name: str
    ranks: str
    """In the order of dealing: player, hole, player, up, and what is drawn."""
    keys: str = ""
    bet: int = 10
    cash: int = PURSE
    left: int = 52
    """Cards in the deck at the deal."""
    then: str = ""
    """Keys for after the round."""


SCENES = (
    Scene("stray keys", "T9 8A", _STRAYS + "HSDPRn" + _STRAYS + "YNPs", then="HSDPRYN-{CTRL-3}"),
    Scene("a win", "KT Q9", "S", then="+" * 10),
    Scene("a push", "JT 88", "S", bet=100),
    Scene("a blackjack", "A5 K6", bet=100, cash=9900),
    Scene("two blackjacks", "QA AJ", bet=30),
    Scene("the dealer's blackjack under a ten", "TA TK", bet=30),
    Scene("the dealer's blackjack, insured", "9K 9A", "y", bet=100),
    Scene("the dealer's blackjack, not insured", "9Q 9A", "N", bet=100),
    Scene("two blackjacks, insured", "AT JA", "Y", bet=50),
    Scene("a blackjack, insured in vain", "A9 JA", "Y", bet=50),
    Scene("insurance lost, and a surrender", "T5 6A", "Yr", bet=100),
    Scene("no insurance under an ace", "TA 96", "YS"),
    Scene("a bust, and the dealer does not draw", "T2 64 6", "h"),
    Scene("the dealer draws on 16 and busts", "TT 26 6", "S"),
    Scene("the dealer stands on a soft 17", "T2 84 A", "S"),
    Scene("the dealer's soft hand turns hard", "TA 85 9 2", "S"),
    Scene("three cards make 21, and push", "5T 65 T 6", "H"),
    Scene("a soft hand turns hard", "AT 57 6 8", "HDRHS"),
    Scene("no double, split or surrender after a hit", "2T 27 4", "HDPRS"),
    Scene("eleven cards", "AT A7 22 2 2 A A 3 3 3", "H" * 9),
    Scene("a double wins", "5T 67 9", "d", bet=100),
    Scene("a double takes one card", "2T 37 2", "D", bet=20),
    Scene("a double busts", "T5 37 K", "D", bet=20),
    Scene("a king and a ten split, and 21 is no blackjack", "KT T9 A 9", "pRS", bet=20),
    Scene("split aces take one card", "AT A7 A K", "P"),
    Scene("one split hand busts, and so does the dealer", "9T 96 5 K 8 Q", "PHS"),
    Scene("the last split hand busts", "9T 96 8 5 K 2", "PSH"),
    Scene("both split hands bust", "7T 76 9 K 8 Q", "PHH"),
    Scene("four hands, and no fifth", "T9 J9 Q K T 8 5 J 2 9", "PPPPSSHD", bet=100),
    Scene("four hands, split from the last", "8T 87 3 T 8 9 8 2 9 A", "PDPSPDS"),
    Scene("the last round of a deck", "KT Q9", "S", left=CUT_OFF),
    Scene("all the cash on one hand", "KT Q9", "S", bet=100, cash=100),
    Scene("just enough to insure", "9K 9A", "Y", bet=20, cash=30),
    Scene("too little to insure", "99 TA", "YNS", bet=20, cash=25, then="N"),
    Scene("just enough to double", "5T 67 9", "D", bet=20, cash=40),
    Scene("just enough to split", "8T 87 8 T", "PPDSS", bet=20, cash=40, then="N"),
    Scene("too little to double or split", "9T 97", "DPS", bet=20, cash=35),
    Scene("just enough to bet", "8T 87", "S", bet=20, cash=30, then="{ENTER}-+"),
    Scene("just enough to raise", "8T 87", "S", cash=30, then="++"),
    Scene("out of money", "8T 87", "R", cash=10, then="{ENTER}+-Yn"),
)
LONG_ROUND = Scene(
    "the deck runs out", "25 26 2 2 AA 3 3 4 4 AA 3 3 4 4 5 5 5 6 6 6 7 7", "PPP", left=CUT_OFF
)


def perform(play: Play, scene: Scene, random: Random) -> str:
    """Set the scene up, and play it."""
    _set_up(play, scene, random)
    rounds.play_round(play, [key.name for key in keys.parse(scene.keys)])
    play.type(scene.then)
    return "set-up rounds"


def _set_up(play: Play, scene: Scene, random: Random) -> None:
    if play.state.phase is Phase.BROKE:
        play.press("N")
    play.type(rounds.keys_to_bet(scene.bet, play.state.bet))
    assert play.state.bet == scene.bet, "the scene before left too little for this bet"
    ranks = map(cards.RANKS.index, scene.ranks.replace(" ", ""))
    play.impose(stock=rounds.stacked(ranks, random)[: scene.left], cash=scene.cash)


def _run_out(play: Play, random: Random) -> str:
    """Four hands of small cards take all 26, and more."""
    _set_up(play, LONG_ROUND, random)
    discards = rounds.deck_of(play.atari)[:-CUT_OFF]
    rounds.play_round(play, LONG_ROUND.keys, _use_up_the_deck(play))
    assert play.state.shuffled, "the deck lasted"
    if rounds.deck_of(play.atari)[CUT_OFF:] == discards:
        raise play.divergence("the discards were not shuffled")
    return "rounds that outlast the deck"


def _use_up_the_deck(play: Play) -> Iterator[str]:
    """Always hit, but stand on the first hand at seven cards, so that the dealer draws too."""
    while not play.state.settled:
        state = play.state
        yield "H" if state.turn > 0 or len(state.hands[0].cards) < 7 else "S"


def _new_decks(play: Play, random: Random) -> str:
    shuffles = []
    for _ in range(_SHUFFLES):
        play.impose(stock=rounds.stacked([], random)[: CUT_OFF - 1], cash=PURSE)
        before = rounds.deck_of(play.atari)
        rounds.play_round(play, rounds.any_decisions(play, random))
        shuffles.append((before, rounds.deck_of(play.atari)))
    shuffling.require_variety(play, shuffles, places=len(cards.DECK))
    kept = sum(old == new for decks in shuffles for old, new in zip(*decks, strict=True))
    if kept not in _CARDS_LEFT_IN_PLACE:
        raise play.divergence(f"{_SHUFFLES} shuffles left {kept} cards in their places")
    return f"runs of {_SHUFFLES} new decks"


def _own_rounds(play: Play, random: Random) -> str:
    for number in range(8):
        rounds.own_round(play, number, random)
    return "runs of 8 rounds as dealt"


def _leave(play: Play, random: Random) -> str:
    require_esc_to_end(play, "Cash")
    return "exits"


_FINALE = (_run_out, _new_decks, _own_rounds, _leave)


def case(play: Play, number: int, random: Random) -> str:
    """Check the colours and the silence, and play a scene. The steps of `_FINALE` come last."""
    colours = {register: play.atari.colours[register] for register in _COLOURS}
    if colours != _COLOURS or any(voice.volume for voice in play.atari.sound):
        raise play.divergence(f"a voice still sounds, or the colours {colours} are not {_COLOURS}")
    if number == 0:
        shuffling.require_disorder(play, play.state.stock)
    if number < len(SCENES):
        return perform(play, SCENES[number], random)
    return _FINALE[number - len(SCENES)](play, random)


SWEEP = Sweep(len(SCENES) + len(_FINALE), case, unit="scenes")
