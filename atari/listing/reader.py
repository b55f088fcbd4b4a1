"""From a file's bytes to its lines: ATASCII or text, and in which encoding."""

import codecs
import re
from collections.abc import Iterator

from atari import atascii
from atari.errors import ArgumentError
from atari.listing.source import MAX_LINE, Diagnostic, SourceLine, too_long

FORMS = (
    "atascii",
    "plain",
    "unicode",
    "backtick",
    "escaped",
    "magazine",
    "windows-1252",
    "latin-1",
    "mac-roman",
    "cp437",
    "free-form",
)
"""The ways in which a listing can be written, for when its content leaves a doubt."""

MAX_SIZE = 1 << 20

_EOL = bytes([atascii.EOL])
_PADDING = b"\x00\x1a\r\n"
"""What file transfers and editors leave behind the last line of a file."""
_BOMS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
    codecs.BOM_UTF8: "UTF-8",
}
_LOOK_ALIKES = re.compile(r'[\\`{]|\["')
"""Each is ordinary text in a plain listing, and an escape in another form."""

Lines = Iterator[SourceLine | Diagnostic]


def read(source: bytes | str, name: str, form: str | None = None) -> Lines:
    """Yield each line of `source` that is not blank, and each message about the file as a whole.

    `source` is the content of a file, or a `str`. Messages call it `name`. `form` is one of
    `FORMS`, or None to go by the content; anything else raises `ArgumentError`.

    A line's own faults are in its `notes`, since they do not count in a comment or in prose.
    """
    if form is not None and form not in FORMS:
        raise ArgumentError(f"{form!r} is not a form of listing: choose from {', '.join(FORMS)}")
    if form == "free-form":  # a layout, which may come in any notation
        form = None
    if len(source) > MAX_SIZE:
        cause = f"larger than the limit of {MAX_SIZE >> 20} MiB for a listing"
        yield Diagnostic(name, 1, 1, cause).coded("limit")
    elif isinstance(source, str):
        yield from _read_text(source, name, form)
    elif form == "atascii":
        yield from (
            _read_atascii(source, name) if _EOL in source else _read_raw_bytes(source, name, form)
        )
    elif encoding := declared_encoding(source):
        yield from _read_encoded(source, encoding, name, form)
    elif is_atascii(source):
        yield from _read_atascii(source, name)
    else:
        yield from _read_encoded(source, None, name, form)


def declared_encoding(data: bytes) -> str | None:
    """The encoding that a byte order mark gives, or the zeros between UTF-16's letters."""
    for mark, encoding in _BOMS.items():
        if data.startswith(mark):
            return encoding
    head = data[:8]
    if len(head) == 8 and head.count(0) == 4:
        if not any(head[1::2]):
            return "UTF-16-LE"
        if not any(head[::2]):
            return "UTF-16-BE"
    return None


def is_atascii(data: bytes) -> bool:
    """Whether a file is ATASCII rather than text.

    Its line ends alone do not settle that: $9B occurs inside UTF-8, and $0A in ATASCII strings.
    """
    if _EOL not in data:
        return False
    try:
        text = data.decode()
    except UnicodeDecodeError:
        ended = data.rstrip(_PADDING).endswith(_EOL)
        return ended or _count_numbered_lines(data, _EOL) >= _count_numbered_lines(data, b"\n")
    # Lines that end in inverse video can be valid UTF-8 by chance, as can Latin-1's view.
    if not data.endswith(_EOL) or text[-1] in atascii.CODES or "\ue000" <= text[-1] < "\ue200":
        return False
    return data.count(_EOL) == 1 and b"\n" not in data


def _count_numbered_lines(data: bytes, line_end: bytes) -> int:
    return sum(line.lstrip()[:1].isdigit() for line in data.split(line_end))


def _read_atascii(data: bytes, name: str) -> Lines:
    *lines, rest = data.split(_EOL)
    rest = rest.rstrip(_PADDING)
    for number, raw in enumerate([*lines, rest], 1):
        raw = raw.lstrip(b"\r\n")  # some transfers add the host's line end to the Atari's
        if len(raw) > MAX_LINE:
            yield too_long(name, number)
        elif raw.strip(b" "):
            line = SourceLine(name, number, raw, raw, atascii.glyphs(raw), range(1, len(raw) + 2))
            if number > len(lines):
                cause = "the last line has no line end, so ENTER would lose it"
                line = line._replace(notes=(line.warning(len(raw), cause).coded("encoding"),))
            yield line


def _read_encoded(data: bytes, encoding: str | None, name: str, form: str | None) -> Lines:
    try:
        text = data.decode(encoding or "UTF-8")
    except UnicodeDecodeError as error:
        if encoding is None and not re.search(rb"\xe2[\x86-\x9f][\x80-\xbf]", data):
            yield from _read_raw_bytes(data, name, form)
            return
        encoding = encoding or "UTF-8"  # it has some of our glyphs in UTF-8, so it is damaged
        before = split_lines(data[: error.start].decode(encoding, "replace"))
        cause = f"byte ${data[error.start]:02X} is not {encoding}, and the file is not ATASCII"
        place = name, len(before), len(before[-1]) + 1
        yield Diagnostic(*place, f"{cause}; save it as UTF-8").coded("encoding")
    else:
        yield from _read_text(text, name, form)


def _read_raw_bytes(data: bytes, name: str, form: str | None) -> Lines:
    from atari.listing import forms

    return forms.read_bytes(split_lines(data.decode("latin-1")), name, form)


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, break only where an editor does, so that line numbers agree."""
    text = re.sub("\r\r?\n|\r", "\n", text) if "\r" in text else text
    *rows, last = text.removeprefix("\ufeff").split("\n")
    return [*rows, last.rstrip("\x00\x1a")]


def _read_text(text: str, name: str, form: str | None) -> Lines:
    rows = split_lines(text)
    if form is None and not _LOOK_ALIKES.search(text):
        lines = [_ordinary_line(row, name, number) for number, row in enumerate(rows, 1) if row]
        if all(lines):
            return filter(None, lines)
    from atari.listing import forms  # most listings do without it

    return forms.read_text(rows, name, form)


def _ordinary_line(text: str, name: str, number: int) -> SourceLine | None:
    """The line, if it is in our notation and there is nothing to say about it."""
    if len(text) > MAX_LINE or text.endswith(" "):
        return None
    if text.isascii() and text.isprintable():
        data = text.encode()
        return SourceLine(name, number, data, data.upper(), text, range(1, len(text) + 2))
    try:
        data = atascii.encode(text)
    except UnicodeEncodeError:
        return None
    if _EOL in data or not data.strip(b" "):
        return None
    brackets = atascii.INVERSE_ON + atascii.INVERSE_OFF
    columns = [column for column, char in enumerate(text + " ", 1) if char not in brackets]
    return SourceLine(name, number, data, data.upper(), text, columns)
