"""Keeps the number of lines that each long source packs into up to date.

Until the packer has answered, the last answer is shown. The client is then told to ask again. One
that cannot be told, as Helix, is kept waiting for the answer instead; its other requests are not.
"""

import asyncio
from dataclasses import dataclass

from atari.basic.checks import Subject
from harness.editor.lsp import packer
from harness.editor.lsp.core import Server
from harness.editor.lsp.document import Document

_PAUSE = 0.25
"""The seconds without an edit before packing starts."""
_MOST_WAITING = 15
"""How long a request waits for the packer. Helix gives up after 20 seconds."""


@dataclass
class _Answer:
    job: packer.Job | None = None
    task: asyncio.Task[None] | None = None
    label: str = ""
    """That of the last task that came to its end."""


class Packing:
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
