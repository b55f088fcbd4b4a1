"""Standard output and standard error, as every command writes to them.

While a command runs, `guarded` puts streams of our own in their place. So no command has to
think of these things:

- Users' files and their names may hold control characters, which a terminal would obey. In text
  they are spelled out, as in ``\\x1b``. Bytes, such as a listing, are left exactly as they are,
  unless they go to a terminal.
- A character that the stream's encoding lacks is spelled out too, as JSON would spell it.
- Nothing is buffered, and all is written or an `OSError` is raised. Python's unbuffered streams
  drop the rest of a write that a full disk cuts short.
"""

import codecs
import contextlib
import errno
import io
import json
import os
import re
import select
import sys
from collections.abc import Iterator
from typing import Any, TextIO

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""All but the tab and the line feed; also what reorders text, and a file name's stray bytes."""

COLOURS = re.compile(r"(?:\x1b\[(?:7|1;31|3[123])m)+([^\x1b\n]*)\x1b\[0m")
"""Text in the colours that our reports use, which ends them on the same line."""
CLEARING = re.compile(rf"\x1b\[2J\x1b\[1;1H|{COLOURS.pattern}")
"""The same, and what `click.clear` writes."""
PROGRESS_BAR = re.compile(r"\r|\x1b\[(?:[\d;]*m|\?25[hl]|2K|1A)")
"""What rich writes to draw and redraw a progress bar."""


def visible(text: str) -> str:
    """`text` with each control character spelled out."""
    return _CONTROL.sub(lambda found: _spelled(found[0]), text)


def _spelled(character: str) -> str:
    # JSON output has already escaped the characters below the space. It may hold the others as
    # they are, so they get a spelling that is valid in JSON too.
    return f"\\x{ord(character):02x}" if character < " " else f"\\u{ord(character):04x}"


def _spell_unencodable(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end]).strip('"'), error.end


codecs.register_error("pyatari.spell", _spell_unencodable)


class _ByteStream(io.RawIOBase):
    """Writes straight to the file under `stream`, which is None if it was closed at the start."""

    def __init__(self, stream: TextIO | None, name: str, *, essential: bool) -> None:
        self.name, self._essential = name, essential
        self._file: Any = getattr(stream.buffer, "raw", stream.buffer) if stream else None
        self._is_terminal = bool(stream and stream.isatty())

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._is_terminal

    def fileno(self) -> int:
        return int(self._file.fileno()) if self._file else super().fileno()

    def write(self, data: Any) -> int:
        given = bytes(memoryview(data))
        if self._is_terminal:
            self.send(visible(given.decode(errors="backslashreplace")).encode())
        else:
            self.send(given)
        return len(given)

    def send(self, data: bytes) -> None:
        """Write all of `data`, unchanged."""
        rest = memoryview(data)
        try:
            if rest and self._file is None:
                raise OSError(errno.EBADF, "it is closed")
            while rest:
                count = self._file.write(rest)
                if count is None:  # a non-blocking pipe that is full
                    select.select([], [self._file], [])
                rest = rest[count or 0 :]
        except OSError as error:
            if self._essential:
                raise OSError(error.errno, error.strerror, self.name) from None


class _TextStream(io.TextIOBase):
    """Spells out control characters and what the encoding lacks, then writes to `buffer`."""

    # click would bypass a stream whose encoding is ASCII. This one takes any character.
    encoding, errors = "utf-8", "strict"

    def __init__(self, stream: TextIO | None, name: str, *, essential: bool) -> None:
        self.buffer = _ByteStream(stream, name, essential=essential)
        self.own_codes: re.Pattern[str] | None = None
        """The escape codes that may reach a terminal."""
        encoding = codecs.lookup(stream.encoding if stream else "utf-8").name
        # ASCII means that no locale was set, and is seldom all that a terminal can show.
        encoder = codecs.getincrementalencoder("utf-8" if encoding == "ascii" else encoding)
        self._encode = encoder("pyatari.spell").encode

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self.buffer.isatty()

    def fileno(self) -> int:
        return self.buffer.fileno()

    def write(self, text: str) -> int:
        if not isinstance(text, str):  # how click tells a stream of text from one of bytes
            raise TypeError(f"write() takes text, not {type(text).__name__}")
        if self.own_codes and self.isatty():
            shown = _visible_except(self.own_codes, text)
        else:
            shown = visible(text)
        self.buffer.send(self._encode(shown.replace("\n", os.linesep)))
        return len(text)


def _visible_except(codes: re.Pattern[str], text: str) -> str:
    """As `visible`, but what `codes` matches is kept. Its group, if it has one, is plain text."""
    pieces, done = [], 0
    for match in codes.finditer(text):
        start, end = match.span(1) if match.lastindex else (match.end(), match.end())
        pieces += [visible(text[done : match.start()]), text[match.start() : start]]
        pieces += [visible(text[start:end]), text[end : match.end()]]
        done = match.end()
    return "".join([*pieces, visible(text[done:])])


@contextlib.contextmanager
def guarded() -> Iterator[None]:
    """Put our streams in place for the length of a command.

    A failure to write to standard error is ignored, since there is nowhere left to report it.
    """
    before = sys.stdout, sys.stderr
    sys.stdout = _guard(sys.stdout, "standard output", essential=True)
    sys.stderr = _guard(sys.stderr, "standard error", essential=False)
    try:
        yield
    finally:
        sys.stdout, sys.stderr = before


def _guard(stream: TextIO | None, name: str, *, essential: bool) -> Any:
    if stream is not None:
        if not hasattr(stream, "buffer"):  # a caller in Python is collecting the text
            return stream
        stream.flush()
    return _TextStream(stream, name, essential=essential)


def allow(stdout: re.Pattern[str] | None, stderr: re.Pattern[str] | None) -> None:
    """From now on, let these escape codes through to a terminal, and no others."""
    for stream, codes in ((sys.stdout, stdout), (sys.stderr, stderr)):
        if isinstance(stream, _TextStream):
            stream.own_codes = codes
