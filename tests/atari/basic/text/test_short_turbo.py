"""The shortest Turbo-BASIC XL text, with names that nearly are words, or complete one."""

import pytest

from atari import listing
from atari.basic import Program, tokenize
from atari.basic.dialects.turbo import TURBO
from atari.basic.pack import pack
from atari.basic.text.short import shortest
from harness import Atari
from tests.drawn_programs import Drawer

NAMES = "E E1 D A F _ TIM ER RN IF ETE PROC OR1 DONE DELTA ENDING MODE RANDOM TOP GO M S DECK"
TERMINALS = {
    "NAME": [f"{name} " for name in NAMES.split()],
    "ARRAY": ["E", "DO", "TIM", "ENDS"],
    "NAME$": ["E$", "DO$", "TIM$", "ETE$", "INKE$"],
    "LABEL": [f"{name} " for name in NAMES.split()],
    "NUMBER": ["0 ", "1 ", "5 ", "1000 ", ".5 ", "1E-3 "],
    "HEX": ["$0 ", "$E ", "$1D ", "$FFF ", "$D01F "],
    "STRING": ['""', '""""', '"A "', '"A"""'],
    "TEXT": ["", "5", ".5", "E1"],
}
RULES = {
    **TURBO.rules,
    "end": "",
    "variable": "NAME | ARRAY '(' expr second ')'",
    "size": TURBO.rules["size"].replace("NUMERIC", "ARRAY"),
}
DRAWER = Drawer(TURBO, RULES, TERMINALS, [f for f in TURBO.statements.values() if f[0]])


def enter(lines):
    return tokenize(listing.write(lines, "atascii"), dialect=TURBO).program


@pytest.mark.parametrize("seed", range(4))
def test_the_shortest_text_enters_as_the_same_tokens(seed):
    program = enter(DRAWER.lines(seed))
    assert enter(shortest(program)) == program


@pytest.mark.parametrize("seed", range(2))
def test_the_packer_measures_what_is_spelled(seed):
    for line in DRAWER.lines(seed):
        (text, *rest) = pack(enter([line]), 256).lines
        if not rest and not text.endswith(b"--"):
            assert pack(enter([line]), len(text)).lines == (text,)


@pytest.mark.parametrize(
    ("line", "short"),
    [
        (b"1 DEL .5,1", b"1DEL .5,1"),
        (b"1 DEL ETE,1", b"1DEL ETE,1"),
        (b"1 LET DONE=ERR OR TIME", b"1LETDONE=ERRORTIME"),
        (b"1 IF A THEN -MOVE 5,1,1", b"1IFA THEN-M.5,1,1"),
        (b"1 A=$1 AND $FFFF DIV B", b"1A=$1 AND$FFFFDIVB"),
    ],
)
def test_words_are_kept_apart_only_where_they_would_join(line, short):
    assert shortest(enter([line])) == [short]
    assert enter([short]) == enter([line])


@pytest.mark.parametrize("seed", range(2))
def test_the_interpreter_reads_the_shortest_text_as_we_do(turbo, seed):
    ours = enter(DRAWER.lines(seed))
    with Atari(turbo=turbo) as atari:
        atari.run("1 END", files={"X.LST": listing.write(shortest(ours), "atascii")})
        for command in ("NEW", 'ENTER "D:X.LST"', 'SAVE "D:X.BAS"'):
            atari.enter(command)
        assert Program.from_bytes(atari.file("X.BAS")) == ours
