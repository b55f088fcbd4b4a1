"""Video poker's binding. It relies on the program's keys, its screen, and three variables.

D$ is the deck, M the cash and B the bet.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from atari import Screen
from harness.games.poker import bell, draws, examples, hands, orders, shuffle, tour
from harness.session import Atari
from harness.verify.binding import Binding
from harness.verify.sweep import Sweep
from pyatari import cards, poker, ranking
from pyatari.poker import State

_RULES = {"standard": poker.STANDARD, "published": poker.PUBLISHED}
_DECK_LENGTH = 2 * len(cards.DECK)
"""The deck has two characters a card. D$ may hold other things after it."""


class Poker(Binding[State]):
    program = "poker"
    rule_sets = tuple(_RULES)
    keys = "{ENTER}" * 4 + "+-$12345"

    def start(self, atari: Atari) -> State:
        return State(rules=_RULES[self.rules])

    def step(self, state: State, key: str, chance: Sequence[int] | None) -> State:
        return poker.step(state, key, chance)

    def view(self, state: State) -> Screen:
        return poker.view(state)

    def chance(self, atari: Atari, state: State, key: str) -> Sequence[int] | None:
        return (
            cards.from_atascii(atari.vars.raw("D$")[:_DECK_LENGTH])
            if poker.deals(state, key)
            else None
        )

    def impose(self, atari: Atari, state: State, **settings: Any) -> State:
        """Takes the `deck`, as card numbers, and the `cash`."""
        for name, value in settings.items():
            if name == "deck":
                cards.check_deck(value)
                atari.vars["D$"] = cards.to_atascii(value) + atari.vars.raw("D$")[_DECK_LENGTH:]
                state = replace(state, deck=tuple(value))
            elif name == "cash":
                atari.vars["M"] = value
                state = replace(state, cash=value)
            else:
                raise ValueError(f"poker has no {name} to impose")
        return state

    def describe(self, state: State) -> str:
        if not state.shown:
            return ""
        made = "" if state.result is None else f" ({state.result.value or 'nothing'})"
        hand = cards.names(sorted(state.shown))
        return (
            f"Cards: {hand}{made}, bet {state.bet}\nTop of the deck: {cards.names(state.deck[:10])}"
        )

    def may_press(self, state: State, key: str) -> bool:
        after = poker.step(state, key, state.deck)
        return after.cash <= state.rules.cash_limit

    def offer(self, state: State, random: Random) -> Mapping[str, Any] | None:
        """A deck with few ranks or few suits on top, so that most draws win something."""
        if not state.holding:
            return None
        low = random.randrange(13)
        ranks, suits = random.choice([(3, 4), (5, 2), (10, 1)])
        top = [(low + step) % 13 * 4 + suit for step in range(ranks) for suit in range(suits)]
        random.shuffle(top)
        return {"deck": top + [card for card in cards.DECK if card not in top]}

    def answers(self) -> Iterator[Screen | str]:
        return examples.answers(self, State(rules=_RULES[self.rules]))

    def tour(self) -> Sweep:
        return tour.sweep()

    def whole_hands(self, count: int) -> Sweep:
        return Sweep(count, hands.own_hand)

    def sweeps(self) -> Mapping[str, Sweep]:
        return {
            "classes": Sweep(
                ranking.VALUES, hands.class_hand, batch=1000, imposed=True, shortcut=hands.with_deck
            ),
            "all": Sweep(
                ranking.HANDS, hands.any_hand, batch=7000, imposed=True, shortcut=hands.with_deck
            ),
            "orders": orders.ORDERS,
            "cash": Sweep(len(tour.PURSE_STEPS), tour.large_cash),
            "bell": bell.BELL,
            "shuffle": shuffle.SHUFFLE,
            "draws": draws.DRAWS,
        }


GAME = Poker
