"""``python -m conformance``: run programs on Atari's ROMs and on ours, and show what differs."""

import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import click

from atari import AtariError
from conformance import generate, machines, recorded
from conformance.cache import cached
from conformance.cases import Case, read_cases
from conformance.outcome import Outcome
from conformance.report import grouped
from conformance.runner import Runner, run_from_power_on
from conformance.trial import trial
from harness.emulator.setup import Setup
from harness.errors import EmulatorError

_ROM = "atari, built-in, or an image."
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_NEED_ROMS = ("files", "reference_os", "reference_basic", "seed", "count", "family", "outcomes")


def _on_reference(
    setup: Setup, cases: Iterable[Case], show: bool
) -> Iterator[tuple[Case, Outcome]]:
    with Runner(setup) as runner:
        run = cached(setup, runner.run)
        for case in cases:
            outcome = run(case)
            if show:
                click.echo(f"{case}\n    {outcome}")
            yield case, outcome


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--roms", type=_FOLDER, help="Atari's ROMs. Without them, the recorded programs run.")
@click.option("--machine", type=click.Choice(["xl", "800"]), default="xl")
@click.option("--os", "system", default="built-in", help=f"Our side's OS: {_ROM}")
@click.option("--basic", default="built-in", help=f"Our side's BASIC: {_ROM}")
@click.option("--reference-os", default="atari", help=f"The other side's OS: {_ROM}")
@click.option("--reference-basic", default="atari", help=f"The other side's BASIC: {_ROM}")
@click.option("--strict/--no-strict", default=True)
@click.option("--seed", default=1)
@click.option("--count", type=click.IntRange(1), default=500, help="Programs to generate.")
@click.option("--family", multiple=True, type=click.Choice(generate.FAMILIES))
@click.option("--from-power-on", is_flag=True, help="Start our side anew for each program.")
@click.option("--examples", default=1, help="How many programs to show of each kind.")
@click.option("--last-digits", is_flag=True, help="Also show what differs only in last digits.")
@click.option("--outcomes", is_flag=True, help="Show each program with Atari's outcome.")
def main(
    files: tuple[Path, ...],
    roms: Path | None,
    machine: str,
    system: str,
    basic: str,
    reference_os: str,
    reference_basic: str,
    strict: bool,
    seed: int,
    count: int,
    family: tuple[str, ...],
    from_power_on: bool,
    examples: int,
    last_digits: bool,
    outcomes: bool,
) -> None:
    """Compare generated programs on two sets of ROMs, or those in FILES, between blank lines."""
    if roms:
        cases: Iterable[Case] = generate.cases(seed, count, family or generate.FAMILIES)
        if files:
            cases = [c for path in files for c in read_cases(path.read_text("utf-8"), path.stem)]
        reference = machines.setup(machine, reference_os, reference_basic, roms)
        known = _on_reference(reference, cases, outcomes)
    elif given := [name for name in _NEED_ROMS if _was_given(name)]:
        raise click.UsageError(f"{given[0].replace('_', '-')} needs --roms")
    else:
        known = recorded.read(machine)

    ours = machines.setup(machine, system, basic, roms, strict=strict)
    with Runner(ours) as runner:
        verdicts = trial(known, partial(run_from_power_on, ours) if from_power_on else runner.run)
    shown = verdicts["different"] + (verdicts["last digit"] if last_digits else [])
    for paragraph in grouped(shown, examples):
        click.echo(paragraph)
    counts = ", ".join(f"{len(group)} {verdict}" for verdict, group in verdicts.items())
    click.echo(f"{sum(map(len, verdicts.values()))} programs: {counts}")
    if ends := sum(one.expected["end"] != one.found["end"] for one in verdicts["different"]):
        click.echo(f"{ends} of those that differ stop in another way, or at another line")
    sys.exit(1 if verdicts["different"] else 0)


def _was_given(name: str) -> bool:
    source = click.get_current_context().get_parameter_source(name)
    return source is click.core.ParameterSource.COMMANDLINE


if __name__ == "__main__":
    try:
        main(prog_name="python -m conformance")
    except AtariError as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(3 if isinstance(error, EmulatorError) else 1)
