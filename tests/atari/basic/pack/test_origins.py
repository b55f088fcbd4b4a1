"""The packed program says where each of its statements came from."""

from atari.basic import tokenize
from atari.basic.pack import pack

PROGRAM = b"""\
10 REM START
20 LET SCORE=1:PRINT SCORE
30 DATA 1,2
40 REM AGAIN
50 READ A:IF A=1 THEN GOTO 40
60 PRINT A
"""


def test_each_packed_statement_names_the_one_that_it_came_from():
    packed = pack(tokenize(PROGRAM).program, 80)
    assert packed.lines == (b"0B=1:?B:D.1,2", b"1READA:ONA=1GOTO1:?A")
    assert packed.origins == {
        (0, 0): (20, 0),
        (0, 1): (20, 1),
        (0, 2): (30, 0),
        (1, 0): (50, 0),
        (1, 1): (50, 1),
        (1, 2): (60, 0),
    }
    assert packed.numbers == {10: 0, 20: 0, 40: 1, 50: 1}


def test_a_statement_that_the_packer_made_up_has_no_origin():
    listing = b"".join(b"%d POKE 7,7\n" % number for number in range(1, 21))
    packed = pack(tokenize(listing).program, 200, 1)
    assert packed.lines[0].startswith(b"0A=7:")
    assert packed.origins == {(0, number): (number, 0) for number in range(1, 21)}


def test_the_result_still_unpacks_as_five_values():
    packed = pack(tokenize(PROGRAM).program, 80)
    lines, program, renamed, notes, warnings = packed
    assert type(packed)(lines, program, renamed, notes, warnings) == packed
