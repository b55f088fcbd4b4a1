"""Go to the definition, find the references, highlight them, and rename them."""

from lsprotocol import types

from atari.basic.editing import rename
from atari.basic.editing.scanned import Extent, Position
from atari.basic.editing.symbols import Role, Use, symbols_of
from harness.editor.lsp.core import Server
from harness.editor.lsp.scanning import View, refusing, view_of, view_to_edit


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> types.Location | None:
        view = view_of(server, params.text_document.uri)
        if view is None:
            return None
        position, symbols = view.position(params.position), symbols_of(view.source)
        if included := view.source.included.get((view.file, position.row)):
            return view.location(Extent(included, Position(0, 0), Position(0, 0)))
        use = symbols.at(view.file, position)
        found = symbols.definition(use.symbol) if use else None
        return view.location(symbols.extent(found)) if found else None

    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    def references(params: types.ReferenceParams) -> list[types.Location] | None:
        view = view_of(server, params.text_document.uri)
        if view is None:
            return None
        return [
            view.location(extent)
            for use, extent in _uses(view, params.position)
            if params.context.include_declaration or use.role is not Role.DEFINES
        ]

    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
    def highlight(params: types.DocumentHighlightParams) -> list[types.DocumentHighlight] | None:
        view, kinds = view_of(server, params.text_document.uri), types.DocumentHighlightKind
        if view is None:
            return None
        return [
            types.DocumentHighlight(
                view.range(extent), kinds.Read if use.role is Role.READS else kinds.Write
            )
            for use, extent in _uses(view, params.position)
            if extent.file == view.file
        ]

    @server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def prepare_rename(params: types.PrepareRenameParams) -> types.Range | None:
        view = view_of(server, params.text_document.uri)
        if view is None:
            return None
        with refusing("rename"):
            use = rename.renamable(view.source, view.file, view.position(params.position))
        return view.range(view.source.extent(use.line, use.word))

    @server.feature(types.TEXT_DOCUMENT_RENAME)
    def rename_all(params: types.RenameParams) -> types.WorkspaceEdit | None:
        view = view_to_edit(server, params.text_document.uri)
        if view is None:
            return None
        position = view.position(params.position)
        with refusing("rename"):
            edits = rename.rename(view.source, view.file, position, params.new_name)
        return view.workspace_edit(edits)


def _uses(view: View, position: types.Position) -> list[tuple[Use, Extent]]:
    """Every use of what stands at `position`, with its place."""
    symbols = symbols_of(view.source)
    use = symbols.at(view.file, view.position(position))
    return [(each, symbols.extent(each)) for each in symbols.by_symbol[use.symbol]] if use else []
