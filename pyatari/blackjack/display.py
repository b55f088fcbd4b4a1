"""Draws a state of the game: the whole screen, cell for cell."""

from collections.abc import Iterator

from atari import Screen, atascii
from atari.screen import Piece
from pyatari.blackjack.game import Action, Phase, Shuffle, State, allowed
from pyatari.blackjack.rules import Hand, gain
from pyatari.cards import to_atascii

_TABLE = Screen().paint(
    [
        (1, 0, "⟦ ♠♥ B L A C K J A C K ♦♣    ESC quits ⟧"),
        (1, 1, "Dealer"),
        (1, 21, "Bet $      Cards      Cash $"),
    ]
)
_TABLE_WITH_RULES = _TABLE.paint(
    [
        (9, 14, "BLACKJACK PAYS 3 TO 2"),
        (8, 15, "Dealer stands on all 17s"),
        (9, 16, "Insurance pays 2 to 1"),
    ]
)
"""The house rules are shown until a third hand needs their rows."""

_LABELS = {
    Action.DEAL: "⟦RETURN⟧ deal",
    Action.RAISE: "⟦+⟧ bet more",
    Action.LOWER: "⟦-⟧ bet less",
    Action.INSURE: "⟦Y⟧es",
    Action.DECLINE: "⟦N⟧o",
    Action.HIT: "⟦H⟧it",
    Action.STAND: "⟦S⟧tand",
    Action.DOUBLE: "⟦D⟧ouble",
    Action.SPLIT: "s⟦P⟧lit",
    Action.SURRENDER: "su⟦R⟧render",
    Action.NEW_GAME: "Out of money.  ⟦N⟧ew game",
}
_NOTICES = {None: "", Shuffle.DECK: "New deck", Shuffle.DISCARDS: "Discards used"}
_MIDDLE, _FOOT = atascii.encode("⟦  ⟧"), atascii.encode("⟦▄▄⟧")
_NAME, _SCORE, _BET, _NOTE = 1, 9, 19, 25


def view(state: State) -> Screen:
    """The screen while the game waits for a key in this state."""
    pieces: list[Piece] = [
        (_NOTE, 1, _NOTICES[state.shuffled]),
        (6, 21, str(state.bet)),
        (18, 21, str(len(state.stock))),
        (29, 21, str(state.cash)),
        (1, 22, " ".join(_messages(state))),
        (1, 23, "  ".join(_LABELS[action] for action in allowed(state).values())),
        *_cards(state.dealer, 2),
    ]
    if state.settled:
        pieces.append((_SCORE, 1, _score(state.dealer)))
    elif state.hands:
        pieces += [(1, row, "⟦┼┼⟧") for row in (2, 3)]
    for index, hand in enumerate(state.hands):
        row = 5 + 4 * index
        pieces += [
            (_NAME, row, f"Hand {index + 1}"),
            (_SCORE, row, _score(hand)),
            (_BET, row, f"${hand.bet}"),
            (_NOTE, row, _note(state, index)),
            *_cards(hand, row + 1),
        ]
    return (_TABLE_WITH_RULES if len(state.hands) < 3 else _TABLE).paint(pieces)


def _cards(hand: Hand, row: int) -> list[Piece]:
    faces = b" ".join([to_atascii([card]) for card in hand.cards])
    middles, feet = (b" ".join([part] * len(hand.cards)) for part in (_MIDDLE, _FOOT))
    return [(1, row, faces), (1, row + 1, middles), (1, row + 2, feet)]


def _score(hand: Hand) -> str:
    if hand.blackjack:
        return "Blackjack"
    return f"{hand.score} Bust" if hand.bust else str(hand.score)


def _note(state: State, index: int) -> str:
    if not state.settled:
        return "⟦ Your turn ⟧" if state.phase is Phase.PLAYING and index == state.turn else ""
    hand = state.hands[index]
    amount = gain(hand, state.dealer)
    if hand.surrendered:
        return f"Surrenders ${-amount}"
    return _outcome(amount, "Wins ${}", "Loses ${}", "Push")


def _messages(state: State) -> Iterator[str]:
    if state.phase is Phase.INSURANCE:
        yield f"Insurance for ${state.bet // 2}?"
    if state.insurance:
        yield _outcome(state.insurance, "Insurance wins ${}.", "Insurance loses ${}.")
    if state.settled:
        net = state.insurance + sum(gain(hand, state.dealer) for hand in state.hands)
        yield _outcome(net, "You win ${}.", "You lose ${}.", "You break even.")


def _outcome(amount: int, won: str, lost: str, even: str = "") -> str:
    return (won if amount > 0 else lost if amount < 0 else even).format(abs(amount))
