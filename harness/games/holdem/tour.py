"""The default check. Its first `COVERING` scenes run every statement but those of the exit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from harness.games.holdem.hands import (
    Play,
    current,
    finish,
    outcome,
    own_hand,
    set_up,
    sit_down,
    stacked,
)
from harness.verify import shuffling
from harness.verify.sweep import Sweep
from pyatari import cards
from pyatari.holdem import bankroll

_STRAYS = "09 z,{TAB}{CLEAR}{CTRL-M}⟦1⟧"
_IN_PLAY = 15


def deck(text: str) -> list[int]:
    """A whole deck that begins with the cards that `text` names. Commas are for the reader."""
    return stacked([cards.parse(word) for word in text.replace(",", " ").split()])


@dataclass(frozen=True)
class Deal:
    """A scene that plays one hand.

    `cards` are each seat's two and then the board, and `chips` are the stacks. After `keys`, you
    only call.
    """

    cards: str
    chips: tuple[int, ...] = (4, 4, 4, 4, 4)
    small_blind: int = 0
    keys: str = ""

    def __call__(self, play: Play, random: Random) -> str:
        set_up(play, deck(self.cards), self.chips, self.small_blind)
        play.type(self.keys)
        finish(play)
        return outcome(play)


THREE_WAY = Deal("Qc Qd, Ac Ad, Kc Kd, 7c 2d, 8c 3d, 2s 5h 9s Jh 4c", (90, 20, 50, 9, 9), 3, "A\n")
"""The shortest stack has the best hand and the longest the worst."""
ODD_CHIPS = Deal("Ac Kd, 2c 3d, Ad Kc, 4c 2d, Ah Ks, As Kh 9s 8h 6c", (3, 4, 2, 4, 4), 1)
"""Three winners share 10 chips, and two of them 4 more."""
FIVE_POTS = Deal(
    "7c 2d, Kh Ah, Qs Qc, Js Jd, Tc Td, Th Jh Qh Qd Ts", (60, 20, 30, 50, 40), 3, "A\n"
)

_UNMATCHED = Deal("7c 2d, 8c 3d, 2s 5h 9s Jh 4c", (50, 1), 0, "F")
_WEAK_HANDS = "7c 2d, 8c 3d, 7d 2h, 8d 3h, 7h 2c, As Ks Js Th 5c"


def _next_deck(play: Play) -> Sequence[int]:
    return list(play.atari.vars["DECK()"][1:])


def _menus(play: Play, random: Random) -> str:
    shuffling.require_disorder(play, _next_deck(play)[:_IN_PLAY])
    play.type(f"2{_STRAYS}1{_STRAYS}4")
    play.type("3x{ESC}3n2x32{ESC}")
    play.impose(bankroll=60)
    play.type("3N3y")
    return "menus"


def _your_turn(play: Play, random: Random) -> str:
    play.impose(deck=deck(_WEAK_HANDS))
    play.type(f"1{_STRAYS}-===-*+++*-+{{UP}}{{RIGHT}}{{DOWN}}{{UP}}{{LEFT}}a-=*=\n{_STRAYS}")
    return outcome(play)


def _sit_and_go(play: Play, random: Random) -> str:
    """Two neighbours go out together, then one more. Then the heads-up, and first place."""
    play.press("ESC")
    play.impose(deck=deck(_WEAK_HANDS))
    play.type("21*\n")
    set_up(play, deck(_WEAK_HANDS), (90, 0, 0, 80, 0), 4)
    _UNMATCHED(play, random)
    Deal("7c 2d, 8c 3d, As Ks Js Th 5c", (50, 50), 1, "\n\n\n")(play, random)
    play.impose(chips=[500, 0])
    play.press("\n")
    return "sit-and-go"


def _files(play: Play, random: Random) -> str:
    """The bankroll outlives the power. Then a locked file, and a damaged one."""
    before = play.state.bankroll
    play.impose(reboot=True)
    play.press("0")
    if play.state.bankroll != before:
        raise play.divergence(f"a bankroll of ${before} was not saved")
    play.impose(reboot={"text": "HOLDEM 1 60\n", "locked": True})
    play.impose(deck=deck(_WEAK_HANDS))
    play.type("01")
    play.impose(bankroll=bankroll.MOST)
    play.press("ESC")
    play.impose(reboot={"text": "HOLDEM 1 -5\n", "locked": False})
    play.type("01")
    return "files"


def _prizes(play: Play, random: Random) -> str:
    """Each buy-in and each prize, by leaving and by going broke."""
    play.press("ESC")
    for key, chips, last in (
        ("1", [0, 9, 0, 0, 0], "\n"),
        ("2", [9, 9, 0, 9, 0], "ESC"),
        ("3", [0, 9, 9, 9, 0], "\n"),
    ):
        play.impose(bankroll=15000, deck=deck(_WEAK_HANDS))
        play.type(f"2{key}*\n")
        play.impose(chips=chips)
        play.press(last)
    play.impose(deck=deck(_WEAK_HANDS))
    play.type("11*\n")
    play.impose(chips=[98_700, 0, 100, 100, 1])  # with the refill, one chip too many
    play.press("\n")
    return "prizes"


def _own_hand(play: Play, random: Random) -> str:
    return own_hand(play, 0, random)


def _shuffles(play: Play, random: Random) -> str:
    """Heads-up hands that you fold at once, which are the shortest that there are."""

    def shuffle() -> tuple[Sequence[int], Sequence[int]]:
        before = random.sample(cards.DECK, len(cards.DECK))
        set_up(play, before, [50, 50, 0, 0, 0][: len(current(play).seats)])
        return before, _next_deck(play)

    if play.state.hand:
        play.press("ESC")
    sit_down(play, "21")
    shuffling.require_shuffles(play, shuffle, places=_IN_PLAY)
    return "shuffles"


def _exit(play: Play, random: Random) -> str:
    """What BASIC then prints depends on the ROM, so only the end itself is checked."""
    if play.state.hand:
        play.press("ESC")
    play.atari.press("CTRL-3")
    play.press("0")
    play.atari.press("ESC")
    if play.atari.state != "ready" or "Bankroll" in play.atari.screen:
        raise play.divergence("ESC at the main menu does not clear the screen and end")
    return "exit"


_DEEP_STACKS = (200, 200, 200, 200, 200)
_COVERING: list[Callable[[Play, Random], str]] = [
    _menus,
    _your_turn,
    FIVE_POTS,
    # Trips bet, two pair can pay a large raise, and ace high cannot.
    Deal(
        "7c 2d, 9c 9d, Ah 4d, Kc 5c, 6s 2s, 9s Kh 5d 3h Jc", (2000, 2000, 0, 9, 9), 3, "\n\n\nA\n"
    ),
    ODD_CHIPS,
    _sit_and_go,
    _files,
]
_MORE: list[Callable[[Play, Random], str]] = [
    THREE_WAY,
    # The ranking's edges: a low ace, no wrapping, three pairs, two trips, and every kicker.
    Deal("Ac 2d, 6c 2h, Ad Kc, 6d 7c, Ks Kh, 3s 4h 5d Qc Jd"),
    Deal("2c 2d, Qc Qd, Ac 3d, Kc 4d, 9c 9d, 9s 9h 5s 5h 3c", (1, 2, 3, 4, 4), 2),
    Deal("7c 7d, 8c 8d, Ac 2d, Kc 3d, 4c 4d, Js Jh 8s 7h 4s", (4, 3, 2, 1, 4), 4),
    Deal("2c 2d, 3c 3d, Ac 4d, Kc Qd, 8c 7d, Js Jh 9s 9h 5c", (4, 4, 1, 2, 3)),
    Deal("2h 3c, 3h 2c, 4h Kc, Ac Ad, 5h 6h, Ah Qh 9h 7h 8c", (4, 3, 2, 4, 1), 3),
    Deal("Ah 2h, 6h 7h, Kh Qh, 6c 7c, Ac 2c, 3h 4h 5h Kc Qd", (2, 1, 3, 4, 4), 1),
    Deal("2c 3d, 4c 2d, 6c 2h, 7c 3h, 7d 4h, As Ks Jh 9d 5c", (4, 4, 3, 2, 2)),
    Deal("2c 3d, 4c 4d, Kc 2h, Qc Qh, Kd 3h, 8s 8c 8h 8d 5c"),
    Deal("Ac 9d, Ad Th, Ah 2c, Kc Qd, Kd Jh, 8s 8c 8h 3d 5c"),
    # Chen's points on each side of 6, 9 and 12, at prices on each side of 5 and 10.
    Deal("7c 2d, Ac 9d, 5c 5d, 6c 6d, Ah 5h, Ks Qs 9h 4c 3d", (6, 9, 9, 9, 9), 3, "A\n"),
    Deal("7c 2d, Ac 4d, Qc Jd, 9c 9d, Ah 3d, Ks Qs 9h 4c 3c", (11, 11, 11, 11, 11), 3, "A\n"),
    Deal("7c 2d, Kc Jc, Ac Qc, Jh Js, Kh Qd, Ks Qs 9h 4c 3c", (10, 10, 11, 30, 30), 3, "A\n"),
    Deal("7c 2d, 8c 3d, 8h 8s, Ac 2h, 7h 5h, Ks Qs 9h 4c 3c", (5, 9, 9, 9, 9), 3, "A\n"),
    Deal("Ac Kd, Qc 8d, 6h 6s, 2c 3h, Th 7s, Ks Qs 9h 4c 3c", _DEEP_STACKS, 2, "\n*\n***\n"),
    Deal("7c 2d, Ac 5d, Ad 6c, Qc 9d, Jc 8d, Ks Qs 9h 4c 3c", (6, 6, 6, 6, 6), 3, "A\n"),
    Deal("7c 2d, Qc Tc, Kd Jd, Ac 4d, Ad 3h, Ks Qs 9h 4c 3c", (11, 11, 11, 11, 11), 3, "A\n"),
    # Only the bolder of the two random numbers lets two pair call an overbet.
    Deal("7c 8d, 2c 2d, 3c 3d, 4c 4d, 6c 6d, 9s 9h Kd Jh Tc", (2000, 9, 9, 9, 9), 0, "\nA\n"),
    _prizes,
    *[_own_hand] * 5,
    _shuffles,
]
COVERING = len(_COVERING)
SCENES = [*_COVERING, *_MORE, _exit]


def _scene(play: Play, number: int, random: Random) -> str:
    return SCENES[number](play, random)


SWEEP = Sweep(len(SCENES), _scene, unit="scenes")
