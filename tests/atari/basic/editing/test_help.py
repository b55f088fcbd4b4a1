"""Hover and completion."""

import pytest

from atari import atascii
from atari.basic.dialects import REVISION_C
from atari.basic.dialects.turbo import TURBO
from atari.basic.editing import manual
from atari.basic.editing.completion import suggestions
from atari.basic.editing.hover import explain
from atari.basic.editing.words import Kind, kind_of_operator
from atari.basic.structured import directives
from atari.basic.structured.grammar import STRUCTURED


@pytest.mark.parametrize("grammar", [REVISION_C, TURBO, STRUCTURED], ids=repr)
def test_the_manual_has_every_word(grammar):
    words = [(word, Kind.KEYWORD) for word in grammar.all_keywords()]
    for token, word in grammar.operators.items():
        if kind_of_operator(token, grammar) is not Kind.SIGN or word in "&!":
            words.append((word, kind_of_operator(token, grammar)))
    for word, kind in words:
        usage, text = manual.entry(word, kind, grammar)
        assert word in usage
        assert text.endswith(".")


def test_the_manual_has_every_directive():
    (error,) = directives.expand(directives.read_lines("$what", "a", None), "a", None).notes
    known = error.message.partition("one of ")[2].upper().split(", ")
    assert set(manual.DIRECTIVES) == {*known, "$END"}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1S‸E.1,2,3", "SETCOLOR register, hue, brightness"),
        ("1?‸STICK(", "15 at rest"),
        ("1 ON A ‸GOTO 1", "ON choice GOTO"),
        ("1 ‸GET A:CLS", "Without a channel it waits"),
        ("‸proc p, a\nendproc", "parameter"),
        ("$‸define A=1", "Defines the constant"),
        ("1POKE‸752,1", "CRSINH, 752 ($2F0): not zero hides"),
        ("1 POKE ‸53252,1", "HPOSM0"),
        ("1 A=PEEK(‸53252)", "P0PF"),
        ("1 A=PEEK(‸89)", "SAVMSC+1"),
        ("1 A=PEEK(‸20)", "RTCLOK+2"),
        ("1 POKE ‸704+I,1", "PCOLR0"),
        ("1 POKE ‸842,13", "ICAX1"),
        ("1 MOVE $E000,‸$0600,8", "PAGE6"),
        ("$dialect atari\npoke ‸@sdmctl,0", "SDMCTL, 559"),
        ("$define CH = 5\npoke ‸@CH,0", "$define CH = 5"),
        ("1 IF PEEK(195)=‸136 THEN END", "Error 136: end of file"),
        ("1 IF ‸170<>PEEK(195) THEN END", "Error 170: file not found"),
        ("1 E=PEEK(195):IF E=‸9 OR A THEN END", "Error 9"),
        ("1 IF ERR=‸29:ENDIF", "Error 29: no such PROC"),
        ("1 GOSUB ‸2\n2 REM DEAL", "2 REM DEAL"),
        ("proc p, n\n? ‸n\nendproc", "The variable N of the procedure P"),
    ],
)
def test_hover_explains(at, text, said):
    found = explain(*at(text))
    assert said in f"{found.code} {found.text}"


@pytest.mark.parametrize(
    "text",
    [
        "1 POKE A,‸752",
        "1 POKE 2*‸752,0",
        '1 ? "‸PRINT"',
        "1 IF PEEK(194)=‸136 THEN END",
        "1 IF PEEK(195)=‸136+A THEN END",
        "1 IF A+PEEK(195)=‸136 THEN END",
        "1 E=PEEK(195):E=‸9",
        "1 E=PEEK(195):E=1:IF E=‸9 THEN END",
        "1 IF ERR=‸9 THEN END",  # a variable, in Atari BASIC
    ],
)
def test_hover_does_not_guess(at, text):
    assert explain(*at(text)) is None


@pytest.mark.parametrize(
    ("text", "label", "result", "absent"),
    [
        ("10 GRA‸", "GRAPHICS", "10 GRAPHICS", "REPEAT"),
        ("10GRA‸", "GRAPHICS", "10GRAPHICS", "GRA"),
        ("10 CLS:‸", "REPEAT", "10 CLS:REPEAT", "PEEK"),
        ("10 IF A THEN PO‸", "POKE", "10 IF A THEN POKE", "PEEK"),
        ("10 IF A T‸", "THEN", "10 IF A THEN", "POKE"),
        ("1SCORE=1\n2F.I=1TOSC‸", "SCORE", "2F.I=1TOSCORE", "SC"),
        ("10 A=2*PE‸+1", "PEEK", "10 A=2*PEEK", "POKE"),
        ("10 CLS:-M‸", "-MOVE", "10 CLS:-MOVE", "PEEK"),
        ("do\n  a=1\nloop\npri‸", "print", "print", "PRINT"),
        ("dim Grid(9)\nprint gr‸", "Grid(", "print Grid(", "gr"),
        ("proc Deal\nendproc\n#top\nexec ‸", "Deal", "exec Deal", "top"),
        ("proc a, one\nendproc\nproc b, two\n? t‸\nendproc", "two", "? two", "one"),
        ("$dialect atari\npoke @CH‸", "@CHBAS", "poke @CHBAS", "peek"),
        ("$define Goal=1\n? 1+@‸", "@Goal", "? 1+@Goal", "@"),
        ("print 1\n$inc‸", "$include", "$include", "print"),
        ('10 ? "🮇 hea‸"', "heart", '10 ? "🮇 ♥', "PRINT"),
        ('10 ? "‸', "bell", '10 ? "⟦↰⟧', "PRINT"),
        ('10 ? "⟦A ‸⟧"', "bell", '10 ? "⟦A ↰', "escape"),
        ('do\n? "\\9B‸"\nloop', "heart", '? "\\9B\\00', "inverse video"),
        ("10 DATA ‸", "club", "10 DATA ♣", "PRINT"),
    ],
)
def test_completion_offers_what_fits(at, text, label, result, absent):
    source, file, position = at(text)
    offered = {each.label: each for each in suggestions(source, file, position)}
    chosen = offered[label]
    assert source.rows[file][position.row][: chosen.start] + chosen.text == result
    assert absent not in offered


@pytest.mark.parametrize("text", ["10 REM pr‸", "a=1 ' pr‸", "; pr‸", "$sprite A$\n X‸\n$end"])
def test_nothing_is_offered_in_a_comment_or_a_picture(at, text):
    assert suggestions(*at(text)) == []


def test_every_character_that_is_not_ascii_can_be_completed(at):
    offered = {each.text for each in suggestions(*at('10 ? "‸'))}
    assert offered >= {glyph for glyph in atascii.GLYPHS if not glyph.isascii()}
