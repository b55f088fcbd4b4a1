"""ATASCII that was opened in a code page, and saved as the text that showed."""

import re
from collections.abc import Iterator

from atari.atascii import CODES, EOL, INVERSE_ON
from atari.listing.notations import TextRow, last_literal

PAGES = {"windows-1252": "›", "latin-1": "\x9b", "mac-roman": "õ", "cp437": "¢"}
"""How each code page shows the Atari's line end."""

_CP437_CONTROLS = "\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"


def table(page: str) -> dict[str, int]:
    """The byte behind each character."""
    shown = {bytes([byte]).decode(page, "ignore") or chr(byte): byte for byte in range(256)}
    if page == "cp437":
        shown |= {char: byte for byte, char in enumerate(_CP437_CONTROLS)} | {"⌂": 0x7F}
    return shown


def recognise(texts: list[str], code: list[str]) -> str | None:
    """The page whose line end closes most lines, or whose capitals stand for inverse text."""
    for page, end in PAGES.items():
        ended = sum(len(re.findall(rf"{end}(?=\d| *$)", text)) for text in texts)
        if ended and ended >= sum(text[:1].isdigit() and end not in text for text in texts):
            return page
    return "windows-1252" if any(re.search("[¡-ÿ]{3}", text) for text in code) else None


def caution(page: str) -> str:
    """The warning for a file that is read through `page`."""
    lost = ", which may have lost bytes" if page == "windows-1252" else ""
    return f"read as ATASCII seen through {page}{lost}; --from names another form"


def rows(texts: list[str], page: str) -> Iterator[TextRow]:
    """Break at the Atari's line ends. A newline inside a string or remark was the byte $0A."""
    end = PAGES[page]
    last = max((number for number, text in enumerate(texts, 1) if end in text), default=0)
    begun: TextRow | None = None
    for number, text in enumerate(texts, 1):
        pieces, column = text.split(end), 0
        for count, piece in enumerate(pieces, 1):
            ended = count < len(pieces)
            row = TextRow(number, piece, column, ended)
            if begun:
                row, begun = begun._replace(text=f"{begun.text}\n{piece}", exact=ended), None
            column += len(piece) + 1
            short = len(row.text) < 256
            if not ended and number < last and short and _goes_on(row.text):
                begun = row
            else:
                yield row


def _goes_on(text: str) -> bool:
    """Whether `text` is a numbered line that ends inside a string, a remark or data."""
    return text[:1].isdigit() and last_literal(text.replace("\n", " ")) is not None


def undo_double_encoding(texts: list[str]) -> list[str] | None:
    """The text, if it is our notation in UTF-8 as Windows-1252 shows that."""
    whole = "\n".join(texts).removeprefix("ï»¿")
    if "â" not in whole:
        return None
    bytes_of = table("windows-1252") | {chr(EOL): EOL}
    try:
        text = bytes(bytes_of[char] for char in whole).decode()
    except (KeyError, UnicodeDecodeError):
        return None
    ours = any(char == INVERSE_ON or char in CODES for char in text if not char.isascii())
    return text.split("\n") if ours else None
