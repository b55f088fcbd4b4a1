"""Draws a state of the game: the whole screen, cell for cell."""

from functools import cache, lru_cache

from atari import Screen
from pyatari.cards import DECK, to_atascii
from pyatari.poker.game import State
from pyatari.poker.rules import BETS, Hand, Rules

_FIXED_TEXT = (
    (0, 1, f"⟦{'':40}⟧"),
    (0, 2, f"⟦{'V I D E O    P O K E R':^40}⟧"),
    (0, 3, f"⟦{'':40}⟧"),
    (0, 16, "⟦[1][2][3][4][5]⟧      ⟦[-][+]⟧    ⟦[$]⟧"),
    (21, 19, "Bet:$   Cash:$"),
    (32, 21, "⟦[ENTER]⟧"),
    (32, 22, "⟦D E A L⟧"),
)
_FACES = tuple(to_atascii([card]) for card in DECK)
_FACES_AT = 19 * Screen().width + 1
_CARD_BODIES = b" ".join([b"\xa0\xa0"] * 5)  # inverse spaces


def view(state: State) -> Screen:
    """The screen while the game waits for a key in this state."""
    held = tuple(state.held) if state.holding else None
    cells = _all_but_faces(
        state.rules, state.bet, state.cash, bool(state.shown), held, state.result, state.win
    )
    faces = b" ".join([_FACES[card] for card in state.shown])
    return Screen(cells[:_FACES_AT] + faces + cells[_FACES_AT + len(faces) :])


@lru_cache(maxsize=256)  # in a sweep, little but the cards changes from one hand to the next
def _all_but_faces(
    rules: Rules,
    bet: int,
    cash: int,
    is_dealt: bool,
    held: tuple[bool, ...] | None,
    result: Hand | None,
    win: int,
) -> bytes:
    # Pieces are bytes, because encoding text would cost more than all the rest of a step.
    pieces = [(26, 19, b"%d" % bet), (35, 19, b"%d" % cash)]
    if is_dealt:
        pieces += (1, 20, _CARD_BODIES), (1, 21, _CARD_BODIES)
    if held is not None:
        pieces.append((1, 17, b"  ".join([b"H" if is_held else b"D" for is_held in held])))
    if result is not None:
        pieces += (1, 22, result.value.encode()), (21, 22, b"WIN $%d" % win)
    return _background(rules).paint(pieces).cells


@cache
def _background(rules: Rules) -> Screen:
    screen = Screen().paint(_FIXED_TEXT)
    for row, hand in enumerate(Hand, start=5):
        if hand is not Hand.NOTHING:
            pays = [(11 + 5 * bet, row, str(rules.pay(hand) * bet)) for bet in BETS]
            screen = screen.paint([(0, row, hand.value), *pays])
    return screen
