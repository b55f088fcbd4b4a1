"""A dialect is only data: one that is made up here goes through every part."""

import pickle
import re
from dataclasses import replace

import pytest

from atari.basic import REVISION_C, ListingError, Program, tokenize
from atari.basic.checks import Subject, check
from atari.basic.dialects import keywords, tokens
from atari.basic.pack import pack
from atari.basic.text.lister import listed
from atari.basic.text.short import shortest
from atari.errors import FormatError

BEEP, NB, MOD = 0x70, 0x71, 0x72
MADE_UP = REVISION_C._replace(
    name="Made-up BASIC",
    statements={**REVISION_C.statements, BEEP: ("BEEP", "pair end"), NB: ("NB", "TEXT")},
    text_statements=REVISION_C.text_statements | {NB},
    operators={**REVISION_C.operators, MOD: "MOD"},
    word_operators=REVISION_C.word_operators | {MOD},
    rules={**REVISION_C.rules, "binary": REVISION_C.rules["binary"] + " | 'MOD'"},
    precedence={**REVISION_C.precedence, MOD: REVISION_C.precedence[tokens.DIVIDE]},
    variable_name=re.compile(rb"[A-Z_][A-Z0-9_]*[$(]?"),
    max_variables=2,
)
LINES = [b"10 _A=7:B=_A MOD 2", b"20 BEEP _A,B:NB so: there"]
SOURCE = "\n".join(line.decode() for line in LINES)


def program():
    return tokenize(SOURCE, dialect=MADE_UP).program


def test_a_program_is_read_and_listed_in_the_dialect_that_it_carries():
    assert program().dialect is MADE_UP
    assert listed(program()) == LINES
    assert shortest(program()) == [b"10_A=7:B=_A MOD2", b"20BE._A,B:NBso: there"]


def test_another_dialect_leaves_revision_c_as_it_was():
    program()
    with pytest.raises(ListingError):
        tokenize(SOURCE)
    with pytest.raises(FormatError, match="a token that Atari BASIC lacks"):
        Program.from_bytes(program().to_bytes())


def test_a_saved_program_loads_in_its_dialect():
    assert listed(Program.from_bytes(program().to_bytes(), dialect=MADE_UP)) == LINES


def test_the_limits_are_the_dialects():
    with pytest.raises(ListingError, match="C is one variable too many: Made-up BASIC allows 2"):
        tokenize("10 A=B+C", dialect=MADE_UP)


def test_free_form_source_among_comments_is_read_in_the_dialect():
    found = tokenize("; a tune\nBEEP 1,2 ' low\nBEEP 3,4\n", dialect=MADE_UP)
    assert listed(found.program) == [b"1 BEEP 1,2:BEEP 3,4"]


def test_checks_and_the_packer_follow_the_programs_dialect():
    source = tokenize("10 _LONG=1\n20 BEEP _LONG,2:GOTO 30", dialect=MADE_UP)
    (finding,) = check(Subject(source.program, "X", source))
    assert (finding.line, finding.column) == (2, 22)
    packed = pack(source.program, 80)
    assert packed.lines == (b"0A=1:BE.A,2:G.30",)
    assert packed.program.dialect is MADE_UP


def test_a_program_is_in_revision_c_unless_told_and_compares_by_its_bytes():
    made_up = program()
    plain = Program(made_up.name_table, made_up.types, made_up.lines)
    assert plain.dialect is REVISION_C
    assert (plain, hash(plain), repr(plain)) == (made_up, hash(made_up), repr(made_up))


def test_a_copy_of_a_program_keeps_its_dialect():
    assert replace(program(), lines=()).dialect is MADE_UP
    assert listed(pickle.loads(pickle.dumps(program()))) == LINES


def test_each_statement_token_is_named_for_its_keyword():
    odd = {"GO TO": "GO_TO", "?": "QUESTION_MARK", "": "IMPLIED_LET"}
    for token, (word, _) in REVISION_C.statements.items():
        assert getattr(keywords, odd.get(word, word)) == token


def test_each_operand_token_has_one_name():
    assert len(set(tokens.BY_NAME.values())) == len(tokens.BY_NAME)
    assert REVISION_C.operators.keys() <= set(tokens.BY_NAME.values())
