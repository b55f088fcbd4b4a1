"""The check with which a tour ends, for games that share a way out."""

from typing import Any

from harness.verify.lockstep import Lockstep


def require_esc_to_end(play: Lockstep[Any], text: str) -> None:
    """Press ESC, and raise `Divergence` unless the program ends and `text` leaves the screen.

    The model does not get this key, since what BASIC then prints depends on the ROM.
    """
    play.atari.press("ESC")
    if play.atari.state != "ready" or text in play.atari.screen:
        raise play.divergence("ESC does not clear the screen and end the program")
