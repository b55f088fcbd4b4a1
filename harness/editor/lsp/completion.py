"""Offers keywords, names and the Atari's own characters."""

from lsprotocol import types

from atari.basic.editing.completion import Offer, suggestions
from harness.editor.lsp.core import Server
from harness.editor.lsp.scanning import view_of

_KINDS = {
    Offer.KEYWORD: types.CompletionItemKind.Keyword,
    Offer.FUNCTION: types.CompletionItemKind.Function,
    Offer.VARIABLE: types.CompletionItemKind.Variable,
    Offer.LABEL: types.CompletionItemKind.Reference,
    Offer.CONSTANT: types.CompletionItemKind.Constant,
    Offer.CHARACTER: types.CompletionItemKind.Text,
}


def register(server: Server) -> None:
    options = types.CompletionOptions(trigger_characters=["@"])

    @server.feature(types.TEXT_DOCUMENT_COMPLETION, options)
    def complete(params: types.CompletionParams) -> list[types.CompletionItem] | None:
        view = view_of(server, params.text_document.uri)
        if view is None:
            return None
        row, column = position = view.position(params.position)
        items = []
        for each in suggestions(view.source, view.file, position):
            is_snippet = bool(each.closer) and _takes_snippets(server)
            text = each.text + ("$0" if is_snippet else "") + each.closer
            typed = view.document.range(row + 1, each.start + 1, column + 1)
            items.append(
                types.CompletionItem(
                    each.label,
                    kind=_KINDS[each.offer],
                    detail=each.detail,
                    documentation=each.documentation or None,
                    text_edit=types.TextEdit(typed, text),
                    insert_text_format=types.InsertTextFormat.Snippet if is_snippet else None,
                )
            )
        return items


def _takes_snippets(server: Server) -> bool:
    document = server.client_capabilities.text_document
    item = document.completion.completion_item if document and document.completion else None
    return bool(item and item.snippet_support)
