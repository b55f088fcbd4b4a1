"""``pyatari check``: what would otherwise fail only on the machine, and the contest's rules."""

import click

from atari.basic.checks import Subject, check
from atari.basic.contest import CATEGORIES, ContestCategory
from atari.listing import Diagnostic
from harness.cli import common, options
from harness.cli.status import FINDING


def length_table(subject: Subject) -> str:
    """Each line's characters and bytes."""
    rows = [" line  typed  tokens"]
    for line in subject.program.lines:
        typed = len(subject.typed[line.number])
        needs_enter = common.EDITOR_WIDTH < typed <= subject.program.dialect.max_typed_length
        note = "  by ENTER only" if needs_enter else ""
        rows.append(f"{line.number:5}  {typed:5}  {len(line.tokens):6}{note}")
    return "\n".join(rows)


def show_findings(subject: Subject, findings: list[Diagnostic]) -> None:
    """Print them, but for the warnings that `common.load` has printed."""
    shown = set(subject.listing.warnings if subject.listing else ())
    for finding in findings:
        if finding not in shown:
            click.echo(finding)


def summary(subject: Subject, findings: list[Diagnostic], category: ContestCategory | None) -> str:
    """Such as ``game.bas: 10 lines, no errors, 1 warning; fits PUR-80``."""
    warnings = sum(finding.warning for finding in findings)
    errors = len(findings) - warnings
    counts = {"line": len(subject.program.lines), "error": errors, "warning": warnings}
    text = ", ".join(
        common.counted(number, noun) if number else f"no {noun}s" for noun, number in counts.items()
    )
    if category and not errors:
        text += f"; fits {category.name}"
    return f"{subject.name}: {text}"


@click.command("check")
@click.argument("program")
@options.category("Also apply the ten-liner contest's rules.")
@options.form
def command(program: str, category: str | None, form: str | None) -> None:
    """Find PROGRAM's faults without running it, and print the length of each line.

    The exit status is 1 if there is an error, and 0 if there are only warnings.
    """
    loaded = common.load(program, form)
    subject = Subject(loaded.program, loaded.name, loaded.listing)
    rules = CATEGORIES[category] if category else None
    findings = check(subject, rules)
    if rules or not (loaded.listing and loaded.listing.structured):
        click.echo(length_table(subject))
    show_findings(subject, findings)
    click.echo(summary(subject, findings, rules))
    if not all(finding.warning for finding in findings):
        raise click.exceptions.Exit(FINDING)
