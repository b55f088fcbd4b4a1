"""Formats a document."""

from lsprotocol import types

from atari.basic.editing.formatting import format_file
from harness.editor.lsp.core import Refusal, Server
from harness.editor.lsp.scanning import refusing, view_of

_WIDEST_INDENT = 8


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_FORMATTING)
    def format_document(params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
        view = view_of(server, params.text_document.uri)
        if view is None:
            return None
        blanks = " " * min(params.options.tab_size, _WIDEST_INDENT)
        indent = blanks if params.options.insert_spaces else "\t"
        category = server.settings.rules
        review = server.main_document(view.document).review
        findings = (each for each in review.findings if each.file == view.file)
        try:
            with refusing("format"):
                edits = format_file(view.source, view.file, indent, category, findings)
        except Refusal as refusal:  # an editor that formats at a save may only log a failure
            server.warn(refusal.message)
            return []
        return [types.TextEdit(view.range(extent), text) for extent, text in edits]
