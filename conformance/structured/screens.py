"""Runs many programs on one machine, so that each finds the memory as another left it."""

from collections.abc import Sequence
from pathlib import Path

from atari.basic import Program, tokenize
from atari.basic.pack import pack
from harness import Atari, ProgramError

WIDTH = 200


def forms(source: str, dialect: str) -> dict[str, Program]:
    """The source compiled for this dialect, packed and optimized, by what a report calls each."""
    program = tokenize(f"$dialect {dialect}\n{source}").program
    return {
        dialect: program,
        f"{dialect}, packed": pack(program, WIDTH).program,
        f"{dialect}, optimized": pack(program, WIDTH, optimize=True).program,
    }


def screens(programs: Sequence[Program], turbo: Path | None, roms: Path | None) -> list[str]:
    """What each leaves on the screen, or the error that stops it. At most 16 fit the disk."""
    files = {f"P{at}.BAS": program.to_bytes() for at, program in enumerate(programs)}
    found = []
    with Atari(turbo=turbo, roms=roms or "", strict=not roms and not turbo, limit=200_000) as atari:
        atari.run("1 END", files=files)
        for name in files:
            try:
                atari.enter(f'GRAPHICS 0:RUN "D:{name}"')
            except ProgramError as error:
                found.append(f"stopped: {error}")
                atari.run("1 END", files=files)
            else:
                found.append(str(atari.screen).partition("READY")[0].rstrip())
    return found
