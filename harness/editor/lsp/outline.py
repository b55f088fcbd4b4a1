"""Lists a document's procedures, labels, subroutines and the like."""

from lsprotocol import types

from atari.basic.editing.outline import Heading, Part, outline
from harness.editor.lsp.core import Server
from harness.editor.lsp.scanning import View, view_of

_KINDS = {
    Part.PROCEDURE: types.SymbolKind.Function,
    Part.SUBROUTINE: types.SymbolKind.Function,
    Part.LABEL: types.SymbolKind.Key,
    Part.LINE: types.SymbolKind.Number,
    Part.CONSTANT: types.SymbolKind.Constant,
    Part.STRING: types.SymbolKind.String,
    Part.ARRAY: types.SymbolKind.Array,
    Part.VARIABLE: types.SymbolKind.Variable,
}


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def symbols(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol] | None:
        view = view_of(server, params.text_document.uri)
        return [_symbol(view, each) for each in outline(view.source, view.file)] if view else None


def _symbol(view: View, heading: Heading) -> types.DocumentSymbol:
    return types.DocumentSymbol(
        heading.name,
        _KINDS[heading.part],
        view.range(heading.extent),
        view.range(heading.name_extent),
        detail=heading.detail or None,
        children=[_symbol(view, child) for child in heading.children],
    )
