"""``python -m conformance``: run programs on Atari's ROMs and on ours, and show what differs."""

from collections import Counter
from pathlib import Path

import click

from conformance import generate, machines
from conformance.cache import cached
from conformance.cases import read_cases
from conformance.compare import judge
from conformance.report import Difference, grouped
from conformance.runner import Runner

_ROM = "atari, built-in, or an image."


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--roms", envvar="PYATARI_ROMS", required=True, type=click.Path(path_type=Path))
@click.option("--machine", type=click.Choice(["xl", "800"]), default="xl")
@click.option("--os", "system", default="built-in", help=f"Our side's OS: {_ROM}")
@click.option("--basic", default="built-in", help=f"Our side's BASIC: {_ROM}")
@click.option("--reference-os", default="atari", help=f"The other side's OS: {_ROM}")
@click.option("--reference-basic", default="atari", help=f"The other side's BASIC: {_ROM}")
@click.option("--strict/--no-strict", default=True)
@click.option("--seed", default=1)
@click.option("--count", default=500, help="How many programs to generate.")
@click.option("--family", multiple=True, type=click.Choice(generate.FAMILIES))
@click.option("--examples", default=1, help="How many programs to show of each kind.")
@click.option("--last-digits", is_flag=True, help="Also show what differs only in last digits.")
@click.option("--outcomes", is_flag=True, help="Show each program with Atari's outcome.")
def main(
    files: tuple[Path, ...],
    roms: Path,
    machine: str,
    system: str,
    basic: str,
    reference_os: str,
    reference_basic: str,
    strict: bool,
    seed: int,
    count: int,
    family: tuple[str, ...],
    examples: int,
    last_digits: bool,
    outcomes: bool,
) -> None:
    """Compare generated programs, or those in FILES, on two sets of ROMs."""
    cases = [case for path in files for case in read_cases(path.read_text("utf-8"), path.stem)]
    reference = machines.setup(machine, reference_os, reference_basic, roms)
    tried = machines.setup(machine, system, basic, roms, strict=strict)
    verdicts, shown = Counter[str](), []
    with Runner(reference) as theirs, Runner(tried) as ours:
        recall = cached(reference, theirs.run)
        for case in cases or generate.cases(seed, count, family or generate.FAMILIES):
            expected, found = recall(case), ours.run(case)
            if outcomes:
                click.echo(f"{case}\n    {expected}")
            verdicts[verdict := judge(case, expected, found, ours.run)] += 1
            if verdict == "different" or (verdict == "last digit" and last_digits):
                shown.append(Difference(case, expected, found))
    for paragraph in grouped(shown, examples):
        click.echo(paragraph)
    counts = (f"{verdicts[kind]} {kind}" for kind in ("same", "last digit", "different"))
    click.echo(f"{verdicts.total()} programs: {', '.join(counts)}")
    raise SystemExit(1 if verdicts["different"] else 0)


main(prog_name="python -m conformance")
