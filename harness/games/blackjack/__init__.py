"""Blackjack's binding. It relies on the program's keys, its screen, and four variables.

D$ is the deck, N the number of cards dealt from it, M the cash, and Z the length of a pause.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from atari import Screen, keys
from harness.games.blackjack import examples, openings, rounds, tour
from harness.session import Atari
from harness.verify.binding import Binding
from harness.verify.sweep import Sweep
from pyatari import blackjack, cards
from pyatari.blackjack import Phase, State

_ESCAPE = keys.step("ESC").name


class Blackjack(Binding[State]):
    program = "blackjack"
    keys = "{ENTER}" * 4 + "+-HhSsDdPPpRrYyNn"
    strays = Binding.strays + "{CTRL-3}"

    def start(self, atari: Atari) -> State:
        atari.vars["Z"] = 0
        deck = rounds.deck_of(atari)
        cards.check_deck(deck)
        return State(stock=deck)

    def step(self, state: State, key: str, chance: Sequence[int] | None) -> State:
        return blackjack.step(state, key, chance)

    def view(self, state: State) -> Screen:
        return blackjack.view(state)

    def chance(self, atari: Atari, state: State, key: str) -> Sequence[int]:
        return rounds.deck_of(atari)

    def impose(self, atari: Atari, state: State, **settings: Any) -> State:
        """Between rounds: the `stock` still to be dealt, as card numbers, and the `cash`.

        The program notices new cash only when it deals, so RETURN must be allowed and come next.
        """
        for name, value in settings.items():
            if name == "stock":
                deck = [card for card in cards.DECK if card not in value] + list(value)
                cards.check_deck(deck)
                atari.vars["D$"], atari.vars["N"] = cards.to_atascii(deck), len(deck) - len(value)
                state = replace(state, stock=tuple(value))
            elif name == "cash":
                atari.vars["M"] = value
                state = replace(state, cash=value)
            else:
                raise ValueError(f"blackjack has no {name} to impose")
        return state

    def describe(self, state: State) -> str:
        dealer, stock = cards.names(state.dealer.cards), cards.names(state.stock[:10])
        return f"Dealer: {dealer or 'no cards'}\nNext in the deck: {stock or 'nothing'}"

    def may_press(self, state: State, key: str) -> bool:
        return key != _ESCAPE

    def offer(self, state: State, random: Random) -> Mapping[str, Any] | None:
        """A stock that is rich in pairs and aces. Its size stays, so the screen stays right."""
        if state.phase is not Phase.BETTING:
            return None
        favoured = cards.ACE, random.randrange(cards.ACE)

        def place(card: int) -> float:
            return random.random() / (20 if card // 4 in favoured else 1)

        deck = sorted(cards.DECK, key=place)
        return {"stock": deck[: len(state.stock)]}

    def answers(self) -> Iterator[Screen | str]:
        return examples.answers()

    def tour(self) -> Sweep:
        return tour.SWEEP

    def whole_hands(self, count: int) -> Sweep:
        return Sweep(count, rounds.own_round, unit="rounds")

    def sweeps(self) -> Mapping[str, Sweep]:
        return {"all": openings.sweep()}


GAME = Blackjack
