"""Three-card poker's binding. It relies on the program's screen, and four variables.

D$ is the deck, H$ the hand, N() the count of each category, and P the length of a note.
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from atari import Screen
from harness.games.three_card import examples, hands, shuffle, tour
from harness.session import Atari
from harness.verify.binding import Binding
from harness.verify.sweep import Sweep
from pyatari import cards, three_card
from pyatari.three_card import State


class ThreeCard(Binding[State]):
    program = "three-card"
    keys = " {ENTER}d{CTRL-3}"

    def start(self, atari: Atari) -> State:
        atari.vars["P"] = 0
        return three_card.start(atari.vars.raw("H$"), atari.vars.raw("D$"))

    def step(self, state: State, key: str, chance: Sequence[int]) -> State:
        return three_card.step(state, key, chance)

    def view(self, state: State) -> Screen:
        return three_card.view(state)

    def chance(self, atari: Atari, state: State, key: str) -> Sequence[int]:
        return atari.vars.raw("D$")

    def impose(self, atari: Atari, state: State, **settings: Any) -> State:
        """Takes the next `hand`, as card numbers, and the `count` so far of its category."""
        for name, value in settings.items():
            if name == "hand":
                deck = (*value, *(card for card in state.deck if card not in value))
                cards.check_deck(deck)
                atari.vars["D$"] = bytes(deck)
                state = state._replace(deck=deck)
            elif name == "count":
                counts = {**state.counts, three_card.judge(state.deck[:3]).category: value}
                atari.vars["N()"] = [0, *counts.values()]
                state = state._replace(counts=counts)
            else:
                raise ValueError(f"three-card has no {name} to impose")
        return state

    def describe(self, state: State) -> str:
        return f"Cards: {cards.names(state.hand)} ({state.verdict})"

    def may_press(self, state: State, key: str) -> bool:
        return not three_card.quits(key)

    def offer(self, state: State, random: Random) -> Mapping[str, Any]:
        return {"hand": random.choice(tour.chosen_hands())}

    def answers(self) -> Iterator[Screen | str]:
        return examples.answers()

    def tour(self) -> Sweep:
        return tour.sweep()

    def whole_hands(self, count: int) -> Sweep:
        return Sweep(count, hands.own_hand)

    def sweeps(self) -> Mapping[str, Sweep]:
        return {"all": hands.ALL, "shuffle": shuffle.SHUFFLE}


GAME = ThreeCard
