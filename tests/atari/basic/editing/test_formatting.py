import pytest

from atari.basic.contest import CATEGORIES
from atari.basic.editing.edits import EditRefused, applied
from atari.basic.editing.formatting import format_file
from atari.basic.review import Reviewer


def formatted(source, **options):
    return applied(source, format_file(source, source.name, **options)).text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('10f.i=1to1e3:?.5;"⟦a🮇⟧":n.i', '10 FOR I=1 TO 1E3:? .5;"⟦a🮇⟧":NEXT I'),
        ("10 IF  A=1THEN?:B=NOTA", "10 IF A=1 THEN ? :B=NOT A"),
        ("; note\n10 .⟦Hi⟧ x\n\n20D.a, b\n", "; note\n10 REM ⟦Hi⟧ x\n\n20 DATA a, b\n"),
        ('10 REMAIN=1\n20 ?"open', '10 REMAIN=1\n20 ? "open'),
        ("10?1\n20  ?(1+\n30?2", "10 ? 1\n20  ?(1+\n30 ? 2"),
        ("10DO\n20?$ff\n30LOO.", "10 DO\n20   ? $FF\n30 LOOP"),
        ("10 ⟦PR.⟧1\n20?1", "10 ⟦PR.⟧1\n20 ? 1"),
        ('10?["{heart}"];"\\9B"', '10 ? ["{heart}"];"\\9B"'),
        (
            "n=0\nf.i=1to3:n=n + i  ' sum\n ' why\nif n>1 then next i\nnext i",
            "n = 0\nfor i = 1 to 3 : n = n + i  ' sum\n  ' why\n  if n>1 then next i\nnext i",
        ),
        (
            "proc p\nif a\nendproc\nelse\n?1\nendif\nendproc",
            "proc p\n  if a\n    endproc\n  else\n    ? 1\n  endif\nendproc",
        ),
        ("do\n      a=1\n while a\nloop", "do\n      a = 1\n while a\nloop"),
        ("a=1\n100 a=a+1\ngoto 100", "    a = 1\n100 a = a+1\n    goto 100"),
        ("$sprite S$\n X.X\n$end\n  ?@S$", "$sprite S$\n X.X\n$end\n? @S$"),
    ],
)
def test_formatting_spells_out_and_indents(at, before, after):
    assert formatted(at(before)[0]) == after
    assert formatted(at(after)[0]) == after


@pytest.mark.parametrize("width", [80, 120, 256])
def test_a_ten_liner_is_not_pushed_past_its_category(at, width):
    text = "1?1\n" + '2SE.A,A,A:?"'.ljust(width - 6, "X")
    with pytest.raises(EditRefused, match=f"a.bas:2:1: .* has {width + 2} characters, .* {width}$"):
        formatted(at(text)[0])
    assert formatted(at(text[:-4])[0]).startswith("1 ? 1\n")


def test_a_longer_listing_is_held_to_a_category_only_if_it_is_an_entry(at):
    text = "".join(f"{number}?1\n" for number in range(11)) + '11?"' + "X" * 75 + '"'
    with pytest.raises(EditRefused, match="PUR-80 allows 80"):
        formatted(at(text)[0], category=CATEGORIES["PUR-80"])
    assert formatted(at(text)[0], category=CATEGORIES["PUR-120"]).startswith("0 ? 1\n")
    assert formatted(at(text)[0]).startswith("0 ? 1\n")


@pytest.mark.parametrize("row", ["2 PRINTER=1", "2 LETTER=1", "2 A=NOTE", "2 PRINTER=1\n3 ?("])
def test_a_name_that_is_misread_is_not_split_to_look_right(at, row):
    text = f"1?1\n{row}"
    findings = Reviewer("a.bas").review(text.encode()).findings
    assert formatted(at(text)[0], findings=findings) == f"1 ? 1\n{row}"


def test_no_line_becomes_too_long_to_type(at):
    long = "11" + "SE.A,A,A:" * 25 + "END"
    text = "".join(f"{number}?1\n" for number in range(11)) + long
    assert formatted(at(text)[0]).endswith("10 ? 1\n" + long)
