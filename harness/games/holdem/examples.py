"""The examples behind hold'em's fingerprint. Changing them voids its records."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, combinations_with_replacement, product

from atari import Screen
from harness.verify.fingerprint import KEYS, FixedRandom
from pyatari import holdem
from pyatari.holdem import Chance, State, hand, opponents, showdown
from pyatari.holdem.game import NAMES

_DECK = range(52)
_MOST_PICKS = 40
_FILES = (
    *(None, b"", b"HOLDEM 2 5\x9b", b"HOLDEM 1 -5\x9b", b"HOLDEM 1 05\x9b", b"HOLDEM 1 5"),
    *(b"HOLDEM 1 %d\x9b" % dollars for dollars in (0, 1, 99, 499, 500, 999_999_999, 10**9)),
)
_STACKS = (1, 2, 3, 4, 5, 9, 20, 50, 100, 2000, 30_000)


def answers() -> Iterator[Screen | str]:
    random = FixedRandom()
    yield from _menus(random)
    yield from _endings(random)
    yield from _hands(random)
    yield from _openings()
    yield from _values(random)


def _press(state: State, keys: Sequence[str], deck: Sequence[int]) -> State:
    """A step takes just as many picks as it needs, and 1 is among the choices of every pick."""
    for key in keys:
        for count in range(_MOST_PICKS):
            try:
                state = holdem.step(state, key, Chance(deck, [1] * count))
            except ValueError:
                continue
            break
    return state


def _shown(state: State) -> Iterator[Screen | str]:
    yield holdem.view(state)
    yield (state.saved or b"").hex()


def _menus(random: FixedRandom) -> Iterator[Screen | str]:
    """Each file through each menu, then every key in each place."""
    deck = random.shuffled(_DECK)
    for file, locked, keys in product(_FILES, (False, True), ("", "1", "21", "3Y")):
        state = _press(holdem.start(file, locked), keys, deck)
        yield from _shown(state)
        yield from _shown(_press(state, ["ESC"], deck))
    rich = holdem.start(b"HOLDEM 1 15000\x9b")
    for opening in ("", "2", "3", "1", "1-", "1**", "1+", "1A", "1A\n"):
        state = _press(rich, opening, deck)
        for key in (*KEYS, *"↑↓←→␛"):
            yield from _shown(_press(state, [key], deck))


def _endings(random: FixedRandom) -> Iterator[Screen | str]:
    """Each kind of table, with these stacks after a hand: going on, and leaving."""
    deck = random.shuffled(_DECK)
    stacks = [
        *([yours] + [9] * left + [0] * (4 - left) for yours, left in product((0, 1), range(5))),
        *([98_700, 0, 100, 99, last] for last in (1, 2)),
    ]
    for dollars, opening in product((15_000, 999_999_990), ("1F", "21F", "22F", "23F")):
        state = _press(holdem.start(b"HOLDEM 1 %d\x9b" % dollars), opening, deck)
        for number, chips in enumerate(stacks):
            if over := state.hand:
                seats = [replace(s, chips=n) for s, n in zip(over.seats, chips, strict=False)]
                over = replace(over, seats=tuple(seats), small_blind=number % 5)
            for keys in (["ESC"], "\n", "\nF\n"):
                yield from _shown(_press(replace(state, hand=over), keys, deck))


def _hands(random: FixedRandom) -> Iterator[Screen]:
    """Whole hands at tables of two to five. Decks of few ranks or suits bring ties."""
    table = _press(holdem.start(b"HOLDEM 1 1000\x9b"), "1", _DECK)
    pools = (_DECK, range(32, 52), range(16), range(0, 52, 2))
    for _ in range(250):
        names = NAMES[: random.choice(range(2, 6))]
        players = [(name, random.choice(_STACKS)) for name in names]
        deck = random.shuffled(random.choice(pools))
        dealt = hand.deal(players, random.choice(range(len(names))), deck, random.choice)
        while not dealt.over:
            total = dealt.price + random.choice((0, 0, 0, 0, 1, 2, 7, 40, 9999))
            total = min(total, dealt.seats[0].limit)
            yield holdem.view(replace(table, hand=dealt, pending=total))
            dealt = hand.play(dealt, random.choice([total] * 12 + [None]), random.choice)
        yield holdem.view(replace(table, hand=dealt))


def _openings() -> Iterator[str]:
    for hole in combinations(_DECK, 2):
        yield str(opponents.points(hole))
        yield " ".join(str(opponents.before_the_flop(hole, price)) for price in range(4, 13))


def _values(random: FixedRandom) -> Iterator[str]:
    """Each value of five cards: its title, its rank among all, and how an opponent bets it."""
    hands = []
    for ranks in combinations_with_replacement(range(13), 5):
        if ranks[0] != ranks[4]:
            hands.append([4 * rank + place % 4 for place, rank in enumerate(ranks)])
        if len(set(ranks)) == 5:
            suit = random.choice(range(4))
            hands.append([4 * rank + suit for rank in ranks])
    made = [showdown.best(cards) for cards in hands]
    places = {strength: place for place, strength in enumerate(sorted(set(made)))}
    for cards, strength in zip(hands, made, strict=True):
        hole, board = cards[:2], cards[2:]
        sure = opponents.confidence(hole, board)
        yield f"{showdown.title(strength)} {places[strength]} {sure.numerator}/{sure.denominator}"
        # The second price is exactly what a timid opponent will pay.
        for price, pot in ((0, 10), (sure.numerator, sure.denominator), (1, 2)):
            if random.choice(range(4)) == 0:
                yield str(opponents.after_the_flop(hole, board, price, pot, random.choice))
