"""``pyatari merge``: the records of a sweep's shards, joined into one."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import click

from atari import FormatError
from harness import games, programs
from harness.cli import options
from harness.cli.verdicts import show_tally, show_verdict
from harness.verify import fingerprint
from harness.verify.record import Record, SweepSubject, merge


def _require_todays_model(records: Mapping[str, Record]) -> None:
    """Raise `FormatError` if the model has changed since these records were made.

    Records that could be merged share one model, so only the first fingerprint is compared.
    """
    for name, record in records.items():
        subject = record.subject
        if subject.version == 1:
            continue
        game, rules = subject.game, subject.rules
        if game not in games.names() or rules not in games.binding(game).rule_sets:
            raise FormatError(f"{name}: there is no game {game!r:.40} with rules {rules!r:.40}")
        if subject.model_sha256 != fingerprint.of(games.binding(game)(rules).answers()):
            raise FormatError(
                f"{name}: the model of {game} has changed since this was played: verify it again"
            )
        return


def _program_name(subject: SweepSubject) -> str:
    """What to call the program: by the game's name only if it is today's bundled listing."""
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
        whole.write(output)
    show_tally(whole)
    subject = whole.subject
    roms = f"{subject.os} and {subject.basic}{', strict' if subject.strict else ''}"
    remark = f", as recorded on {roms}. Nothing was played now."
    extent = f"all {subject.cases:,} cases"
    show_verdict(_program_name(subject), extent, remark, vouched=subject.version > 1)
