"""Programs do on the emulator, packed, what they do as written."""

import random
from contextlib import suppress

import pytest

from atari.basic import tokenize
from atari.basic.pack import DoesNotFit, pack
from harness import Atari, BasicError
from harness.programs import Loaded

TRICKY = {
    "jump to a remark": "10 GOTO 30|20 ? 1|30 REM|40 ? 2:GOTO 60|50 ? 3|60 REM",
    "jump to no line": "10 ? 1:GOTO 1|20 ? 2:GOTO 20",
    "remark after THEN": "10 IF 0 THEN REM|20 ? 1|30 IF 1 THEN DATA 5|40 READ A:? A",
    "IF on any number": "10 A=2:IF A THEN 30|20 ? 1|30 IF A>5 THEN 10|40 ? 2",
    "RESTORE to no line": "10 DATA 1,2|20 DATA 3|30 RESTORE 15:READ A:? A:RESTORE 99:READ A",
    "odd DATA": '10 DIM A$(9):FOR I=1 TO 7:READ A$:? "<";A$;">":NEXT I|20 DATA A, B,,C,|30 DATA ,D',
    "TRAP at the first line": "5 TRAP 5:N=N+1:? N|20 IF N=3 THEN TRAP 44444|30 ? 1/0",
    "computed jump": "10 A=1:GOTO 30+10*(A>0)|20 ? 1|30 ? 2|40 REM|50 ? 3|60 ? 4",
    "any jump": "10 FOR I=1 TO 3:GOSUB 99+I:NEXT I:END|100 ? 1|101 REM|102 ? 3:RETURN",
    "any RESTORE": "1 FOR I=4 TO 9:RESTORE I:READ A:? A:NEXT I|5 DATA 5|6 ? 0|7 DATA 7|9 DATA 9",
    "line of an error": "10 TRAP 40|20 ? 1|30 ? 1/0|40 ? PEEK(186)+256*PEEK(187)",
    "line of an error, by a counter": "10 TRAP 99:A=1|20 B=2|30 C=1/0|40 END|"
    "99 FOR I=0 TO 1:? PEEK(186+I):NEXT I",
    "DATA behind a string": '10 X=ADR("A"):DATA HELLO|20 ? CHR$(PEEK(X+5));CHR$(PEEK(X+6))',
    "DATA at any distance": '5 READ I:DATA 5|10 X=ADR("A"):DATA HELLO|20 Y=X+I:? CHR$(PEEK(Y))',
    "the line after a string": '10 X=ADR("A")|20 REM HELLO|'
    "30 FOR I=9 TO 12:? CHR$(PEEK(X+I));:NEXT I",
    "STOP": "10 ? 1|20 STOP|30 ? 2",
    "CLR": "10 ? 77+77+77:CLR|20 ? " + ":? ".join(["77+77+77+77"] * 6) + "|30 ? 77+77+77+77+77+77",
    "RUN": "10 POKE 1536,PEEK(1536)+1|"
    + "".join(f"{n} ? 7+7+7+7+7+7+7+7+0+0;|" for n in range(20, 30))
    + "40 IF PEEK(1536)<3 THEN RUN",
}


def program(text):
    return tokenize(text.replace("|", "\n") + "\n").program


def outcome(atari, tokens):
    """The screen, but for the line that an error names."""
    with suppress(BasicError):
        atari.run(Loaded("test", "test", tokens.to_bytes()))
    rows = [row for row in str(atari.screen).splitlines() if "ERROR-" not in row.upper()]
    return rows, atari.error and atari.error.code


def generated(seed):
    """Jumps lead only forward, so it ends."""
    rng, lines = random.Random(seed), []
    for number in range(10, 250, 10):
        later, name = rng.randrange(number + 10, number + 40, 10), rng.choice(["ONCE", "B", "SUM"])
        plain = [f"LET {name}={name}+7", f'PRINT {name};" ";', f"? {number};", "GOSUB 900"]
        plain += ["READ B:? B;", f"RESTORE {rng.randrange(250)}", "FOR I=1 TO 2:? I;:NEXT I"]
        ends = ["REM X", f"DATA {number},7", f"IF {name}>7 THEN {later}", f"IF {name} THEN ? 0;"]
        ends += [f"ON B>99 GOTO {later}", f"GOTO {later}+10*(B>7)" if seed % 2 else "? 7;"]
        lines.append(f"{number} " + ":".join([*rng.choices(plain, k=number % 3), rng.choice(ends)]))
    lines += [f"{number} REM" for number in range(250, 290, 10)]
    return "|".join([*lines, "800 END", "900 ? 9;:RETURN", "910 DATA " + ",".join("123456789" * 2)])


@pytest.mark.parametrize("text", TRICKY.values(), ids=TRICKY)
def test_tricky_programs(atari, text):
    source = program(text)
    expected = outcome(atari, source)
    for width in (70, 256):
        assert outcome(atari, pack(source, width).program) == expected


@pytest.mark.parametrize("seed", range(12))
def test_generated_programs(atari, seed):
    source = program(generated(seed))
    assert outcome(atari, pack(source, (50, 80, 256)[seed % 3]).program) == outcome(atari, source)


def test_constants_become_variables_only_where_bytes_are_the_limit():
    source = program("|".join(f"{n} POKE 710,710" for n in range(20)))
    assert pack(source, 256).lines == (b"0A=710" + b":POKEA,A" * 20,)
    assert pack(source, 80).program.names == ()


def test_a_program_that_lists_itself_keeps_its_tokens():
    source = program("10 REM Hello|20 LET SCORE=1:PRINT SCORE|30 LIST")
    assert pack(source, 80).program == source


def test_reading_only_the_string_itself_does_not_hold_packing_back():
    packed = pack(program('10 X=ADR("AB"):DATA 1|20 FOR I=0 TO 1:? PEEK(X+I):NEXT I'), 80)
    assert (len(packed.lines), packed.notes) == (1, ())


@pytest.mark.parametrize(
    ("text", "words"),
    [("10 INPUT A|20 ? PEEK(A)", "line 20 PEEKs"), ("10 ? 1|20 RUN", "line 20 has a RUN")],
)
def test_pack_says_what_it_cannot_vouch_for(text, words):
    (note,) = pack(program(text), 80).notes
    assert note.startswith(words)


def test_a_bare_run_starts_again_before_and_after_packing_under_strict():
    source = program('10 ? "A";|20 POKE 1536,PEEK(1536)+1:IF PEEK(1536)<4 THEN RUN')
    with Atari(strict=True) as atari:
        for tokens in (source, pack(source, 80).program):
            assert outcome(atari, tokens)[0][0].strip() == "AAAA"


def test_what_an_if_governs_is_not_split():
    with pytest.raises(DoesNotFit, match="line 10 is 5 characters too long"):
        pack(program("10 IF A THEN ? 1:? 2:? 3:? 4:? 5:? 6"), 21)
