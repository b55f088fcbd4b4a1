"""``pyatari run``: run a program headless and print its last screen."""

import contextlib
import json
import os
import sys
from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from typing import Any

import click

from harness import files
from harness.cli import common, machine_options, options
from harness.emulator import roms
from harness.emulator.machine import OutOfFrames
from harness.emulator.setup import Setup
from harness.errors import BasicError, Hang, ProgramError, in_program
from harness.loaded import Loaded
from harness.observe.stack_limit import StackLimit
from harness.observe.threshold import percentage
from harness.session import Atari, atari_with
from harness.session.executable_driver import ExecutableDriver

_WAV_MINUTES = 30


def _type_keys(atari: Atari, keys: str, frames: int | None) -> None:
    """With `frames`, a program that polls or never asks for input runs on until they are over."""
    if frames is None:
        atari.type(keys)
        atari.engine.driver.show_release()
        return
    atari.engine.machine.deadline, atari.limit = frames, frames + 1
    with contextlib.suppress(OutOfFrames):
        atari.type(keys, wait=False)
        atari.engine.driver.wait(watched=frozenset())
    atari.engine.driver.raise_fault()


def _require_own_files(outputs: list[Path]) -> None:
    """Refuse two outputs of one name, as the second would replace the first."""
    for one, other in combinations(outputs, 2):
        if os.path.realpath(one) == os.path.realpath(other) and not one.is_char_device():
            raise click.UsageError(f"two outputs would both be written to {other}")


def _write_wav(atari: Atari, path: Path) -> None:
    from atari.sound.wav import wav  # numpy is slow to import

    stretches, room = [], _WAV_MINUTES * 60 * (50 if atari.pal else 60)
    for stretch in atari.engine.machine.sound.stretches():
        if room > 0:
            stretches.append(stretch._replace(frames=min(stretch.frames, room)))
        room -= stretch.frames
    files.write(path, wav(stretches, atari.pal))
    if room < 0:
        common.notify(f"{path}: it has only the first {_WAV_MINUTES} minutes")
    if not atari.played:
        common.notify(f"{path}: it is silent: no voice sounded in the {atari.frames:,} frames")


def _as_json(atari: Atari, fault: ProgramError | None, setup: Setup) -> str:
    screen = atari.screen
    report: dict[str, object] = {
        "state": atari.state,
        "frames": atari.frames,
        "text": screen.lines,
        "atascii": [row.hex() for row in screen.rows],
        **roms.in_use(setup),
    }
    if atari.engine.program and (interpreter := atari.engine.program.interpreter):
        report["basic"] = interpreter.title
    if atari.printed:
        report["printed"] = atari.printed
    if isinstance(fault, BasicError):
        report["error"] = {"code": fault.code, "line": fault.line, "meaning": fault.meaning}
        if fault.explanation:
            report["explanation"] = fault.explanation.as_json()
    return json.dumps(report, ensure_ascii=False, indent=2)


def show_run(
    loaded: Loaded,
    setup: Setup,
    *,
    keys: str,
    seed: int | None,
    frames: int | None,
    png: Path | None,
    extras: tuple[Path, ...],
    max_stack: int | None = None,
    gif: Path | None = None,
    wav: Path | None = None,
    printer: Path | None = None,
    coverage: bool = False,
    coverage_branch: bool = False,
    coverage_lcov: Path | None = None,
    coverage_html: Path | None = None,
    coverage_fail_under: float | None = None,
    profile: bool = False,
    as_json: bool = False,
) -> None:
    """Run the program, print its screen, write the files asked for, and then raise its fault."""
    loaded = machine_options.matched(loaded, setup)
    if printer and not setup.printer:
        raise click.UsageError("with --no-printer there is nothing for --printer to write")
    written = [path for path in (png, gif, wav, printer, coverage_lcov, coverage_html) if path]
    for output in written:
        common.protect_inputs(output, loaded.name, *extras)
    _require_own_files(written)
    named = common.name_files(extras)
    contents = {name: files.read(path) for name, path in named.items()}
    common.report_renamed(named)
    asked = coverage_branch, coverage_lcov, coverage_html, coverage_fail_under
    coverage = coverage or any(asked) or coverage_fail_under is not None
    needing_basic = {"coverage": coverage, "--profile": profile, "--max-stack": max_stack}
    common.require_basic(loaded, needing_basic | {"--rnd": setup.rnd})
    with atari_with(setup, seed) as atari:
        if gif:
            from harness.observe.pictures import Recorder  # numpy and Pillow are slow to import

            atari.engine.observe(recorder := Recorder())
        if coverage or profile:
            from harness.observe.coverage import Coverage  # a plain run starts sooner without it
            from harness.observe.coverage_outputs import Outputs

            measure, outputs = Coverage(profile=profile), Outputs(*asked)
            measure.watch(atari)
        if stack_limit := None if max_stack is None else StackLimit(max_stack):
            atari.engine.observe(stack_limit)
        atari.run(loaded, wait=False, files=contents)
        fault = None
        try:
            _type_keys(atari, keys, frames)
            if stack_limit:
                stack_limit.check_last(atari.engine.driver)
        except ProgramError as error:
            fault = error
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint="--keys") from None
        if frames is None and not fault and atari.state == "running":
            ended = "the keys ended" if keys else "the run ended"
            common.notify(
                f"{loaded.name}: {ended} at frame {atari.frames:,} with the program still"
                " running, so a later error would go unseen; give --frames to run on"
            )
        driver = atari.engine.driver
        if isinstance(driver, ExecutableDriver) and driver.keys_too_late:
            left = common.counted(driver.keys_too_late, "key")
            common.notify(f"{loaded.name}: it ended with {left} left over")
        if as_json:
            click.echo(_as_json(atari, fault, setup))
        else:
            common.show_screen(atari.screen)
        if printer:
            files.write(printer, atari.printed.encode())
        elif atari.printed and not as_json:
            common.notify(f"{loaded.name}: it has used the printer; --printer FILE keeps the text")
        if wav:
            _write_wav(atari, wav)
        if png:
            from atari.picture import png as encode
            from harness.session.picture import draw

            image = draw(atari.engine.machine, lambda flaw: common.notify(f"{png}: {flaw}"))
            files.write(png, encode(image))
        if gif:
            files.write(gif, recorder.gif())
            for flaw in recorder.flaws:
                common.notify(f"{gif}: {flaw}")
            if recorder.cut:
                common.notify(f"{gif}: the film is at its limit, and jumps to the last screen")
    # Beside --json, which is one object and nothing else, the reports go to standard error.
    colour = (sys.stderr if as_json else sys.stdout).isatty()
    if coverage:
        click.echo(f"\n{measure.report(colour, branches=coverage_branch)}", err=as_json)
    if profile:
        click.echo(f"\n{measure.profile(colour)}", err=as_json)
    for note in outputs.write(measure) if coverage else ():
        common.notify(note)
    if fault:
        advice = " (if it is meant to go on, give --frames)" if isinstance(fault, Hang) else ""
        raise ProgramError(in_program(loaded.name, fault, advice))
    if coverage and (shortfall := outputs.shortfall(measure)):
        raise ProgramError(f"{loaded.name}: {shortfall}")


_keys = click.option("--keys", default="", help="Text to type, with names in braces: '+{ENTER}13'.")
_seed = click.option("--seed", type=int, help="Make RND repeat from run to run.")
_frames = click.option(
    "--frames", type=click.IntRange(0), help="Stop after this many frames at most."
)
_png = click.option("--png", type=options.PATH, help="Also draw the screen to this file.")
_extras = click.option(
    "--file",
    "extras",
    type=options.PATH,
    multiple=True,
    help="Put this file on the disk too. It can be repeated.",
)


def common_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that ``watch`` has too."""
    return _keys(_seed(_frames(_png(_extras(command)))))


@click.command("run")
@click.argument("program")
@common_options
@click.option(
    "--max-stack",
    type=click.IntRange(0),
    metavar="N",
    help="Fail if more than N GOSUBs and FOR loops are open at once.",
)
@click.option("--gif", type=options.PATH, help="Also film the run to this file.")
@click.option("--wav", type=options.PATH, help="Also record the sound to this file.")
@click.option("--printer", type=options.PATH, help="Write what goes to P: to this file.")
@click.option("--coverage", is_flag=True, help="Also mark the statements that never ran.")
@click.option("--coverage-branch", is_flag=True, help="Also name the ways an IF or ON never went.")
@click.option("--coverage-lcov", type=options.PATH, help="Write the coverage to this LCOV file.")
@click.option("--coverage-html", type=options.PATH, help="Write the coverage to this web page.")
@click.option(
    "--coverage-fail-under",
    type=percentage,
    metavar="PERCENT",
    help="Exit with 1 if the coverage is lower.",
)
@click.option("--profile", is_flag=True, help="Also show where the time went.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@options.form
@machine_options.as_setup
@machine_options.with_packed
def command(program: str, form: str | None, setup: Setup, **chosen: Any) -> None:
    """Run PROGRAM without a window, and print its last screen."""
    options.validate_keys(chosen["keys"])
    show_run(common.load(program, form), setup, **chosen)
