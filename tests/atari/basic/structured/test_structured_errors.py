"""What structured source is refused for, and where. A ¦ marks the place."""

import random

import pytest

from atari.basic import ListingError, tokenize
from conformance.structured.programs import program

ATARI = "$dialect atari\n"


def errors(source):
    with pytest.raises(ListingError) as caught:
        tokenize(source, "game.bas")
    return caught.value.diagnostics


def assert_refused(marked, cause):
    before = marked.partition("¦")[0].split("\n")
    error = errors(marked.replace("¦", ""))[0]
    assert cause in error.message
    assert (error.file, error.line, error.column) == ("game.bas", len(before), len(before[-1]) + 1)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("¦if a\n? 1", "this IF is not closed by ENDIF"),
        ("a=1:¦while a", "this WHILE is not closed by WEND"),
        ("¦repeat", "this REPEAT is not closed by UNTIL"),
        ("¦do", "this DO is not closed by LOOP"),
        ("¦for i=1 to 2\nif i then next i", "the one at game.bas:3 is inside another block"),
        ("end\n¦proc a\nproc b\nendproc", "not closed by ENDPROC before the PROC at game.bas:4"),
        ("if a then ¦do\nloop", "not closed by LOOP in its line"),
        ("¦wend", "WEND has no WHILE before it"),
        ("¦else", "ELSE has no IF before it"),
        ("¦endproc", "ENDPROC has no PROC before it"),
        ("for i=1 to 2:next i:¦next j", "NEXT has no FOR J before it"),
        ("if a\nelse\n¦else\nendif", "has an ELSE already"),
        ("while a\nif b\n¦wend\nendif", "WEND crosses the IF at game.bas:3"),
        ("for i=1 to 2\nfor j=1 to 2\n¦next i\nnext j", "NEXT crosses the FOR at game.bas:3"),
        ("do\nif a then ¦loop", "LOOP cannot follow THEN"),
        ("¦exit", "EXIT is not inside a loop"),
        ("do:¦exit 10:loop", "ignores the line after EXIT"),
        ("do:¦pop:loop", "use EXIT"),
        ("for i=1 to 2\nif a then exit\nif b then ¦next i\nnext i", "the end of an EXIT"),
        ("exec ¦nowhere", "there is no PROC NOWHERE"),
        ("go# ¦nowhere", "there is no label #NOWHERE"),
        ("#top\nexec ¦top", "that is a label, at game.bas:2"),
        ("#top\n¦#top", "TOP is already defined, at game.bas:2"),
        ("if a then ¦#top", "# cannot follow THEN"),
        ("do\n" * 100 + "¦do\n" + "loop\n" * 101, "more than 100 deep"),
        ("¦a=" + "(" * 70 + "b" + ")" * 70, "more than 60 levels deep"),
        ("¦a=" + "+".join(["dpeek(b)"] * 12), "takes more than a line's 252 bytes"),
        ("".join(f"v{n}=0\n" for n in range(128)) + "¦last_one=0", "LAST_ONE is one variable too"),
        ("¦circle 1,2,3", "CIRCLE has no translation into Atari BASIC"),
        ("¦point #1,2,3", "this form of POINT has no translation"),
        ("¦*f+", "*F has no translation"),
        ("? ¦hex$(1)", "HEX$ has no translation"),
        ("while ¦time<9\nwend", "PEEK(20) counts frames"),
        ("a=b ¦exor c", "only with a constant"),
        ("a=3+¦not b", "miscomputes NOT after +"),
        ("20 a=1\n¦10 a=2", "the numbers must rise"),
    ],
    ids=lambda value: value[:28],
)
def test_the_translation_refuses(source, cause):
    assert_refused(ATARI + source, cause)


@pytest.mark.parametrize("dialect", ["atari", "turbo"])
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("poke ¦@sdmctrl,0", "@SDMCTRL is not defined; did you mean @SDMCTL?"),
        ("$define A=1\n$define ¦A=2", "A is already defined, at game.bas:2"),
        ('$define ¦A="x"', "the name of a string ends in $"),
        ("$define ¦A=@B", "@B is not defined"),
        ("$define A=¦1:2", "expected one number"),
        ("$define A=1\n¦@a=2", "@A is a constant"),
        ('$define A$="xy"\n? ¦@a$(1,1)', "assign it to take a part"),
        (
            "$define A0=x+x+x\n$define A1=@A0+@A0+@A0+@A0\n$define A2=@A1+@A1+@A1+@A1\n"
            "$define ¦A3=@A2+@A2+@A2",
            "more than 252 bytes",
        ),
        ("$¦pragma x", "expected a directive: one of $dialect"),
        ("$options +optimize, ¦fast", "expected mode="),
        ("$dialect ¦fast", "expected atari or turbo"),
        ('$include ¦"other.bas"', "needs a source that is a file"),
        ("$include ¦other.bas", "a file's name in quotes"),
        ("¦$sprite A$\n..X", "not closed by $end"),
        ("$sprite A$\n..X\n.¦o.\n$end", "expected . for a dark pixel"),
        ("$sprite A$\n..X\n ¦..\n$end", "this row has 2 pixels, and the first has 3"),
        ("$sprite ¦A$\n$end", "has no rows"),
        ("$font ¦A$\n..X\n$end", "this is 3 by 1"),
        ("¦exec p,1\nproc p,a,b\nendproc", "gives 1 of P's parameters, and it has A, B"),
        ('¦exec p,"x"\nproc p,a\nendproc', "A of P needs a number"),
        ("¦on a exec p\nproc p,a\nendproc", "gives 0 of P's parameters"),
        ("exec ¦q,1", "there is no PROC Q"),
        ("¦proc p,a;a\nendproc", "P has A twice"),
        ("¦proc p,a$(n)\nendproc", "the size of A$ must be a constant"),
        ("a=¦", "expected an expression"),
    ],
    ids=lambda value: value[:28],
)
def test_either_dialect_refuses(dialect, source, cause):
    assert_refused(f"$dialect {dialect}\n{source}", cause)


def test_two_dialects_are_refused():
    assert_refused(ATARI + "$dialect ¦turbo\nend", "the other dialect")


def test_a_refused_condition_is_one_error_and_leaves_its_block_whole():
    assert len(errors(ATARI + "while time<9\nrepeat\nuntil time\nwend")) == 2


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("? 1\nproc p\nendproc", "can run into this PROC"),
        ("exec p,1:end\nproc p,n\nexec q\nendproc\nproc q\nexec p,2\nendproc", "can call itself"),
    ],
)
def test_warnings(source, cause):
    (warning,) = tokenize(ATARI + source).warnings
    assert cause in warning.message


PIECES = [
    *":,;()\"#$@'=\n",
    *(" then ", "if ", "else\n", "endif\n", "exit", "loop\n", "proc p", "endproc\n", "next i\n"),
    *("$end\n", "$sprite a$\n", "$define ", "not ", "-", "10 ", "rem", "data ", "clr:", "--"),
    *('["', '"]', "\\9B", "get ", "input ", "dim ", "point #1,", "list ", "1E97", "on "),
]


@pytest.mark.parametrize("seed", range(4))
def test_damaged_source_compiles_or_gets_errors_inside_the_file(seed):
    rng = random.Random(seed)
    for _ in range(40):
        rows = program(rng.randrange(50)).split("\n")
        start = rng.randrange(len(rows))
        text = "\n".join(rows[:3] + rows[start : start + 6])
        for _ in range(rng.randrange(3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(PIECES) + text[at + rng.randrange(4) :]
        for dialect in ("atari", "turbo"):
            try:
                _, notes = tokenize(f"$dialect {dialect}\n{text}")
            except ListingError as error:
                notes = error.diagnostics
            assert all(1 <= note.line <= text.count("\n") + 2 for note in notes)
