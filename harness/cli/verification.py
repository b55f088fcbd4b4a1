"""``pyatari verify`` apart from its sweeps: sequences, replays, and the report of a divergence."""

import hashlib
import shlex
import sys
from dataclasses import dataclass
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
from harness.errors import Divergence
from harness.programs import Loaded
from harness.stored import printable
from harness.verify.replay import Replay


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
        """Search for a sequence of keys on which the two differ, and print the verdict."""
        from harness.verify.sequences import Search  # Hypothesis is slow to import

        found = Search(self.model, self.program, self.setup, seed).run()
        if found.divergence:
            self.fail(found.divergence, seed)
        self._passed(f"{found.sequences} sequences of keys", found.screens)

    def replay(self, path: Path) -> None:
        """Play a replay file, and print the verdict.

        The file decides the rules and the machine. The program and the ROMs are the caller's.
        """
        replay = Replay.read(path)
        if replay.game != self.game:
            other = printable(replay.game[:40])
            raise FormatError(f"{path}: it is a replay of {other}, not of {self.game}")
        if replay.rules not in self.model.rule_sets:
            raise FormatError(f"{path}: {self.game} has no rules {replay.rules!r}")
        setup = rom_folder.on_machine(self.setup, replay.machine, replay.pal)
        try:
            play = replay.play(type(self.model)(replay.rules), self.program, setup)
        except FormatError as error:
            raise FormatError(printable(f"{path}: {error}")) from None
        except Divergence as divergence:
            click.echo(divergence.report(colour=sys.stdout.isatty()))
            raise click.exceptions.Exit(FINDING) from None
        common.show_screen(play.shown)
        self._passed(f"the {len(replay.moves):,} moves of {path}", play.compared)

    def fail(self, divergence: Divergence, seed: int, *more: str) -> NoReturn:
        """Report a divergence, with a replay if the moves alone bring it about again."""
        click.echo(divergence.report(colour=sys.stdout.isatty()))
        for line in more:
            click.echo(line)
        setup, moves = self.setup, divergence.moves
        replay = Replay(self.game, self.model.rules, setup.machine, setup.pal, seed, moves)
        try:
            replay.play(self.model, self.program, setup)
        except Divergence as repeated:
            if repeated.reason == divergence.reason:
                self._save(replay)
        except AtariError:
            pass  # RND gave other numbers this time, so these moves do not repeat the failure
        raise click.exceptions.Exit(FINDING)

    def _save(self, replay: Replay) -> None:
        try:
            data = replay.to_bytes()
            name = f"{self.game}-replay-{hashlib.sha256(data).hexdigest()[:8]}.json"
            files.write(path := Path(".pyatari", name), data)
        except (OSError, TypeError) as error:  # TypeError: settings that JSON cannot hold
            common.notify(f"No replay was written: {error}")
            return
        again = [*self.command, "--replay", str(path), *machine_options.arguments(self.setup)]
        click.echo(f"Replay it with: {shlex.join(again)}")

    def _passed(self, what: str, screens: int) -> None:
        extent = f"{what}, on every cell of {screens:,} screens"
        show_verdict(self.program.name, extent, "", vouched=True)
