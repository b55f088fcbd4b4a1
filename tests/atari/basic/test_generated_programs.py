"""Programs drawn from the grammar, against our own lister and against the emulator's BASIC."""

import pytest

from atari import listing
from atari.basic import REVISION_C, Program, numbers, tokenize
from atari.basic.dialects import revision_c as grammar
from atari.basic.statements import Operand, split
from atari.basic.text.lister import listed
from atari.basic.text.short import shortest
from atari.disk import boot_disk
from tests.drawn_programs import Drawer

SEEDS = range(5)
PLUS, MINUS = 0x35, 0x36
TERMINALS = {
    "NAME": ["A ", "E1 ", "SINE ", "TOTAL ", "X9Y "],
    "ARRAY": ["A", "M2"],
    "NAME$": ["A$", "WORD$"],
    "NUMBER": ["0", "1", "255", "1000", ".5", "3.14159265", "1E-3", "25E10", "00042", "7."],
    "STRING": ['""', '"A:B"', '" x, y "'],
    "TEXT": ["", "5", 'a:"b,c'],
}
# Left out, since Altirra BASIC refuses them: an empty or open-ended DIM or LIST, a LIST from a
# string comparison, an array element in STATUS, NOTE and POINT, a string comparison in a subscript.
RULES = grammar.RULES | {"sizes": "size more_sizes", "end": ""}
NARROWER = {
    "LIST": "str | str ',' expr last | variable last | NUMBER last |",
    "STATUS": "channel ',' NAME",
    "NOTE": "channel ',' NAME ',' NAME",
    "POINT": "channel ',' NAME ',' NAME",
}
FORMS = [(word, NARROWER.get(word, form)) for word, form in grammar.STATEMENTS]
generate = Drawer(REVISION_C, RULES, TERMINALS, FORMS).lines


def enter(lines):
    return tokenize(listing.write(lines, "atascii")).program


def comparable(program):
    """Variables by name, and signs inside their constants, where Altirra BASIC puts them."""
    names, lines = program.names, []
    for line in program.lines:
        parts = [line.number]
        for token, operands, text in split(line):
            parts.append((token, text))
            for operand in operands:
                if operand.token == grammar.NUMBER and parts[-1] in (Operand(PLUS), Operand(MINUS)):
                    sign = -1 if parts.pop().token == MINUS else 1
                    parts.append(sign * numbers.from_bcd(operand.value))
                elif operand.token == grammar.NUMBER:
                    parts.append(numbers.from_bcd(operand.value))
                elif operand.token >= grammar.VARIABLE:
                    parts.append(names[operand.token - grammar.VARIABLE])
                else:
                    parts.append(operand)
        lines.append(parts)
    return lines


def test_the_programs_use_every_token():
    lines = [line for seed in SEEDS for line in enter(generate(seed)).lines]
    used = {operand.token for line in lines for s in split(line) for operand in s.operands}
    assert set(grammar.OPERATORS) - used == {0x13, 0x14, 0x16}  # "$" and the statement's ends


@pytest.mark.parametrize("seed", SEEDS)
def test_a_program_survives_its_file_and_both_spellings(seed):
    program = enter(generate(seed))
    assert Program.from_bytes(program.to_bytes()) == program
    assert enter(listed(program)) == enter(shortest(program)) == program


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("short", [False, True], ids=["as drawn", "short"])
def test_the_emulators_basic_saves_our_tokens(atari, tmp_path, seed, short):
    lines = generate(seed)
    ours = enter(lines)
    text = listing.write(shortest(ours) if short else lines, "atascii")
    disk = tmp_path / "x.atr"
    disk.write_bytes(boot_disk(None, files={"X.LST": text}))
    atari.run(disk)
    atari.enter('ENTER "D:X.LST"')
    atari.enter('SAVE "D:X.BAS"')
    assert comparable(Program.from_bytes(atari.file("X.BAS"))) == comparable(ours)
