"""Leaves the broken lines of a program out, so that the others can be checked.

Each broken row is replaced, in the text, by a statement that does nothing and that keeps its line
number. What the row may hold goes into `Gaps`, which the checks ask before they miss anything.

Structured source may then fail anew: the compiler stops at the first pass that has errors, and an
ENDIF is astray once its IF is gone. Those rows are left out in turn. Their errors are shown only if
no gap can have caused them.
"""

import re
from collections.abc import Iterable

from atari.atascii import EOL
from atari.basic.checks.gaps import FLOW_WORDS, NESTING_WORDS, STAND_IN, Gaps
from atari.basic.dialects import Dialect
from atari.basic.review import intent
from atari.basic.statements import MAX_LINE_NUMBER
from atari.listing import Diagnostic, is_atascii

_NUMBER = re.compile(rb"(?:\xef\xbb\xbf)?[ \t]*(\d{0,9})")
_DIRECTIVE = re.compile(rb"[ \t]*\$ *([A-Za-z]*)")
_DEFINING = (b"DEFINE", b"INCBIN", b"FONT", b"SPRITE", b"ASM", b"END")
"""The directives that give nothing but a value to a name."""
_NOTATION = re.compile(r"[^ -~]|[\\`{]")
_NEAR = 100
"""How many rows away the line number before or after a row is looked for."""
_EVERY_LINE = range(MAX_LINE_NUMBER + 1)


class Recovery:
    """The rows that are left out of one program, in all of its files."""

    def __init__(self, dialect: Dialect, layout: str) -> None:
        """`dialect` is what the text is written in. `layout` is as a `ListingError` has it."""
        self._dialect, self._layout = dialect, layout
        self.gaps = Gaps()
        self._stand_ins: dict[str, dict[int, bytes]] = {}
        """By the file and the row."""

    def mended(self, name: str, content: bytes) -> bytes:
        """The content of a file, with a stand-in for each of its broken rows."""
        if name not in self._stand_ins:
            return content
        rows, end = _rows(content)
        stand_ins = self._stand_ins[name]
        return end.join(stand_ins.get(number, row) for number, row in enumerate(rows, 1))

    def leave_out(self, errors: Iterable[Diagnostic], contents: dict[str, bytes]) -> bool:
        """Take the rows of these errors for broken. False if one of them cannot be left out."""
        files: dict[str, list[bytes]] = {}
        for file, number in dict.fromkeys((error.file, error.line) for error in errors):
            if file not in files:
                files[file] = _rows(contents[file])[0] if file in contents else []
            rows, stand_ins = files[file], self._stand_ins.setdefault(file, {})
            if number > len(rows):
                return False
            if number in stand_ins and stand_ins[number].lstrip()[:1].isdigit():
                stand_ins[number] = b""  # its number is at fault
                self.gaps |= Gaps(numbers=(_EVERY_LINE,))
                continue
            if number in stand_ins:  # it is no code, but in the body of the directive above
                above = (at for at in range(number - 1, 0, -1) if _DIRECTIVE.match(rows[at - 1]))
                number = next(above, number)
            if number in stand_ins or re.match(rb"(?i)[ \t]*\$ *DIALECT", rows[number - 1]):
                return False
            stand_ins[number] = self._stand_in(rows, number)
        return True

    def _stand_in(self, rows: list[bytes], number: int) -> bytes:
        """What takes the place of a row. What that row may have held is added to the `gaps`."""
        row = rows[number - 1]
        text = row.decode(errors="replace").upper()
        self.gaps |= Gaps(f"{text}\n")
        if self._layout == "structured" and (directive := _DIRECTIVE.match(row)):
            self.gaps |= Gaps(hides_names=True, hides_text=directive[1].upper() not in _DEFINING)
            count = sum(map(len, self._stand_ins.values()))
            return b"$define LEFT_OUT_%d=0" % count  # or the file might stop being structured
        self.gaps |= intent.of_row(text, self._dialect)
        start = _NUMBER.match(row)
        assert start
        free = _free_numbers(rows, number)
        if int(start[1]) in free if start[1] else self._layout != "numbered":
            return start[0] + b" " + STAND_IN.encode()
        own = [range(int(start[1]), int(start[1]) + 1)] if start[1] else []
        self.gaps |= Gaps(numbers=(free, *own))  # its number is missing, or may be mistyped
        return b""

    def is_left_out(self, finding: Diagnostic) -> bool:
        """Whether it is about a stand-in."""
        return finding.line in self._stand_ins.get(finding.file, ())

    def is_caused_by_gaps(self, finding: Diagnostic) -> bool:
        """Whether the tokenizer or the compiler may say this only because rows are left out."""
        if self.is_left_out(finding):
            return True
        word = finding.text[finding.column - 1 :][: finding.length].upper()
        match finding.code:
            case "unclosed-block" | "unopened-block":
                return self.gaps.may_have(*NESTING_WORDS)
            case "misplaced":
                return self.gaps.may_have(*FLOW_WORDS)
            case "constant":
                return self.gaps.may_declare(word.lstrip("@"))
            case "missing-label" | "procedure":
                is_named = self.gaps.may_declare(word) or not word.isidentifier()
                return self.gaps.may_have("PROC", "#") and is_named
            case "notation":
                return bool(_NOTATION.search(self.gaps.text.replace("\n", "")))
            case "translation" | "repeated-label":
                return False
        return not finding.warning or finding.code == "numbering"


def _rows(content: bytes) -> tuple[list[bytes], bytes]:
    """The rows of a file as the reader counts them, and what to put between them."""
    if is_atascii(content):
        return content.split(bytes([EOL])), bytes([EOL])
    return re.split(rb"\r\r?\n|\r|\n", content), b"\n"


def _free_numbers(rows: list[bytes], number: int) -> range:
    """The line numbers between those of the rows around this one."""

    def first(indexes: range, default: int) -> int:
        starts = filter(None, (_NUMBER.match(rows[index]) for index in indexes[:_NEAR]))
        return next((int(start[1]) for start in starts if start[1]), default)

    return range(
        first(range(number - 2, -1, -1), -1) + 1, first(range(number, len(rows)), _EVERY_LINE.stop)
    )
