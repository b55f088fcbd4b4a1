"""Colours a document, by semantic tokens of the types that every editor knows."""

from collections.abc import Iterator

from lsprotocol import types

from atari.basic.editing.highlighting import Style, marks
from harness.editor.lsp.core import Server
from harness.editor.lsp.scanning import View, view_of

_TYPES = {
    Style.KEYWORD: "keyword",
    Style.FUNCTION: "function",
    Style.OPERATOR: "operator",
    Style.NUMBER: "number",
    Style.STRING: "string",
    Style.COMMENT: "comment",
    Style.DIRECTIVE: "macro",
    Style.VARIABLE: "variable",
    Style.PARAMETER: "parameter",
    Style.CONSTANT: "enumMember",
    Style.PROCEDURE: "method",
    Style.LABEL: "namespace",  # the type "label" is too new for most themes
}
_INDEXES = {style: index for index, style in enumerate(_TYPES)}


def register(server: Server) -> None:
    legend = types.SemanticTokensLegend(list(_TYPES.values()), ["definition"])

    @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, legend)
    def tokens(params: types.SemanticTokensParams) -> types.SemanticTokens | None:
        view = view_of(server, params.text_document.uri)
        return types.SemanticTokens(list(_encoded(view))) if view else None


def _encoded(view: View) -> Iterator[int]:
    """Five numbers for each token, whose place counts from the one before."""
    document, last = view.document, types.Position(0, 0)
    for (_, first, end), style, is_definition in marks(view.source, view.file):
        for row in range(first.row, min(end.row + 1, len(document.rows))):
            start = first.column if row == first.row else 0
            text = document.rows[row][start : end.column if row == end.row else None]
            if text:
                here = document.position(row + 1, start + 1)
                yield here.line - last.line
                yield here.character - (last.character if here.line == last.line else 0)
                yield from (document.units(text), _INDEXES[style], int(is_definition))
                last = here
