"""Turbo-BASIC XL programs: the text that they pack to, and what that does in the interpreter."""

import random
from contextlib import suppress

import pytest

from atari import FormatError, listing
from atari.basic import tokenize
from atari.basic.dialects.turbo import TURBO
from atari.basic.pack import DoesNotFit, pack
from harness import Atari, BasicError
from harness.programs import Loaded


def program(text):
    return tokenize(text.replace("|", "\n") + "\n", dialect=TURBO).program


def packed(text, width=120, lines=None):
    return "|".join(line.decode("latin-1") for line in pack(program(text), width, lines).lines)


def assignments(count, start=1):
    """Lines that bring `count` variables into the table."""
    return "|".join(f"{start + n} V{n}=V{n}" for n in range(count))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10 IF A|20 ? 1|30 ELSE|40 -- X|50 ? 2|60 ENDIF", "0IFA:?1:EL.:?2:END."),
        ("10 IF A:IF B THEN ? 1:ENDIF|20 ? 2", "0IFA:IFB THEN?1:END.|1?2"),
        ("10 EXEC SHOW:END|20 PROC SHOW|30 ? SUM|40 ENDPROC", "0EXECA:END|1PROCA:?A:ENDP."),
        ("10 ? 1|20 #TOP|30 ? 2|40 #UNUSED|50 GO# TOP", "0?1|1#A:?2:GO#A"),
        ("10 RESTORE #B:READ X:CLS|20 DATA 1|30 #B|40 DATA 2", "0RES.1:READX:CLS:D.1|1D.2"),
        ("10 DPOKE $2710,$FF+%1", "0DP.1E4,255+1"),
        ("10 IF A:IF B=1 THEN GOTO 20|15 ENDIF|20 END", "0IFA:ONB=1GOTO1:END.|1END"),
        ("10 IF A:IF B/2 THEN GOTO 20|15 ENDIF|20 END", "0IFA:IFB/2THENG.2|1END.|2END"),
        ("10 IF A THEN -MOVE 5,B,0", "0IFA THEN-M.5,B,0"),
    ],
)
def test_the_packed_text(text, expected):
    assert packed(text) == expected


def test_a_block_if_is_split_where_the_line_is_full():
    assert packed("10 IF A:? 1111:? 2222:? 3333:ENDIF", 16) == "0IFA:?1111:?2222|1?3333:END."


def test_the_underscore_is_a_name_and_do_is_none():
    result = pack(program("|".join(f"{n} NAME{n}=NAME{n}:CLS" for n in range(200))), 120)
    assert {"_", "DN", "DP"} <= set(result.program.names)
    assert "DO" not in result.program.names


def test_a_line_gets_just_the_small_constants_that_it_needs():
    text = "10 CLR:" + ":".join(["DPOKE %1,%2"] * 15)
    assert "%" not in packed(text, 80)
    (line,) = pack(program(text), 256).program.lines
    assert 250 <= len(line.tokens) <= 255
    assert packed(text, 256).count("%") == 4


def test_a_block_if_does_not_end_a_line_of_255_bytes():
    text = '10 ? "{}"|20 IF A|30 ENDIF'
    assert packed(text.format("X" * 242), 256).count('":IFA|') == 1
    assert packed(text.format("X" * 243), 256).endswith("|1IFA:END.")


def test_variables_that_will_take_two_bytes_are_measured_so():
    """W is first in the source's table, and last in the packed text's."""
    sums = "|".join(f"{n} W=W+W" for n in range(200, 260))
    result = pack(program(f"300 CLS:W=W|{assignments(128)}|{sums}"), 256).program
    assert result.names.index("W") == 128
    assert len(result.lines[-2].tokens) > 255 - 11  # it has no room for another sum


def test_a_print_that_would_lose_its_newline_is_refused():
    with pytest.raises(FormatError, match="drops its newline"):
        pack(program("300 W=W|" + assignments(146) + "|200 ? W"), 120)


@pytest.mark.parametrize("word", ["DEL 1,2", "RENUM 1,2,3", "TRACE", "DUMP", "? DPEEK(135)"])
def test_a_program_that_sees_its_lines_keeps_its_tokens(word):
    source = program(f"10 --|20 LET SCORE=$FF+%1:GOTO $1E|30 {word}")
    result = pack(source, 120)
    assert result.program == source
    assert "can only be abbreviated" in result.notes[-1]


@pytest.mark.parametrize("word", ["? ERL", "? DPEEK(185)", "MOVE 180,1536,4", "BPUT #1,186,2"])
def test_a_program_that_sees_line_numbers_keeps_them(word):
    result = pack(program(f"10 A=1|15 --|20 B=2|30 {word}"), 120)
    assert [line.number for line in result.program.lines] == [10, 20, 30]
    assert "no lines can be joined" in result.notes[0]


def test_a_move_holds_its_line_together_only_if_it_may_read_past_the_string():
    text = '10 MOVE ADR("AB"),1536,{}:? 1111:? 2222'
    assert packed(text.format(2), 22).count("|") == 1
    with pytest.raises(DoesNotFit):
        packed(text.format(3), 22)


@pytest.mark.parametrize("text", ["10 ? $FF", "10 ? TIME", "10 IF A THEN ? %1"])
def test_the_packed_text_is_not_taken_for_atari_basic(text):
    result = pack(program(text), 120)
    again = tokenize(listing.write(result.lines, "unicode")).program
    assert (again.dialect, again, result.notes) == (TURBO, result.program, ())


def test_with_no_room_to_show_the_dialect_a_note_says_so():
    (note,) = pack(program("10 ? $FF+12345"), 11).notes
    assert "give --dialect turbo" in note


TRICKY = {
    "THEN 10 in a skipped block": "10 IF 0|20 IF A=1 THEN 50|30 ENDIF|40 ? 1:ENDIF|50 ? 2",
    "THEN GOTO in a skipped block": "10 IF 0|20 IF A THEN GOTO 50|30 ENDIF|40 ? 1:ENDIF|50 ? 2",
    "ENDIF after THEN": "10 IF 0|20 IF A THEN ? 1:ENDIF:? 2|30 ? 3",
    "labels for DATA": "10 DATA 1|20 #A:DATA 2|30 RESTORE #A:READ A:? A:RESTORE #B:READ A:? A|"
    "40 #B|50 DATA 3|60 #A:DATA 4",
    "no word of its own": "10 ? $FF|20 IF %1 THEN REM",
    "a missing label": "10 ? 1:RESTORE #A:? 2",
    "running into PROC": "10 ? 1|20 REM|30 PROC A|40 ? 2:ENDPROC",
    "TRAP and ERL": "10 TRAP #OOPS|20 ? 1|30 ? 1/0|40 #OOPS|50 ? ERR,ERL",
    "a computed jump": "10 A=3:GOTO 35 MOD A*10+10|20 ? 1|30 ? 2|35 ? 3",
    "a condition that is not 0 or 1": "10 IF 1!2 THEN 30|20 ? 1|30 ? 2",
    "a lost newline": "10 #TOP|"
    + "|".join(f"{n} ? 1.23456712" for n in range(20, 50))
    + "|60 N=N+1:IF N<2 THEN GO# TOP",
    "a full line": f'10 DIM A$(255):A=1|20 A$="{"X" * 241}"|30 IF A|40 ? 1|50 ENDIF',
}


def generated(seed):
    """Nested blocks, one statement a line, with procedures and labels."""
    rng = random.Random(seed)
    plain = ["SUM=(SUM*3+1) MOD $65", "? SUM;", "EXEC SHOW", "READ B:? B;:RESTORE #ITEMS", "--"]
    plain += ["ON SUM&1 EXEC SHOW", "IF SUM>50 THEN ? %2;", "B=1+2+3+0+1+2+3+77+77"]

    def block(depth):
        for _ in range(3):
            n = f"COUNT{depth}"
            forms = [
                ("IF SUM&2", "ELSE", "ENDIF"),
                (f"{n}=0:WHILE {n}<2", f"{n}={n}+1:WEND"),
                (f"{n}=0:REPEAT", f"{n}={n}+1:UNTIL {n}=2"),
                ("DO", "EXIT", "LOOP"),
                (f"FOR {n}=1 TO 2", f"NEXT {n}"),
            ]
            first, *rest = rng.choice(forms) if depth < 2 else [rng.choice(plain)]
            yield first
            for statement in rest:
                yield from block(depth + 1)
                yield statement

    rows = [*block(0), "END", "DATA 5", "PROC SHOW", '? "S";', "ENDPROC", "#ITEMS", "DATA 6"]
    return "|".join(f"{10 * n} {row}" for n, row in enumerate(rows, 1))


def outcome(atari, tokens):
    """The screen, but for the line that an error names."""
    with suppress(BasicError):
        atari.run(Loaded("test", "test", tokens.to_bytes(), dialect=TURBO))
    rows = [row for row in str(atari.screen).splitlines() if "ERROR-" not in row]
    return rows, atari.error and atari.error.code


@pytest.mark.parametrize(
    "text", [*TRICKY.values(), *map(generated, range(6))], ids=[*TRICKY, *map(str, range(6))]
)
def test_programs_do_the_same_when_packed(turbo, text):
    source = program(text)
    with Atari(turbo=turbo) as atari:
        expected = outcome(atari, source)
        for width in (256,) if "XXX" in text else (60, 256):
            assert outcome(atari, pack(source, width).program) == expected
