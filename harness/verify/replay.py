"""The moves that lead to a divergence, as a file that plays them again."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct

from atari import FormatError, keys
from harness import files, stored
from harness.emulator.setup import MACHINES, Setup
from harness.errors import Divergence, ProgramError
from harness.programs import Loaded
from harness.session import atari_with
from harness.verify.lockstep import Game, Lockstep, Move

_FORMAT = "pyatari replay"
_MOST_BYTES = 1 << 20
_ERRORS_OF_BAD_SETTINGS = (
    ValueError,
    TypeError,
    LookupError,
    ArithmeticError,
    AttributeError,
    RuntimeError,
)
"""What a game's `impose` may raise when it is given arbitrary JSON."""


class _StoredReplay(Struct):
    """The file's fields, after its format and version. A string in `moves` holds a run of keys."""

    game: str
    rules: str
    machine: str
    pal: bool
    seed: int
    moves: list[Any]


class _StoredChance(Struct):
    """What version 2 adds. A replay without it stays at version 1, which older releases read."""

    rnd: int
    drawn: list[Annotated[int, Meta(ge=0, lt=keys.MILLION)]]


@dataclass(frozen=True)
class Replay:
    """Moves from power-on. `seed` is the machine's, so RND repeats."""

    game: str
    rules: str
    machine: str
    pal: bool
    seed: int
    moves: Sequence[Move]
    rnd: int | None = None
    drawn: Sequence[int] = ()
    """The first values of RND in millionths, as a sweep's need not be those that `rnd` gives."""

    def play(self, game: Game[Any], program: Loaded, setup: Setup) -> Lockstep[Any]:
        """Play the moves on a new machine, which is off again when the `Lockstep` is returned.

        Raises `Divergence`, or `FormatError` if the game cannot impose what the file says.
        """
        with atari_with(replace(setup, rnd=self.rnd), self.seed) as atari:
            atari.run(program, wait=False)
            if self.drawn:
                atari.engine.machine.choose(self.drawn)
            atari.wait()
            play = Lockstep(atari, game)
            for move in self.moves:
                if isinstance(move, str):
                    play.press(move)
                else:
                    _impose(play, move)
            return play

    def to_bytes(self) -> bytes:
        """JSON with one line for each run of keys, and one for each thing imposed.

        Raises `FormatError` if that is more than `read` takes.
        """
        head = {"format": _FORMAT, "version": 1 if self.rnd is None else 2}
        names = [name for name in _StoredReplay.__struct_fields__ if name != "moves"]
        names += () if self.rnd is None else _StoredChance.__struct_fields__
        head |= {name: getattr(self, name) for name in names}
        runs: list[Move] = []
        for are_keys, run in groupby(self.moves, lambda move: isinstance(move, str)):
            if are_keys:
                runs.append("".join(str(keys.step(str(key))) for key in run))
            else:
                runs.extend(run)
        lines = ",\n".join(f"  {json.dumps(run, ensure_ascii=False)}" for run in runs)
        unclosed_head = json.dumps(head).removesuffix("}")
        data = f'{unclosed_head}, "moves": [\n{lines}\n]}}\n'.encode()
        if len(data) > _MOST_BYTES:
            raise FormatError("it would be larger than the limit of 1 MiB")
        return data

    @classmethod
    def read(cls, path: Path) -> Self:
        """Raises `FormatError`, with the file and the cause, if it is not a usable replay."""
        try:
            return cls._parse(files.read(path))
        except ValueError as error:
            raise FormatError(stored.printable(f"{path}: not a usable replay: {error}")) from None

    @classmethod
    def _parse(cls, data: bytes) -> Self:
        if len(data) > _MOST_BYTES:
            raise ValueError("it is larger than the limit of 1 MiB")
        found = stored.parse(data, _FORMAT)
        if found is None:
            raise ValueError(f'its format is not "{_FORMAT}"')
        if not stored.is_valid(version := found.get("version"), Literal[1, 2]):
            raise ValueError(f"version {version!r:.40} is not known")
        file = stored.validate(found, _StoredReplay)
        if file.machine not in MACHINES:
            raise ValueError(f"there is no machine {file.machine!r}")
        replay = cls(file.game, file.rules, file.machine, file.pal, file.seed, _moves(file.moves))
        if version == 1:
            return replay
        chance = stored.validate(found, _StoredChance)
        return replace(replay, rnd=chance.rnd, drawn=chance.drawn)


def _moves(runs: Sequence[object]) -> list[Move]:
    """The file's moves, with each run of keys taken apart."""
    moves: list[Move] = []
    for number, run in enumerate(runs, 1):
        if isinstance(run, dict):
            moves.append(run)
        elif isinstance(run, str):
            try:
                moves.extend(key.name for key in keys.parse(run))
            except keys.KeysError as error:
                raise ValueError(f"move {number}: {error}") from None
        else:
            raise ValueError(f"move {number} is neither keys nor settings")
    return moves


def _impose(play: Lockstep[Any], settings: Any) -> None:
    """Settings come from a file, so a refusal is the file's fault unless it is the program's."""
    try:
        play.impose(**settings)
    except Exception as error:
        cause = error.__cause__ if isinstance(error, Divergence) else error
        if isinstance(cause, ProgramError) or not isinstance(cause, _ERRORS_OF_BAD_SETTINGS):
            raise
        raise FormatError(f"cannot impose {', '.join(settings)}: {cause}") from None
