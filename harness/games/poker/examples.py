"""The examples behind the poker's fingerprint. Changing them voids every record, and the proof."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement, permutations, product

from atari import Screen
from harness.verify.fingerprint import KEYS, FixedRandom
from harness.verify.lockstep import Game
from pyatari import cards
from pyatari.poker import State

_RANKS, _SUITS, _PLACES = range(13), range(4), range(5)
_KINDS = (
    *("Th Jh Qh Kh Ah", "9d Td Jd Qd Kd", "As 2s 3s 4s 5s", "Ac Ad Ah As 2c", "Kc Kd Kh 3s 3c"),
    *("2s 5s 9s Js As", "3c 4d 5h 6s 7c", "Ac 2d 3h 4s 5c", "7c 7d 7s Kh 2d", "2c 2d Ah As 9c"),
    *("Jc Jd 2h 7s Ac", "Tc Td Ah Ks Qc", "2c 4d 7h 9s Kc"),
)
_SHUFFLED = tuple(FixedRandom().shuffled(range(52)))


def answers(game: Game[State], start: State) -> Iterator[Screen]:
    yield game.view(start)
    yield from _every_key(game, start)
    yield from _every_hold(game, start)
    kinds = [[cards.parse(word) for word in text.split()] for text in _KINDS]
    yield from _every_bet(game, start, kinds)
    holding = _after(game, start, "\n")
    for hand in [*_every_value(), *(order for kind in kinds for order in permutations(kind))]:
        yield game.view(_draw(game, holding, hand))


def _after(game: Game[State], state: State, keys: Sequence[str]) -> State:
    for key in keys:
        state = game.step(state, key, _SHUFFLED)
    return state


def _draw(game: Game[State], holding: State, hand: Sequence[int]) -> State:
    """Nothing is held, so the draw takes the deck's second five."""
    rest = [card for card in _SHUFFLED if card not in hand]
    return game.step(replace(holding, deck=(*rest[:5], *hand, *rest[5:])), "\n", None)


def _every_key(game: Game[State], start: State) -> Iterator[Screen]:
    """Every key in each phase. Two RETURNs follow, to show any change that is not on screen yet."""
    for opening, key in product(("", "++", "\n", "+\n135", "+\n\n"), KEYS):
        state = _after(game, start, opening)
        for pressed in (key, "\n", "\n"):
            state = _after(game, state, [pressed])
            yield game.view(state)


def _every_hold(game: Game[State], start: State) -> Iterator[Screen]:
    for presses in product(range(3), repeat=5):
        holds = "".join(key * times for key, times in zip("12345", presses, strict=True))
        holding = _after(game, start, "\n" + holds)
        yield game.view(holding)
        yield game.view(_after(game, holding, "\n"))


def _every_bet(game: Game[State], start: State, kinds: list[list[int]]) -> Iterator[Screen]:
    """Each kind of hand at each bet, from an empty purse to a full one."""
    limit = start.rules.cash_limit
    for cash, raises in product((*range(7), 99, 999, limit - 25, limit - 24, limit), range(7)):
        betting = _after(game, replace(start, cash=cash), "+" * raises)
        for keys in ("", "$", "-", "-" * 6, "\n"):
            yield game.view(_after(game, betting, keys))
        if (holding := _after(game, betting, "\n")).holding:
            yield from (game.view(_draw(game, holding, hand)) for hand in kinds)


def _every_value() -> Iterator[list[int]]:
    """Each set of ranks in mixed suits. Five different ones also in each suit, and with one off."""
    random = FixedRandom()
    for ranks in combinations_with_replacement(_RANKS, 5):
        if ranks[0] == ranks[4]:
            continue
        mixed = random.shuffled(_SUITS)
        suitings = [[mixed[place % 4] for place in _PLACES]]
        if len(set(ranks)) == 5:
            odd = random.choice(_PLACES)
            suitings += [[suit] * 5 for suit in _SUITS]
            suitings.append([mixed[0] if place == odd else mixed[1] for place in _PLACES])
        for suits in suitings:
            yield random.shuffled(4 * rank + suit for rank, suit in zip(ranks, suits, strict=True))
