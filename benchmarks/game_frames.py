"""The frames that each game takes to answer a key: every module of ``benchmarks/games``."""

import importlib
from pathlib import Path

from benchmarks.poker_frames import roms_in_use

if __name__ == "__main__":
    for path in sorted(Path(__file__).with_name("games").glob("*.py")):
        print(f"{path.stem.replace('_', '-')}: frames at worst, NTSC, {roms_in_use()}")
        for what, frames in (
            importlib.import_module(f"benchmarks.games.{path.stem}").frames().items()
        ):
            print(f"  {what:<52}{frames:>5}", flush=True)
