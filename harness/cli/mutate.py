"""``pyatari mutate``: say which one-token changes of a program a test command does not notice."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from random import Random

import click

from atari import FormatError
from harness.cli import common, options
from harness.cli.status import ENVIRONMENT, FINDING, USAGE
from harness.verify.mutants import campaign, survivors
from harness.verify.mutants.campaign import Findings, Outcome, Verdict
from harness.verify.mutants.survivors import Excuse
from harness.verify.mutants.target import Target

_EXCUSED = "excused"
_LABELS = (*map(str, Verdict), _EXCUSED)


def _parse_lines(_: click.Context, __: click.Parameter, text: str | None) -> list[range] | None:
    if text is None:
        return None
    spans = []
    for part in text.split(","):
        found = re.fullmatch(r" *([0-9]{1,5})(?:-([0-9]{1,5}))? *", part)
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise click.BadParameter(f"{part!r} is neither a line number nor a range like 10-90")
        spans.append(range(int(found[1]), int(found[2] or found[1]) + 1))
    return spans


def _read_excuses(path: Path | None) -> dict[str, Excuse]:
    try:
        return survivors.read(path) if path else {}
    except FormatError as error:
        raise click.BadParameter(str(error), param_hint="--excused") from None


def _label(outcome: Outcome, excuses: Mapping[str, Excuse]) -> str:
    excused = outcome.verdict is Verdict.SURVIVED and outcome.mutant.name in excuses
    return _EXCUSED if excused else str(outcome.verdict)


def _doubts(findings: Findings, target: Target) -> list[str]:
    """What speaks against believing the verdicts."""
    doubts = []
    if not findings.sees_program:
        doubts.append(
            f"the command does not seem to see the mutants: it passes even if {target.name} holds"
            " no program. It may read an older build, or the file by its absolute path"
        )
    if (ending := findings.last_control).status != 0:
        doubts.append(
            f"at the end the command failed on the unchanged program too, with {ending}, so what"
            f" counts as noticed may not have been\n{ending.output}".strip()
        )
    if all(outcome.verdict is Verdict.SKIPPED for outcome in findings.outcomes):
        doubts.append(f"no mutant could be written into {target.name}")
    return doubts


def _as_text(outcome: Outcome, label: str, target: Target) -> str:
    mutant, verdict, ending = outcome
    file = target.included_file(mutant) or target.name
    place = ":".join(map(str, [file, *(target.place(mutant) or ())]))
    text = f"{place}: {label}: {mutant.name}  (was {mutant.original})"
    if verdict is Verdict.SKIPPED:
        text += "\n    the file cannot be made to hold just this change"
    elif verdict is Verdict.UNDECIDED and ending:
        text += "\n    " + "\n    ".join([f"twice, {ending}", *ending.output.splitlines()[-3:]])
    return text


def _as_json(outcome: Outcome, label: str, target: Target) -> dict[str, object]:
    mutant = outcome.mutant
    file_line, column = target.place(mutant) or (None, None)
    return {
        "name": mutant.name,
        "was": mutant.original,
        "kind": mutant.kind,
        "line": mutant.line,
        **({"file": file} if (file := target.included_file(mutant)) else {}),
        "file_line": file_line,
        "column": column,
        "verdict": label,
        "status": outcome.ending.status if outcome.ending else None,
    }


def _summary(counts: Counter[str], total: int, known_gaps: int) -> str:
    tried = counts.total()
    extent = common.counted(total, "mutant") if tried == total else f"{tried} of {total} mutants"
    always = (Verdict.NOTICED, Verdict.SURVIVED)
    parts = [f"{counts[label]} {label}" for label in _LABELS if counts[label] or label in always]
    gaps = f" ({known_gaps} as missed)" if known_gaps else ""
    return f"{extent}: {', '.join(parts)}{gaps}"


@click.command("mutate")
@click.argument("program")
@click.argument("words", metavar="-- COMMAND...", nargs=-1, required=True, type=click.UNPROCESSED)
@click.option(
    "--lines",
    metavar="N-M,…",
    callback=_parse_lines,
    help="Change only these lines of BASIC, or these rows of a structured source.",
)
@click.option("--sample", type=click.IntRange(1), metavar="N", help="Try N mutants, at random.")
@click.option("--seed", type=int, default=1, show_default=True, help="Decides the sample.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Trials at once.  [default: one a core]")
@click.option(
    "--timeout",
    type=click.IntRange(1, 1_000_000),
    metavar="SECONDS",
    help="End a trial after this long.  [default: 5 times the unchanged program's time, plus 5]",
)
@click.option("--excused", type=options.FILE, help="A TOML list of the mutants that may survive.")
@click.option("--json", "as_json", is_flag=True, help="Print every mutant's verdict as JSON.")
@options.form
def command(
    program: str,
    words: tuple[str, ...],
    lines: list[range] | None,
    sample: int | None,
    seed: int,
    jobs: int | None,
    timeout: int | None,
    excused: Path | None,
    as_json: bool,
    form: str | None,
) -> None:
    """Say which one-token changes of PROGRAM go unnoticed by COMMAND, such as pytest.

    COMMAND runs once for each change, in a copy of this folder, and notices it by failing.
    PROGRAM itself is never written to. The exit status is 1 if a change goes unnoticed.
    """
    target, excuses = (
        Target(program, common.notify, form, options.dialect()),
        _read_excuses(excused),
    )
    every = list(target.mutants())
    in_main = (each for each in every if not target.included_file(each))
    chosen = [each for each in in_main if any(each.line in s for s in lines)] if lines else every
    if not chosen:
        raise click.UsageError(f"{program} has nothing to change{' in --lines' if lines else ''}")
    if sample and sample < len(chosen):
        chosen = [chosen[at] for at in sorted(Random(seed).sample(range(len(chosen)), sample))]
    try:
        findings = campaign.run(
            target, chosen, words, jobs or common.cores(), timeout, common.notify
        )
    except campaign.OriginalFails as error:
        common.notify(f"{program}: {error}")
        status = ENVIRONMENT if error.ending.blames_environment else USAGE
        raise click.exceptions.Exit(status) from None

    labelled = [(outcome, _label(outcome, excuses)) for outcome in findings.outcomes]
    counts = Counter(label for _, label in labelled)
    stale = survivors.out_of_date(excuses, {each.name for each in every}, findings.outcomes)
    list_faults, doubts = [f"{excused}: {fault}" for fault in stale], _doubts(findings, target)
    if as_json:
        report = {
            "file": target.name,
            "total": len(every),
            "counts": {label: counts[label] for label in _LABELS},
            "mutants": [_as_json(outcome, label, target) for outcome, label in labelled],
            "problems": list_faults + doubts,
        }
        click.echo(json.dumps(report, indent=1))
    else:
        for outcome, label in labelled:
            if label not in (Verdict.NOTICED, _EXCUSED):
                click.echo(_as_text(outcome, label, target))
        used = [excuses[outcome.mutant.name] for outcome, label in labelled if label == _EXCUSED]
        click.echo(_summary(counts, len(every), sum(not each.equivalent for each in used)))
    for problem in list_faults + doubts:
        common.notify(problem)
    if counts[Verdict.SURVIVED] or list_faults:
        raise click.exceptions.Exit(FINDING)
    if counts[Verdict.UNDECIDED] or doubts:
        raise click.exceptions.Exit(ENVIRONMENT)
