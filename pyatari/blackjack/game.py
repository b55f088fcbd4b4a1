"""The game as a state machine: a state and a key give the next state."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from atari.errors import ArgumentError
from pyatari.blackjack import rules
from pyatari.blackjack.rules import BETS, Hand
from pyatari.cards import DECK, check_deck

Deck = Sequence[int] | None
_NO_HAND = Hand()


class Phase(Enum):
    """What the game is waiting for."""

    BETTING = auto()
    """A change of the bet, or the deal."""
    INSURANCE = auto()
    """Whether to insure, since the dealer shows an ace."""
    PLAYING = auto()
    """A decision on the hand whose turn it is."""
    BROKE = auto()
    """A new game, since the cash is less than the lowest bet."""


class Action(Enum):
    """What a key can do. `allowed` says which key does what in a state."""

    DEAL = auto()
    """Place the bet and start a round."""
    RAISE = auto()
    """Bet $10 more."""
    LOWER = auto()
    """Bet $10 less."""
    INSURE = auto()
    """Bet half as much again that the dealer has blackjack."""
    DECLINE = auto()
    """Refuse insurance."""
    HIT = auto()
    """Take a card."""
    STAND = auto()
    """Take no more cards."""
    DOUBLE = auto()
    """Double the bet, and take exactly one more card."""
    SPLIT = auto()
    """Play a pair as two hands, each with the bet."""
    SURRENDER = auto()
    """Give up the hand, and get half the bet back."""
    NEW_GAME = auto()
    """Start again with the first cash."""


class Shuffle(Enum):
    """Which cards were shuffled."""

    DECK = auto()
    """All 52, before a deal, because too few were left."""
    DISCARDS = auto()
    """All that are not on the table, because the stock ran out during a round."""


@dataclass(frozen=True, slots=True, kw_only=True)
class State:
    """The game while it waits for a key. ``State()`` is the start, with an unshuffled stock.

    A settled round stays on the table until the next deal.
    """

    phase: Phase = Phase.BETTING
    """What the game is waiting for."""
    cash: int = rules.PURSE
    """The player's dollars, not counting bets that are on the table."""
    bet: int = BETS[0]
    """The dollars bet on a deal: 10 to 100, in tens."""
    stock: tuple[int, ...] = DECK
    """The cards still to be dealt, next one first."""
    dealer: Hand = _NO_HAND
    """The dealer's hand."""
    hands: tuple[Hand, ...] = ()
    """The player's hands: none before the first deal, and more than one after a split."""
    turn: int = 0
    """Which of `hands` is being played."""
    insurance: int = 0
    """What insurance gained in this round: negative if lost, 0 if not taken."""
    shuffled: Shuffle | None = None
    """What was last shuffled in this round, if anything."""

    @property
    def settled(self) -> bool:
        """Whether the table shows a round that is over and paid."""
        return bool(self.hands) and self.phase in (Phase.BETTING, Phase.BROKE)


def allowed(state: State) -> dict[str, Action]:
    """Each key that does something now, and its action. RETURN is a line feed."""
    cash, bet = state.cash, state.bet
    if state.phase is Phase.BROKE:
        offers = [("N", Action.NEW_GAME, True)]
    elif state.phase is Phase.BETTING:
        offers = [
            ("\n", Action.DEAL, bet <= cash),
            ("+", Action.RAISE, bet + BETS.step <= min(cash, BETS[-1])),
            ("-", Action.LOWER, bet > BETS[0]),
        ]
    elif state.phase is Phase.INSURANCE:
        offers = [("Y", Action.INSURE, bet // 2 <= cash), ("N", Action.DECLINE, True)]
    else:
        hand, room = state.hands[state.turn], len(state.hands) < rules.MOST_HANDS
        first_decision = len(hand.cards) == 2
        offers = [
            ("H", Action.HIT, True),
            ("S", Action.STAND, True),
            ("D", Action.DOUBLE, first_decision and bet <= cash),
            ("P", Action.SPLIT, hand.pair and room and bet <= cash),
            ("R", Action.SURRENDER, first_decision and not hand.split),
        ]
    return {key: action for key, action, possible in offers if possible}


def step(state: State, key: str, chance: Deck = None) -> State:
    """The state after `key`, in upper or lower case. A key that is not `allowed` does nothing.

    `chance` is the 52 cards in the order in which a shuffle leaves them. It is read only if the key
    leads to one. Raises `ValueError` if it is then missing, or is not a whole deck.
    """
    match allowed(state).get(key.upper()):
        case None:
            return state
        case Action.NEW_GAME:
            return State(stock=_checked_deck(chance))
        case Action.RAISE:
            return replace(state, bet=state.bet + BETS.step)
        case Action.LOWER:
            return replace(state, bet=state.bet - BETS.step)
        case Action.DEAL:
            return _deal(state, chance)
        case Action.INSURE:
            stake = state.bet // 2
            gain = 2 * stake if state.dealer.blackjack else -stake
            return _check_for_blackjack(replace(state, cash=state.cash + gain, insurance=gain))
        case Action.DECLINE:
            return _check_for_blackjack(state)
        case action:
            return _play_on(_decide(state, action, chance), chance)


def _checked_deck(chance: Deck) -> tuple[int, ...]:
    if chance is None:
        raise ArgumentError("this key leads to a shuffle, so it needs a shuffled deck")
    check_deck(chance)
    return tuple(chance)


def _draw(state: State, chance: Deck) -> tuple[State, int]:
    if not state.stock:
        table = {card for hand in (state.dealer, *state.hands) for card in hand.cards}
        discards = tuple(card for card in _checked_deck(chance) if card not in table)
        state = replace(state, stock=discards, shuffled=Shuffle.DISCARDS)
    return replace(state, stock=state.stock[1:]), state.stock[0]


def _replace_hand(state: State, *hands: Hand) -> State:
    """With `hands` in place of the one being played."""
    turn = state.turn
    return replace(state, hands=(*state.hands[:turn], *hands, *state.hands[turn + 1 :]))


def _hit(state: State, chance: Deck) -> State:
    state, card = _draw(state, chance)
    hand = state.hands[state.turn]
    return _replace_hand(state, replace(hand, cards=(*hand.cards, card)))


def _deal(state: State, chance: Deck) -> State:
    low = len(state.stock) < rules.CUT_OFF
    first, hole, second, up, *stock = _checked_deck(chance) if low else state.stock
    state = State(
        phase=Phase.INSURANCE,
        cash=state.cash - state.bet,
        bet=state.bet,
        stock=tuple(stock),
        dealer=Hand((hole, up)),
        hands=(Hand((first, second), state.bet),),
        shuffled=Shuffle.DECK if low else None,
    )
    return state if rules.is_ace(up) else _check_for_blackjack(state)


def _check_for_blackjack(state: State) -> State:
    if state.dealer.blackjack or state.hands[0].blackjack:
        return _settle(state)
    return replace(state, phase=Phase.PLAYING)


def _decide(state: State, action: Action, chance: Deck) -> State:
    hand = state.hands[state.turn]
    if action is Action.HIT:
        return _hit(state, chance)
    if action is Action.STAND:
        return _replace_hand(state, replace(hand, stood=True))
    if action is Action.SURRENDER:
        return _replace_hand(state, replace(hand, surrendered=True))
    state = replace(state, cash=state.cash - hand.bet)
    if action is Action.DOUBLE:
        return _hit(_replace_hand(state, replace(hand, bet=2 * hand.bet, stood=True)), chance)
    return _replace_hand(state, *(Hand((card,), hand.bet, split=True) for card in hand.cards))


def _play_on(state: State, chance: Deck) -> State:
    """Go on to the player's next decision, or through the dealer's play to the settlement."""
    for turn in range(state.turn, len(state.hands)):
        state = replace(state, turn=turn)
        if len(state.hands[turn].cards) == 1:
            state = _hit(state, chance)
        if not state.hands[turn].finished:
            return state
    contested = not all(hand.bust or hand.surrendered for hand in state.hands)
    while contested and state.dealer.score < rules.DEALER_STANDS:
        state, card = _draw(state, chance)
        state = replace(state, dealer=Hand((*state.dealer.cards, card)))
    return _settle(state)


def _settle(state: State) -> State:
    cash = state.cash + sum(hand.bet + rules.gain(hand, state.dealer) for hand in state.hands)
    return replace(state, cash=cash, phase=Phase.BETTING if cash >= BETS[0] else Phase.BROKE)
