"""What ``verify`` and ``merge`` print when a program has agreed with its model."""

import click

from harness.stored import printable
from harness.verify.record import Record


def show_tally(record: Record) -> None:
    """Print how many cases of each kind were played."""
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
