"""Tokenizes and checks one program, each time that its text has changed."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from atari.basic import contest, dialects
from atari.basic.checks import ContestCategory, Subject, check
from atari.basic.dialects import Dialect
from atari.basic.review.memory import LineMemory
from atari.basic.review.recovery import Recovery
from atari.basic.structured.includes import IncludeError, Includes
from atari.basic.tokenizer import Tokenized, tokenize_with
from atari.listing import Diagnostic, ListingError

_MOST_ROUNDS = 6
"""How often rows are left out, before the rest of the program is given up."""
_READS_FILES = re.compile(rb"(?i)\.inc(?:lude|bin)")
_STOPS = ("limit", "empty", "encoding", "numbering")
"""The codes of the errors that leaving out a row cannot cure."""


@dataclass(frozen=True, eq=False)
class Review:
    """What is known of one version of a program."""

    findings: list[Diagnostic]
    """Those of `check`. While lines are broken: their errors, and what is certain of the rest."""
    dialect: Dialect
    """The language that it is written in. Structured source counts as Turbo-BASIC XL."""
    subject: Subject | None
    """The program with stand-ins for its broken lines, or None if even that cannot be had."""
    broken: frozenset[tuple[str, int]] = frozenset()
    """The file and the row of each error that keeps it from being tokenized."""

    @property
    def tokenized(self) -> Tokenized | None:
        """The program, unless it is broken."""
        return self.subject.listing if self.subject and not self.broken else None


class Reviewer:
    """Reviews the versions of the program `name`, and does for each only what has changed."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._memory = LineMemory()
        self._files = _Files(None, {})
        self._last: tuple[object, Review] | None = None

    def review(
        self,
        source: bytes,
        form: str | None = None,
        dialect: str | None = None,
        category: ContestCategory | None = None,
        includes: Includes | None = None,
    ) -> Review:
        """The arguments are those of `tokenize` and `check`.

        A long source is not held to the size of `category`, since it is still to be packed.
        """
        arguments = source, form, dialect, category
        if self._last and self._last[0] == arguments and self._files.are_unchanged(includes):
            return self._last[1]
        self._last, self._files = None, _Files(includes, self._files.assembled)
        self._files.contents[self._name] = source
        try:
            listing = self._tokenize(form, dialect)
        except ListingError as refusal:
            review = self._recover(refusal, form, dialect, category)
        else:
            subject = Subject(listing.program, self._name, listing, lay_out=self._memory.lay_out)
            written = dialects.named("turbo" if listing.structured else listing.program.dialect)
            review = Review(_checked(subject, category), written, subject)
            self._memory.age()
        self._last = arguments, review
        return review

    def _tokenize(self, form: str | None, dialect: str | None) -> Tokenized:
        files, name = self._files, self._name
        source = files.mended(name, files.contents[name])
        includes = files if files.includes else None
        return tokenize_with(self._memory.enter, source, name, form, dialect, includes)

    def _recover(
        self,
        refusal: ListingError,
        form: str | None,
        dialect: str | None,
        category: ContestCategory | None,
    ) -> Review:
        """Leave out broken rows until the rest can be tokenized, as what it was first taken for."""
        dialect = refusal.dialect or dialect
        written = dialects.named("turbo" if refusal.layout == "structured" else dialect or "atari")
        if refusal.layout != "numbered":
            form = form or "free-form"
        recovery = Recovery(written, refusal.layout)
        self._files.mended = recovery.mended
        errors, findings, subject = refusal.diagnostics, list(refusal.diagnostics), None
        for _ in range(_MOST_ROUNDS):
            if any(error.code in _STOPS for error in errors):
                break
            if not recovery.leave_out(errors, self._files.contents):
                break
            try:
                listing = self._tokenize(form, dialect)
            except ListingError as again:
                errors = again.diagnostics
                findings += (error for error in errors if not recovery.is_caused_by_gaps(error))
                continue
            lay_out, notes = self._memory.lay_out, set(listing.warnings)
            subject = Subject(
                listing.program, self._name, listing, gaps=recovery.gaps, lay_out=lay_out
            )
            findings += (
                finding
                for finding in _checked(subject, category)
                if not recovery.is_left_out(finding)
                and not (finding in notes and recovery.is_caused_by_gaps(finding))
            )
            self._memory.age()
            break
        findings.sort(key=lambda finding: finding[:3])
        broken = frozenset((error.file, error.line) for error in refusal.diagnostics)
        return Review(findings, written, subject, broken)


def _checked(subject: Subject, category: ContestCategory | None) -> list[Diagnostic]:
    if category and subject.is_long:
        category = contest.of_any_size(category)
    return check(subject, category)


class _Files:
    """The includes of one review. It notes what they gave, and puts in the stand-ins."""

    def __init__(self, includes: Includes | None, assembled: dict[bytes, bytes]) -> None:
        self.includes = includes
        self.contents: dict[str, bytes] = {}
        self.mended: Callable[[str, bytes], bytes] = lambda name, content: content
        self.assembled: dict[bytes, bytes] = {}
        """The machine code of each source that reads no files."""
        self._assembled_before = assembled
        self._reads: dict[tuple[str, str], tuple[str, bytes] | str] = {}
        self._can_tell = True

    def are_unchanged(self, includes: Includes | None) -> bool:
        """Whether `includes` would now give the same."""
        if includes is None or self.includes is None:
            return includes is self.includes
        reads = self._reads.items()
        return self._can_tell and all(_read(includes, *asked) == got for asked, got in reads)

    def read(self, path: str, beside: str) -> tuple[str, bytes]:
        assert self.includes
        got = self._reads[path, beside] = _read(self.includes, path, beside)
        if isinstance(got, str):
            raise IncludeError(got)
        name, content = got
        self.contents.setdefault(name, content)
        return name, self.mended(name, content)

    def assemble(self, source: bytes, beside: str) -> bytes:
        assert self.includes
        if _READS_FILES.search(source):
            self._can_tell = False
            return self.includes.assemble(source, beside)
        text = source.lstrip(b"\n")  # the blank rows before it only count its lines
        code = self.assembled.get(text) or self._assembled_before.get(text)
        self.assembled[text] = code or self.includes.assemble(source, beside)
        return self.assembled[text]


def _read(includes: Includes, path: str, beside: str) -> tuple[str, bytes] | str:
    """The file's name and content, or why it cannot be had."""
    try:
        return includes.read(path, beside)
    except IncludeError as error:
        return str(error)
