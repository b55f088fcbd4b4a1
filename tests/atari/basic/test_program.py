import dataclasses
import struct
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atari import FormatError
from atari.basic import Program, is_tokenized, tokenize

SAVES = Path(__file__).parent / "data" / "saves"
PROGRAM = tokenize('10 DIM A$(3),A(2):A=1\n20 IF A THEN ?"X":REM Y').program
FILE = PROGRAM.to_bytes()
HEADER = struct.unpack_from("<7H", FILE)


def with_header(*words):
    return struct.pack("<7H", *words) + FILE[14:]


def test_a_program_survives_its_file():
    assert PROGRAM.names == ("A$", "A(", "A")
    assert len(FILE) == 14 + PROGRAM.size
    assert Program.from_bytes(FILE + b"padding") == PROGRAM


@pytest.mark.parametrize("path", sorted(SAVES.iterdir()), ids=lambda path: path.name)
def test_saved_files_are_told_from_listings_by_content(path):
    data = path.read_bytes()
    assert is_tokenized(data) == (path.suffix == ".BAS")
    if is_tokenized(data):
        assert Program.from_bytes(data).to_bytes()[14:-6] in data


def test_revision_bs_growth_is_dropped():
    grown = with_header(0, *(pointer + 32 for pointer in HEADER[1:])) + bytes(32)
    assert Program.from_bytes(grown) == PROGRAM


def test_a_program_that_saved_itself_keeps_the_lines_after_the_save():
    assert Program.from_bytes(with_header(*HEADER[:5], HEADER[4], HEADER[6])) == PROGRAM


def test_scrambled_names_are_kept():
    scrambled = dataclasses.replace(PROGRAM, name_table=b"\x00" * 5)
    assert Program.from_bytes(scrambled.to_bytes()) == scrambled


def test_damage_is_refused_with_its_place():
    at = FILE.index(PROGRAM.lines[1].tokens)
    for data, cause in [
        (FILE[:-1], "cut short"),
        (b"\x01" + FILE[1:], "not a tokenized"),
        (FILE[: at + 2] + b"\0" + FILE[at + 3 :], f"byte {at}: line 20 is damaged"),
        (FILE[: at + 3] + b"\3" + FILE[at + 4 :], f"byte {at}: line 20 is damaged"),
    ]:
        with pytest.raises(FormatError, match=f"^X.BAS: {cause}"):
            Program.from_bytes(data, "X.BAS")


@given(st.integers(0, len(FILE) - 1), st.binary(min_size=1, max_size=3))
def test_any_damage_gives_a_program_that_saves_or_our_error(at, junk):
    try:
        program = Program.from_bytes(FILE[:at] + junk + FILE[at + len(junk) :])
    except FormatError:
        return
    assert Program.from_bytes(program.to_bytes()) == program
