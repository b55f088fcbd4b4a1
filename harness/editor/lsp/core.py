"""What the features share: the documents, the settings, and word of each change to them."""

import os
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from atari import FormatError
from harness import files
from harness.editor.lsp.document import MAX_SIZE, Document
from harness.editor.lsp.settings import Settings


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

    def changed(self) -> None:
        """Forget all that was worked out, and tell the listeners."""
        self._open = None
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
            text = files.read(Path(name)).decode(errors="replace")
        except (OSError, FormatError):
            return None
        uri = Path(name).absolute().as_uri()
        return self._document(uri, text, None) if len(text) <= MAX_SIZE else None

    def main_document(self, document: Document) -> Document:
        """The program that `document` is a part of: the file that includes it, or else itself."""
        for other in self.open_documents.values():
            if (
                not other.is_too_large
                and other.tokenized
                and document.name in other.tokenized.files
            ):
                return other
        return document

    def _document(self, uri: str, text: str, version: int | None) -> Document:
        encoding = types.PositionEncodingKind(self.workspace.position_encoding).value
        return Document(uri, text, version, self.settings, encoding, self._open_text)

    def _open_at(self, real: Path) -> Document | None:
        for document in self.open_documents.values():
            if document.path and Path(os.path.realpath(document.path)) == real:
                return document
        return None

    def _open_text(self, real: Path) -> bytes | None:
        document = self._open_at(real)
        return document.source if document else None
