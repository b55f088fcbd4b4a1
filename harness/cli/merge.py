"""``pyatari merge``: the records of a sweep's shards, joined into one."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path

import click

from atari import FormatError
from harness import games, programs
from harness.cli import common, options
from harness.cli.verdicts import show_tally, show_verdict
from harness.errors import ModelError
from harness.stored import printable
from harness.verify import model_files
from harness.verify.record import Record, SweepSubject, merge


def _require_todays_model(records: Mapping[str, Record]) -> None:
    """Raise `FormatError` if the model has changed since these records were made.

    Records that could be merged share one model, so only the first fingerprint is compared.
    """
    for name, record in records.items():
        subject = record.subject
        if subject.version == 1:
            continue
        if subject.model_sha256 != _todays_fingerprint(name, subject):
            game = printable(subject.game[:40])
            raise FormatError(
                f"{name}: the model of {game} has changed since this was played: verify it again"
            )
        return


def _todays_fingerprint(name: str, subject: SweepSubject) -> str:
    """A user's model is only read: a record must not be able to make us run code."""
    if subject.model_files:
        for file in subject.model_files:
            if not os.path.isfile(file):  # noqa: PTH113 (Path's raises for too long a name)
                raise ModelError(
                    printable(f"{name}: its model's file {file:.200} is not there")
                    + ": merge in the folder in which verify ran"
                )
        return model_files.digest(map(Path, subject.model_files))
    game, rules = subject.game, subject.rules
    if game not in games.names() or rules not in games.binding(game).rule_sets:
        raise FormatError(f"{name}: there is no game {game!r:.40} with rules {rules!r:.40}")
    return games.binding(game)(rules).fingerprint()


def _program_name(subject: SweepSubject) -> str:
    """What to call the program: by the game's name only if it is today's bundled listing."""
    if subject.model_files:
        return f"the program {subject.program_sha256[:12]}"
    if subject.game in games.names():
        bundled = programs.load_bundled(subject.game).saved or b""
        if hashlib.sha256(bundled).hexdigest() == subject.program_sha256:
            return subject.game
    return f"the program {subject.program_sha256[:12]} (not the bundled {subject.game})"


@click.command("merge")
@click.argument("records", metavar="RECORD...", nargs=-1, required=True, type=options.PATH)
@options.output("Write the merged record to this file.")
def command(records: tuple[Path, ...], output: Path | None) -> None:
    """Join the records of verify's shards, refusing gaps, overlaps and a changed model."""
    named: dict[str, Record] = {}
    for path in records:
        named[f"{path} again" if str(path) in named else str(path)] = Record.read(path)
    whole = merge(named)
    _require_todays_model(named)
    if output:
        common.require_distinct(output, *map(Path, whole.subject.model_files or ()))
        whole.write(output)
    show_tally(whole)
    subject = whole.subject
    roms = f"{subject.os} and {subject.basic}{', strict' if subject.strict else ''}"
    remark = f", as recorded on {roms}. Nothing was played now."
    extent = f"all {subject.cases:,} cases"
    show_verdict(_program_name(subject), extent, remark, vouched=subject.version > 1)
