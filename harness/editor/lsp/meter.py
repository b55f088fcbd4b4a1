"""The length meter: an inlay hint after each numbered line, and a code lens with the total.

A long source also gets a hint after its first row, with the lines that it packs into. Until the
packer has answered, that hint shows the last answer. The client is then told to ask again. One that
cannot be told, as Helix, is kept waiting for the answer instead; its other requests are not.
"""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass

from lsprotocol import types

from atari import listing
from atari.basic.checks import Subject, tightest
from atari.basic.contest import CATEGORIES
from atari.basic.statements import MAX_LINE_SIZE
from harness.editor.lsp import packer
from harness.editor.lsp.core import Server
from harness.editor.lsp.document import Document

_MARK = "· "
"""Sets a length off from its line, which may end in a number too."""
_PAUSE = 0.25
"""The seconds without an edit before packing starts."""
_MOST_WAITING = 15
"""How long a request waits for the packer. Helix gives up after 20 seconds."""


def register(server: Server) -> None:
    packing = _Packing(server)
    server.listeners.append(packing.follow_change)

    @server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
    async def hints(params: types.InlayHintParams) -> list[types.InlayHint] | None:
        document = server.document(params.text_document.uri)
        if not document:
            return None
        main = server.main_document(document)
        subject, rows = (
            main.review.subject,
            range(params.range.start.line + 1, params.range.end.line + 2),
        )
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
    category = None if subject.is_long else document.settings.category

    def characters(count: int) -> str:
        if category is None:
            return f"{count} chars"
        width = CATEGORIES[category].width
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
    if subject.is_long:
        return f"{size} before packing"
    lines, longest = len(subject.typed), max(map(len, subject.typed.values()), default=0)
    category = CATEGORIES.get(document.settings.category or "") or tightest(subject)
    allowed = f"{category.name} allows {category.lines} of {category.width}"
    return f"{lines} line{'' if lines == 1 else 's'} of up to {longest} chars, {size}; {allowed}"


@dataclass
class _Answer:
    job: packer.Job | None = None
    task: asyncio.Task[None] | None = None
    label: str = ""
    """That of the last task that came to its end."""


class _Packing:
    """At most one packer for each program."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._answers: dict[str, _Answer] = {}
        self._settings = server.settings

    async def label(self, main: Document, subject: Subject) -> str:
        answer = self._answers.setdefault(main.name, _Answer())
        if main.review.tokenized is None:
            return (
                f"{answer.label} (before the edit)" if answer.label else "not packed: it has errors"
            )
        program = subject.program
        job = packer.Job(
            program.to_bytes(),
            program.dialect.key,
            main.settings.category,
            main.review.tokenized.optimize,
        )
        if job != answer.job:
            if answer.task:
                answer.task.cancel()
            answer.job, answer.task = job, asyncio.create_task(self._pack(answer, job))
        assert answer.task
        if not self._can_refresh:
            await asyncio.wait([answer.task], timeout=_MOST_WAITING)
        if answer.task.done():
            return answer.label
        return f"{answer.label} (before the edit)" if answer.label else "packing…"

    async def _pack(self, answer: _Answer, job: packer.Job) -> None:
        await asyncio.sleep(_PAUSE)
        try:
            answer.label = await packer.in_a_process(job)
        except OSError as error:
            answer.label = f"not packed: {error.strerror}"
        self._refresh()

    @property
    def _can_refresh(self) -> bool:
        workspace = self._server.client_capabilities.workspace
        return bool(workspace and workspace.inlay_hint and workspace.inlay_hint.refresh_support)

    def _refresh(self) -> None:
        if self._can_refresh:
            self._server.workspace_inlay_hint_refresh(None)

    def follow_change(self) -> None:
        """Stop packing what was closed, and have the meter drawn anew for new settings."""
        server = self._server
        if self._answers:
            in_use = {server.main_document(each).name for each in server.open_documents.values()}
            for name in self._answers.keys() - in_use:
                if task := self._answers.pop(name).task:
                    task.cancel()
        if server.open_documents and server.settings != self._settings:
            self._refresh()
            workspace = server.client_capabilities.workspace
            if workspace and workspace.code_lens and workspace.code_lens.refresh_support:
                server.workspace_code_lens_refresh(None)
        self._settings = server.settings
