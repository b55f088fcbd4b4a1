"""``pyatari check``: what would otherwise fail only on the machine, and the contest's rules."""

import click

from atari.basic.checks import Subject, check
from atari.basic.contest import CATEGORIES, ContestCategory
from harness.cli import common, options
from harness.cli.status import FINDING


def _length_table(subject: Subject) -> str:
    rows = [" line  typed  tokens"]
    for line in subject.program.lines:
        typed = len(subject.typed[line.number])
        needs_enter = common.EDITOR_WIDTH < typed <= subject.program.dialect.max_typed_length
        note = "  by ENTER only" if needs_enter else ""
        rows.append(f"{line.number:5}  {typed:5}  {len(line.tokens):6}{note}")
    return "\n".join(rows)


def _summary(subject: Subject, errors: int, warnings: int, category: ContestCategory | None) -> str:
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
        click.echo(_length_table(subject))
    shown = set(loaded.listing.warnings if loaded.listing else ())  # `load` printed these
    for finding in findings:
        if finding not in shown:
            click.echo(finding)
    warnings = sum(finding.warning for finding in findings)
    errors = len(findings) - warnings
    click.echo(_summary(subject, errors, warnings, rules))
    if errors:
        raise click.exceptions.Exit(FINDING)
