"""Puts the language server together, and runs it."""

from lsprotocol import types

from harness.editor.lsp import (
    changes,
    completion,
    diagnostics,
    formatting,
    highlighting,
    hover,
    meter,
    navigation,
    outline,
    renumbering,
)
from harness.editor.lsp.core import Server

FEATURES = (
    changes, diagnostics, meter,
    navigation, hover, completion, highlighting, outline, formatting, renumbering,
)  # fmt: skip
"""The modules of this package that have a ``register(server)``."""


def create() -> Server:
    """A server with all of its features."""
    server = Server()
    for feature in FEATURES:
        feature.register(server)
    return server


def serve() -> int:
    """Serve on standard input and output until the client leaves, and return the exit status."""
    server = create()
    was_shut_down = []
    server.feature(types.SHUTDOWN)(lambda params: was_shut_down.append(True))
    server.start_io()
    return 0 if was_shut_down else 1  # as the protocol asks
