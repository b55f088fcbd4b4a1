"""Tokenized files that are protected, damaged, or in another dialect."""

import dataclasses
import struct
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atari import FormatError, listing
from atari.basic import Program, jumps, tokenize
from atari.basic.dialects.keywords import ERROR
from atari.basic.program import MAX_FILE_SIZE
from atari.basic.statements import Operand, Statement, join, split
from atari.basic.text.lister import caveats, expanded, listed
from atari.basic.text.short import shortest

SAVES = [path.read_bytes() for path in sorted(Path(__file__).parents[1].glob("data/saves/*.BAS"))]
PROGRAM = tokenize('10 DIM A$(3),B(2):V0=1\n20 IF V0 THEN ?"X":REM Y').program
ONE = Operand(0x0E, bytes.fromhex("400100000000"))
A = 0x80


def statement(token, *operands):
    return Statement(token, tuple(Operand(o) if isinstance(o, int) else o for o in operands))


def load(*statements):
    saved = Program.from_lines([b"A"], [join(10, statements)]).to_bytes()
    return Program.from_bytes(saved, "X", dialect="atari")


@pytest.mark.parametrize(
    ("table", "names", "invented"),
    [
        (b"\x9b" * 6, ("V0$", "V1(", "V2"), 3),
        (b"\0" * 6, ("V0$", "V1(", "V2"), 3),
        (b"", ("V0$", "V1(", "V2"), 3),
        (b"\xc1\xc1\xc1", ("V0$", "V1(", "A"), 2),
        (b"A\xa4B\xa8", ("A$", "B(", "V2"), 1),
    ],
)
def test_scrambled_names_are_replaced(table, names, invented):
    program = Program.from_bytes(dataclasses.replace(PROGRAM, name_table=table).to_bytes())
    assert program.names == names
    assert tokenize(listing.write(listed(program))).program.lines == PROGRAM.lines
    (caveat,) = caveats(program)
    assert caveat.endswith(f"invented {invented} of the 3 names")


def test_no_two_variables_share_a_name():
    assert Program.from_lines([b"V1", b"V1", b"V4", b"?"], []).names == ("V1", "V5", "V4", "V3")


@pytest.mark.parametrize("line", PROGRAM.lines)
def test_the_zeroed_length_of_the_line_that_saved_is_restored(line):
    data = bytearray(PROGRAM.to_bytes())
    at = data.index(line.tokens)
    data[at + 2] = 0
    struct.pack_into("<H", data, 10, at - 14 + 0x100)
    assert Program.from_bytes(bytes(data)) == PROGRAM


def test_a_stored_error_is_listed():
    program = load(Statement(ERROR, text=b"A=\xaa"))
    assert listed(program) == [b"10 ERROR-   A=\xaa"]
    assert list(caveats(program)) == ["line 10 was stored with a syntax error"]


@pytest.mark.parametrize("text", [b'"', b"\x9b"])
def test_a_string_that_cannot_be_typed_gets_a_warning(text):
    (caveat,) = caveats(load(statement(0x28, Operand(0x0F, text))))
    assert "will not enter" in caveat


def test_lines_out_of_order_get_a_warning():
    (caveat,) = caveats(dataclasses.replace(PROGRAM, lines=PROGRAM.lines[::-1]))
    assert caveat.startswith("line 10 is stored after line 20")


def test_what_only_other_revisions_let_in_is_read():
    program = load(statement(0x28, 0x28, 0x28, A), statement(0x02))
    assert listed(program) == [b"10 ?  NOT  NOT A:INPUT "]
    (caveat,) = caveats(program)
    assert "two of NOT, + and - in a row" in caveat


@pytest.mark.parametrize(
    ("statements", "message"),
    [
        ([statement(0x3C), statement(0x3D, A)], "this is Turbo-BASIC XL:"),  # REPEAT:UNTIL A
        ([statement(0x28, 0x67)], "this is Turbo-BASIC XL:"),  # ? %1
        ([statement(0x38, A), statement(0x39)], "this is BASIC XL/XE:"),  # WHILE A:ENDWHILE
        ([statement(0x3C), statement(0x3D)], "this is Altirra BASIC or BASIC XL/XE:"),
        ([statement(0x28, ONE._replace(token=0x0D))], "XL or Altirra BASIC or BASIC XL/XE:"),
        ([statement(0x29, A)], "line 10 has a form of GET that Atari BASIC lacks"),
        ([statement(0x07, A, 0x1B)], "line 10 has a form of IF"),
        ([statement(0x08)], "line 10 has a form of FOR"),
        ([statement(0xF0)], "unknown dialect"),
        ([statement(0x0A, A + 1)], "a variable that the file does not have"),
        ([statement(0x0A, Operand(0x0E, b"\x40\xff\0\0\0\0"))], "are not a number"),
        ([Statement(0, text=b"A"), statement(0x15)], "a statement follows its text"),
    ],
)
def test_refusals(statements, message):
    with pytest.raises(FormatError, match=f"^X: .*{message}"):
        load(*statements)


def test_the_size_limit():
    padded = PROGRAM.to_bytes().ljust(MAX_FILE_SIZE, b"\x1a")
    assert Program.from_bytes(padded) == PROGRAM
    with pytest.raises(FormatError, match="limit of 128 KiB"):
        Program.from_bytes(padded + b"\x1a")


def read_all_of(data):
    try:
        program = Program.from_bytes(data)
    except FormatError:
        return
    assert len(listed(program)) == len(shortest(program)) == len(program.lines)
    assert len(expanded(program)) >= len(program.lines)
    assert len(set(program.names)) == len(program.types)
    assert all(caveats(program))
    for line in program.lines:
        assert join(line.number, split(line)) == line
        assert all(start < end for s in split(line) for start, end, _ in jumps.targets(s))


@settings(max_examples=400)
@given(
    st.sampled_from(SAVES),
    st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 255)), min_size=1, max_size=3),
)
def test_a_damaged_file_lists_or_is_refused(saved, changes):
    data = bytearray(saved)
    for at, byte in changes:
        data[at % len(data)] = byte
    read_all_of(bytes(data))


@settings(max_examples=400)
@given(
    st.integers(0, 0x68),
    st.lists(
        st.one_of(
            st.sampled_from([Operand(A), Operand(A + 1), Operand(0x0F, b"A")]),
            st.builds(Operand, st.integers(0, 0x70)),
            st.builds(
                lambda power: Operand(0x0E, bytes([power, 0, 1, 0, 0, 0])), st.integers(0, 255)
            ),
        ),
        max_size=5,
    ),
)
def test_any_tokens_list_or_are_refused(token, operands):
    line = join(10, [Statement(token, tuple(operands))])
    read_all_of(Program.from_lines([b"A", b"A$"], [line]).to_bytes())
