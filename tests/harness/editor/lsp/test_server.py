"""The server as a whole: its start, its settings, and what must never end it."""

import sys

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from harness.editor.lsp.document import MAX_SIZE, Document
from harness.editor.lsp.settings import Settings

FAULTY = """
from atari.basic.review import reviewer
from harness.cli import main

def check(subject, category, check=reviewer.check):
    return 1 / 0 if "FAULT" in subject.program.names else check(subject, category)

reviewer.check = check
main(["lsp"])
"""
EVERYTHING = types.Range(types.Position(0, 0), types.Position(1000, 0))


def codes(editor, uri):
    return [each.code for each in editor.diagnostics(uri)]


def hint_params(uri):
    return types.InlayHintParams(types.TextDocumentIdentifier(uri), EVERYTHING)


@pytest.fixture(scope="module")
def helix(start_editor):
    """A client that counts bytes and cannot refresh hints. Its server fails on a variable FAULT."""
    command, options = [sys.executable, "-c", FAULTY], {"category": "PUR-80"}
    with start_editor(encoding="utf-8", options=options, command=command, refresh=False) as editor:
        yield editor


def test_a_wrong_setting_is_named_with_its_choices(editor):
    editor.client.messages.clear()
    editor.configure(category="PUR-81")
    (shown,) = editor.until(lambda: editor.client.messages)
    assert shown.type == types.MessageType.Warning
    assert shown.message.startswith("pyatari.category is ignored: 'PUR-81' is not one of PUR-80, ")


def test_a_late_answer_does_not_undo_newer_settings(editor):
    async def change_twice():  # at once, so the server's question is answered after both
        for settings in None, {"category": "PUR-80"}:
            params = types.DidChangeConfigurationParams(settings)
            editor.client.protocol.notify(types.WORKSPACE_DID_CHANGE_CONFIGURATION, params)

    editor.wait(change_twice())
    for name in "a.bas", "b.bas", "c.bas":
        assert codes(editor, editor.open("10 A=USR(1536)", name)) == ["contest-rule"]


def test_the_settings_are_asked_for_when_the_client_only_says_that_they_changed(editor):
    uri = editor.open("10 A=USR(1536)")
    assert codes(editor, uri) == []
    editor.client.set_configuration({"category": "PUR-80"}, section="pyatari")
    editor.notify(
        types.WORKSPACE_DID_CHANGE_CONFIGURATION, types.DidChangeConfigurationParams(None)
    )
    editor.until(lambda: codes_now(editor, uri) == ["contest-rule"])
    editor.client.set_configuration({}, section="pyatari")


def codes_now(editor, uri):
    return [each.code for each in editor.published[uri].diagnostics]


def test_the_encoding_and_the_options_of_the_start_count(helix):
    assert helix.capabilities.position_encoding == "utf-8"
    (found,) = helix.diagnostics(helix.open('10 ? "♥\U0001fb85";USR(1)', "bytes.bas"))
    assert (found.code, found.range.start.character) == ("contest-rule", 15)


@pytest.mark.parametrize(("encoding", "units"), [("utf-8", 7), ("utf-16", 3), ("utf-32", 2)])
def test_positions_go_both_ways_in_each_encoding(encoding, units):
    document = Document("untitled:1", "\x0c\r\n♥\U0001fb85A", 1, Settings(), encoding, None, None)
    assert document.position(2, 3) == types.Position(1, units)
    assert document.place(types.Position(1, units)) == (2, 3)
    assert document.place(types.Position(1, units - 1)) == (2, 2)
    assert document.place(types.Position(1, 99)) == document.place(types.Position(9, 0)) == (2, 4)


def test_a_fault_of_ours_is_shown_and_the_server_goes_on(helix):
    uri = helix.open("10 FAULT=1", "fault.bas")
    (shown,) = helix.diagnostics(uri)
    assert (shown.code, "ZeroDivisionError" in shown.message) == ("internal-error", True)
    with pytest.raises(JsonRpcException, match="ZeroDivisionError"):
        helix.request(types.TEXT_DOCUMENT_INLAY_HINT, hint_params(uri))
    helix.change(uri, "10 GOTO 99")
    assert codes(helix, uri) == ["missing-line"]


def test_a_request_that_waits_for_the_packer_holds_nothing_up_and_can_be_cancelled(helix):
    uri = helix.open("$dialect atari\nprint 1", "long.bas")

    send = helix.client.protocol.send_request_async
    cancelled, kept = (
        helix.loop.create_task(send(types.TEXT_DOCUMENT_INLAY_HINT, hint_params(uri), name))
        for name in ("cancelled", "kept")
    )
    helix.notify(types.CANCEL_REQUEST, types.CancelParams("cancelled"))
    helix.notify(types.CANCEL_REQUEST, types.CancelParams("never sent"))
    with pytest.raises(JsonRpcException) as refusal:
        helix.wait(cancelled)
    assert refusal.value.code == types.LSPErrorCodes.RequestCancelled
    assert codes(helix, helix.open("10 GOTO 99", "other.bas")) == ["missing-line"]
    assert not kept.done()
    assert [hint.label for hint in helix.wait(kept)] == ["packs into 1 of PUR-80's 10 lines"]


def test_a_huge_file_is_refused_with_the_limit(editor):
    uri = editor.open("10 END\n" * (MAX_SIZE // 7 + 1))
    (shown,) = editor.diagnostics(uri)
    assert (
        shown.message
        == "not checked: the file is past the limit of 262,144 characters for the editor"
    )
    assert editor.request(types.TEXT_DOCUMENT_INLAY_HINT, hint_params(uri)) is None
    editor.change(uri, "10 GOTO 99")
    assert codes(editor, uri) == ["missing-line"]


def test_a_buffer_that_is_no_file_is_checked_but_can_include_nothing(editor):
    uri = editor.open('$include "a.bas"\npoke 1536, 300', "untitled:Untitled-1")
    assert codes(editor, uri) == ["directive", "runtime-error"]


def test_every_start_of_a_text_is_checked_and_measured(editor):
    text = '10 IF A$="⟦\U0001fb85\ud83d\0" THEN 9\n$font F$\n#a\nproc b,c\n'
    uri = editor.open("")
    for length in range(1, len(text) + 1):
        editor.change(uri, text[:length])
        assert "internal-error" not in codes(editor, uri)
        assert editor.request(types.TEXT_DOCUMENT_INLAY_HINT, hint_params(uri)) is not None
