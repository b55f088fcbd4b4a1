"""``pyatari merge``: the records of a sweep's shards, joined into one."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import click

from atari import FormatError
from harness import games, programs
from harness.stored import printable
from harness.verify import fingerprint
from harness.verify.record import Record, SweepSubject, merge

_PATH = click.Path(path_type=Path)


def show_tally(record: Record) -> None:
    for name, count in record.tally.items():
        click.echo(f"{count:>11,}  {printable(name)}")


def show_verdict(program: str, extent: str, remark: str, *, vouched: bool) -> None:
    """Say that `program` agrees with the model. Work from a version 1 record is not `vouched`."""
    if vouched:
        lines = [f"PASS: {program} agrees with the model in {extent}{remark}"]
    else:
        lines = [
            f"NOT CONFIRMED: {program} agreed with a model in {extent}{remark}",
            "A record of version 1 cannot vouch that this was today's model, and it knows the ROMs"
            " only by name. To be sure, verify again with a new record.",
        ]
    for line in lines:
        click.echo(printable(line))


def _require_todays_model(records: Mapping[str, Record]) -> None:
    """Records that merge have one model, so the first that knows it speaks for all."""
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


def _program(subject: SweepSubject) -> str:
    """The game's name stands only for today's bundled listing."""
    if subject.game in games.names():
        bundled = programs.load_bundled(subject.game).saved or b""
        if hashlib.sha256(bundled).hexdigest() == subject.program_sha256:
            return subject.game
    return f"the program {subject.program_sha256[:12]} (not the bundled {subject.game})"


@click.command("merge")
@click.argument("records", metavar="RECORD...", nargs=-1, required=True, type=_PATH)
@click.option("-o", "--output", type=_PATH, help="Write the merged record to this file.")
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
    show_verdict(_program(subject), extent, remark, vouched=subject.version > 1)
