"""The words of the program that a document belongs to, and their places as the client has them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from weakref import WeakKeyDictionary

from lsprotocol import types

from atari.basic.editing.edits import Edit, EditRefused
from atari.basic.editing.scanned import Extent, Position, ScannedSource
from atari.basic.editing.scanner import scan_source
from atari.listing import ListingError
from harness.editor.lsp.core import Refusal, Server
from harness.editor.lsp.document import Document

_SCANNED: WeakKeyDictionary[Document, ScannedSource] = WeakKeyDictionary()


class View:
    """A document as one file of a `source`."""

    def __init__(self, server: Server, document: Document) -> None:
        self.document = document
        self.source = _scanned(server.main_document(document))
        self._server = server
        self._documents = {document.name: document}
        own = [name for name in self.source.rows if self._named(name) is document]
        if not own:
            self.source = _scanned(document)
        self.file = own[0] if own else document.name
        """What `source` calls the document."""

    def _named(self, file: str) -> Document | None:
        if file not in self._documents and (found := self._server.document_named(file)):
            self._documents[file] = found
        return self._documents.get(file)

    def position(self, position: types.Position) -> Position:
        line, column = self.document.place(position)
        return Position(line - 1, column - 1)

    def location(self, extent: Extent) -> types.Location:
        document = self._named(extent.file)
        if document is None:
            raise Refusal(f"{extent.file} cannot be read, or is too large")
        start, end = (document.position(row + 1, column + 1) for row, column in extent[1:])
        return types.Location(document.uri, types.Range(start, end))

    def range(self, extent: Extent) -> types.Range:
        return self.location(extent).range

    def workspace_edit(self, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        changes: dict[str, list[types.TextEdit]] = {}
        for extent, text in edits:
            place = self.location(extent)
            if place.uri not in changes and extent.file != self.source.name:
                self._warn_of_other_programs(Path(extent.file))
            changes.setdefault(place.uri, []).append(types.TextEdit(place.range, text))
        return types.WorkspaceEdit(changes=changes)

    def _warn_of_other_programs(self, part: Path) -> None:
        """An edit follows one program, but may change a file that it shares with others."""
        main, programs = Path(self.source.name).resolve(), self._server.programs_with(part)
        if others := ", ".join(each.name for each in programs if each.resolve() != main):
            self._server.warn(
                f"{part.name} is also included by {others}, where nothing was changed"
            )


def view_of(server: Server, uri: str) -> View | None:
    """None if the document is not served."""
    document = server.document(uri)
    return View(server, document) if document else None


def view_to_edit(server: Server, uri: str) -> View | None:
    """As `view_of`, with the closed files read anew. Not every editor tells of a change to one."""
    server.changed()
    return view_of(server, uri)


def _scanned(document: Document) -> ScannedSource:
    if document not in _SCANNED:
        review = document.review
        errors = (each for each in review.findings if (each.file, each.line) in review.broken)
        _SCANNED[document] = scan_source(
            "\n".join(document.rows),
            document.name,
            document.settings.form,
            dialect=document.settings.dialect,
            includes=document.includes,
            built=review.tokenized or ListingError(each for each in errors if not each.warning),
        )
    return _SCANNED[document]


@contextmanager
def refusing(action: str) -> Iterator[None]:
    """Show the user why an edit is refused."""
    try:
        yield
    except EditRefused as refusal:
        place = refusal.place
        where = f"{place._replace(file=Path(place.file).name)}: " if place else ""
        raise Refusal(f"Cannot {action}: {where}{refusal.reason}") from None
