"""The length meter: an inlay hint after each numbered line, and a code lens with the total.

A long source also gets a hint after its first row, with the lines that it packs into.
"""

from collections.abc import Iterator

from lsprotocol import types

from atari import listing
from atari.basic.checks import Subject, tightest
from atari.basic.contest import LINES
from atari.basic.statements import MAX_LINE_SIZE
from harness.editor.lsp.core import Server
from harness.editor.lsp.document import Document
from harness.editor.lsp.packing import Packing

_MARK = "· "
"""Sets a length off from its line, which may end in a number too."""


def register(server: Server) -> None:
    packing = Packing(server)
    server.listeners.append(packing.follow_change)

    @server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
    async def hints(params: types.InlayHintParams) -> list[types.InlayHint] | None:
        document = server.document(params.text_document.uri)
        if not document:
            return None
        main = server.main_document(document)
        subject = main.review.subject
        rows = range(params.range.start.line + 1, params.range.end.line + 2)
        labels = list(_line_labels(document, subject)) if subject and main is document else []
        if subject and subject.is_long and 1 in rows:
            labels.append((1, await packing.label(main, subject)))
        return [
            types.InlayHint(
                document.position(row, len(document.rows[row - 1]) + 1), label, padding_left=True
            )
            for row, label in sorted(labels, key=lambda each: each[0])
            if row in rows
        ]

    @server.feature(types.TEXT_DOCUMENT_CODE_LENS)
    def total(params: types.CodeLensParams) -> list[types.CodeLens] | None:
        document = server.document(params.text_document.uri)
        if not document or server.main_document(document) is not document:
            return None
        subject = document.review.subject
        if not subject or document.review.broken:
            return None
        return [
            types.CodeLens(document.range(1, 1, 1), types.Command(_total(document, subject), ""))
        ]


def _line_labels(document: Document, subject: Subject) -> Iterator[tuple[int, str]]:
    """The row and the label of each line that the author has numbered."""
    if not subject.listing or subject.listing.free_form:
        return
    category = None if subject.is_long else document.settings.rules

    def characters(count: int) -> str:
        if category is None:
            return f"{count} chars"
        width = category.width
        return f"{count}/{width} chars" + (f" ({count - width} over)" if count > width else "")

    broken = {row for _, row in document.review.broken}
    for line in subject.program.lines:
        source = subject.listing.sources[line.number]
        if source.line not in broken:
            size = f"{len(line.tokens)}/{MAX_LINE_SIZE} bytes"
            yield source.line, f"{_MARK}{characters(len(source.data))}, {size}"
    for each in listing.read(document.source, "", document.settings.form) if broken else ():
        if isinstance(each, listing.SourceLine) and each.line in broken:
            yield each.line, _MARK + characters(len(each.data))


def _total(document: Document, subject: Subject) -> str:
    size = f"{subject.program.size:,} bytes"
    if subject.listing and subject.listing.free_form:
        return f"{size} before packing"
    if subject.is_long:
        return f"{len(subject.typed)} lines, {size} before packing; the contest allows {LINES}"
    lines, longest = len(subject.typed), max(map(len, subject.typed.values()), default=0)
    category = document.settings.rules or tightest(subject)
    allowed = f"{category.name} allows {category.lines} of {category.width}"
    return f"{lines} line{'' if lines == 1 else 's'} of up to {longest} chars, {size}; {allowed}"
