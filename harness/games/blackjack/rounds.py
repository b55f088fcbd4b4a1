"""Playing one round. Every sweep's rounds come through here, and are audited."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from harness.games.blackjack import ledger
from harness.session import Atari
from harness.verify.lockstep import Lockstep
from pyatari import cards
from pyatari.blackjack import Phase, State, allowed
from pyatari.blackjack.rules import BETS

Play = Lockstep[State]

_KEY_WEIGHTS = {"P": 20, "H": 3, "S": 3}
"""How much likelier than any other key these are."""


def deck_of(atari: Atari) -> tuple[int, ...]:
    """All 52 cards, dealt or not, in the program's order."""
    return cards.from_atascii(atari.vars.raw("D$"))


def stacked(ranks: Iterable[int], random: Random) -> list[int]:
    """A deck that begins with these ranks. The suits, and the other cards, are at random."""
    rest, top = random.sample(cards.DECK, len(cards.DECK)), []
    for rank in ranks:
        top.append(next(card for card in rest if card // 4 == rank))
        rest.remove(top[-1])
    return top + rest


def keys_to_bet(bet: int, present: int) -> str:
    """The keys that change the bet from `present` to `bet`."""
    steps = (bet - present) // BETS.step
    return "+" * steps + "-" * -steps


def any_decisions(play: Play, random: Random) -> Iterator[str]:
    """Allowed keys, until the round is over."""
    while not play.state.settled:
        choices = list(allowed(play.state))
        yield random.choices(choices, [_KEY_WEIGHTS.get(key, 1) for key in choices])[0]


def play_round(play: Play, *keys: Sequence[str] | Iterator[str]) -> str:
    """Deal, press the keys, which must end the round, and audit it. Says how it ended."""
    cash, taken = play.state.cash, ""
    play.press("\n")
    for some in keys:
        for key in some:
            if key.upper() in allowed(play.state):
                taken += key.upper()
            play.press(key)
    assert play.state.settled, f"the keys {taken} do not end the round"
    try:
        ledger.audit(cash, taken, play.shown)
    except ValueError as error:
        raise play.divergence(f"the money does not add up: {error}") from None
    return "won" if play.state.cash > cash else "lost" if play.state.cash < cash else "even"


def own_round(play: Play, number: int, random: Random) -> str:
    """One round as the program deals it, with a random bet and random decisions."""
    if play.state.phase is Phase.BROKE:
        play.press("N")
    bet = random.choice([bet for bet in BETS if bet <= play.state.cash])
    play.type(keys_to_bet(bet, play.state.bet))
    outcome = play_round(play, any_decisions(play, random))
    return f"{outcome}, with {len(play.state.hands)} of 4 hands"
