"""Follows what the client says has changed: texts, files and settings."""

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from harness.editor.lsp.core import Server
from harness.editor.lsp.settings import SECTION, Settings

_EVENTS = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_SAVE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
)


def register(server: Server) -> None:
    for event in _EVENTS:
        server.feature(event)(lambda params: server.changed())
    initial = Settings()
    changes = 0

    def adopt(given: object) -> None:
        """The workspace's settings go before those of the start."""
        settings, complaints = initial.updated(given)
        for complaint in complaints:
            server.warn(complaint)
        if settings != server.settings:
            server.settings = settings
            server.changed()

    async def ask() -> None:
        workspace = server.client_capabilities.workspace
        if not (workspace and workspace.configuration):
            return
        wanted = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
        changes_before = changes
        try:
            answers = await server.workspace_configuration_async(wanted)
        except JsonRpcException:
            return
        if changes == changes_before:  # or else the answer is out of date
            adopt(answers[0] if answers else None)

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        nonlocal initial
        adopt(params.initialization_options)
        initial = server.settings

    @server.feature(types.INITIALIZED)
    async def initialized(params: types.InitializedParams) -> None:
        await ask()

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    async def configured(params: types.DidChangeConfigurationParams) -> None:
        nonlocal changes
        changes += 1
        if params.settings:
            adopt(params.settings)
        else:  # the client only says that there is something to ask for
            await ask()
