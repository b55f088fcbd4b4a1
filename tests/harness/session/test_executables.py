import time

import pytest

from atari import FormatError
from atari.executable import Executable, Segment
from harness import Atari, Crash, Hang
from harness.emulator.monitor import Monitor
from harness.observe.coverage import Coverage
from tests.support import assembled, xex

RUNAD, INITAD = 0x2E0, 0x2E2
KEEP = "ldx $600 | sta $601,x | inc $600"


@pytest.fixture
def file(tmp_path):
    def write(source, start=0x2000):
        path = tmp_path / "game.xex"
        path.write_bytes(xex(source, start) if isinstance(source, str) else source.to_bytes())
        return path

    return write


def kept(atari):
    return list(atari.read(0x601, atari.peek(0x600)))


@pytest.mark.parametrize("machine", ["xl", "800"])
@pytest.mark.parametrize("start", [0x0700, 0x1E00, 0x2000, 0xA000])
def test_it_loads_anywhere_with_basic_off_and_ends(file, machine, start):
    with Atari(machine=machine) as atari:
        atari.run(file('print "HELLO" | rts', start))
        assert (str(atari.screen).split()[0], atari.state) == ("HELLO", "ready")
        assert atari.peek(106) == 0xC0


def test_each_init_runs_once_before_the_next_segment_and_run_comes_last(atari, file):
    def keeping(value):
        return assembled(f"lda #{value} | {KEEP} | rts")

    init, data = Segment.of_word(INITAD, 0x2000), Segment(0x3000, b"x")
    run = Segment.of_word(RUNAD, 0x2000)
    atari.run(file(Executable((run, keeping(1), init, data, keeping(2), init, keeping(3)))))
    assert kept(atari) == [1, 2, 3]
    atari.run(file(Executable((keeping(1), init))))
    assert (kept(atari), atari.state) == ([1], "ready")


def test_a_file_too_large_for_single_density(atari, file):
    banks = [Segment(0x4000, bytes([n]) * 0x4000) for n in range(1, 7)]
    atari.run(file(Executable((assembled(f"lda $7FFF | {KEEP} | jmp (10)"), *banks)).runnable()))
    assert (kept(atari), atari.state) == ([6], "ready")


def test_one_that_leaves_the_loader_no_room_is_refused(atari, file):
    with pytest.raises(FormatError, match="no two pages free"):
        atari.run(file(Executable((Segment(0x700, bytes(0xA000)),)).runnable()))


def test_it_can_write_to_its_disk(atari, file):
    source = """
        ldx #16 | lda #<name | sta $354 | lda #>name | sta $355 | lda #8 | sta $35A
        lda #3 | jsr cio | lda #9 | sta $359 | jsr cio | lda #12
    cio: sta $352 | jmp $E456
    name: .byte "D:OUT", $9B
    """
    atari.run(file(source))
    assert atari.file("OUT") == b"D:OUT\x9b"


KEY_CODES = [63, 21, 21, 18]
READERS = {
    "K:": (f"loop: get_key | {KEEP} | jmp loop", list(b"ABBC")),
    "K:, slowly": (f"loop: pause 400 | get_key | {KEEP} | jmp loop", list(b"ABBC")),
    "764": (
        f"loop: lda 764 | cmp #255 | beq loop | {KEEP} | lda #255 | sta 764 | bne loop",
        KEY_CODES,
    ),
    "764, slowly": (
        f"loop: pause 200 | lda 764 | cmp #255 | beq loop | {KEEP} | lda #255 | sta 764 | bne loop",
        KEY_CODES,
    ),
    "POKEY, with the OS off": (
        f"""sei | lda #0 | sta $D40E | lda #$FE | sta $D301
        up: lda $D20F | and #4 | bne up | lda $D209 | {KEEP}
        down: lda $D20F | and #4 | beq down | bne up""",
        KEY_CODES,
    ),
    "its own interrupt": (
        f"""lda #<key | sta $208 | lda #>key | sta $209 | idle: jmp idle
        key: txa | pha | lda $D209 | {KEEP} | pla | tax | pla | rti""",
        KEY_CODES,
    ),
}


@pytest.mark.parametrize("way", READERS)
def test_each_key_arrives_once(atari, file, way):
    source, expected = READERS[way]
    atari.run(file(source))
    atari.type("ABBC")
    atari.run_frames(400)
    assert kept(atari) == expected


def test_a_program_that_polls_is_not_kept_waiting(atari, file):
    atari.run(file(READERS["POKEY, with the OS off"][0]))
    atari.type("ABBC")
    assert atari.frames < 400
    with pytest.raises(Hang):
        atari.wait(100)


def test_a_slow_program_is_run_to_its_end(atari, file):
    atari.run(file('pause 500 | print "DONE" | rts'))
    assert "DONE" in atari.screen


@pytest.mark.parametrize(
    ("address", "keys", "values"),
    [
        ("632", "{STICK0 LEFT 9}{STICK0 UP 9}", [15, 11, 14, 15]),
        ("$D300", "{STICK0 LEFT 9}{STICK1 UP 9}", [255, 251, 239, 255]),
        ("$D010", "{FIRE}{FIRE}", [1, 0, 1, 0, 1]),
        ("$D01F", "{START}{SELECT}", [7, 6, 7, 5, 7]),
    ],
)
def test_controls(atari, file, address, keys, values):
    changes = f"pause 30 | loop: lda {address} | cmp $680 | beq loop | sta $680 | {KEEP} | jmp loop"
    atari.run(file(changes))
    atari.type(keys + "{WAIT 3}")
    assert kept(atari) == values


def test_a_snapshot_and_reset(atari, file):
    atari.run(file(READERS["764"][0]))
    atari.type("A")
    moment = atari.snapshot()
    atari.type("B")
    atari.restore(moment)
    atari.type("C")
    assert kept(atari) == [63, 18]
    atari.type("{RESET}B")
    assert kept(atari) == [21]


TO_THE_CHIPS = """
    beam: lda $D40B | cmp #124 | bne beam
    lda #<list | sta $D402 | lda #>list | sta $D403 | lda #$34 | sta $D01A
"""
SHOWING = {
    "shadows": "lda #<list | sta 560 | lda #>list | sta 561 | lda #$34 | sta 712",
    "masked": f"sei | {TO_THE_CHIPS}",
    "no interrupts": f"lda #0 | sta $D40E | {TO_THE_CHIPS}",
    "no OS": f"""sei | lda #0 | sta $D40E | lda #$FE | sta $D301 | {TO_THE_CHIPS}
        lda #<nmi | sta $FFFA | lda #>nmi | sta $FFFB | lda #$40 | sta $D40E | bne idle | nmi: rti
    """,
}
OWN_SCREEN = """
    idle: jmp idle
    list: .byte $70, $46, <text, >text, $0F, $02, $41, <list, >list
    text: .byte $28, $A9 | .res 18 + 40 | .byte $2F, $2B | .res 38
"""


@pytest.mark.parametrize("way", SHOWING)
def test_a_screen_of_its_own_gives_text_and_a_picture(atari, file, way):
    atari.run(file(SHOWING[way] + OWN_SCREEN))
    assert [line.strip() for line in atari.screen.lines] == ["HI", "OK"]
    assert atari.screenshot().getpixel((150, 150)) == 0x34


@pytest.mark.parametrize(
    "action",
    [
        lambda atari: atari.vars,
        lambda atari: atari.eval("1"),
        lambda atari: atari.call(10),
        lambda atari: atari.next_rnd(0.5),
        lambda atari: Coverage().watch(atari),
    ],
)
def test_what_needs_basic_says_so(atari, file, action):
    atari.run(file("rts"))
    with pytest.raises(ValueError, match="needs BASIC, and this program is an executable"):
        action(atari)


def test_a_session_can_go_from_an_executable_to_basic(atari, file):
    with pytest.raises(FormatError, match="needs BASIC"):
        atari.load(file("rts"))
    atari.run(file("rts"))
    atari.run("10 A=6*7")
    assert atari.vars["A"] == 42


def test_a_crash_gives_the_registers(atari, file):
    with pytest.raises(Crash) as caught:
        atari.run(file("ldx #$80 | txs | ldx #2 | ldy #3 | lda #1 | sec | clv | .byte 2"))
    assert str(caught.value) == (
        "the Atari crashed: the CPU met an illegal instruction and stopped"
        " at $200B (A=$01 X=$02 Y=$03 S=$80 P=$21)"
    )
    assert (caught.value.registers["PC"], caught.value.line) == (0x200B, None)


def test_a_crash_in_usr_gives_the_line_that_called_it(atari):
    with pytest.raises(Crash, match=r"at \$0602 \(A=\$07 .* called from line 20$") as caught:
        atari.run("10 POKE 1536,169:POKE 1537,7:POKE 1538,210\n20 A=USR(1536)\n30 END")
    assert caught.value.line == 20


def test_a_crash_is_located_on_a_host_so_slow_that_each_frame_is_shown(atari, monkeypatch):
    step = Monitor.step

    def slowly(monitor, count):
        if monitor.beam[0] > 250:
            time.sleep(0.02)
        step(monitor, count)

    monkeypatch.setattr(Monitor, "step", slowly)
    for delay in (42, 49):
        with pytest.raises(Crash) as caught:
            atari.run(f"10 POKE 1536,2:FOR I=1 TO {delay}:NEXT I\n20 X=USR(1536)")
        assert (caught.value.registers["PC"], caught.value.line) == (1536, 20)
