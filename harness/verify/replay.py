"""The moves that lead to a divergence, as a file that plays them again."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, Self

from atari import FormatError, keys
from harness import files
from harness.emulator.setup import MACHINES, Setup
from harness.errors import Divergence, ProgramError
from harness.programs import Loaded
from harness.session import atari_with
from harness.stored import printable
from harness.verify.lockstep import Game, Lockstep, Move

_FORMAT, _VERSION = "pyatari replay", 1
_FIELDS = {"game": str, "rules": str, "machine": str, "pal": bool, "seed": int, "moves": list}
_LIMIT = 1 << 20
_REFUSALS = (ValueError, TypeError, LookupError, ArithmeticError, AttributeError, RuntimeError)


@dataclass(frozen=True)
class Replay:
    """Moves from power-on. `seed` is the machine's, so RND repeats."""

    game: str
    rules: str
    machine: str
    pal: bool
    seed: int
    moves: Sequence[Move]

    def play(self, game: Game[Any], program: Loaded, setup: Setup) -> Lockstep[Any]:
        """Raises `Divergence`, or `FormatError` if the game has no such thing to impose."""
        with atari_with(setup, self.seed) as atari:
            atari.run(program)
            play = Lockstep(atari, game)
            for move in self.moves:
                if isinstance(move, str):
                    play.press(move)
                else:
                    _impose(play, move)
            return play

    def to_bytes(self) -> bytes:
        """JSON with one line for each run of keys, and one for each thing imposed."""
        head = {"format": _FORMAT, "version": _VERSION}
        head |= {name: getattr(self, name) for name in _FIELDS if name != "moves"}
        runs: list[Move] = []
        for pressed, run in groupby(self.moves, lambda move: isinstance(move, str)):
            moves = list(run)
            runs += ["".join(str(keys.step(str(key))) for key in moves)] if pressed else moves
        lines = ",\n".join(f"  {json.dumps(run, ensure_ascii=False)}" for run in runs)
        return f'{json.dumps(head)[:-1]}, "moves": [\n{lines}\n]}}\n'.encode()

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls._parse(files.read(path))
        except (ValueError, RecursionError) as error:
            raise FormatError(printable(f"{path}: not a usable replay: {error}")) from None

    @classmethod
    def _parse(cls, data: bytes) -> Self:
        if len(data) > _LIMIT:
            raise ValueError("it is larger than the limit of 1 MiB")
        found = json.loads(data)
        if not isinstance(found, dict) or found.get("format") != _FORMAT:
            raise ValueError(f'its format is not "{_FORMAT}"')
        if type(version := found.get("version")) is not int or version != _VERSION:
            raise ValueError(f"version {version!r:.40} is not known")
        for name, kind in _FIELDS.items():
            if type(found.get(name)) is not kind:
                raise ValueError(f"{name} is missing or of the wrong type")
        if found["machine"] not in MACHINES:
            raise ValueError(f"there is no machine {found['machine']!r}")
        moves: list[Move] = []
        for number, run in enumerate(found["moves"], 1):
            if not isinstance(run, str | dict):
                raise ValueError(f"move {number} is neither keys nor settings")
            try:
                moves += [key.name for key in keys.parse(run)] if isinstance(run, str) else [run]
            except keys.KeysError as error:
                raise ValueError(f"move {number}: {error}") from None
        found["moves"] = moves
        return cls(**{name: found[name] for name in _FIELDS})


def _impose(play: Lockstep[Any], settings: Any) -> None:
    """Settings come from a file, so a refusal is the file's fault unless it is the program's."""
    try:
        play.impose(**settings)
    except Exception as error:
        cause = error.__cause__ if isinstance(error, Divergence) else error
        if isinstance(cause, ProgramError) or not isinstance(cause, _REFUSALS):
            raise
        raise FormatError(f"cannot impose {', '.join(settings)}: {cause}") from None
