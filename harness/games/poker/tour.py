"""The default check: an empty purse, chosen hands, the program's own deals, and large cash."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from harness.games.poker.hands import LOSER, PATTERNS, Play, deal, draw, parse, safe_bet, spend_down
from harness.verify import shuffling
from harness.verify.sweep import Sweep
from pyatari import cards, poker
from pyatari.poker.rules import BETS

_STRAYS = "06*,.#%& AHDa@↰{ESC}{TAB}{UP}{CTRL-M}{SHIFT-BACKSPACE}⟦1+⟧"
_HANDS_TO_EMPTY = 7
"""How many hands it takes to lose the first purse."""


class _ChosenHand(NamedTuple):
    hand: list[int]
    bet: int = 1
    mixed: bool = True
    """Whether the cards may come in any order."""


@cache
def _chosen_hands() -> list[_ChosenHand]:
    """Each kind of hand, each card in each place, each rule's edges, then the higher bets."""

    def hand(ranks: Sequence[int], suits: Sequence[int]) -> list[int]:
        return [rank % 13 * 4 + suit % 4 for rank, suit in zip(ranks, suits, strict=True)]

    def placed() -> Iterator[list[int]]:
        # A pair in every two places. Tens lose and jacks win, and the other cards have ranks that
        # would do the opposite, so a program that looks at the wrong card is caught.
        for places in combinations(range(5), 2):
            for pair, others in (("Tc Td", "Jh Ks Ac"), ("Jh Js", "2c 6d Th")):
                matched, rest = parse(pair), parse(others)
                yield [(matched if place in places else rest).pop() for place in range(5)]
        for turn in range(5):  # a straight with its lowest card in each place
            yield hand([3 + (place - turn) % 5 for place in range(5)], range(5))
        for odd in ("0", "1", "2", "3", "4", "01", "012"):  # a flush but for these places
            yield hand((0, 3, 6, 9, 11), [str(place) in odd for place in range(5)])

    def edges() -> Iterator[list[int]]:
        for low in range(-1, 12):  # every straight, and those that would wrap
            yield hand(range(low, low + 5), range(low, low + 5))
            yield hand(range(low, low + 5), [low] * 5)
        for rank in range(13):
            yield hand([rank, rank, rank + 2, rank + 4, rank + 7], range(rank, rank + 5))
        for gap in range(1, 5):  # a straight but for one step, high and low
            for low in (-1, 7):
                yield hand([low + n + (n >= gap) for n in range(5)], range(5))
        for ranks in ("2 2 3 4 6", "5 6 7 9 9", "3 3 4 4 7", "8 9 9 9 Q", "2 3 3 4 A", "T J Q A A"):
            yield hand([cards.RANKS.index(rank) for rank in ranks.split()], range(5))

    kinds = [
        *("Jc Jd 2h 7s Ac", "2c 2d Ah As 9c", "7c 7d 7s Kh 2d", "3c 4d 5h 6s 7c", "2s 5s 9s Js As"),
        *("Kc Kd Kh 3s 3c", "Ac Ad Ah As 2c", "4d 5d 6d 7d 8d", "Th Jh Qh Kh Ah", "Tc Td Ah Ks Qc"),
    ]
    return [
        *(_ChosenHand(parse(kind)) for kind in kinds),
        *(_ChosenHand(ordered, mixed=False) for ordered in placed()),
        *map(_ChosenHand, edges()),
        *(_ChosenHand(parse(kind), bet) for bet, kind in product(BETS[1:], kinds)),
    ]


def case(play: Play, number: int, random: Random) -> str:
    """Play hand `number` of the tour.

    In order: losing the purse, the chosen hands, each way to hold, and the steps of large cash.
    """
    if number < _HANDS_TO_EMPTY:
        return _empty_purse(play, number, random)
    number -= _HANDS_TO_EMPTY
    if number < len(_chosen_hands()):
        hand, bet, mixed = _chosen_hands()[number]
        spend_down(play)
        deal(play, safe_bet(play, hand, bet), random.choice(PATTERNS[:6]))
        return draw(play, random.sample(hand, 5) if mixed else hand, random)
    number -= len(_chosen_hands())
    if number < len(PATTERNS):
        spend_down(play)
        deal(play, random.choice(BETS[:3]), PATTERNS[number])
        return draw(play, None, random)
    number -= len(PATTERNS)
    if number == 0:
        shuffling.require_shuffles(play, lambda: _shuffle(play, random), places=10)
    if number == len(PURSE_STEPS) - 1 and play.state.rules is poker.STANDARD:
        # GET takes CTRL-3 for the end of the file, which stops a program that sets no TRAP.
        play.type("+{CTRL-3}{CTRL-3}\n1{CTRL-3}{CTRL-3}\n")
    return large_cash(play, number, random)


def _shuffle(play: Play, random: Random) -> tuple[Sequence[int], Sequence[int]]:
    before = play.state.deck
    deal(play, BETS[0], "")
    after = play.state.deck
    draw(play, LOSER, random)
    return before, after


def _empty_purse(play: Play, number: int, random: Random) -> str:
    """Lose $25 in bets of 5, 5, 5, 5, 3, 1 and 1, trying the keys that must do nothing."""
    if number == 0:
        play.type(_STRAYS + "12345--++++++")
    elif number == 4:
        play.type("--")
    elif number == 5:
        play.type("\n--")
    play.press("\n")
    if number == 0:
        play.type(_STRAYS + "+-$" + "12345" * 2)
    name = draw(play, LOSER, random)
    if number == 1:
        play.type(_STRAYS + "12345-+")
    elif number == _HANDS_TO_EMPTY - 1:
        play.type("\n+\n$-")
    return name


PURSE_STEPS = (999, 1000, 9999, 10_000, 99_975, 99_999, 10_000, 1000, 100, 10)
"""Cash before a hand: on each side of each new digit, up to the cap, and down again.

From 99,975 a ``$`` goes exactly one dollar past the cap.
"""


def large_cash(play: Play, number: int, random: Random) -> str:
    """Play a hand from step `number` of `PURSE_STEPS`. It wins on the way up, and then loses."""
    if number == 0:
        spend_down(play)
    cash, rules = PURSE_STEPS[number], play.state.rules
    if not rules.caps_cash:
        cash = min(cash, rules.cash_limit - 100)
    rising = number < PURSE_STEPS.index(99_999) + 1
    play.type("-" * (play.state.bet - 1))
    play.impose(cash=cash)
    if cash > 99_000:
        play.type("$$")
    play.press("\n")
    return draw(play, parse("Kc Kd Kh 3s 3c") if rising else LOSER, random)


def sweep() -> Sweep:
    count = len(_chosen_hands()) + len(PATTERNS) + len(PURSE_STEPS) + _HANDS_TO_EMPTY
    return Sweep(count, case, batch=count)
