"""Playing cards, and how they are written in text and on the Atari's screen.

A card is the number ``rank * 4 + suit``: 0 is the two of clubs and 51 the ace of spades.
"""

from collections.abc import Iterable, Sequence

from atari import atascii
from atari.errors import ArgumentError

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_GLYPHS = "♣♦♥♠"
TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE = range(13)

DECK = tuple(range(52))

_CARDS = frozenset(DECK)
_NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)
_ATASCII = tuple(atascii.encode(f"⟦{rank}{suit}⟧") for rank in RANKS for suit in SUIT_GLYPHS)
_FROM_ATASCII = dict(zip(_ATASCII, DECK, strict=True))
_SPELLINGS = {
    face.lower() + symbol: rank * 4 + suit
    for rank, face in [*enumerate(RANKS), (TEN, "10")]
    for symbols in (SUITS, SUIT_GLYPHS, "♧♢♡♤")
    for suit, symbol in enumerate(symbols)
}
_EMOJI_SELECTORS = "\ufe0e\ufe0f"  # phones put an invisible one after a suit


def name(card: int) -> str:
    """The card as poker players write it: ``Th``."""
    return _NAMES[card]


def names(cards: Iterable[int]) -> str:
    """The names of the cards, with spaces between."""
    return " ".join(map(name, cards))


def parse(text: str) -> int:
    """The card called `text`, such as ``Th``, ``10H`` or ``T♥``. Raises `ValueError` if none."""
    card = _SPELLINGS.get(text.strip().rstrip(_EMOJI_SELECTORS).lower())
    if card is None:
        raise ArgumentError(
            f"{text!r} is not a card: write a rank of {RANKS} and a suit of {SUITS}"
        )
    return card


def to_atascii(cards: Iterable[int]) -> bytes:
    """Two inverse characters for each card: its rank and its suit."""
    return b"".join([_ATASCII[card] for card in cards])


def from_atascii(data: bytes) -> tuple[int, ...]:
    """The cards that `to_atascii` wrote. Raises `ValueError` for any other bytes."""
    pairs = [data[at : at + 2] for at in range(0, len(data), 2)]
    try:
        return tuple([_FROM_ATASCII[pair] for pair in pairs])
    except KeyError as error:
        pair = error.args[0]
        raise ArgumentError(
            f"card {pairs.index(pair) + 1} is {atascii.decode(pair)!r} ({pair.hex(' ').upper()}), "
            "not an inverse rank and suit"
        ) from None


def check_deck(deck: Sequence[int]) -> None:
    """Raise `ValueError`, saying what is wrong, unless `deck` has each of the 52 cards once."""
    present = set(deck)
    if len(deck) == len(DECK) and present == _CARDS:
        return
    faults = [f"it has {len(deck)}"] if len(deck) != len(DECK) else []
    if unknown := present - _CARDS:
        faults.append(f"not cards: {' '.join(sorted(map(repr, unknown)))}")
    if repeated := [card for card in DECK if deck.count(card) > 1]:
        faults.append(f"repeated: {names(repeated)}")
    if missing := _CARDS - present:
        faults.append(f"missing: {names(sorted(missing))}")
    raise ArgumentError(f"the deck is not 52 different cards ({'; '.join(faults)})")
