"""The default check: chosen hands, the program's own deals, large counts, and the way out."""

from collections.abc import Sequence
from functools import cache
from itertools import permutations
from random import Random
from typing import Any

from atari import keys
from atari.memory_map import COLOR1, COLOR2, COLOR4, CRSINH
from harness.games.three_card.hands import Play, category_on
from harness.verify import shuffling
from harness.verify.sweep import Sweep
from pyatari import cards
from pyatari.three_card.game import COUNT_LIMIT

_WHITE, _GREEN = 0x0E, 0xC2
_BORDERS = (0x00, 0x24, 0x44, 0x64, 0x84, 0xA4)
"""The border's colour for each category of hand."""

_KEYS = [key.name for key in keys.parse(" {ENTER}Aq0?♥{TAB}{UP}{CLEAR}{BACKSPACE}{CTRL-Z}⟦A⟧")]
_ONE_OF_EACH = ("2c 9d Kh", "7c 7d As", "4c 4h 4s", "9c Td Jh", "2h 9h Kh", "Ts Js Qs")
_IN_EVERY_ORDER = ("2c 9d Kh", "9c Td Jh", "5c 6d 8h")
_EDGES = (
    *("Ac 2d 3h", "Kc Ad 2h", "Ac 2c 3c", "Kd Ad 2d", "Qc Kd Ah", "2s 3s 4s", "Qh Kh Ah"),
    *("5c 5d 7h", "5c 7h 5d", "7h 5c 5d", "5c 7d 7h", "5c 5d 6h"),  # as close as a straight
    *("2c 9d Kd", "2d 9c Kd", "2d 9d Kc"),  # a flush but for one card
)
_COUNTS = (9, 99, 32_767, 65_535, 99_999, 99_999_999, COUNT_LIMIT - 1, COUNT_LIMIT)
_OWN_DEALS = 10


def _parse(text: str) -> list[int]:
    return [cards.parse(word) for word in text.split()]


@cache
def chosen_hands() -> list[list[int]]:
    """Each category, each rule's edges, and each rank's name both alone and in the plural."""
    hands = [_parse(text) for text in _ONE_OF_EACH + _EDGES]
    hands += [list(order) for text in _IN_EVERY_ORDER for order in permutations(_parse(text))]
    for rank in range(len(cards.RANKS)):
        hands.append([4 * rank + (rank + place) % 4 for place in range(2)] + [(4 * rank + 20) % 52])
        if rank >= cards.FOUR:
            hands.append([0, 4 * rank + rank % 4, 4])
    return hands


@cache
def _settings() -> list[dict[str, Any]]:
    """What to impose before each deal. Counts only rise, as they do in play."""
    kinds = [_parse(text) for text in _ONE_OF_EACH]
    return [
        *[{}] * _OWN_DEALS,
        *({"hand": hand} for hand in chosen_hands()),
        *({"hand": kinds[2], "count": count} for count in _COUNTS),
        *({"hand": hand, "count": COUNT_LIMIT - 1} for hand in kinds),
    ]


def _case(play: Play, number: int, random: Random) -> str:
    if number in (0, 1):
        play.press("CTRL-3")
    if number == _OWN_DEALS:
        shuffling.require_shuffles(play, lambda: _shuffle(play), places=3)
    if settings := _settings()[number]:
        play.impose(**settings)
    play.press(_KEYS[number % len(_KEYS)])
    _require_colours_and_silence(play)
    if number == len(_settings()) - 1:
        _require_esc_to_end(play)
    return category_on(play.shown)


def _shuffle(play: Play) -> tuple[Sequence[int], Sequence[int]]:
    before = play.state.deck
    play.press(" ")
    return before, play.state.deck


def _require_colours_and_silence(play: Play) -> None:
    atari, border = play.atari, _BORDERS[play.state.verdict.category - 1]
    for address, due in ((COLOR1, _WHITE), (COLOR2, _GREEN), (COLOR4, border)):
        if (found := atari.peek(address)) != due:
            raise play.divergence(f"colour register {address} is {found}, not {due}")
    if any(voice.volume for voice in atari.sound):
        raise play.divergence("a voice still sounds")


def _require_esc_to_end(play: Play) -> None:
    atari = play.atari
    table = atari.snapshot()
    atari.press("ESC")
    if atari.state != "ready" or "QUIT" in atari.screen or atari.peek(CRSINH):
        raise play.divergence("ESC does not end the program on a clean screen")
    atari.restore(table, fast=True)  # so that the report shows the game


def sweep() -> Sweep:
    return Sweep(len(_settings()), _case, batch=len(_settings()))
