"""``pyatari verify``: hold a game against its model."""

import contextlib
import os
import re
import shlex
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from atari import FormatError, Screen
from harness import games, programs
from harness.cli import common, machine_options
from harness.cli.merge import show_tally, show_verdict
from harness.cli.verification import Check
from harness.emulator.setup import Setup
from harness.errors import ProgramError
from harness.stored import printable
from harness.verify import sweep
from harness.verify.record import Record, SweepSubject

_LONG_SWEEPS = ("all", "orders")
"""These keep a record without being asked."""
_LOG_EVERY = 30
"""Seconds between lines of progress, where there is no terminal for a bar."""


def _choose(game: games.Binding[Any], hands: str | None) -> sweep.Sweep:
    if hands is None:
        return game.tour()
    if hands.isascii() and hands.isdigit() and 0 < len(hands.lstrip("0")) < 10:
        return game.whole_hands(int(hands))
    if hands not in game.sweeps():
        choices = ", ".join([*game.sweeps(), "sequences"])
        message = f"{hands!r} is neither a number from 1 to 999999999 nor one of: {choices}"
        raise click.BadParameter(message, param_hint="--hands")
    return game.sweeps()[hands]


def _parse_shard(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise click.BadParameter(f"{text!r} is not I/N with I from 1 to N")
    return int(found[1]), int(found[2])


def _share(job: sweep.Job, batch: int | None, shard: tuple[int, int] | None) -> range:
    if batch is None:
        (index, count), total = shard or (1, 1), len(job.batches)
        return job.batches[total * (index - 1) // count : total * index // count]
    if shard or batch not in job.batches:
        message = "not with --shard" if shard else f"the last batch is {job.batches[-1]}"
        raise click.BadParameter(message, param_hint="--batch")
    return range(batch, batch + 1)


def _resume(subject: SweepSubject, batches: range, path: Path | None) -> Record:
    if path is None or not path.exists():
        return Record(subject, batches.start, batches.start - 1)
    record = Record.read(path)
    record.subject.require_same(subject, str(path), "this run")
    if record.first_batch != batches.start or record.last_batch >= batches.stop:
        raise FormatError(f"{path}: it is the record of another shard")
    if not record.tally:  # it holds no work, so an old version need not hold this run back
        record.subject = subject
    done = record.last_batch - batches.start + 1
    name = printable(str(path))
    common.notify(f"{name}: {done} of {len(batches)} batches are done; delete it to start again")
    if record.subject.version == 1:
        common.notify(f"{name}: a record of version 1 cannot vouch for its model, or for its ROMs")
    return record


def _default_path(subject: SweepSubject, shard: tuple[int, int] | None) -> Path:
    """The name changes with the subject. A checkpoint of version 1 is found by its old name."""
    part = f"-{shard[0]}of{shard[1]}" if shard else ""
    new, old = (
        Path(".pyatari", f"{subject.game}-{subject.sweep}-{known.digest}{part}.json")
        for known in (subject, subject.as_version_1())
    )
    return old if old.exists() and not new.exists() and not subject.strict else new


def _play(job: sweep.Job, record: Record, stop: int, jobs: int, path: Path | None) -> Screen | None:
    """Play what the record lacks, saving it after each batch. Returns the last screen."""
    console, last = Console(stderr=True), None
    start = sum(record.tally.values())
    total = min((stop - 1) * job.sweep.batch, job.sweep.size)
    total -= min((record.first_batch - 1) * job.sweep.batch, total)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    began = logged = time.monotonic()
    with Progress(
        *columns,
        console=console,
        transient=True,
        disable=not console.is_terminal,
        speed_estimate_period=300,
    ) as progress:
        task = progress.add_task(record.subject.game, total=total, completed=start)
        for outcome in sweep.run(job, range(record.last_batch + 1, stop), jobs):
            record.add(outcome)
            if path:
                record.write(path)
            done, now, last = sum(record.tally.values()), time.monotonic(), outcome.last
            progress.update(task, completed=done)
            if not console.is_terminal and now - logged > _LOG_EVERY:
                left, logged = (total - done) * (now - began) / (done - start), now
                common.notify(f"{done:,} of {total:,} {job.sweep.unit}; {left / 60:.0f} min left")
    return last


@contextlib.contextmanager
def _naming(program: programs.Loaded) -> Iterator[None]:
    """A program can fail before there is a screen to compare."""
    try:
        yield
    except ProgramError as error:
        raise ProgramError(f"{program.name}: {error}") from None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@click.command("verify")
@click.argument("game", type=click.Choice(games.names()), metavar="GAME")
@click.option("--program", metavar="PROGRAM", help="Check this program, not the bundled one.")
@click.option("--rules", default="standard", help="For poker, 'published' expects its faults.")
@click.option(
    "--hands",
    metavar="N|NAME",
    help="What to play: a number of hands, sequences, or one of the game's sweeps, such as all."
    "  [default: a short tour]",
)
@click.option("--seed", type=int, default=1, show_default=True, help="Decides cards and keys.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes.  [default: one a core]")
@click.option("--batch", type=click.IntRange(1), metavar="N", help="Play only this batch.")
@click.option("--shard", metavar="I/N", callback=_parse_shard, help="Play the Ith of N shares.")
@click.option(
    "--record",
    "path",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keep the checkpoint and result here."
    "  [default: in .pyatari/, for all, orders and shards]",
)
@click.option("--replay", type=click.Path(path_type=Path), help="Play this replay file.")
@common.from_option
@machine_options.options
def command(
    game: str,
    program: str | None,
    rules: str,
    hands: str | None,
    seed: int,
    jobs: int | None,
    batch: int | None,
    shard: tuple[int, int] | None,
    path: Path | None,
    replay: Path | None,
    setup: Setup,
) -> None:
    """Play GAME on the emulator, and compare every screen with its model."""
    binding = games.binding(game)
    if rules not in binding.rule_sets:
        choices = ", ".join(binding.rule_sets)
        raise click.BadParameter(f"{game} has these rules: {choices}", param_hint="--rules")
    model = binding(rules)
    loaded = common.load(program) if program else programs.load_bundled(game)
    words = ["pyatari", "verify", game, *(["--program", program] if program else [])]
    if form := click.get_current_context().meta.get(common._FORM):
        words += ["--from", form]
    check = Check(game, model, loaded, setup, words)
    if replay or hands == "sequences":
        if batch or shard or path or (replay and hands):
            raise click.UsageError(
                "--replay and --hands sequences each go without other --hands,"
                " --batch, --shard and --record"
            )
        with _naming(loaded):
            if replay:
                check.replay(replay)
            else:
                check.sequences(seed)
        return

    chosen = _choose(model, hands)
    job = sweep.Job(model, loaded, chosen, seed, setup)
    batches = _share(job, batch, shard)
    kept = path is not None or (batch is None and (shard is not None or hands in _LONG_SWEEPS))
    subject = SweepSubject.of(job, game, rules, hands or "tour", kept=kept)
    if kept and path is None:
        path = _default_path(subject, shard)
    record, started = _resume(subject, batches, path), time.monotonic()
    recalled = sum(record.tally.values())
    if path and not (recalled and record.last_batch == batches[-1]):
        record.write(path)
        common.notify(printable(f"Keeping the record in {path}"))
    if not batches:
        click.echo(f"This shard is empty: there are fewer batches ({len(job.batches)}) than shards")
        return
    try:
        with _naming(loaded):
            last = _play(job, record, batches.stop, jobs or _cores(), path)
    except sweep.BatchDivergence as failure:
        again = words + ([] if rules == "standard" else ["--rules", rules])
        again += ["--hands", hands, "--batch", str(failure.batch)] if hands else []
        again += ["--seed", str(seed), *machine_options.arguments(setup)]
        repeat = f"Repeat it with: {shlex.join(again)}"
        check.fail(failure.divergence, failure.seed, repeat)

    if last is not None:
        machine_options.show(last)
    show_tally(record)
    cases, seconds = sum(record.tally.values()), time.monotonic() - started
    extent = f"{cases:,} {chosen.unit}, on every cell of {record.screens:,} screens"
    if cases == recalled:
        remark = f", as recorded in {path}. Nothing was played now."
    elif recalled:
        remark = f" ({cases - recalled:,} played now, in {seconds:.1f} s; the rest as recorded)"
    else:
        remark = f" ({seconds:.1f} s)"
    show_verdict(loaded.name, extent, remark, vouched=not recalled or record.subject.version > 1)
