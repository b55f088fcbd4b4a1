"""``pyatari check``: what would otherwise fail only on the machine, and the contest's rules."""

import click

from atari.basic.checks import Subject, check
from atari.basic.contest import CATEGORIES, ContestCategory
from atari.basic.dialects import revision_c as grammar
from harness.cli import common
from harness.cli.group import FINDING

_EDITOR_ROOM = 120
"""Three rows of the screen, with the margins at its edges."""


def _lengths(subject: Subject) -> str:
    rows = [" line  typed  tokens"]
    for line in subject.program.lines:
        typed = len(subject.typed[line.number])
        note = "  by ENTER only" * (_EDITOR_ROOM < typed <= grammar.MAX_TYPED_LENGTH)
        rows.append(f"{line.number:5}  {typed:5}  {len(line.tokens):6}{note}")
    return "\n".join(rows)


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'s' * (number != 1)}"


def _summary(subject: Subject, errors: int, warnings: int, category: ContestCategory | None) -> str:
    counts = {"line": len(subject.program.lines), "error": errors, "warning": warnings}
    text = ", ".join(_count(number, noun) for noun, number in counts.items())
    return f"{subject.name}: {text}" + (
        f"; fits {category.name}" if category and not errors else ""
    )


@click.command("check")
@click.argument("program")
@click.option(
    "--category",
    type=click.Choice(list(CATEGORIES), case_sensitive=False),
    help="Also apply the ten-liner contest's rules.",
)
@common.from_option
def command(program: str, category: str | None) -> None:
    """Find PROGRAM's faults without running it, and print the length of each line.

    The exit status is 1 if there is an error, and 0 if there are only warnings.
    """
    loaded = common.load(program)
    subject = Subject(loaded.program, loaded.name, loaded.listing)
    rules = CATEGORIES[category] if category else None
    findings = check(subject, rules)
    click.echo(_lengths(subject))
    shown = set(loaded.listing.warnings if loaded.listing else ())  # when it was read
    for finding in findings:
        if finding not in shown:
            click.echo(finding)
    warnings = sum(finding.warning for finding in findings)
    errors = len(findings) - warnings
    click.echo(_summary(subject, errors, warnings, rules))
    if errors:
        raise click.exceptions.Exit(FINDING)
