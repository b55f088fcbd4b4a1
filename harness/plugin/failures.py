"""What a failing test leaves behind: a picture, and all that it takes to repeat the run."""

import contextlib
import io
import os
from pathlib import Path

import pytest

from atari import AtariError
from harness import files
from harness.errors import EmulatorError
from harness.install import find_emulator
from harness.plugin import file_names
from harness.plugin.explain import drawn
from harness.session import Atari

_OUR_FOLDERS = [Path(__file__).parents[2] / package for package in ("atari", "harness")]
_KEYS_SHOWN = 200


def stop_without_emulator(run: pytest.Session) -> None:
    """If atari800 is missing, fail this test and end the run, or every test would say the same."""
    try:
        find_emulator()
    except EmulatorError as error:
        run.shouldfail = "stopping: there is no emulator"
        raise pytest.fail.Exception(str(error), pytrace=False) from None


def hide_our_frames(caught: pytest.ExceptionInfo[BaseException]) -> None:
    """End the traceback at the test's own line if the error already says who is at fault."""
    if isinstance(caught.value, AtariError):
        last = entry = caught.tb
        while following := entry.tb_next:
            entry = following
            file = Path(entry.tb_frame.f_code.co_filename)
            if not any(file.is_relative_to(folder) for folder in _OUR_FOLDERS):
                last = entry
        last.tb_next = None
        caught.traceback = type(caught.traceback)(caught.tb)


def folder_of(item: pytest.Item, folder: Path) -> Path:
    """Where under `folder` the failures of this test's module go."""
    module = os.path.relpath(item.path.with_suffix(""), item.config.rootpath)
    return folder.joinpath(*map(file_names.safe, Path(module).parts))


def _paths(item: pytest.Item, folder: Path) -> tuple[Path, Path]:
    """Where this test's picture and log go."""
    folder, stem = folder_of(item, folder), file_names.file_stem(item)
    return folder / f"{stem}.png", folder / f"{stem}.txt"


def remove_old_files(item: pytest.Item, folder: Path | None) -> None:
    """Remove what an earlier run of this test left, so that nobody takes it for a new failure."""
    if folder is None:
        return
    for path in _paths(item, folder):
        with contextlib.suppress(OSError):
            path.unlink()


def record(item: pytest.Item, atari: Atari, report: pytest.TestReport, folder: Path | None) -> None:
    """Say in `report` how to repeat the run, and save a picture and a log under `folder`."""
    if not atari.engine.was_switched_on:  # a look at the screen would switch it on
        lines = [f"seed:    {atari.seed}", "The machine was never switched on."]
    else:
        setup, keys = atari.engine.setup, atari.keys_pressed
        roms = [str(rom) for rom in (setup.os_rom, setup.basic_rom) if rom]
        roms += ["strict"] if setup.strict else []
        facts = [
            f"program: {atari.program or '(none)'}",
            f"machine: {', '.join([setup.machine, 'PAL' if setup.pal else 'NTSC', *roms])}",
            f"seed:    {atari.seed}",
        ]
        if setup.packed:
            facts.append(f"packed:  {setup.packed}")
        if (rnd := atari.engine.machine.setup.rnd) is not None:
            facts.append(f"rnd:     {rnd}")
        last = keys if len(keys) <= _KEYS_SHOWN else f"…{keys[-_KEYS_SHOWN:]}"
        lines = [*facts, f"keys:    {last or '(none)'}"]
        if folder:
            lines += _save(item, atari, [*facts, f"keys:    {keys}"], folder)
    if add_section := getattr(report.longrepr, "addsection", None):
        add_section("Atari", "\n".join(lines))
    else:
        report.sections.append(("Atari", "\n".join(lines)))


def _save(item: pytest.Item, atari: Atari, facts: list[str], folder: Path) -> list[str]:
    """Write the picture and the log. Gives a line for each: where it is, or why it is missing."""
    paths, flaws = _paths(item, folder), list[str]()

    def picture() -> bytes:
        from harness.session.picture import draw

        data = io.BytesIO()
        draw(atari.engine.machine, flaws.append).save(data, "PNG")
        return data.getvalue()

    def log() -> bytes:
        rows = []
        with contextlib.suppress(Exception):
            rows = drawn(atari.screen)
        return "\n".join([*facts, *rows, ""]).encode(errors="backslashreplace")

    lines = []
    for label, path, make in zip(("picture:", "log:"), paths, (picture, log), strict=True):
        try:
            files.write(path, make())
            lines.append(f"{label:9}{os.path.relpath(path, item.config.invocation_params.dir)}")
        except Exception as error:  # whatever state the machine is in, the test's failure matters
            lines.append(f"{label:9}not saved: {error}")
    return lines + flaws
