"""One real ``pyatari lsp`` for all the tests of this folder, with pytest-lsp as its client.

The tests are plain functions: `Editor` runs the client's event loop whenever one waits.
"""

import asyncio
import contextlib
import sys

import pytest
import pytest_lsp
from lsprotocol import types

PATIENCE = 60


class Editor:
    """A client with VS Code's capabilities, and the server that it started."""

    def __init__(self, folder, encoding="utf-16", options=None, command=None, refresh=True):
        self.folder = folder
        self.loop = asyncio.new_event_loop()
        self.versions = {}
        self.published = {}
        """The last diagnostics for each URI, as they were sent."""
        self.client = pytest_lsp.make_test_lsp_client()
        features = self.client.protocol.fm.features
        features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = self._on_diagnostics
        features[types.WORKSPACE_INLAY_HINT_REFRESH] = lambda params: None
        features[types.WORKSPACE_CODE_LENS_REFRESH] = lambda params: None
        features[types.CLIENT_REGISTER_CAPABILITY] = lambda params: None
        capabilities = pytest_lsp.client_capabilities("visual-studio-code")
        capabilities.workspace.inlay_hint = types.InlayHintWorkspaceClientCapabilities(refresh)
        capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
        self.wait(
            self.client.start_io(*(command or [sys.executable, "-m", "harness", "lsp", "--stdio"]))
        )
        start = types.InitializeParams(
            capabilities, root_uri=folder.as_uri(), initialization_options=options
        )
        self.capabilities = self.wait(self.client.initialize_session(start)).capabilities

    def _on_diagnostics(self, params):
        self.published[params.uri] = params

    def wait(self, awaitable):
        return self.loop.run_until_complete(asyncio.wait_for(awaitable, PATIENCE))

    def until(self, condition):
        """Let messages in until `condition` gives something true, and return that."""

        async def poll():
            while not (result := condition()):
                await asyncio.sleep(0.002)
            return result

        return self.wait(poll())

    def request(self, method, params):
        """The server's answer. An error is raised as a `JsonRpcException`."""

        async def ask():
            return await self.client.protocol.send_request_async(method, params)

        return self.wait(ask())

    def notify(self, method, params):
        async def tell():
            self.client.protocol.notify(method, params)

        self.wait(tell())

    def open(self, text, name="game.bas"):
        """Open a buffer in the test's folder, or by a URI, and return its URI. No file is made."""
        uri = name if ":" in name else (self.folder / name).as_uri()
        self.versions[uri] = 1
        self.published.pop(uri, None)
        item = types.TextDocumentItem(uri, "ataribasic", 1, text)
        self.notify(types.TEXT_DOCUMENT_DID_OPEN, types.DidOpenTextDocumentParams(item))
        return uri

    def change(self, uri, text):
        self.versions[uri] += 1
        document = types.VersionedTextDocumentIdentifier(version=self.versions[uri], uri=uri)
        whole = types.TextDocumentContentChangeWholeDocument(text)
        params = types.DidChangeTextDocumentParams(document, [whole])
        self.notify(types.TEXT_DOCUMENT_DID_CHANGE, params)

    def close(self, uri):
        del self.versions[uri]
        params = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri))
        self.notify(types.TEXT_DOCUMENT_DID_CLOSE, params)

    def configure(self, **settings):
        params = types.DidChangeConfigurationParams({"pyatari": settings})
        self.notify(types.WORKSPACE_DID_CHANGE_CONFIGURATION, params)

    def diagnostics(self, uri):
        """Those of the buffer's present version."""
        self.until(
            lambda: uri in self.published and self.published[uri].version == self.versions[uri]
        )
        return list(self.published[uri].diagnostics)

    def stop(self):
        self.wait(self.client.shutdown_session())
        self.wait(self.client.stop())
        self.loop.close()


@pytest.fixture(scope="session")
def start_editor(tmp_path_factory):
    """Starts a further server, for `with`. It takes the arguments of `Editor`, and is slow."""

    @contextlib.contextmanager
    def start(**arguments):
        started = Editor(tmp_path_factory.mktemp("editor"), **arguments)
        try:
            yield started
        finally:
            started.stop()

    return start


@pytest.fixture(scope="package")
def shared_editor(start_editor):
    with start_editor() as started:
        yield started


@pytest.fixture
def editor(shared_editor, tmp_path):
    """The shared server, which counts in UTF-16. Its buffers lie in `tmp_path`."""
    shared_editor.folder = tmp_path
    yield shared_editor
    for uri in list(shared_editor.versions):
        shared_editor.close(uri)
    shared_editor.configure()
