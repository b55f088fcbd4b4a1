"""Golden screens: a screen kept in a text file, or a picture in a PNG, beside its test."""

from __future__ import annotations

import contextlib
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from atari import FormatError, Screen, atascii
from atari.compare import side_by_side
from atari.errors import ArgumentError, ArgumentTypeError
from harness import files
from harness.plugin import failures, file_names
from harness.plugin.explain import difference, drawn

if TYPE_CHECKING:
    from PIL.Image import Image

VERSION = 1
_HEADER = re.compile(r"pyatari screen (\d{1,4})(?:, ([1-9]\d{0,3})x(\d{1,4}))?.*")


def dumps(screen: Screen) -> bytes:
    """The file for `screen`: a header with the version and the size, then each row between bars."""
    header = f"pyatari screen {VERSION}, {screen.width}x{screen.height}"
    return "\n".join([header, *drawn(screen), ""]).encode()


def loads(data: bytes, name: str) -> Screen:
    """The screen in a file of `dumps`. Raises a `FormatError` that calls the file `name`."""
    header, *lines = data.decode("utf-8-sig", "replace").rstrip().splitlines() or [""]
    found = _HEADER.fullmatch(header)
    if found and int(found[1]) != VERSION:
        raise FormatError(f"{name}:1: is of version {found[1]}, and this pyatari reads {VERSION}")
    if not found or not found[2]:
        raise FormatError(f"{name}:1: does not begin like 'pyatari screen {VERSION}, 40x24'")
    width, height = int(found[2]), int(found[3])
    if len(lines) != height:
        raise FormatError(f"{name}: has {len(lines)} rows, not {height}")
    cells = bytearray()
    for number, line in enumerate(lines, 2):
        try:
            row = atascii.encode(line[1:-1])
        except UnicodeEncodeError as error:
            raise FormatError(f"{name}:{number}:{error.start + 2}: {error.reason}") from None
        if len(row) != width or line[0] + line[-1] != "||":
            raise FormatError(f"{name}:{number}: is not {width} cells between two bars")
        cells += row
    return Screen(bytes(cells), width)


class GoldenScreens:
    """One test's golden screens. No two tests share a file, so xdist needs no locks."""

    def __init__(self, item: pytest.Item, failures_folder: Path | None = None) -> None:
        self._failures = failures_folder and failures.folder_of(item, failures_folder)
        self._folder = item.path.parent / "screens" / item.path.stem
        self._stem = file_names.file_stem(item)
        self._update = item.config.getoption("atari_update")
        self._start = item.config.invocation_params.dir
        self._unnamed = 0
        self._seen: set[Path] = set()

    def __repr__(self) -> str:
        return f"<golden screens of {self._stem}>"

    def __call__(self, screen: Screen | Image, name: str | None = None) -> None:
        """Raise `AssertionError` unless `screen`, or a picture, is the one on file under `name`.

        Screens without a name are numbered. With --atari-update, the file is written instead.
        """
        __tracebackhide__ = True
        if not (isinstance(screen, Screen) or _is_picture(screen)):
            raise ArgumentTypeError(
                "golden_screen takes a Screen, or a picture such as atari.screenshot(),"
                f" not {type(screen).__name__}"
            )
        if name is None:
            self._unnamed += 1
            name = str(self._unnamed)
        suffix = "txt" if isinstance(screen, Screen) else "png"
        path = self._folder / f"{self._stem}.{file_names.safe(name)}.{suffix}"
        # A name that is used again must show the same screen again, even in an update.
        writable = self._update and path not in self._seen
        self._seen.add(path)
        if not isinstance(screen, Screen):
            self._hold_picture(screen, path, writable=writable)
        elif fault := self._fault(screen, path):
            if not writable:
                raise AssertionError(fault)
            files.write(path, dumps(screen))

    def _hold_picture(self, actual: Image, path: Path, *, writable: bool) -> None:
        from harness.plugin import golden_pictures as pictures

        __tracebackhide__ = True
        if not (actual.width and actual.height):
            raise ArgumentError("golden_screen was given a picture without any pixels")
        name, expected, fault = os.path.relpath(path, self._start), None, None
        try:
            expected = pictures.loads(files.read(path), name)
            if how := pictures.describe(actual, expected):
                fault = f"the picture is not {name}: {how}"
        except FileNotFoundError:
            fault = f"there is no golden picture {name}"
        except FormatError as error:
            fault = str(error)

        self._remove_evidence(path)
        if fault and writable:
            files.write(path, pictures.dumps(actual))
        elif fault:
            shown = {"actual": actual}
            if expected:
                changes = pictures.difference(actual, expected)
                shown = {"expected": expected, "actual": actual, "difference": changes}
            lines = [self._leave(path, role, pictures.dumps(each)) for role, each in shown.items()]
            advice = "If the picture is right, run pytest --atari-update and commit the file."
            raise AssertionError("\n".join([fault, *filter(None, lines), advice]))

    def _remove_evidence(self, path: Path) -> None:
        """Remove what an earlier failure left, so that nobody takes it for a new one."""
        for role in ("expected", "actual", "difference") if self._failures else ():
            with contextlib.suppress(OSError):
                self._evidence(path, role).unlink()

    def _evidence(self, path: Path, role: str) -> Path:
        assert self._failures
        return self._failures / f"{path.stem}.{role}.png"

    def _leave(self, path: Path, role: str, data: bytes) -> str | None:
        """Save one picture of a failure. Gives a line that says where, or why not."""
        if not self._failures:
            return None
        try:
            files.write(place := self._evidence(path, role), data)
        except OSError as error:
            return f"{role + ':':12}not saved: {error}"
        return f"{role + ':':12}{os.path.relpath(place, self._start)}"

    def _fault(self, screen: Screen, path: Path) -> str | None:
        """Why `screen` is not the one in the file, or None if it is."""
        name = os.path.relpath(path, self._start)
        advice = "If the screen is right, run pytest --atari-update and commit the file."
        try:
            golden = loads(files.read(path), name)
        except FileNotFoundError:
            return "\n".join([f"there is no golden screen {name}", *drawn(screen), advice])
        except FormatError as error:
            return f"{error}\n{advice}"
        if screen == golden:
            return None
        both = side_by_side(screen, golden, ("shown", "golden"), colour=False)
        return f"the screen is not {name}: {difference(screen, golden)}\n{both}\n{advice}"


def _is_picture(thing: object) -> bool:
    from PIL.Image import Image

    return isinstance(thing, Image)
