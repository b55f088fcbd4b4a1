"""Programs drawn from Turbo-BASIC XL's grammar, against our lister and against the interpreter."""

import pytest

from atari import listing
from atari.basic import Program, tokenize
from atari.basic.dialects.turbo import TURBO
from atari.basic.statements import split
from atari.basic.text.lister import listed
from atari.basic.text.short import shortest
from harness import Atari
from tests.drawn_programs import Drawer

SEEDS = range(3)
TERMINALS = {
    "NAME": ["A ", "e1 ", "SINE ", "_TOTAL ", "X9_Y "],
    "ARRAY": ["A", "m2"],
    "NAME$": ["A$", "Word$"],
    "LABEL": ["A ", "top ", "_1 "],
    "NUMBER": ["0", "1", "255", "1000", ".5", "3.14159265", "1E-3", "25E10", "00042", "7."],
    "HEX": ["$0 ", "$fF ", "$0600 ", "$D01F"],
    "STRING": ['""', '"A:B"', '" x, ""y"" "'],
    "TEXT": ["", "5", 'a:"b,c'],
}
RULES = {
    **TURBO.rules,
    "end": "",
    "variable": "NAME | ARRAY '(' expr second ')'",
    "size": TURBO.rules["size"].replace("NUMERIC", "ARRAY"),
}
# After another statement, -- keeps a text that LIST does not show.
FORMS = [form for form in TURBO.statements.values() if form[0] != "--"]
generate = Drawer(TURBO, RULES, TERMINALS, FORMS).lines


def enter(lines):
    return tokenize(listing.write(lines, "atascii"), dialect=TURBO).program


def test_the_programs_use_every_token():
    lines = [line for seed in range(12) for line in enter(generate(seed)).lines]
    used = {operand.token for line in lines for s in split(line, TURBO) for operand in s.operands}
    assert set(TURBO.operators) - used == {0x13, 0x14, 0x16}  # "$" and the statement's ends


def test_the_mending_of_a_keyword_runs_on_into_a_remark():
    program = enter([b"10 remark it", b"20 rem ark it"])
    assert listed(program) == [b"10 REM ARK it", b"20 REM ark it"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_program_survives_its_file_and_both_spellings(seed):
    program = enter(generate(seed))
    assert Program.from_bytes(program.to_bytes()) == program
    assert enter(listed(program)) == enter(shortest(program)) == program


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("short", [False, True], ids=["as drawn", "short"])
def test_the_interpreter_saves_our_tokens_and_lists_our_text(turbo, seed, short):
    lines = generate(seed)
    ours = enter(lines)
    text = listing.write(shortest(ours) if short else lines, "atascii")
    with Atari(turbo=turbo) as atari:
        atari.run("1 END", files={"X.LST": text})
        for command in ("NEW", 'ENTER "D:X.LST"', 'SAVE "D:X.BAS"', 'LIST "D:Y.LST"'):
            atari.enter(command)
        assert Program.from_bytes(atari.file("X.BAS")) == ours
        assert atari.file("Y.LST") == listing.write(listed(ours), "atascii")
