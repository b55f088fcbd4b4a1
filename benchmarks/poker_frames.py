"""How many frames our poker takes over a key, beside the published game.

    python -m benchmarks.poker_frames [PUBLISHED]

Frames are counted on the emulated machine, from the key to the program's next request for one,
so the figures do not depend on the computer that runs this.
"""

import argparse
import os
from statistics import median_low

from harness import Atari

HANDS = 41
DEAL, SWITCH, LOSS = STEPS = ("deal", "switch a hold", "draw a losing hand")


def roms_in_use() -> str:
    folder = os.environ.get("PYATARI_ROMS")
    return f"the ROMs in {folder}" if folder else "built-in ROMs"


def frames_for(atari: Atari, key: str) -> int:
    start = atari.frames
    atari.press(key)
    return atari.frames - start


def measure(program: str) -> dict[str, int]:
    """The median frames of each step, over seeded hands at a bet of 1."""
    frames: dict[str, list[int]] = {step: [] for step in STEPS}
    with Atari(seed=1) as atari:
        atari.run(program)
        atari.press("$")  # Enough cash to lose every hand.
        for hand in range(HANDS):
            frames[DEAL].append(frames_for(atari, "ENTER"))
            frames[SWITCH].append(frames_for(atari, "12345"[hand % 5]))
            draw = frames_for(atari, "ENTER")
            if "WIN $0" in atari.screen:
                frames[LOSS].append(draw)
    return {step: median_low(counts) for step, counts in frames.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description="Frames per key of the poker programs.")
    parser.add_argument("published", nargs="?", help="the published game, to compare with")
    published = parser.parse_args().published

    ours = measure("poker")
    theirs = measure(published) if published else None
    print(f"Poker: median frames over {HANDS} hands, NTSC, {roms_in_use()}")
    print(f"{'':20}{'ours':>6}" + (f"{'published':>11}{'ratio':>7}" if theirs else ""))
    for step in STEPS:
        beside = f"{theirs[step]:11}{theirs[step] / ours[step]:7.1f}" if theirs else ""
        print(f"{step:20}{ours[step]:6}{beside}")


if __name__ == "__main__":
    main()
