"""``pyatari verify`` apart from its sweeps: sequences, replays, and the report of a divergence."""

import hashlib
import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NoReturn

import click

from atari import AtariError, FormatError
from harness import files, games
from harness.cli import common, machine_options
from harness.cli.status import FINDING
from harness.cli.verdicts import show_verdict
from harness.emulator import rom_folder
from harness.emulator.setup import Setup
from harness.errors import Divergence, ModelError
from harness.programs import Loaded
from harness.stored import printable
from harness.verify import guessed_keys
from harness.verify.replay import Replay
from harness.verify.user_model import UserModel


@dataclass(frozen=True)
class Verification:
    """A program to compare with a model."""

    game: str
    model: games.Binding[Any]
    program: Loaded
    setup: Setup
    command: list[str]
    """The start of a command line that names both, for the advice on how to repeat a failure."""

    def sequences(self, seed: int) -> None:
        """Search for a sequence of keys on which the two differ, and print the verdict.

        Raises `ModelError` if no key changed the screen, since a pass would then mean nothing.
        """
        from harness.verify.sequences import Search  # Hypothesis is slow to import

        if not self.model.keys and _model_has(self.model, "reads_per_tick"):
            self.model.keys = guessed_keys.CONTROLS
            common.notify(f"{self.game} names no `keys`, so joystick 0 and console keys are held")
        elif not self.model.keys:
            self.model.keys = guessed_keys.for_program(self.program)
            common.notify(
                f"{self.game} names no `keys`, so capitals, digits, signs and RETURN are pressed"
            )
        # A bundled game keeps one seed for all, so that --seed plays what it always has.
        vary = isinstance(self.model, UserModel)
        search = Search(self.model, self.program, self.setup, seed, vary)
        found = search.run()
        if found.divergence:
            failed = search.for_sequence(found.index)
            replace(self, setup=failed.setup).fail(found.divergence, failed.seed)
        if not found.screen_changed:
            raise ModelError(
                f"{self.game}: no key changed the screen of {self.program.name}, so nothing was"
                ' verified. Name the keys that it takes in the model, as in keys = "AB{ENTER}"'
            )
        self._passed(f"{found.sequences} sequences of keys", found.screens)

    def replay(self, path: Path) -> None:
        """Play a replay file, and print the verdict.

        The file decides the rules, machine and chance. The program and the ROMs are the caller's.
        """
        replay = Replay.read(path)
        if replay.game != self.game:
            other = printable(replay.game[:40])
            raise FormatError(f"{path}: it is a replay of {other}, not of {self.game}")
        if replay.rules not in self.model.rule_sets:
            raise FormatError(f"{path}: {self.game} has no rules {replay.rules!r}")
        if self.setup.rnd not in (None, replay.rnd):
            made = "without it" if replay.rnd is None else f"with --rnd {replay.rnd}"
            raise click.UsageError(f"--rnd would change what {path} plays: it was made {made}")
        setup = rom_folder.on_machine(self.setup, replay.machine, replay.pal)
        try:
            play = replay.play(self.model.with_rules(replay.rules), self.program, setup)
        except FormatError as error:
            raise FormatError(printable(f"{path}: {error}")) from None
        except Divergence as divergence:
            click.echo(divergence.report(colour=sys.stdout.isatty()))
            raise click.exceptions.Exit(FINDING) from None
        common.show_screen(play.shown)
        self._passed(f"the {len(replay.moves):,} moves of {path}", play.compared)

    def fail(
        self, divergence: Divergence, seed: int, *more: str, drawn: Sequence[int] = ()
    ) -> NoReturn:
        """Report a divergence, with a replay if the moves alone bring it about again."""
        click.echo(divergence.report(colour=sys.stdout.isatty()))
        for line in more:
            click.echo(line)
        setup, moves = self.setup, divergence.moves
        replay = Replay(
            self.game, self.model.rules, setup.machine, setup.pal, seed, moves, setup.rnd, drawn
        )
        if self._repeats(replay, divergence):
            self._save(replay)
        else:
            common.notify("No replay was written: the moves alone do not repeat this")
        raise click.exceptions.Exit(FINDING)

    def _repeats(self, replay: Replay, divergence: Divergence) -> bool:
        try:
            replay.play(self.model, self.program, self.setup)
        except Divergence as repeated:
            return repeated.reason == divergence.reason
        except AtariError:
            pass  # RND gave other numbers this time
        return False

    def _save(self, replay: Replay) -> None:
        try:
            data = replay.to_bytes()
            name = f"{self.game}-replay-{hashlib.sha256(data).hexdigest()[:8]}.json"
            files.write(path := Path(".pyatari", name), data)
        except (OSError, TypeError, FormatError) as error:  # TypeError: settings that are not JSON
            common.notify(f"No replay was written: {error}")
            return
        again = [*self.command, "--replay", str(path), *machine_options.arguments(self.setup)]
        click.echo(f"Replay it with: {shlex.join(again)}")

    def _passed(self, what: str, screens: int) -> None:
        show_verdict(
            self.program.name, describe_extent(self.model, what, screens), "", vouched=True
        )


def describe_extent(model: games.Binding[Any], what: str, screens: int) -> str:
    """For the verdict: `what` was played, and how much was compared."""
    values = " and every expected value" if _model_has(model, "expected_values") else ""
    return f"{what}, on every cell{values} of {screens:,} screens"


def _model_has(model: games.Binding[Any], method: str) -> bool:
    """Whether it is a user's model, with its own version of this method of `Game`."""
    return isinstance(model, UserModel) and model.has_own(method)
