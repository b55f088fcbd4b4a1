import pytest

from atari.basic.editing.scanned import Position
from atari.basic.editing.scanner import scan_source
from atari.basic.structured.includes import IncludeError


class Files(dict):
    def read(self, path, beside):
        if path not in self:
            raise IncludeError(f"there is no file {path}")
        return path, self[path].encode()


@pytest.fixture
def at():
    """Scans a text in which ‸ is the cursor, and gives the source, its name and that position."""

    def scan(text, dialect=None, **files):
        rows = text.partition("‸")[0].split("\n")
        source = scan_source(text.replace("‸", ""), "a.bas", dialect=dialect, includes=Files(files))
        return source, "a.bas", Position(len(rows) - 1, len(rows[-1]))

    return scan
