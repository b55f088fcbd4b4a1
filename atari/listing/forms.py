"""Telling which notation a text is in. Whatever might be another reading gets a warning."""

import re
from collections.abc import Iterator

from atari import atascii
from atari.listing import code_pages, notations
from atari.listing.notations import TextRow
from atari.listing.source import MAX_LINE, Diagnostic, SourceLine, too_long

_CODE = re.compile(r'\s*(?:\d|DATA|D\.|REM|data )|(?!\s*[;\'#.]).*"')
"""Rows that can hold an Atari character. Prose and comments say nothing about the notation."""
_GLYPHS = frozenset(char for char in notations.CHARACTERS if not char.isascii())
_SIGNS = {
    "escaped": re.compile(r"\\[0-9A-F]{2}"),
    "magazine": re.compile(r"\{(?:\d+ )?[A-Z][A-Z -]*\}", re.IGNORECASE),
    "backtick": re.compile(r"`[^\"]"),
}


def read_text(texts: list[str], name: str, form: str | None) -> Iterator[SourceLine | Diagnostic]:
    """The lines of a text, in the notation `form` or else in the one that it shows."""
    code = [text for text in texts if len(text) <= MAX_LINE and _CODE.match(text)]
    if form is None and (mended := code_pages.undo_double_encoding(texts)):
        cause = "this is UTF-8 that was opened as Windows-1252 and saved again; read it as UTF-8"
        yield Diagnostic(name, 1, 1, cause, warning=True).coded("encoding")
        yield from read_text(mended, name, "unicode")
    elif page := _code_page(texts, code, form):
        if form is None or page == "windows-1252":
            yield Diagnostic(name, 1, 1, code_pages.caution(page), warning=True).coded("encoding")
        yield from _lines(code_pages.rows(texts, page), name, "plain", code_pages.table(page))
    else:
        padded = len(code) > 1 and all(text.endswith((" ", "\t")) for text in code)
        rows = (TextRow(number, text, padded=padded) for number, text in enumerate(texts, 1))
        if form:
            yield from _lines(rows, name, form)
            return
        has_brackets = any(atascii.INVERSE_ON in text for text in texts)
        has_glyphs = has_brackets or any(not _GLYPHS.isdisjoint(text) for text in code)
        form, certain = ("plain", True) if has_brackets else _recognise("\n".join(code), has_glyphs)
        for line in _lines(rows, name, form):
            if isinstance(line, SourceLine) and not (certain and form != "plain"):
                line = _with_doubt(line, form, has_glyphs, has_brackets)
            yield line


def _code_page(texts: list[str], code: list[str], form: str | None) -> str | None:
    if form is None:
        return code_pages.recognise(texts, code)
    return form if form in code_pages.PAGES else None


def read_bytes(texts: list[str], name: str, form: str | None) -> Iterator[SourceLine | Diagnostic]:
    """The lines of a file that is not UTF-8 but has a host's line ends. `texts` is its Latin-1."""
    code = "\n".join(text for text in texts if _CODE.match(text) or "\x93" in text)
    has_curly_quote = re.search('^[^"\n]*\x93', code, re.MULTILINE)
    has_atari_bytes = re.search("[\x80-\x9f\xa1-\xff][\x80-\xff]|[\x00-\x08\x0e-\x1f]", code)
    if form or (has_atari_bytes and not has_curly_quote):
        if form is None:
            cause = "not UTF-8, so read as ATASCII with a host's line ends; --from atascii says so"
            yield Diagnostic(name, 1, 1, cause, warning=True).coded("encoding")
        rows = (TextRow(number, text) for number, text in enumerate(texts, 1))
        yield from _lines(rows, name, form or "plain", code_pages.table("latin-1"))
        return
    shown = [text.encode("latin-1").decode("cp1252", "replace") for text in texts]
    for line in read_text(shown, name, None):
        if isinstance(line, SourceLine):
            raw = texts[line.line - 1]
            for at, char in enumerate(line.text):
                if not char.isascii() and char not in notations.MENDS and at < len(raw):
                    cause = (
                        f"byte ${ord(raw[at]):02X} is not UTF-8; save the file as UTF-8, or give"
                        " --from atascii if this is an Atari character"
                    )
                    fault = Diagnostic(name, line.line, at + 1, cause, line.text)
                    line = line._replace(notes=(fault.coded("encoding"),))
                    break
        yield line


def _lines(
    rows: Iterator[TextRow], name: str, form: str, page: dict[str, int] | None = None
) -> Iterator[SourceLine | Diagnostic]:
    for row in rows:
        if len(row.text) > MAX_LINE:
            yield too_long(name, row.number)
        elif row.text.strip():
            line = notations.decode(row, name, form, page)
            if line.code.strip(b" ") or line.notes:
                yield line


def _recognise(code: str, has_glyphs: bool) -> tuple[str, bool]:
    """The notation, and whether no other reading is left."""
    if has_glyphs and _SIGNS["backtick"].search(code) and "♦`" not in code.replace("`♦", ""):
        return "backtick", bool(re.search("`.`.", code))
    if not has_glyphs:
        literals = notations.LITERAL.findall(code)
        if any(literal.startswith('["') for literal in literals):
            return "escaped", True
        escapes = [int(found[1:], 16) for found in _SIGNS["escaped"].findall(code)]
        needless = any(chr(byte).isalnum() and byte < 0x80 for byte in escapes)
        if 3 <= len(escapes) == code.count("\\") and not needless:
            return "escaped", False
        strings = "".join(literal for literal in literals if literal.startswith('"'))
        keys = [key for key in _SIGNS["magazine"].findall(strings) if notations.key(key[1:-1])]
        if len(keys) >= 2 and 2 * len(keys) > strings.count("{"):
            return "magazine", False
        if re.search(r"(?:`[A-Za-z0-9]){3}", strings):
            return "backtick", False
    return "plain", True


def _with_doubt(line: SourceLine, form: str, has_glyphs: bool, has_brackets: bool) -> SourceLine:
    """The line, with a warning wherever it could be read in another notation."""
    for other, sign in _SIGNS.items():
        settled = has_glyphs if other == "escaped" else has_brackets and other == "backtick"
        if not settled and (found := sign.search(line.text)):
            if other == form:
                cause = f"read as the {form} form; give --from plain if this is ordinary text"
            else:
                cause = f"read as it stands; give --from {other} if this is an escape"
            doubt = Diagnostic(line.file, line.line, found.start() + 1, cause, line.text, True)
            line = line._replace(notes=(*line.notes, doubt.coded("notation")))
    return line
