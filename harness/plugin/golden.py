"""Golden screens: a screen kept in a text file beside the test that expects it."""

import os
import re
from pathlib import Path

import pytest

from atari import FormatError, Screen, atascii
from atari.compare import side_by_side
from atari.errors import ArgumentTypeError
from harness import files
from harness.plugin import file_names
from harness.plugin.explain import difference, drawn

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

    def __init__(self, item: pytest.Item) -> None:
        self._folder = item.path.parent / "screens" / item.path.stem
        self._stem = file_names.file_stem(item)
        self._update = item.config.getoption("atari_update")
        self._start = item.config.invocation_params.dir
        self._unnamed = 0
        self._seen: set[Path] = set()

    def __repr__(self) -> str:
        return f"<golden screens of {self._stem}>"

    def __call__(self, screen: Screen, name: str | None = None) -> None:
        """Raise `AssertionError` unless `screen` is the one on file under `name`.

        Screens without a name are numbered. With --atari-update, the file is written instead.
        """
        __tracebackhide__ = True
        if not isinstance(screen, Screen):
            raise ArgumentTypeError(f"golden_screen takes a Screen, not {type(screen).__name__}")
        if name is None:
            self._unnamed += 1
            name = str(self._unnamed)
        path = self._folder / f"{self._stem}.{file_names.safe(name)}.txt"
        # A name that is used again must show the same screen again, even in an update.
        writable = self._update and path not in self._seen
        self._seen.add(path)
        if fault := self._fault(screen, path):
            if not writable:
                raise AssertionError(fault)
            files.write(path, dumps(screen))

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
