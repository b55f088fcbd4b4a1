"""What structured source compiles to, and what that does on the emulator."""

import json
from pathlib import Path

import pytest

from atari import memory_map
from atari.basic import tokenize
from atari.basic.structured.hardware import ADDRESSES
from atari.basic.text.lister import listed
from conformance.structured.programs import program
from conformance.structured.screens import forms, screens

ATARI = "$dialect atari\n"
RECORDED = json.loads(Path(__file__).with_name("turbo_screens.json").read_text("utf-8"))


def compiled(source):
    return b"\n".join(listed(tokenize(source).program)).decode("latin-1")


@pytest.mark.parametrize(
    ("source", "result"),
    [
        ("while a<9\na=a+1\nwend", "1 ON A>=9 GOTO 2:A=A+1:GOTO 1\n2 END "),
        ("repeat\na=a+1\nuntil a=9", "1 A=A+1:ON A<>9 GOTO 1"),
        ("if a\nb=1\nendif\nc=1", "1 IF A THEN B=1\n2 C=1"),
        ("a=peek(20) div 8", "1 A=INT(PEEK(20)/8)"),
        ("poke @PCOLR0+2,$1F", "1 POKE 706,31"),
        ("a=not b=1", "1 A=B<>1"),
        ("a=-b^2", "1 A=(-B)^2"),
        ("done=1:? done", "1 DONE=1:? DONE"),
        ("printer=1", "1 LET PRINTER=1"),
        ("if (a+1) = 2\nprint (a) = 1\nendif", "1 IF A+1=2 THEN PRINT A=1"),
        ("repeat\nuntil (a) = 1", "1 ON A<>1 GOTO 1"),
        ("dim list(1)\n$options -clear\nlist(1) = 2", "1 DIM LIST(1):LET LIST(1)=2"),
        ("$options -clear\ndim a(9)", "1 DIM A(9)"),
    ],
)
def test_the_translation_is_plain(source, result):
    assert compiled(ATARI + source) == result


def test_without_the_line_the_source_is_turbo_basic():
    assert compiled("repeat\n  done = done+1\nuntil done") == "1 REPEAT :LET DONE=DONE+1:UNTIL DONE"


@pytest.mark.parametrize(
    ("mode", "result"),
    [("default", "? ERR OR 1"), ("extended", "? VERROR1"), ("compatible", "? ERR OR 1")],
)
def test_the_mode_says_how_a_word_is_read(mode, result):
    assert compiled(f"$dialect turbo\n$options mode={mode}\n? error1") == f"1 {result}"


def test_options_alone_leave_atari_basic_as_it_was():
    assert tokenize("$options +optimize\n\n10 ? 1\n").program == tokenize("10 ? 1").program


def test_each_variable_keeps_its_long_name_and_each_label_its_line():
    source = ATARI + "my_a=1:mya=2:exec draw,3:end\nproc draw,x\n? x mod 2*peek(1) mod 3\nendproc"
    found = tokenize(source)
    assert found.long_names == {"MYA2": "MY_A", "DRAWX": "DRAW.X", "T1": ""}
    assert found.labels == {"DRAW": 2}


def test_the_hardwares_names_agree_with_the_memory_map():
    shared = [name for name in ADDRESSES if isinstance(getattr(memory_map, name, None), int)]
    assert len(shared) > 60
    assert all(ADDRESSES[name].value == getattr(memory_map, name) for name in shared)


def test_generated_programs_give_the_screens_that_turbo_basic_gave():
    built = [each for seed in RECORDED for each in forms(program(int(seed)), "atari").values()]
    per_seed = len(built) // len(RECORDED)
    expected = [screen for screen in RECORDED.values() for _ in range(per_seed)]
    assert screens(built, None, None) == expected


def test_the_interpreter_still_gives_the_recorded_screens(turbo):
    built = [forms(program(int(seed)), "turbo")["turbo"] for seed in RECORDED]
    assert screens(built, turbo, None) == list(RECORDED.values())


@pytest.fixture(params=["atari", "turbo"])
def run(request, atari):
    """Run a source in one dialect. Turbo-BASIC XL shows that the expected values are its own."""
    if request.param == "turbo":
        request.getfixturevalue("turbo")
    return lambda source, **more: atari.run(f"$dialect {request.param}\n{source}", **more)


def test_parameters_and_locals_belong_to_their_procedure(atari, run):
    run('d=3:a=4\nexec show,d+5,"Hello"\n? d;a\nend\nproc show,a,b$(4);d\nd=a+1\n? d;b$\nendproc')
    assert "9Hell\n  34" in str(atari.screen)


def test_a_string_gets_every_byte(atari, run):
    rows = "\n".join(f"{byte:08b}".replace("0", ".").replace("1", "X") for byte in range(256))
    run(
        f"$sprite ALL$\n{rows}\n$end\ndim a$(300)\nclr\ndim a$(300)\na$(3)=@all$\n"
        "move adr(@all$),@PAGE6,len(@all$)\na=adr(a$)"
    )
    assert atari.read(0x600, 256) == atari.read(atari.vars["A"] + 2, 256) == bytes(range(256))


def test_a_font_is_cut_into_characters(atari, run):
    rows = "\n".join(["XXXXXXXX ........"] + ["X....... .......X"] * 7)
    run(f"$font F$\n{rows}\n$end\nmove adr(@f$),1536,16")
    assert atari.read(1536, 16) == bytes([255, *[128] * 7, 0, *[1] * 7])


def test_a_string_in_brackets_may_span_lines(atari, run):
    run('? ["A\nB"]\n? "C"')
    assert "A\n  B\n  C" in str(atari.screen)


@pytest.mark.parametrize("pause", ["pause 30", "n=300:pause n"])
def test_pause_waits_one_frame_more_than_it_says(atari, run, pause):
    run(f"poke 19,0:poke 20,0\n{pause}\nt=peek(20)+256*peek(19)")
    assert 1 <= atari.vars["T"] - (30 if pause == "pause 30" else 300) <= 5


def test_get_input_and_put_need_no_channel(atari, run):
    run('dim n$(9)\ncls\nget k\ninput "Name:",n$\ninput "Age";a\nput k,33\nsound:close')
    atari.type("XBOB\n7\n")
    assert str(atari.screen).startswith("  Name:BOB\n  Age?7\n  X!")


def test_files_are_renamed_locked_and_deleted(atari, run):
    source = 'rename "D:A,B"\ndelete "D:C"\nlock "D:B"\ntrap #kept\ndelete "D:B"\n#kept\ne=err'
    run(source, files={"A": b"1", "C": b"2"})
    assert (atari.file("B"), atari.vars["E"]) == (b"1", 167)


def test_all_of_a_whiles_condition_is_worked_out_again_at_each_turn(run, atari):
    run("n=1\nwhile (n*7) mod (n+9) > 1 and n < 30\nn=n+1\nwend")
    assert atari.vars["N"] == next(n for n in range(1, 30) if n * 7 % (n + 9) <= 1)
