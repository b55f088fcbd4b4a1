"""``pyatari check``: what would otherwise fail only on the machine, and the contest's rules."""

import click

from atari.basic.checks import Subject, check
from atari.basic.contest import CATEGORIES, LINES, ContestCategory, exclusion, of_any_size
from atari.listing import Diagnostic
from harness.cli import common, options
from harness.cli.status import FINDING
from harness.loaded import Loaded


def _length_table(subject: Subject) -> str:
    """Each line's characters and bytes."""
    rows = [" line  typed  tokens"]
    for line in subject.program.lines:
        typed = len(subject.typed[line.number])
        needs_enter = common.EDITOR_WIDTH < typed <= subject.program.dialect.max_typed_length
        note = "  by ENTER only" if needs_enter else ""
        rows.append(f"{line.number:5}  {typed:5}  {len(line.tokens):6}{note}")
    return "\n".join(rows)


def _show_findings(subject: Subject, findings: list[Diagnostic]) -> None:
    """Print them, but for the warnings that `common.load` has printed."""
    shown = set(subject.listing.warnings if subject.listing else ())
    for finding in findings:
        if finding not in shown:
            click.echo(finding)


def _summary(subject: Subject, findings: list[Diagnostic], category: ContestCategory | None) -> str:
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


def _has_no_error(findings: list[Diagnostic]) -> bool:
    return all(finding.warning for finding in findings)


def show_as_typed(subject: Subject, category: ContestCategory | None) -> bool:
    """Print each line's length, and the findings. Returns whether it has no error."""
    findings = check(subject, category)
    if not (subject.listing and subject.listing.structured):
        click.echo(_length_table(subject))
    _show_findings(subject, findings)
    click.echo(_summary(subject, findings, category))
    return _has_no_error(findings)


def show_as_packed(loaded: Loaded, subject: Subject, category: ContestCategory | None) -> bool:
    """Print the findings, and the lengths once it is packed. Returns whether it has no error.

    Raises `DoesNotFit`, which says by how much.
    """
    from harness.packing import pack_source  # most checks do without the packer

    findings = check(subject, of_any_size(category) if category else None)
    _show_findings(subject, findings)
    click.echo(_summary(subject, findings, None))
    if category and exclusion(category, loaded.program.dialect):  # that was one of the findings
        return False
    width, most = (category.width, category.lines) if category else (common.EDITOR_WIDTH, None)
    lengths = [len(line) for line in pack_source(loaded, width, most).lines]
    text = f"{loaded.name}: packs into {common.counted(len(lengths), 'line')} of {width}"
    click.echo(f"{text}: {' '.join(map(str, lengths))}" if len(lengths) <= LINES else text)
    return _has_no_error(findings)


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
    if rules and loaded.listing and loaded.listing.structured:  # no one types its compiled lines
        is_sound = show_as_packed(loaded, subject, rules)
    else:
        is_sound = show_as_typed(subject, rules)
    if not is_sound:
        raise click.exceptions.Exit(FINDING)
