"""Puts the language server together, and runs it."""

import importlib

from lsprotocol import types

from harness.editor.lsp.core import Server

FEATURES = (
    "changes", "diagnostics", "meter",
    "navigation", "hover", "completion", "highlighting", "outline", "formatting", "renumbering",
)  # fmt: skip
"""The modules of this package that have a ``register(server)``."""


def create() -> Server:
    """A server with all of its features."""
    server = Server()
    for name in FEATURES:
        importlib.import_module(f"{__package__}.{name}").register(server)
    return server


def serve() -> int:
    """Serve on standard input and output until the client leaves, and return the exit status."""
    server = create()
    was_shut_down = []
    server.feature(types.SHUTDOWN)(lambda params: was_shut_down.append(True))
    server.start_io()
    return 0 if was_shut_down else 1  # as the protocol asks
