"""Explains the word under the pointer."""

import re

from lsprotocol import types

from atari.basic.editing.hover import explain
from harness.editor.lsp.core import Server
from harness.editor.lsp.scanning import view_of


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        view = view_of(server, params.text_document.uri)
        found = explain(view.source, view.file, view.position(params.position)) if view else None
        if view is None or found is None:
            return None
        content = types.MarkupContent(types.MarkupKind.Markdown, _markdown(found.code, found.text))
        return types.Hover(content, view.range(found.extent))


def _markdown(code: str, text: str) -> str:
    """`code` may be the user's, so its fence is longer than any run of backticks in it."""
    text = re.sub(r"\*(?! )|(?<!\w)_|_(?!\w)", r"\\\g<0>", text)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}ataribasic\n{code}\n{fence}\n{text}" if code else text
