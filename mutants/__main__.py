"""``make mutants``: try every mutant, and compare those that survive with ``survivors.toml``.

A mutant meets the sweeps of `STAGES` in turn, until one catches it. Each result is saved at once,
so that a run can be resumed.
"""

import hashlib
import json
from collections import Counter
from pathlib import Path

import click
from msgspec import Struct

from harness import files, programs, stored
from mutants import survivors
from mutants.generate import mutants
from mutants.trial import STAGES, first_fault

_RESULTS = Path("build/mutants.json")
_VERSION = 1

Results = dict[str, dict[str, str | None]]
"""By sweep and mutant: why it was caught, or None if it passed."""


class _StoredResults(Struct):
    version: int
    sha256: str
    results: Results


def _read_results(header: dict[str, object]) -> Results:
    """The results of an earlier run, which must have had the same `header`."""
    try:
        saved = stored.validate(json.loads(files.read(_RESULTS)), _StoredResults)
        if any(getattr(saved, key) != value for key, value in header.items()):
            raise ValueError("it is of another listing or version")
        return {stage: saved.results[stage] for stage in STAGES}
    except (OSError, ValueError, KeyError) as error:
        raise click.UsageError(f"{_RESULTS}: cannot resume from it: {error}") from None


@click.command()
@click.option("--resume", is_flag=True, help=f"Keep the results that are in {_RESULTS}.")
@click.option(
    "--retry",
    type=click.Choice(list(STAGES)),
    multiple=True,
    help="Resume, but give this sweep the mutants that it passed again.",
)
def main(resume: bool, retry: tuple[str, ...]) -> None:
    """Change our poker one token at a time, and see whether verify notices."""
    original = programs.load_bundled("poker").program
    header = {"version": _VERSION, "sha256": hashlib.sha256(original.to_bytes()).hexdigest()}
    results = _read_results(header) if resume or retry else {stage: {} for stage in STAGES}
    for stage in retry:
        results[stage] = {name: why for name, why in results[stage].items() if why}
    table = survivors.table()

    alive = all_mutants = list(mutants(original))
    caught: dict[str, int] = {}
    for stage, lines in STAGES.items():
        tried = results[stage]
        due = [mutant for mutant in alive if mutant.line in lines and mutant.name not in tried]
        # A sweep that fails the listing itself would seem to catch everything.
        if due and (why := first_fault(original, stage)):
            raise click.ClickException(f"the unchanged listing fails {stage}: {why}")
        for count, mutant in enumerate(due, start=1):
            why = tried[mutant.name] = first_fault(mutant.program, stage)
            files.write(_RESULTS, json.dumps(header | {"results": results}, indent=1).encode())
            verdict = "caught" if why else "passes"
            click.echo(f"{stage} {count}/{len(due)}: {verdict} {mutant.name}", err=True)
        caught[stage] = sum(bool(tried.get(mutant.name)) for mutant in alive)
        alive = [mutant for mutant in alive if not tried.get(mutant.name)]

    kinds = Counter(mutant.kind for mutant in all_mutants).most_common()
    click.echo(f"{len(all_mutants):5}  mutants ({', '.join(f'{k} {n}' for k, n in kinds)})")
    for stage, count in caught.items():
        click.echo(f"{count:5}  caught by {stage}")
    report = survivors.review([mutant.name for mutant in alive], sum(caught.values()), table)
    click.echo(f"{report.equivalent:5}  change nothing")
    click.echo(f"{len(report.missed):5}  change behaviour, and are missed")
    for name in report.missed:
        click.echo(f"         {name}")
    for problem in report.problems:
        click.echo(f"FAIL: {problem}")
    if report.problems:
        raise SystemExit(1)
    click.echo(f"PASS: {report.score:.1%} of the mutants that change behaviour are caught")


main(prog_name="python -m mutants")
