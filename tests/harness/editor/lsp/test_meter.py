"""The length meter."""

from lsprotocol import types

LONG = "$dialect atari\nfor i = 1 to 3\n  print i\nnext i\n"


def hint_params(uri):
    everything = types.Range(types.Position(0, 0), types.Position(1000, 0))
    return types.InlayHintParams(types.TextDocumentIdentifier(uri), everything)


def hints(editor, uri):
    found = editor.request(types.TEXT_DOCUMENT_INLAY_HINT, hint_params(uri))
    return [(each.position.line, each.position.character, each.label) for each in found]


def test_each_line_shows_its_characters_and_bytes_against_the_category(editor):
    editor.configure(category="PUR-80")
    uri = editor.open('; a note\n10 ? "⟦A⟧\U0001fb85"\n20 REM ' + "-" * 75 + "\n30 ? (")
    assert hints(editor, uri) == [
        (1, 12, "· 9/80 chars, 10/255 bytes"),
        (2, 82, "· 82/80 chars (2 over), 81/255 bytes"),
        (3, 6, "· 6/80 chars"),
    ]


def test_without_a_category_the_total_names_the_tightest(editor):
    uri = editor.open("10 END\n20 REM " + "-" * 75)
    assert hints(editor, uri)[0] == (0, 6, "· 6 chars, 6/255 bytes")
    params = types.CodeLensParams(types.TextDocumentIdentifier(uri))
    (lens,) = editor.request(types.TEXT_DOCUMENT_CODE_LENS, params)
    assert lens.command.title.startswith("2 lines of up to 82 chars, ")
    assert lens.command.title.endswith(" bytes; PUR-120 allows 10 of 120")


def test_a_long_source_shows_its_packed_lines_once_they_are_known(editor):
    refreshes = []
    editor.client.protocol.fm.features[types.WORKSPACE_INLAY_HINT_REFRESH] = refreshes.append
    editor.configure(category="PUR-80")
    uri = editor.open(LONG)
    assert hints(editor, uri) == [(0, 14, "packing…")]
    refreshes.clear()
    editor.until(lambda: refreshes)
    assert hints(editor, uri) == [(0, 14, "packs into 1 of PUR-80's 10 lines")]
    editor.change(uri, LONG + "print (")
    assert hints(editor, uri) == [(0, 14, "packs into 1 of PUR-80's 10 lines (before the edit)")]


def test_the_total_says_when_there_are_more_lines_than_the_contest_allows(editor):
    uri = editor.open("".join(f"{number} END\n" for number in range(11)))
    params = types.CodeLensParams(types.TextDocumentIdentifier(uri))
    (lens,) = editor.request(types.TEXT_DOCUMENT_CODE_LENS, params)
    assert lens.command.title.startswith("11 lines, ")
    assert lens.command.title.endswith(" bytes before packing; the contest allows 10")
