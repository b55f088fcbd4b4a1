"""``python -m conformance.structured``: compare generated programs under the two BASICs."""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from conformance.structured.programs import program
from conformance.structured.screens import forms, screens
from harness import files

_BATCH = 5
_PATH = click.Path(exists=True, path_type=Path)


def _run(seeds: range, turbo: Path, roms: Path | None) -> dict[int, dict[str, str]]:
    """The screen of each form of each program."""
    found: dict[int, dict[str, str]] = {seed: {} for seed in seeds}
    for dialect, interpreter in (("turbo", turbo), ("atari", None)):
        built = [(seed, *form) for seed in seeds for form in forms(program(seed), dialect).items()]
        results = screens([each for _, _, each in built], interpreter, roms)
        for (seed, form, _), screen in zip(built, results, strict=True):
            found[seed][form] = screen
    return found


@click.command()
@click.option("--turbo", type=_PATH, envvar="PYATARI_TURBO", required=True)
@click.option("--roms", type=_PATH, envvar="PYATARI_ROMS", help="Atari's ROMs.")
@click.option("--first", default=0, help="The seed of the first program.")
@click.option("--count", default=2000)
@click.option("--jobs", type=int)
@click.option("--record", type=click.Path(path_type=Path), help="Keep Turbo-BASIC XL's screens.")
def main(
    turbo: Path, roms: Path | None, first: int, count: int, jobs: int | None, record: Path | None
) -> None:
    """Exit status 1 if a screen differs, or a program stops with an error."""
    seeds = range(first, first + count)
    batches = [seeds[at : at + _BATCH] for at in range(0, count, _BATCH)]
    expected, failed = {}, 0
    with ProcessPoolExecutor(jobs) as pool:
        for batch in pool.map(partial(_run, turbo=turbo, roms=roms), batches):
            for seed, by_form in batch.items():
                expected[seed] = by_form["turbo"]
                if len(set(by_form.values())) > 1 or expected[seed].startswith("stopped"):
                    failed += 1
                    click.echo(f"Program {seed}:")
                    click.echo("\n".join(f"{form}:\n{text}" for form, text in by_form.items()))
    if record:
        files.write(record, json.dumps(expected, indent=0, ensure_ascii=False).encode() + b"\n")
    click.echo(f"{count - failed} of {count} programs give the same screen in every form.")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
