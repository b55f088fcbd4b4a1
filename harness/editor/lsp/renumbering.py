"""The command that renumbers a program, and the code actions that lead to it."""

from lsprotocol import types

from atari.basic.editing.renumber import line_numbers, renumber
from harness.editor.lsp.core import Refusal, Server
from harness.editor.lsp.scanning import refusing, view_of, view_to_edit

COMMAND = "pyatari.renumber"
"""Its arguments are a document's URI, and then perhaps the start and the step."""
KIND = "source.renumber"

_USUAL = (10, 10)
_OFFERED = _USUAL, (100, 10), (0, 1)


def register(server: Server) -> None:
    @server.command(COMMAND)
    async def run(ls: Server, *arguments: object) -> None:
        uri, *given = arguments or [None]
        numbers = [each for each in given if type(each) is int]
        if not isinstance(uri, str) or numbers != given or len(numbers) > len(_USUAL):
            raise Refusal(f"{COMMAND} takes a document's URI, a start and a step")
        view = view_to_edit(ls, uri)
        if view is None:
            raise Refusal(f"Cannot renumber: {uri} is not open, or is too large")
        with refusing("renumber"):
            edits = renumber(view.source, *numbers, *_USUAL[len(numbers) :])
        if edits:
            change = types.ApplyWorkspaceEditParams(view.workspace_edit(edits), "Renumber")
            result = await ls.workspace_apply_edit_async(change)
            if not result.applied:
                raise Refusal(result.failure_reason or "The editor did not take the new numbers")


def actions(server: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    """The usual ways to renumber, for a document that has line numbers."""
    only = params.context.only
    if only and not any(kind in (types.CodeActionKind.Source, KIND) for kind in only):
        return []
    view = view_of(server, params.text_document.uri)
    if view is None or not line_numbers(view.source):
        return []
    titles = {
        f"Renumber from {start} in steps of {step}": [start, step] for start, step in _OFFERED
    }
    return [
        types.CodeAction(
            title,
            KIND,
            command=types.Command(title, COMMAND, arguments=[view.document.uri, *numbers]),
        )
        for title, numbers in titles.items()
    ]
