"""Ways to play one hand: as the program deals it, or with the cards and stacks set up."""

from collections.abc import Sequence
from itertools import product
from random import Random

from harness.verify.lockstep import Lockstep
from harness.verify.sweep import Sweep
from pyatari import cards
from pyatari.holdem import State, showdown
from pyatari.holdem.game import STACK
from pyatari.holdem.hand import Hand

Play = Lockstep[State]

_TURN_WEIGHTS = {"\n": 60, "F": 12, "-\n": 6, "--\n": 6, "*\n": 6, "***\n": 3, "=\n": 2, "A\n": 5}
"""What a player types in a turn, and how often."""


def current(play: Play) -> Hand:
    """The hand in play. Raises `Divergence` if there is none."""
    if play.state.hand is None:
        raise play.divergence("the model is not at a table")
    return play.state.hand


def stacked(top: Sequence[int]) -> list[int]:
    """A whole deck that begins with the cards of `top`."""
    return [*top, *(card for card in cards.DECK if card not in top)]


def close_deck(random: Random) -> list[int]:
    """A deck that begins with few ranks or few suits, so that rare hands and ties are common."""
    ranks, suits = random.choice([(4, 4), (5, 4), (7, 3), (8, 2), (8, 4), (13, 2), (13, 4)])
    low, kept = random.randrange(13), random.sample(range(4), suits)
    pool = [(low + rank) % 13 * 4 + suit for rank in range(ranks) for suit in kept]
    return stacked(random.sample(pool, 15))


def sit_down(play: Play, keys: str = "1") -> None:
    """From the main menu, start the game that `keys` choose."""
    if play.state.bankroll < 500:
        play.type("3Y" if play.state.bankroll else "1")
    play.type(keys)


def finish(play: Play, keys: str = "\n") -> None:
    """Type `keys` in each of your turns, until the hand is over."""
    while not current(play).over:
        play.type(keys)


def set_up(play: Play, deck: Sequence[int], chips: Sequence[int], small_blind: int = 0) -> None:
    """Deal `deck` to these stacks, at a cash table unless another is in play."""
    if play.state.hand is None:
        sit_down(play)
    finish(play, "F")
    play.impose(deck=list(deck), chips=list(chips), small_blind=small_blind)
    play.press("\n")
    if play.state.hand and play.state.hand.seats[0].hole != tuple(deck[:2]):
        raise play.divergence("the cards are not from the top of the deck")


def outcome(play: Play) -> str:
    """How the hand ended, as a label for the tally."""
    hand = current(play)
    if not hand.shown_down:
        return "no showdown"
    made = [showdown.best(hand.seats[at].hole + hand.board) for at in hand.live]
    split = made.count(max(made)) > 1
    side = len({hand.seats[at].paid for at in hand.live}) > 1
    label = "showdown, split" if split else "showdown"
    return f"{label}, unequal all-ins" if side else label


def _chips(play: Play) -> list[int]:
    """The program's own stacks, so that their sum owes nothing to the model."""
    return list(play.atari.vars["CHIPS()"][1 : 1 + play.atari.vars["SEATS"]])


def own_hand(play: Play, number: int, random: Random) -> str:
    """One hand of random moves, with a check of the program's chips and of its shuffle."""
    if play.state.hand:
        finish(play, "F")
        due = sum(chips or (0 if play.state.buy_in else STACK) for chips in _chips(play))
        play.press("ESC" if random.random() < 0.02 else "\n")
    if not play.state.hand:
        sit_down(play, random.choice(["1", "21"]))
        due = 5 * STACK
    deck = play.atari.vars["DECK()"][1:]
    dealt = [card for seat in current(play).seats for card in seat.hole]
    if sorted(deck) != list(cards.DECK) or deck[: len(dealt)] == dealt:
        raise play.divergence("the next hand's deck is not 52 different cards, newly shuffled")
    while not current(play).over:
        play.type(random.choices(list(_TURN_WEIGHTS), list(_TURN_WEIGHTS.values()))[0])
    if (found := sum(_chips(play))) != due:
        raise play.divergence(f"the hand began with {due} chips and ends with {found}")
    return outcome(play)


_STARTING_HANDS = [
    (4 * one, 4 * other + (one >= other)) for one, other in product(range(13), repeat=2)
]
"""The 169 kinds of starting hand."""
_PRICES = (4, 5, 6, 10, 11)
"""Prices to call, on each side of the limits at which the opponents decide otherwise."""
_OPENINGS = list(product(_STARTING_HANDS, _PRICES))


def opening(play: Play, hole: Sequence[int], price: int, random: Random) -> str:
    """You open at `price`, and the next player answers with `hole`."""
    others = random.sample([card for card in cards.DECK if card not in hole], 2)
    set_up(play, stacked([*others, *hole]), [price, STACK, 1, 1, 1], small_blind=3)
    play.type("A\n")
    return "opening"


def five_way(play: Play, random: Random) -> str:
    """Nobody folds to the big blind, so stacks of up to four chips all reach the showdown."""
    set_up(play, close_deck(random), random.choices(range(1, 5), k=5), random.randrange(5))
    finish(play)
    return outcome(play)


def _set_up_hand(play: Play, number: int, random: Random) -> str:
    if number < len(_OPENINGS):
        return opening(play, *_OPENINGS[number], random)
    return five_way(play, random)


SET_UP = Sweep(len(_OPENINGS) + 500, _set_up_hand)
