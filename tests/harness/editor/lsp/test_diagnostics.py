"""Findings and quick fixes, as an editor gets them."""

import pytest
from lsprotocol import types

MAIN = '$dialect atari\n$define TOP = 300\n$include "lib/part.bas"\n'


def span(place):
    assert place.start.line == place.end.line
    return place.start.line, place.start.character, place.end.character


def brief(diagnostics):
    return [(each.code, *span(each.range)) for each in diagnostics]


def comes_to(editor, uri, expected):
    """Wait for the findings of a file that is not itself being edited."""
    editor.until(
        lambda: uri in editor.published and brief(editor.published[uri].diagnostics) == expected
    )


def test_findings_follow_the_typing(editor):
    uri = editor.open("10 GOTO 99\n20 ? 2^3")
    missing, power = editor.diagnostics(uri)
    assert missing.message == "line 10: there is no line 99 to jump to (error 12)"
    assert (missing.severity, power.severity, missing.source) == (1, 2, "pyatari")
    editor.change(uri, "10 GOTO 99\n20 ? 2+")
    assert brief(editor.diagnostics(uri)) == [("missing-line", 0, 8, 10), ("syntax", 1, 6, 7)]
    editor.change(uri, "10 GOTO 20\n20 ? 2+3")
    assert editor.diagnostics(uri) == []


def test_closing_a_file_clears_its_findings(editor):
    uri = editor.open("10 GOTO 99")
    assert editor.diagnostics(uri)
    editor.close(uri)
    comes_to(editor, uri, [])


def test_the_settings_act_as_the_options_of_check(editor):
    uri = editor.open("10 A=USR(RAND(9))")
    assert brief(editor.diagnostics(uri)) == [("undimensioned", 0, 9, 13)]
    editor.configure(dialect="turbo", category="pur-120")
    comes_to(editor, uri, [("contest-rule", 0, 5, 8)])


@pytest.mark.parametrize(
    ("before", "form"),
    [
        ('10 ? "⟦AB⟧♥":', None),
        ('10 ? "\U0001fb85\U0001fb8a":', None),
        ('10 ? "\\7D\\A0":', "escaped"),
        ('10 ? "{CLEAR}{3 DOWN}":', "magazine"),
        ('10 ? "`A`B":', "backtick"),
        ("\ufeff10 ", None),
    ],
)
def test_a_range_is_right_after_characters_that_are_not_one_byte_each(editor, before, form):
    editor.configure(form=form)
    start = len(before.encode("utf-16-le")) // 2 + len("GOTO ")
    uri = editor.open(before + "GOTO 99")
    assert brief(editor.diagnostics(uri)) == [("missing-line", 0, start, start + 2)]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_lines_end_where_the_editor_ends_them(editor, end):
    text = end.join(["; \x0b \x0c \x1c \x85 \u2028 \u2029", "10 END", "20 GOTO 99", ""])
    row = 4 if end == "\r\r\n" else 2
    assert brief(editor.diagnostics(editor.open(text))) == [("missing-line", row, 8, 10)]


def test_a_quick_fix_edits_the_place_of_its_finding(editor):
    uri = editor.open('10 END\n20 ? "\U0001fb85":PRINTER=1')
    row = types.Range(types.Position(1, 0), types.Position(1, 0))
    context = types.CodeActionContext([], only=[types.CodeActionKind.QuickFix])
    params = types.CodeActionParams(types.TextDocumentIdentifier(uri), row, context)
    (action,) = editor.request(types.TEXT_DOCUMENT_CODE_ACTION, params)
    (edit,) = action.edit.changes[uri]
    assert (action.title, span(edit.range), edit.new_text) == ("Insert LET", (1, 10, 10), "LET ")
    assert list(action.diagnostics) == editor.diagnostics(uri)


@pytest.fixture
def part(tmp_path):
    (tmp_path / "lib").mkdir()
    path = tmp_path / "lib/part.bas"
    path.write_text("poke 1536, @TOP\n")
    return path


def test_a_finding_in_an_include_goes_to_that_file(editor, part):
    assert editor.diagnostics(editor.open(MAIN)) == []
    comes_to(editor, part.as_uri(), [("runtime-error", 0, 0, 15)])


def test_editing_an_open_include_refreshes_its_includer(editor, part):
    main = editor.open(MAIN + "print @NAME$")
    assert brief(editor.diagnostics(main)) == [("constant", 3, 6, 12)]
    included = editor.open('$define NAME$ = "A"', "lib/part.bas")
    comes_to(editor, main, [])
    editor.close(included)
    comes_to(editor, main, [("constant", 3, 6, 12)])


def test_an_include_that_is_open_alone_is_checked_as_a_part_of_its_program(editor, part, tmp_path):
    (tmp_path / "game.bas").write_text(MAIN.replace("lib/part", "middle"))
    (tmp_path / "middle.bas").write_text('dim a$(9)\n$include "lib/part.bas"')
    uri = editor.open("print @TOP, a$\nprint (\ngoto 99", "lib/part.bas")
    assert brief(editor.diagnostics(uri)) == [("syntax", 1, 6, 7), ("missing-line", 2, 0, 7)]


def test_includes_in_a_circle_are_an_error(editor):
    first = editor.open('$include "b.bas"', "a.bas")
    second = editor.open('$include "a.bas"', "b.bas")
    (error,) = editor.diagnostics(second)
    assert error.message.startswith("the includes go in a circle")
    comes_to(editor, first, [("directive", 0, 9, 16)])


def test_a_file_that_is_reloaded_gets_its_findings_again(editor):
    uri = editor.open("10 GOTO 99", "re loaded.bas")
    before = editor.diagnostics(uri)
    editor.close(uri)
    assert editor.diagnostics(editor.open("10 GOTO 99", "re loaded.bas")) == before != []


def test_a_finding_behind_a_string_of_several_rows_is_in_its_own_row(editor):
    (found,) = editor.diagnostics(editor.open('$dialect atari\n? ["a\nb"]:poke 1,300\n'))
    assert str(found.range) == "2:4-2:14"
