"""``python -m conformance.record``: make ``recorded.jsonl`` anew on Atari's ROMs."""

from pathlib import Path

import click

from conformance import generate, machines, recorded
from conformance.runner import Runner

_SEED, _COUNT = 0, 3000


@click.command()
@click.argument("roms", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(roms: Path) -> None:
    """Record how the ROMs in that folder end the programs that the tests use."""
    with (
        Runner(machines.setup("xl", "atari", "atari", roms)) as on_xl,
        Runner(machines.setup("800", "atari", "atari", roms)) as on_800,
    ):
        cases = generate.cases(_SEED, _COUNT)
        recorded.write((case, on_xl.run(case), on_800.run(case)) for case in cases)
    click.echo(f"{recorded.PATH}: {_COUNT:,} programs")


if __name__ == "__main__":
    main(prog_name="python -m conformance.record")
