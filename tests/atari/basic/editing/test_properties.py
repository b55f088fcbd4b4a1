"""Seeded trials on texts that are cut and mangled as they are while one types."""

import contextlib
import random
from pathlib import Path

import pytest

from atari.basic import tokenize
from atari.basic.editing.completion import suggestions
from atari.basic.editing.edits import EditRefused, applied
from atari.basic.editing.formatting import format_file
from atari.basic.editing.highlighting import marks
from atari.basic.editing.hover import explain
from atari.basic.editing.outline import outline
from atari.basic.editing.rename import rename
from atari.basic.editing.renumber import renumber
from atari.basic.editing.scanned import Position
from atari.basic.editing.scanner import scan_source
from atari.basic.editing.symbols import Sort, symbols_of
from atari.basic.text import short
from atari.basic.tokenized import Tokenized

SAMPLES = [
    '1DIMA$(9),A(3):F.I=0TO3:A(I)=I*.5:N.I:A$="⟦🮇x⟧"\n2IFNOTI ANDA$<>""THENGOS.4\n'
    '3ONI GOTO1,2:T.4E4:?#6;"🮂";PEEK(195)=9:D.a,b\n4RES.3:REA.A:RET.:.⟦note⟧\n',
    '10 DO:EXEC P:ON A GO# L:?"a""b";%1&$FF:LOOP\n20 PROC P\n30 IF ERR=3\n40 -MOVE 1,2,3\n'
    '50 ELSE:TIME$="0":ENDIF\n60 ENDPROC\n70 #L:TRAP #L:GOTO 10\n80 --\n',
    "' count\nn=0\n100\n  for i=1 to 2:n=n+i ' add\n  next i\n  if n<9 then ? n:goto 100\n",
    '$dialect atari\n$define G = 3\n$sprite S$\n X.X\n$end\nrepeat\ndone=done+1\nexec p,done,"\\9B"'
    '\nuntil done=@G\nend\nproc p,n,u$(9);h\nh=n div 2:? ["{heart}\n"];u$;h;@S$\nendproc\n',
]
NOISE = [*"\"':;,()$#@%.=?-⟦⟧🮇é\t\n ", "THEN", "REM", '["', "\\", "1E", "$end", "\x1b", "proc "]


def mangled(rng):
    text = rng.choice(SAMPLES)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text))
        end = rng.choice([at, at + 1, at + 3, (text + "\n").index("\n", at)])
        text = text[:at] + rng.choice(["", rng.choice(NOISE)]) + text[end:]
    return text


def tokens(text):
    return [line.tokens for line in tokenize(text).program.lines]


def check_half_typed(rng):
    source = scan_source(mangled(rng), "a")
    rows = source.rows["a"]
    extents = [mark.extent for mark in marks(source, "a")]
    places = [place for extent in extents for place in extent[1:]]
    assert places == sorted(places)
    assert all(place.column <= len(rows[place.row]) for place in places)
    outline(source, "a")
    for _ in range(4):
        row = rng.randrange(len(rows))
        position = Position(row, rng.randint(0, len(rows[row])))
        explain(source, "a", position)
        assert all(
            0 <= each.start <= position.column for each in suggestions(source, "a", position)
        )
    with contextlib.suppress(EditRefused):
        rename(source, "a", position, rng.choice(["Q", "5", "IF"]))
    with contextlib.suppress(EditRefused):
        renumber(source)
    with contextlib.suppress(EditRefused):
        check_formatting(source)


def check_formatting(source):
    after = applied(source, format_file(source, "a"))
    assert format_file(after, "a") == []
    if isinstance(source.built, Tokenized):
        assert tokenize(after.text).program == source.built.program
    for line in source.lines:
        text, new = line.source.text, after.rows["a"][line.source.line - 1]
        if line.is_broken:
            assert new == source.rows["a"][line.source.line - 1]
        elif line.comment is not None and "{eol}" not in text:
            assert text[line.source.columns[line.comment] - 1 :].strip() in new


def test_half_typed_text_never_raises_and_is_formatted_safely():
    rng = random.Random(15)
    for _ in range(60):
        check_half_typed(rng)


@pytest.mark.parametrize("text", SAMPLES, ids=["crunched", "turbo", "free-form", "structured"])
def test_renaming_any_name_keeps_the_tokens(text):
    source = scan_source(text, "a")
    symbols = symbols_of(source)
    names = [uses[-1] for symbol, uses in symbols.by_symbol.items() if symbol.sort is not Sort.LINE]
    assert len(names) >= 2
    for use in names:
        edits = rename(source, "a", symbols.extent(use).start, "QZ")
        assert tokens(applied(source, edits).text) == tokens(text)


def test_a_crunched_game_has_the_words_of_its_long_form_and_is_not_lengthened():
    long = (Path(__file__).parents[4] / "basic_src" / "poker.bas").read_text(encoding="utf-8")
    lines = short.shortest(tokenize(long).program)
    crunched = scan_source("\n".join(line.decode("atascii") for line in lines), "a")

    def names(source):
        return [(use.symbol, use.role) for use in symbols_of(source).uses]

    assert names(crunched) == names(scan_source(long, "a"))
    with pytest.raises(EditRefused, match="spelled out, this line has"):
        format_file(crunched, "a")
