"""Texas hold'em's binding. It relies on the program's keys, screen, file and a few variables.

RANK() and SUIT() are the cards dealt, DECK() is already shuffled for the next hand, and PICK$ has
a digit for each random number that the opponents have drawn since the last key.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from atari import Screen
from atari.disk import Disk
from harness import programs
from harness.games.holdem import examples, hands, tour
from harness.session import Atari
from harness.verify.binding import Binding
from harness.verify.sweep import Sweep
from pyatari import cards, holdem
from pyatari.holdem import Chance, State
from pyatari.holdem.bankroll import FILE
from pyatari.holdem.game import Place


class Holdem(Binding[State]):
    program = "holdem"
    keys = "{ENTER}" * 6 + "11123-=+*AFYN{ESC}"

    def start(self, atari: Atari) -> State:
        atari.vars["PACE"] = 0
        entries = [entry for entry in Disk.from_bytes(atari.disk).files() if entry.name == FILE]
        return holdem.start(atari.file(FILE), entries[0].locked) if entries else holdem.start(None)

    def step(self, state: State, key: str, chance: Chance | None) -> State:
        return holdem.step(state, key, chance)

    def view(self, state: State) -> Screen:
        return holdem.view(state)

    def chance(self, atari: Atari, state: State, key: str) -> Chance:
        picks = [digit - ord("0") for digit in atari.vars.raw("PICK$")]
        if state.hand and not state.hand.over:
            return Chance(picks=picks)
        if "Board" not in atari.screen:  # before the first deal the arrays hold anything
            return Chance(picks=picks)
        faces = zip(atari.vars["RANK()"][1:], atari.vars["SUIT()"][1:], strict=True)
        dealt = [4 * (rank - 2) + suit - 1 for rank, suit in faces]
        return Chance(dealt, picks)

    def impose(self, atari: Atari, state: State, **settings: Any) -> State:
        """Takes the next `deck`, the `bankroll`, and between hands `chips` and `small_blind`.

        `reboot` switches off and on. It is true, or the `text` and `locked` of a new file.
        """
        for name, value in settings.items():
            hand = state.hand
            if name == "deck":
                cards.check_deck(value)
                atari.vars["DECK()"] = [0, *value]
            elif name == "bankroll" and (hand or state.bankroll):  # an empty one has its own menu
                atari.vars["BANK"] = value
                state = replace(state, bankroll=value)
            elif name == "reboot":
                _reboot(atari, value)
                state = self.start(atari)
            elif name == "chips" and hand and hand.over:
                atari.vars["CHIPS()"] = [0, *value, *[0] * (5 - len(value))]
                seats = (replace(s, chips=n) for s, n in zip(hand.seats, value, strict=True))
                state = replace(state, hand=replace(hand, seats=tuple(seats)))
            elif name == "small_blind" and hand and hand.over:
                atari.vars["SB"] = value  # BASIC counts seats from 1, and moves it on as it deals
                state = replace(state, hand=replace(hand, small_blind=value - 1))
            else:
                raise ValueError(f"holdem has no {name} to impose now")
        return state

    def describe(self, state: State) -> str:
        if not state.hand:
            return ""
        holes = ", ".join(f"{seat.name} {cards.names(seat.hole)}" for seat in state.hand.seats)
        return f"Cards: {holes}; board {cards.names(state.hand.community)}"

    def may_press(self, state: State, key: str) -> bool:
        return not (key == "ESC" and state.place is Place.MENU)

    def offer(self, state: State, random: Random) -> Mapping[str, Any] | None:
        return {"deck": hands.close_deck(random)}

    def answers(self) -> Iterator[Screen | str]:
        return examples.answers()

    def tour(self) -> Sweep:
        return tour.SWEEP

    def whole_hands(self, count: int) -> Sweep:
        return Sweep(count, hands.own_hand)

    def sweeps(self) -> Mapping[str, Sweep]:
        return {"all": hands.SET_UP}


def _reboot(atari: Atari, file: Any) -> None:
    disk, name = Disk.from_bytes(atari.disk), atari.program or "holdem"
    if file is not True:
        data = file["text"].encode("atascii")
        disk.add(FILE, data, locked=file["locked"], replace=True, unlock=True)
    atari.run(programs.from_bytes(disk.to_bytes(), name, name, lambda warning: None))


GAME = Holdem
