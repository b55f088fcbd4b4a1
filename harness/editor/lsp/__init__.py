"""The language server: `pyatari lsp`.

`server` starts it and lists its features, each a module with a ``register(server)``. A feature asks
the `Server` of `core` for a `Document`, which converts between the client's positions and ours.
"""

__all__: list[str] = []
