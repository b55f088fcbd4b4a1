"""What the features share: the documents, the settings, and word of each change to them."""

import os
from collections.abc import Callable
from functools import lru_cache
from importlib import metadata
from pathlib import Path

from lsprotocol import types
from pygls import uris
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from atari import FormatError
from atari.basic.review import Reviewer
from harness import files
from harness.editor.lsp import includers
from harness.editor.lsp.document import MAX_SIZE, Document
from harness.editor.lsp.settings import Settings

_REMEMBERED_PROGRAMS = 32


class Refusal(JsonRpcException):
    """A request that cannot be met. The editor shows the message."""

    def __init__(self, message: str) -> None:
        super().__init__(message, types.LSPErrorCodes.RequestFailed.value)


class Server(LanguageServer):
    """Handlers run one at a time, on the thread of the event loop."""

    def __init__(self) -> None:
        # Whole texts are sent, since pygls would apply a partial change to lines split its own way.
        super().__init__("pyatari", metadata.version("pyatari"), types.TextDocumentSyncKind.Full)
        self.settings = Settings()
        self.listeners: list[Callable[[], None]] = []
        """Called after each change to a document, a file or the settings."""
        self._open: dict[str, Document] | None = None
        self._mains: dict[str, list[Document]] = {}
        self._reviewer = lru_cache(_REMEMBERED_PROGRAMS)(Reviewer)

    def warn(self, text: str) -> None:
        """Have the editor show a message."""
        self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, text))

    def changed(self) -> None:
        """Forget all that was worked out, and tell the listeners."""
        self._open, self._mains = None, {}
        for listener in self.listeners:
            listener()

    @property
    def open_documents(self) -> dict[str, Document]:
        """By their names."""
        if self._open is None:
            held = self.workspace.text_documents.values()
            made = (self._document(each.uri, each.source, each.version) for each in held)
            self._open = {document.name: document for document in made}
        return self._open

    def document(self, uri: str) -> Document | None:
        """The document of a request, or None if it is not open, or is too large to be served."""
        found = self.open_documents.get(self._document(uri, "", None).name)
        return None if found is None or found.is_too_large else found

    def document_named(self, name: str) -> Document | None:
        """The ``file`` of a `Diagnostic` or a `SourceLine`: the open one, or else the disk's."""
        if found := self.open_documents.get(name) or self._open_at(Path(os.path.realpath(name))):
            return found
        try:
            # An editor drops a byte order mark when it opens the file, and does not count it.
            text = files.read(Path(name)).decode("utf-8-sig", errors="replace")
        except (OSError, FormatError):
            return None
        uri = Path(name).absolute().as_uri()
        return self._document(uri, text, None) if len(text) <= MAX_SIZE else None

    def main_documents(self, document: Document) -> list[Document]:
        """The programs that `document` is a part of: the files that include it, or else itself.

        They are all that are open, or if none is, one from the disk.
        """
        if document.name not in self._mains:
            self._mains[document.name] = self._includers(document) or [document]
        return self._mains[document.name]

    def main_document(self, document: Document) -> Document:
        """The first of `main_documents`."""
        return self.main_documents(document)[0]

    def programs_with(self, path: Path) -> list[Path]:
        """All that include the file `path`, those that are open first."""
        served = (each for each in self.open_documents.values() if not each.is_too_large)
        buffers = {each.path: each.source for each in served if each.path}
        folders = [self.workspace.root_uri, *(each.uri for each in self.workspace.folders.values())]
        roots = [Path(uris.to_fs_path(uri) or "") for uri in folders if uri]
        return includers.programs_with(path, buffers, roots)

    def _includers(self, document: Document) -> list[Document]:
        if document.path is None or document.is_too_large:
            return []
        paths = self.programs_with(document.path)
        chosen = [path for path in paths if str(path) in self.open_documents] or paths[:1]
        found = (self.document_named(str(path)) for path in chosen)
        return [each for each in found if each and not each.is_too_large]

    def _document(self, uri: str, text: str, version: int | None) -> Document:
        encoding = types.PositionEncodingKind(self.workspace.position_encoding).value
        return Document(
            uri, text, version, self.settings, encoding, self._open_text, self._reviewer
        )

    def _open_at(self, real: Path) -> Document | None:
        for document in self.open_documents.values():
            if document.path and Path(os.path.realpath(document.path)) == real:
                return document
        return None

    def _open_text(self, real: Path) -> bytes | None:
        document = self._open_at(real)
        return document.source if document else None
