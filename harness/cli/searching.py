"""What ``explore``, ``diff`` and ``pack --verify`` share: options, progress, and the summary."""

import functools
import math
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any

import click

from harness.cli import common, machine_options
from harness.emulator.setup import Setup
from harness.verify.explore.commands import Budget, Extent, Progress

_SECONDS_A_NOTE = 10
_MOST_SPANS = 40


def with_budget(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options of a search, and hand them over as one `budget`."""

    @click.option(
        "--seconds",
        type=click.FloatRange(0, 1_000_000),
        default=30,
        show_default=True,
        metavar="N",
        help="How long to search.",
    )
    @click.option("--seed", type=int, default=1, show_default=True, help="Decides the guesses.")
    @click.option("--jobs", type=click.IntRange(1, 256), help="Processes.  [default: one a core]")
    @functools.wraps(command)
    def with_options(seconds: float, seed: int, jobs: int | None, **rest: Any) -> None:
        if math.isnan(seconds):
            raise click.BadParameter("it is not a number", param_hint="--seconds")
        command(budget=Budget(seconds, seed, jobs or common.cores()), **rest)

    return with_options


@contextmanager
def progress(seconds: float) -> Iterator[Callable[[Progress], None]]:
    """Shows a bar on a terminal, and elsewhere a line now and then."""
    from rich.console import Console
    from rich.progress import BarColumn, TextColumn
    from rich.progress import Progress as Bar

    on_terminal, noted = sys.stderr.isatty(), 0.0
    columns = BarColumn(), TextColumn("{task.description}")
    bar = Bar(*columns, console=Console(stderr=True), transient=True, disable=not on_terminal)
    task = bar.add_task("starting", total=seconds)

    def show(now: Progress) -> None:
        nonlocal noted
        reached = f"{now.covered} of {now.statements} statements"
        if now.screens:
            reached = common.counted(now.screens, "screen")
        text = f"{now.seconds:.0f} s: {reached} reached"
        text += f", {common.counted(now.faults, 'fault')} seen" if now.faults else ""
        bar.update(task, completed=now.seconds, description=text)
        if not on_terminal and noted + _SECONDS_A_NOTE <= now.seconds < seconds:
            noted = now.seconds
            common.notify(text)

    if on_terminal:
        with bar:
            yield show
    else:
        yield show


def run_command(program: str, form: str | None, setup: Setup, keys: str, *more: str) -> str:
    """The command line that runs `program` with these keys."""
    path = f"./{program}" if program.startswith("-") else program
    words = ["pyatari", "run", path, *(["--from", form] if form else [])]
    words += [*machine_options.arguments(setup), *more]
    return shlex.join(words + (["--keys", keys] if keys else []))


def reach(extent: Extent) -> str:
    """Such as ``45 of 50 statements (90%) in 30 s``."""
    if screens := len(extent.harvest.screens):
        moves = common.counted(extent.harvest.moves, "move")
        return f"{common.counted(screens, 'screen')} of text in {moves} and {extent.seconds:.0f} s"
    total = len(extent.statements)
    share = f" ({100 * extent.covered // total}%)" if total else ""
    return f"{extent.covered} of {total} statements{share} in {extent.seconds:.0f} s"


def never_reached(extent: Extent) -> list[str]:
    """A line that names the statements which never ran, or one for each file with any."""
    missed, source = set(extent.missed), extent.source
    is_by_row = source is not None and not source.source_has_numbers
    marks: dict[str, dict[int, list[bool]]] = {}
    for site in extent.statements:
        heading, number = (
            "by line",
            source.source_line(site.line, site.position) if source else site.line,
        )
        if source and is_by_row:
            place = source.place(site.line, site.position)
            heading, number = (f"in {place.file}", place.row) if place else ("", None)
        if number is not None and not (source and (site.line, site.position) in source.set_up):
            marks.setdefault(heading, {}).setdefault(number, []).append(site in missed)
    spans = {heading: _spans(lines) for heading, lines in marks.items()}
    return [
        f"Never reached, {heading}: {', '.join(each)}" for heading, each in spans.items() if each
    ]


def _spans(lines: dict[int, list[bool]]) -> list[str]:
    """`lines` says of each statement of each line whether it was missed."""
    spans = []
    for is_whole, group in groupby(sorted(lines.items()), lambda each: all(each[1])):
        numbers = [line for line, marks in group if any(marks)]
        if not is_whole:
            spans += [f"part of {line}" for line in numbers]
        else:
            spans.append(f"{numbers[0]}-{numbers[-1]}" if len(numbers) > 1 else str(numbers[0]))
    if len(spans) > _MOST_SPANS:
        spans[_MOST_SPANS:] = [f"and {len(spans) - _MOST_SPANS} more"]
    return spans


def set_apart(extent: Extent) -> list[str]:
    """A line for each way to end that is no finding."""
    counts = extent.harvest.excuses.most_common()
    return [f"Counted apart: {why} ({common.counted(count, 'run')})" for why, count in counts]
