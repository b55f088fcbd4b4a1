"""``pyatari build``: a disk that boots and runs a program."""

import contextlib
from pathlib import Path

import click

from atari import FormatError
from atari.basic import Program, is_tokenized
from atari.disk import Disk, dos_name
from atari.disk.base_disk import AUTORUN_FILE, on_base
from atari.disk.boot import LARGEST_PROGRAM
from atari.disk.executable_disk import WITH_HANDLER, has_handler
from harness import files
from harness.cli import options
from harness.cli.common import (
    load,
    name_files,
    notify,
    protect_inputs,
    report_renamed,
    require_basic,
)


@click.command("build")
@click.argument("program")
@click.argument("extras", metavar="[FILE]...", nargs=-1, type=options.PATH)
@options.output("The disk image to write.", required=True, metavar="X.atr")
@click.option(
    "--base",
    metavar="DOS.atr",
    type=options.PATH,
    help="Build on a copy of this disk, so that its DOS boots and then runs PROGRAM.",
)
@options.form
@options.turbo
def command(
    program: str,
    extras: tuple[Path, ...],
    output: Path,
    base: Path | None,
    form: str | None,
    turbo: Path | None,
) -> None:
    """Make a disk that boots and runs PROGRAM.

    Each FILE goes on the disk too, byte for byte, under the nearest 8.3 name.
    """
    protect_inputs(output, program, base, turbo, *extras)
    named = name_files(extras)
    loaded = load(program, form).under(turbo)
    require_basic(loaded, {"--base": base, "--turbo": turbo})
    if loaded.interpreter:  # an Atari BASIC program is built sooner without these
        from atari.disk import turbo_disk
        from harness import turbo_file
        from harness.cli.build_turbo import report_caveats

        protect_inputs(output, program, turbo_file.named(turbo))
    contents = {name: files.read(path) for name, path in named.items()}
    replaced = []
    if base is None:
        disk = Disk.from_bytes(loaded.disk(contents))
    else:
        dos, name = Disk.from_bytes(files.read(base), str(base)), dos_name(loaded.stem, "BAS")
        saved = loaded.saved or loaded.program.to_bytes()
        if loaded.interpreter:
            disk = turbo_disk.on_base(dos, loaded.interpreter, saved, contents)
            added = {AUTORUN_FILE, loaded.interpreter.startup_file, *contents}
        else:
            disk, added = on_base(dos, saved, name, contents), {name, *contents}
        replaced = [entry.name for entry in dos.files() if entry.name in added]

    xfd = output.suffix.lower() == ".xfd"
    files.write(output, disk.image.to_xfd() if xfd else disk.image.to_atr())
    report_renamed(named)
    if contents and loaded.executable and not has_handler(loaded.executable):
        notify(f"{program}: warning: it loads below ${WITH_HANDLER.stop:04X}, so it gets no D:")
    for name in replaced:
        notify(f"{output}: {name} replaces the file of that name from {base}")
    if loaded.interpreter:
        report_caveats(loaded, loaded.interpreter)
        return
    for name, data in contents.items():
        if excess := _why_too_large(data):
            notify(f"{named[name]}: warning: {excess}, so it will not load")
    if excess := _why_too_large(loaded.saved or b""):
        if not base:
            raise FormatError(
                f"{program}: {excess}. {output} is written, but stops with error 19"
                " (error 2 on the built-in BASIC)"
            )
        notify(f"{program}: warning: {excess}; a DOS leaves about as much, so it may not load")


def _why_too_large(file: bytes) -> str | None:
    """The sizes, if `file` is a tokenized program that is too large to load from our disks."""
    if len(file) > LARGEST_PROGRAM and is_tokenized(file):
        with contextlib.suppress(FormatError):
            if (size := Program.from_bytes(file).size) > LARGEST_PROGRAM:
                return f"it takes {size} bytes, and only {LARGEST_PROGRAM} are free beside our D:"
    return None
