"""Navigation, help and edits, through the protocol. The client counts in UTF-16."""

import ast

import attrs
import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from harness.editor.lsp import renumbering

WIDE = '10 ?"⟦🮇🮂⟧":SC=1:GOS.20\r\n20 ?"🮂";SC:POKE752,1:RET.\r\n'
"""The two glyphs lie beyond U+FFFF, and count twice."""
LIBRARY = "end\nproc show, n\n  print n; total\nendproc\n"
MAIN = '$include "lib.bas"\ntotal = 1\nexec show, total\n'


def spans(found):
    ranges = (getattr(each, "range", each) for each in found)
    return [(each.start.line, each.start.character, each.end.character) for each in ranges]


def ask(editor, method, uri, place=None, **more):
    kind = types.METHOD_TO_TYPES[method][2]
    if place:
        more["position"] = types.Position(*place)
    return editor.request(method, kind(text_document=types.TextDocumentIdentifier(uri), **more))


def edited(text, edits):
    rows = [row.encode("utf-16-le") for row in text.split("\n")]
    for (row, start, end), edit in sorted(zip(spans(edits), edits, strict=True), reverse=True):
        rows[row] = (
            rows[row][: 2 * start] + edit.new_text.encode("utf-16-le") + rows[row][2 * end :]
        )
    return "\n".join(row.decode("utf-16-le") for row in rows)


def test_names_and_lines_are_found_behind_wide_glyphs(editor):
    uri = editor.open(WIDE)
    assert spans([ask(editor, types.TEXT_DOCUMENT_DEFINITION, uri, (1, 9))]) == [(0, 13, 15)]
    assert spans([ask(editor, types.TEXT_DOCUMENT_DEFINITION, uri, (0, 22))]) == [(1, 0, 2)]
    context = types.ReferenceContext(include_declaration=False)
    found = ask(editor, types.TEXT_DOCUMENT_REFERENCES, uri, (1, 0), context=context)
    assert spans(found) == [(0, 22, 24)]
    found = ask(editor, types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, uri, (0, 13))
    assert spans(found) == [(0, 13, 15), (1, 9, 11)]
    assert [types.DocumentHighlightKind(each.kind).name for each in found] == ["Write", "Read"]


def test_a_rename_is_prepared_made_or_refused(editor):
    uri = editor.open(WIDE)
    assert spans([ask(editor, types.TEXT_DOCUMENT_PREPARE_RENAME, uri, (1, 10))]) == [(1, 9, 11)]
    found = ask(editor, types.TEXT_DOCUMENT_RENAME, uri, (1, 10), new_name="SCORE")
    assert edited(WIDE, found.changes[uri]) == WIDE.replace("SC", "SCORE")
    with pytest.raises(
        JsonRpcException, match=r"Cannot rename: game.bas:1:12: .* the statement POINT"
    ):
        ask(editor, types.TEXT_DOCUMENT_RENAME, uri, (1, 10), new_name="POINTS")


def test_an_included_file_is_reached_though_it_is_not_open(editor, tmp_path):
    library = tmp_path / "lib.bas"
    library.write_text(LIBRARY)
    uri = editor.open(MAIN + "print (")
    for place, row in [((2, 6), 1), ((0, 12), 0)]:
        found = ask(editor, types.TEXT_DOCUMENT_DEFINITION, uri, place)
        assert (found.uri, found.range.start.line) == (library.as_uri(), row)
    changes = ask(editor, types.TEXT_DOCUMENT_RENAME, uri, (1, 0), new_name="sum").changes
    assert edited(LIBRARY, changes[library.as_uri()]) == LIBRARY.replace("total", "sum")


def test_a_rename_in_an_included_file_reaches_the_closed_program(editor, tmp_path):
    main = tmp_path / "main.bas"
    main.write_text(MAIN + "print (")
    (tmp_path / "lib.bas").write_text(LIBRARY)
    uri = editor.open(LIBRARY, "lib.bas")
    changes = ask(editor, types.TEXT_DOCUMENT_RENAME, uri, (1, 6), new_name="draw").changes
    assert edited(MAIN, changes[main.as_uri()]) == MAIN.replace("show", "draw")


def test_a_rename_takes_a_closed_file_as_it_is_now_without_its_byte_order_mark(editor, tmp_path):
    library, text = tmp_path / "lib.bas", "total = 0\n" + LIBRARY
    library.write_text(LIBRARY)
    uri = editor.open(MAIN)
    ask(editor, types.TEXT_DOCUMENT_PREPARE_RENAME, uri, (1, 0))
    library.write_text(text, "utf-8-sig")
    changes = ask(editor, types.TEXT_DOCUMENT_RENAME, uri, (1, 0), new_name="sum").changes
    assert edited(text, changes[library.as_uri()]) == text.replace("total", "sum")


def test_a_rename_in_a_shared_file_warns_of_the_other_program(editor, tmp_path):
    (tmp_path / "lib.bas").write_text(LIBRARY)
    (tmp_path / "other.bas").write_text(MAIN)
    ask(editor, types.TEXT_DOCUMENT_RENAME, editor.open(MAIN), (2, 6), new_name="draw")
    expected = "lib.bas is also included by other.bas, where nothing was changed"
    assert editor.client.messages[-1].message == expected


def test_hover_explains_an_address_and_a_statement(editor):
    uri = editor.open(WIDE)
    found = ask(editor, types.TEXT_DOCUMENT_HOVER, uri, (1, 17))
    assert spans([found]) == [(1, 16, 19)]
    assert found.contents.value == "CRSINH, 752 ($2F0): not zero hides the cursor."
    found = ask(editor, types.TEXT_DOCUMENT_HOVER, uri, (1, 12))
    assert found.contents.value.startswith("```ataribasic\nPOKE address, byte\n```\nStores")


def test_a_characters_name_is_completed_to_its_glyph(editor):
    text = '10 ? "🮇 hea'
    items = ask(editor, types.TEXT_DOCUMENT_COMPLETION, editor.open(text), (0, 12))
    (heart,) = (item for item in items if item.label == "heart")
    assert edited(text, [heart.text_edit]) == '10 ? "🮇 ♥'
    (inverse,) = (item for item in items if item.label == "inverse video")
    assert inverse.text_edit.new_text == "⟦$0⟧"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            '1?"⟦🮇⟧";A:G.1:.🮂',
            '1 namespace|? keyword|"⟦🮇⟧" string|A variable|G. keyword|1 namespace|. comment'
            "|🮂 comment",
        ),
        (
            '$define G=1\nproc p,n \' x\n? ["a\nb"];abs(n)+@G',
            "$define macro|G enumMember|= operator|1 number|proc keyword|p method|n parameter"
            '|\' x comment|? keyword|["a string|b"] string|abs function|n parameter|+ operator'
            "|@G enumMember",
        ),
    ],
    ids=["crunched", "structured"],
)
def test_every_word_gets_a_standard_token_type(editor, text, expected):
    legend = editor.capabilities.semantic_tokens_provider.legend.token_types
    assert set(legend) <= {each.value for each in types.SemanticTokenTypes}
    data = ask(editor, types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, editor.open(text)).data
    rows, row, column, found = [each.encode("utf-16-le") for each in text.split("\n")], 0, 0, []
    for at in range(0, len(data), 5):
        down, right, length, kind, _ = data[at : at + 5]
        row, column = row + down, right if down else column + right
        word = rows[row][2 * column : 2 * (column + length)].decode("utf-16-le")
        found.append(f"{word} {legend[kind]}")
    assert "|".join(found) == expected


def test_the_outline_has_procedures_with_their_names_and_lines_that_are_called(editor):
    (show,) = ask(editor, types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, editor.open(LIBRARY, "lib.bas"))
    assert (show.name, show.range.start.line, show.range.end.line) == ("show", 1, 3)
    assert [child.name for child in show.children] == ["n"]
    uri = editor.open("10 GOSUB 30\n20 END\n30 RETURN :REM Deal")
    (deal,) = ask(editor, types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, uri)
    assert (deal.name, deal.detail, deal.kind) == ("30", "Deal", types.SymbolKind.Function)


def test_formatting_keeps_the_line_ends_and_takes_the_editors_indent(editor):
    options = types.FormattingOptions(tab_size=3, insert_spaces=True)
    for name, before, after in [
        ("a.bas", WIDE, '10 ? "⟦🮇🮂⟧":SC=1:GOSUB 20\r\n20 ? "🮂";SC:POKE 752,1:RETURN\r\n'),
        ("b.bas", "\ufeffdo:a=1\n?a\nloop", "\ufeffdo : a = 1\n   ? a\nloop"),
    ]:
        uri = editor.open(before, name)
        edits = ask(editor, types.TEXT_DOCUMENT_FORMATTING, uri, options=options)
        assert edited(before, edits) == after


def test_formatting_says_why_it_leaves_a_ten_liner_alone_and_keeps_a_misread_name(editor):
    options = types.FormattingOptions(tab_size=2, insert_spaces=True)
    uri = editor.open("1?1\n2" + "G.1:" * 15 + "END")
    assert not ask(editor, types.TEXT_DOCUMENT_FORMATTING, uri, options=options)
    assert editor.client.messages[-1].message == (
        "Cannot format: game.bas:2:1: spelled out, this line has 110 characters,"
        " and PUR-80 allows 80"
    )
    editor.change(uri, text := "1?1\n2 PRINTER=1")
    edits = ask(editor, types.TEXT_DOCUMENT_FORMATTING, uri, options=options)
    assert edited(text, edits) == "1 ? 1\n2 PRINTER=1"


def test_renumbering_is_a_code_action_whose_command_applies_the_edit(editor, monkeypatch):
    sent = []

    def apply(params):
        sent.append(params.edit)
        return types.ApplyWorkspaceEditResult(applied=True)

    monkeypatch.setitem(editor.client.protocol.fm.features, types.WORKSPACE_APPLY_EDIT, apply)
    uri, start = editor.open(WIDE), types.Position(0, 0)
    context = types.CodeActionContext([], only=[types.CodeActionKind.Source])
    here = types.Range(start, start)
    actions = ask(editor, types.TEXT_DOCUMENT_CODE_ACTION, uri, range=here, context=context)
    command = next(each.command for each in actions if "from 0 in steps of 1" in each.title)
    # lsprotocol's client takes an action with a command for a bare command, and makes text of it.
    fields = ast.literal_eval(command) if isinstance(command, str) else attrs.asdict(command)
    params = types.ExecuteCommandParams(fields["command"], fields["arguments"])
    editor.request(types.WORKSPACE_EXECUTE_COMMAND, params)
    assert edited(WIDE, sent[0].changes[uri]) == WIDE.replace("10", "0").replace("20", "1")


@pytest.mark.parametrize(
    ("numbers", "reason"),
    [([], r"game.bas:1:8: this line number is computed"), (["10"], "takes a document's URI")],
)
def test_a_renumbering_that_cannot_be_done_says_why(editor, numbers, reason):
    params = types.ExecuteCommandParams(renumbering.COMMAND, [editor.open("1 GOTO A"), *numbers])
    with pytest.raises(JsonRpcException, match=reason):
        editor.request(types.WORKSPACE_EXECUTE_COMMAND, params)
