"""Sends the findings of each open program after every change, and offers their quick fixes."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import unquote

from lsprotocol import types

from atari.basic.review import extent, fix
from atari.basic.structured.directives import unjoined
from atari.listing import Diagnostic
from harness.editor.lsp import renumbering
from harness.editor.lsp.core import Server
from harness.editor.lsp.document import MAX_SIZE, Document

_QUIET = 0.003
"""The seconds to wait for a further change, so that a queue of them is not checked one by one."""

_log = logging.getLogger(__name__)


def register(server: Server) -> None:
    server.listeners.append(_Publisher(server).schedule)
    kinds = [types.CodeActionKind.QuickFix, renumbering.KIND]

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(kinds))
    def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        return [*_quick_fixes(server, params), *renumbering.actions(server, params)]


class _Publisher:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._timer: asyncio.TimerHandle | None = None
        self._sent: dict[str, types.PublishDiagnosticsParams | None] = {}
        """None for a file that was closed since. The editor may have dropped what it was sent."""

    def schedule(self) -> None:
        still_open = self._server.workspace.text_documents
        for uri, sent in self._sent.items():
            if sent and sent.version is not None and unquote(uri) not in still_open:
                self._sent[uri] = None
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_QUIET, self._publish)

    def _publish(self) -> None:
        """Send what differs from the last time, and clear the files that no longer take part."""
        now = {params.uri: params for params in self._all_diagnostics()}
        gone = [types.PublishDiagnosticsParams(uri, []) for uri in self._sent if uri not in now]
        changed = [params for uri, params in now.items() if params != self._sent.get(uri)]
        self._sent = dict(now)
        for params in gone + changed:
            self._server.text_document_publish_diagnostics(params)

    def _all_diagnostics(self) -> Iterator[types.PublishDiagnosticsParams]:
        server = self._server
        by_name: defaultdict[str, dict[Diagnostic, None]] = defaultdict(dict)
        for document in server.open_documents.values():
            by_name[document.name] |= {}
            for finding in _findings(server, document):
                by_name[finding.file][finding] = None
        by_uri: dict[str, tuple[Document, list[types.Diagnostic]]] = {}
        for name, findings in by_name.items():
            if place := server.document_named(name):
                by_uri.setdefault(place.uri, (place, []))[1].extend(
                    _translated(finding, place) for finding in findings
                )
        for uri, (place, diagnostics) in by_uri.items():
            yield types.PublishDiagnosticsParams(uri, diagnostics, place.version)


def _findings(server: Server, document: Document) -> list[Diagnostic]:
    """Those of the whole program that `document` is, or is a part of."""
    if document.is_too_large:
        cause = f"not checked: the file is past the limit of {MAX_SIZE:,} characters for the editor"
        return [Diagnostic(document.name, 1, 1, cause).coded("limit")]
    try:
        return [each for main in server.main_documents(document) for each in main.review.findings]
    except Exception as error:
        _log.exception("checking %s failed", document.name)
        cause = f"not checked, because of a fault in pyatari: {error!r}"
        return [Diagnostic(document.name, 1, 1, cause).coded("internal-error")]


def _row(finding: Diagnostic, document: Document) -> str:
    return "".join(document.rows[finding.line - 1 : finding.line])


def _translated(finding: Diagnostic, document: Document) -> types.Diagnostic:
    severity = (
        types.DiagnosticSeverity.Warning if finding.warning else types.DiagnosticSeverity.Error
    )
    if document.is_too_large:
        place = types.Range(types.Position(0, 0), types.Position(0, 1))
    else:
        line, column = unjoined(document.rows, finding.line, finding.column)
        finding = finding._replace(line=line, column=column)
        place = document.range(line, *extent(finding, _row(finding, document)))
    return types.Diagnostic(place, finding.message, severity, finding.code, source="pyatari")


def _quick_fixes(server: Server, params: types.CodeActionParams) -> Iterator[types.CodeAction]:
    """The fixes for the rows of the request, so that the cursor need not be on the very word."""
    document, only = server.document(params.text_document.uri), params.context.only
    if not document or (only and types.CodeActionKind.QuickFix not in only):
        return
    rows = range(params.range.start.line + 1, params.range.end.line + 2)
    for finding in dict.fromkeys(_findings(server, document)):
        if finding.line not in rows or server.document_named(finding.file) is not document:
            continue
        dialect = server.main_document(document).review.dialect
        if found := fix(finding, _row(finding, document), dialect):
            edit = types.TextEdit(document.range(finding.line, found.column, found.end), found.text)
            yield types.CodeAction(
                found.title,
                kind=types.CodeActionKind.QuickFix,
                diagnostics=[_translated(finding, document)],
                is_preferred=True,
                edit=types.WorkspaceEdit(changes={document.uri: [edit]}),
            )
