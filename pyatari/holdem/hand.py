"""One hand, from the blinds to the payout. Seats count from 0, which is yours."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from atari.errors import ArgumentError
from pyatari import cards
from pyatari.holdem import opponents, showdown
from pyatari.holdem.opponents import Pick

YOU = 0
SMALL_BLIND, BIG_BLIND = 2, 4
_BOARD_BY_ROUND = (0, 3, 4, 5)


class Action(NamedTuple):
    """A player's move, as the table shows it."""

    verb: str
    """``Blind``, ``Check``, ``Call``, ``Bet``, ``Raise`` or ``Fold``."""
    total: int | None = None
    """The player's whole bet in the round after this move. None for a check or a fold."""


@dataclass(frozen=True)
class Seat:
    """One player during a hand."""

    name: str
    """The name on the screen."""
    chips: int
    """The player's chips that are not in the pot."""
    hole: tuple[int, ...] = ()
    """The player's own two cards."""
    bet: int = 0
    """The chips put in during this round of betting."""
    paid: int = 0
    """The chips put in during the whole hand."""
    folded: bool = False
    """Whether the player has given up this hand."""
    actions: tuple[Action | None, ...] = (None,) * len(_BOARD_BY_ROUND)
    """The player's last move in each of the four rounds, or None."""
    taken: int = 0
    """The chips won from the pot, once the hand is over."""

    @property
    def limit(self) -> int:
        """The bet that puts this player all in."""
        return self.bet + self.chips


@dataclass(frozen=True)
class Hand:
    """One hand of play at the table, from the blinds to the payout."""

    seats: tuple[Seat, ...]
    """The players. You are seat 0."""
    community: tuple[int, ...]
    """All five shared cards, including those that are not yet shown."""
    small_blind: int
    """The seat that pays the small blind."""
    round: int = 0
    """The round of betting: 0 before the flop, then 1 to 3 for the flop, turn and river."""
    price: int = BIG_BLIND
    """The bet to match in this round."""
    queue: tuple[int, ...] = ()
    """The seats whose turn is still to come."""
    over: bool = False
    """Whether the pot has been paid out."""

    @property
    def board(self) -> tuple[int, ...]:
        """The shared cards that are face up."""
        return self.community[: _BOARD_BY_ROUND[self.round]]

    @property
    def pot(self) -> int:
        """All the chips that were put in during the hand."""
        return sum(seat.paid for seat in self.seats)

    @property
    def live(self) -> list[int]:
        """The seats that have not folded."""
        return [at for at, seat in enumerate(self.seats) if not seat.folded]

    @property
    def shown_down(self) -> bool:
        """Whether the hand has ended with the players showing their cards."""
        return self.over and len(self.live) > 1

    def around(self, first: int) -> tuple[int, ...]:
        """Every seat in the order of play, beginning with `first`."""
        return tuple((first + n) % len(self.seats) for n in range(len(self.seats)))

    def action(self, at: int, total: int | None) -> Action:
        """The move by which seat `at` brings its bet to `total`. A `total` of None is a fold."""
        if total is None:
            return Action("Fold")
        if total > self.price:
            return Action("Raise" if self.price else "Bet", total)
        return Action("Check") if total == self.seats[at].bet else Action("Call", total)


def deal(
    players: Iterable[tuple[str, int]], small_blind: int, deck: Sequence[int], pick: Pick
) -> Hand:
    """Deal to these names and stacks, and play on until it is your turn or the hand is over."""
    seats = tuple(
        Seat(name, chips, tuple(deck[2 * at : 2 * at + 2]))
        for at, (name, chips) in enumerate(players)
    )
    needed = 2 * len(seats) + 5
    if len(set(deck[:needed]).intersection(cards.DECK)) != needed:
        raise ArgumentError(f"the deal is not {needed} different cards: {list(deck[:needed])}")
    hand = Hand(seats, tuple(deck[needed - 5 : needed]), small_blind)
    for at, blind in zip(hand.around(small_blind), (SMALL_BLIND, BIG_BLIND), strict=False):
        hand = _apply_action(hand, at, Action("Blind", min(blind, seats[at].chips)))
    return _play_on(replace(hand, queue=hand.around(small_blind + 2)), pick)


def play(hand: Hand, total: int | None, pick: Pick) -> Hand:
    """Make your bet `total`, or fold, and play on until it is your turn or the hand is over."""
    return _play_on(_move(hand, total), pick)


def _play_on(hand: Hand, pick: Pick) -> Hand:
    while len(hand.live) > 1 and (hand.queue or len(hand.board) < 5):
        if not hand.queue:
            hand = _next_round(hand)
        at = hand.queue[0]
        hole = hand.seats[at].hole
        if not _has_a_choice(hand, at):
            hand = replace(hand, queue=hand.queue[1:])
        elif at == YOU:
            return hand
        elif hand.board:
            total = opponents.after_the_flop(hole, hand.board, hand.price, hand.pot, pick)
            hand = _move(hand, total)
        else:
            hand = _move(hand, opponents.before_the_flop(hole, hand.price))
    return _settle(hand)


def _has_a_choice(hand: Hand, at: int) -> bool:
    """Whether the seat is in and has chips, and has a bet to match or a player to bet against."""
    able = [other for other in hand.live if hand.seats[other].chips]
    return at in able and (len(able) > 1 or hand.seats[at].bet < hand.price)


def _next_round(hand: Hand) -> Hand:
    heads_up = len(hand.seats) == 2  # then the big blind opens
    first = hand.small_blind + 1 if heads_up else hand.small_blind
    seats = tuple(replace(seat, bet=0) for seat in hand.seats)
    return replace(hand, seats=seats, round=hand.round + 1, price=0, queue=hand.around(first))


def _move(hand: Hand, total: int | None) -> Hand:
    at = hand.queue[0]
    if total is not None:
        total = min(total, hand.seats[at].limit)
    hand = _apply_action(hand, at, hand.action(at, total))
    if total is not None and total > hand.price:
        return replace(hand, price=total, queue=hand.around(at)[1:])
    return replace(hand, queue=hand.queue[1:])


def _apply_action(hand: Hand, at: int, action: Action) -> Hand:
    seat = hand.seats[at]
    more = 0 if action.total is None else action.total - seat.bet
    seat = replace(
        seat,
        chips=seat.chips - more,
        bet=seat.bet + more,
        paid=seat.paid + more,
        folded=action.verb == "Fold",
        actions=(*seat.actions[: hand.round], action, *seat.actions[hand.round + 1 :]),
    )
    return replace(hand, seats=(*hand.seats[:at], seat, *hand.seats[at + 1 :]))


def _settle(hand: Hand) -> Hand:
    # This may rank cards that were never shown, but only if one player is left, who wins anyway.
    live = {at: showdown.best(hand.seats[at].hole + hand.community) for at in hand.live}
    taken = showdown.share_out([seat.paid for seat in hand.seats], live, hand.small_blind)
    seats = tuple(
        replace(seat, chips=seat.chips + chips, taken=chips)
        for seat, chips in zip(hand.seats, taken, strict=True)
    )
    return replace(hand, seats=seats, queue=(), over=True)
