"""The server as a whole: its start, its settings, and what must never end it."""

from lsprotocol import types


def test_a_wrong_setting_is_named_with_its_choices(editor):
    editor.client.messages.clear()
    editor.configure(category="PUR-81")
    (shown,) = editor.until(lambda: editor.client.messages)
    assert shown.type == types.MessageType.Warning
    assert shown.message.startswith("pyatari.category is ignored: 'PUR-81' is not one of PUR-80, ")
