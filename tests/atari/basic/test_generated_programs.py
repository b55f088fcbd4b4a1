"""Programs drawn from the grammar, against our own lister and against the emulator's BASIC."""

import random

import pytest

from atari import listing
from atari.basic import ListingError, Program, numbers, tokenize
from atari.basic.dialects import revision_c as grammar
from atari.basic.statements import Operand, split
from atari.basic.text.lister import listed
from atari.basic.text.short import shortest
from atari.disk import boot_disk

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


def draw(rng, form, depth=0, subscript=False):
    alternatives = [alternative.split() for alternative in form.split("|")]
    if subscript and ["comparison"] in alternatives:
        alternatives.remove(["comparison"])
    if depth > 9:  # head for an end
        simple = [a for a in alternatives if a in ([], ["variable"], ["NAME"], ["STRING"])]
        alternatives = simple or alternatives[-1:]
    text = ""
    for item in rng.choice(alternatives):
        if item in RULES:
            text += draw(rng, RULES[item], depth + 1, subscript or item in ("subscripts", "size"))
        elif item in TERMINALS:
            text += rng.choice(TERMINALS[item])
        elif item == "STATEMENT":
            text += statement(rng, rng.choice(FORMS))
        else:
            word = item.split("'")[1]
            text += word + " " * (word in ("THEN", "NOT", ",") and rng.random() < 0.5)
    return text


def statement(rng, form):
    return f"{form[0]} {draw(rng, form[1])}"


def generate(seed):
    """Each statement three times, in lines that can be typed in."""
    rng, lines = random.Random(seed), []
    for number, form in enumerate(FORMS * 3, start=1):
        while True:
            line = f"{number * 100} {statement(rng, form)}"
            if rng.random() < 0.5:
                line += ":" + statement(rng, rng.choice(FORMS))
            try:
                warnings = tokenize(line.encode() + b"\x9b").warnings
            except ListingError as error:
                if "too long" not in str(error):
                    raise
            else:
                if not warnings:
                    lines.append(line.encode())
                    break
    return lines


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
