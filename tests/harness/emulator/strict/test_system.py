"""The strict OS against what Atari's XL OS and OS B did, with BASIC revision C."""

import pytest

from harness import Atari

WAIT = 'OPEN #1,4,0,"K:":GET #1,K'
"""Keeps a picture on the screen, where the prompt would clear it."""


@pytest.fixture(scope="module")
def xl():
    with Atari(strict=True) as atari:
        yield atari


@pytest.fixture(scope="module")
def os_b():
    with Atari(strict=True, machine="800") as atari:
        yield atari


def error_of(atari, statements, then="END"):
    """Run the statements, and go on with `then` whether they fail or not. No error gives 0."""
    atari.run(f"10 TRAP 20:{statements}\n20 E=PEEK(195):{then}\n")
    return atari.vars["E"]


def drawn(atari, width, height):
    return ["".join(".123"[colour] for colour in row[:width]) for row in atari.pixels[:height]]


@pytest.mark.parametrize(
    ("statements", "error"),
    [
        ("GET #1,A", 131),
        ('OPEN #1,4,0,"K:":CLOSE #1:GET #1,A', 133),
        ('XIO 99,#1,0,0,"S:"', 132),
        ('OPEN #1,12,0,"C:"', 146),
        ('LPRINT "A"', 0),
        ('OPEN #1,4,0,"P:":GET #1,A', 146),
        ("POSITION 0,24:? 1", 141),
        ("GRAPHICS 7:PLOT 0,0:DRAWTO 200,10", 141),
        ("GRAPHICS 8:PLOT 319,191", 0),
        ("GRAPHICS 8:PLOT 320,0", 141),
        ("DIM A$(30000):GRAPHICS 8", 147),
        ("A=1E-97*1E-97", 11),
        ("A=1E-97/1E97", 11),
        ("A=1E-98/10", 0),
        ("A=EXP(-300)", 3),
    ],
)
def test_a_statement_fails_with_ataris_error(xl, statements, error):
    assert error_of(xl, statements) == error


@pytest.mark.parametrize(
    ("statements", "on_xl", "on_os_b"),
    [
        ("GRAPHICS 15", 0, 145),
        ('GRAPHICS 9:COLOR 1:PLOT 5,0:POKE 765,2:POSITION 5,2:XIO 18,#6,0,0,"S:"', 0, 141),
        ("GRAPHICS 3:POSITION 0,30:PUT #6,125", 0, 141),
    ],
)
def test_each_machine_has_its_own_errors(xl, os_b, statements, on_xl, on_os_b):
    assert (error_of(xl, statements), error_of(os_b, statements)) == (on_xl, on_os_b)


@pytest.mark.parametrize(
    ("statements", "value"),
    [
        ("STATUS #3,A", 130),
        ('POSITION 0,5:? "ABC";:A=PEEK(99)', 5),
        ("POKE 83,60:? CHR$(31);:A=PEEK(83)", 39),
        ("GRAPHICS 7:A=PEEK(741)+256*PEEK(742)", 36769),
        ("POKE 1536,0.005:A=PEEK(1536)", 1),
    ],
)
def test_a_program_sees_ataris_value(xl, statements, value):
    assert (error_of(xl, statements), xl.vars["A"]) == (0, value)


def test_numbers_are_read_worked_out_and_printed_to_ataris_digits(xl):
    printed = {
        "2/3": "0.666666666",
        "10000000+0.999": "10000000.9",
        'VAL("1234567895")': "1234567890",
        'VAL("25E0")': "25",
        "0.001": "1.0E-03",
        "-0.0001": "-1E-04",
        "123456*654321": "8.07798533E+10",
        "2^8": "256",
        "(-3)^3": "-27",
        "7^7": "823543",
        "EXP(1)": "2.71828179",
        "CLOG(1000)": "3",
        "4*ATN(1)": "3.14159267",
    }
    xl.run("".join(f"{line} ? {expression}\n" for line, expression in enumerate(printed)))
    assert [row.strip() for row in xl.screen.lines[: len(printed)]] == list(printed.values())


def test_a_cursor_off_the_screen_goes_home(xl):
    assert error_of(xl, 'POSITION 40,4:? "A"', then="X=PEEK(85):Y=PEEK(84)") == 141
    assert (xl.vars["X"], xl.vars["Y"]) == (2, 0)


def test_a_line_and_a_fill_set_ataris_pixels(xl):
    xl.run(
        "10 GRAPHICS 19:COLOR 1:PLOT 9,0:DRAWTO 6,4\n"
        '20 COLOR 2:PLOT 0,0:POKE 765,3:POSITION 2,4:XIO 18,#6,0,0,"S:"\n'
        f"30 {WAIT}\n"
    )
    assert drawn(xl, 10, 5) == [
        "2........1",
        ".23333331.",
        ".2333331..",
        "..233331..",
        "..23331...",
    ]


def test_a_line_that_leaves_the_screen_is_drawn_up_to_the_edge(xl):
    assert error_of(xl, "GRAPHICS 19:COLOR 1:PLOT 0,0:DRAWTO 200,10", then=WAIT) == 141
    assert [row.count("1") for row in drawn(xl, 40, 4)] == [10, 20, 10, 0]


@pytest.mark.parametrize("machine", ["xl", "os_b"])
@pytest.mark.parametrize(("logical_column", "row_of_b"), [(0, 7), (81, 6)])
def test_printing_in_the_last_column_inserts_a_row_while_logcol_is_low(
    request, machine, logical_column, row_of_b
):
    atari = request.getfixturevalue(machine)
    atari.run(
        f'10 POSITION 2,6:? "B":POKE 99,{logical_column}:POSITION 39,5:? "A";:POSITION 2,10\n'
    )
    assert atari.screen.lines[row_of_b].strip() == "B"


def test_control_characters_edit_a_logical_line(xl):
    up, left, backspace, insert_line, delete, insert = (
        f"CHR$({code})" for code in (28, 30, 126, 157, 254, 255)
    )
    xl.run(
        f'10 ? "ABCDEF";{left};{left};{backspace};{delete};{left};{insert};"-"\n'
        f'20 ? "LAST":? {up};{insert_line};"NEW":POSITION 2,10\n'
    )
    assert [row.strip() for row in xl.screen.lines[:3]] == ["AB-CEF", "NEW", "LAST"]


def test_the_editor_reads_back_a_line_that_was_corrected(xl):
    xl.run("10 DIM A$(60):INPUT A$\n")
    xl.type("A" * 40 + "X{BACKSPACE}B  {ENTER}")
    assert xl.vars["A$"] == "A" * 40 + "B"


def test_a_forced_read_takes_a_line_from_the_screen(xl):
    xl.run('10 POSITION 2,4:? "A=42:CONT":POSITION 0,0:POKE 842,13:STOP\n20 POKE 842,12\n')
    assert xl.vars["A"] == 42


def test_the_keyboard_gives_inverse_letters_but_plain_control_characters(xl):
    keys = {"A": 0x3F, "B": 0x8E, "C": 0x03}
    reads = ":".join(f"POKE 764,{code}:GET #1,{name}" for name, code in keys.items())
    xl.run(f'10 OPEN #1,4,0,"K:":POKE 694,128:{reads}\n')
    assert [xl.vars[name] for name in keys] == [193, 28, 28]


def test_a_forced_read_of_the_keyboard_is_no_wait_for_a_key(xl):
    xl.run('10 OPEN #1,13,0,"K:":GET #1,A\n')
    assert (xl.state, xl.vars["A"]) == ("ready", 155)


def test_a_split_screen_is_read_while_the_editor_waits_in_its_window(xl):
    xl.run('10 GRAPHICS 3:COLOR 2:PLOT 1,0:? "HOW MANY";:INPUT A\n')
    assert (drawn(xl, 3, 1), xl.text_window.lines[0].strip()) == ([".2."], "HOW MANY?")
