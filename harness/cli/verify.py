"""``pyatari verify``: compare a game with its model."""

import contextlib
import re
import shlex
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from atari import Screen
from harness import games, programs
from harness.cli import common, game_argument, machine_options, options
from harness.cli.verdicts import show_tally, show_verdict
from harness.cli.verification import Verification, describe_extent
from harness.emulator.setup import Setup
from harness.errors import ProgramError, in_program
from harness.stored import printable
from harness.verify import checkpoints, sweep
from harness.verify.checkpoints import Shard
from harness.verify.record import Record, SweepSubject
from harness.verify.user_model import UserModel

_LONG_SWEEPS = ("all", "orders")
"""These keep a record without being asked."""
_LOG_EVERY = 30
"""Seconds between lines of progress, where there is no terminal for a bar."""


def _choose_sweep(game: games.Binding[Any], option: str, name: str) -> sweep.Sweep:
    """The sweep of this `name`. Only the `option` ``--hands`` may give a number for it."""
    hands = option == "--hands"
    if hands and name.isascii() and name.isdigit() and 0 < len(name.lstrip("0")) < 10:
        return game.whole_hands(int(name))
    if name in (named := game.sweeps()):
        return named[name]
    if name == "tour":
        return game.tour()
    tour = ["tour"] if not isinstance(game, UserModel) or hasattr(game.game, "tour") else []
    choices = ", ".join([*tour, "sequences", *named])
    expected = "neither a number from 1 to 999999999 nor" if hands else "not"
    raise click.BadParameter(f"{name!r} is {expected} one of: {choices}", param_hint=option)


def _parse_shard(_: click.Context, __: click.Parameter, text: str | None) -> Shard | None:
    if text is None:
        return None
    found = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise click.BadParameter(f"{text!r} is not I/N with I from 1 to N")
    return int(found[1]), int(found[2])


def _choose_batches(job: sweep.Job, batch: int | None, shard: Shard | None) -> range:
    if batch is None:
        return checkpoints.batches_of(shard, job.batches) if shard else job.batches
    if shard or batch not in job.batches:
        message = "not with --shard" if shard else f"the last batch is {job.batches[-1]}"
        raise click.BadParameter(message, param_hint="--batch")
    return range(batch, batch + 1)


def _resume(subject: SweepSubject, batches: range, path: Path | None) -> Record:
    """The record at `path`, or an empty one if there is none."""
    if path is None or not path.exists():
        return Record(subject, batches.start, batches.start - 1)
    record = checkpoints.resume(path, subject, batches)
    done = record.last_batch - batches.start + 1
    name = printable(str(path))
    common.notify(f"{name}: {done} of {len(batches)} batches are done; delete it to start again")
    if record.subject.version == 1:
        common.notify(f"{name}: a record of version 1 cannot vouch for its model, or for its ROMs")
    return record


def _play(job: sweep.Job, record: Record, stop: int, jobs: int, path: Path | None) -> Screen | None:
    """Play what the record lacks, saving it after each batch. Returns the last screen."""
    console, last = Console(stderr=True), None
    start = sum(record.tally.values())
    # The cases in this shard. The sweep's last batch may be short.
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
                logged = now
                left = (total - done) * (now - began) / (done - start)
                common.notify(f"{done:,} of {total:,} {job.sweep.unit}; {left / 60:.0f} min left")
    return last


@contextlib.contextmanager
def _named_in_errors(program: programs.Loaded) -> Iterator[None]:
    """Put the program's name before an error that comes before there is a screen to compare."""
    try:
        yield
    except ProgramError as error:
        raise ProgramError(in_program(program.name, error)) from None


@click.command("verify")
@click.argument("game", type=game_argument.GameName(), metavar="GAME")
@click.option("--program", metavar="PROGRAM", help="Check this program, not the game's own.")
@click.option("--rules", default="standard", help="For poker, 'published' expects its faults.")
@click.option(
    "--check",
    metavar="NAME",
    help="What to play: tour, sequences, or one of the game's sweeps, such as shuffle."
    "  [default: tour; for your own model, sequences]",
)
@click.option(
    "--hands",
    metavar="N|NAME",
    help="Play this many hands, or a sweep of them such as all. Takes --check's names too.",
)
@click.option("--seed", type=int, default=1, show_default=True, help="Decides cards and keys.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes.  [default: one a core]")
@click.option("--batch", type=click.IntRange(1), metavar="N", help="Play only this batch.")
@click.option("--shard", metavar="I/N", callback=_parse_shard, help="Play the Ith of N shares.")
@click.option(
    "--record",
    "path",
    type=options.FILE,
    help="Keep the checkpoint and result here."
    "  [default: in .pyatari/, for all, orders and shards]",
)
@click.option("--replay", type=options.PATH, help="Play this replay file.")
@options.form
@machine_options.as_setup
@machine_options.with_packed
def command(
    game: str,
    program: str | None,
    rules: str,
    check: str | None,
    hands: str | None,
    seed: int,
    jobs: int | None,
    batch: int | None,
    shard: Shard | None,
    path: Path | None,
    replay: Path | None,
    form: str | None,
    setup: Setup,
) -> None:
    """Play GAME on the emulator, and compare every screen with its model.

    GAME is a bundled game, or FILE.py:CLASS for a harness.Game of your own.
    """
    if hands is not None and check is not None:
        raise click.UsageError("give --check or --hands, not both")
    option, asked = ("--check", check) if hands is None else ("--hands", hands)
    source = click.get_current_context().get_parameter_source("rules")
    given_rules = None if source is ParameterSource.DEFAULT else rules
    name, model = game_argument.load_model(game, given_rules)
    default = "sequences" if isinstance(model, UserModel) else "tour"
    check = default if asked is None else asked
    loaded = machine_options.matched(game_argument.load_program(name, model, program, form), setup)
    words = ["pyatari", "verify", game, *(["--program", program] if program else [])]
    if form:
        words += ["--from", form]
    verification = Verification(name, model, loaded, setup, words)
    if replay and asked:
        raise click.UsageError(f"--replay goes without {option}")
    if replay or check == "sequences":
        if batch or shard or path:
            raise click.UsageError(
                "--batch, --shard and --record need a sweep, not a replay or sequences:"
                " name one with --check"
            )
        with _named_in_errors(loaded):
            if replay:
                verification.replay(replay)
            else:
                verification.sequences(seed)
        return

    chosen = _choose_sweep(model, option, check)
    job = sweep.Job(model, loaded, chosen, seed, setup)
    batches = _choose_batches(job, batch, shard)
    kept = path is not None or (batch is None and (shard is not None or check in _LONG_SWEEPS))
    subject = SweepSubject.of(job, name, model.rules, check, kept=kept)
    if kept and path is None:
        path = checkpoints.default_path(subject, shard)
    record, started = _resume(subject, batches, path), time.monotonic()
    already_played = sum(record.tally.values())
    if path and not (already_played and record.last_batch == batches[-1]):
        record.write(path)
        common.notify(printable(f"Keeping the record in {path}"))
    if not batches:
        click.echo(f"This shard is empty: there are fewer batches ({len(job.batches)}) than shards")
        return
    try:
        with _named_in_errors(loaded):
            last = _play(job, record, batches.stop, jobs or common.cores(), path)
    except sweep.BatchDivergence as failure:
        again = words + ([] if model.rules == model.rule_sets[0] else ["--rules", model.rules])
        again += [option, asked, "--batch", str(failure.batch)] if asked else []
        again += ["--seed", str(seed), *machine_options.arguments(setup)]
        repeat = f"Repeat it with: {shlex.join(again)}"
        verification.fail(failure.divergence, failure.seed, repeat, drawn=failure.drawn)

    if last is not None:
        common.show_screen(last)
    show_tally(record)
    cases, seconds = sum(record.tally.values()), time.monotonic() - started
    extent = describe_extent(model, f"{cases:,} {chosen.unit}", record.screens)
    if cases == already_played:
        remark = f", as recorded in {path}. Nothing was played now."
    elif already_played:
        remark = (
            f" ({cases - already_played:,} played now, in {seconds:.1f} s; the rest as recorded)"
        )
    else:
        remark = f" ({seconds:.1f} s)"
    show_verdict(
        loaded.name, extent, remark, vouched=not already_played or record.subject.version > 1
    )
