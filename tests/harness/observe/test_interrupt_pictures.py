"""Pictures of display list interrupts. The handlers are in page 6."""

import io
import warnings
import zipfile
import zlib

import numpy as np
import psutil
import pytest
from PIL import Image, ImageSequence

from atari.picture import png
from harness import Atari, BasicError, Coverage, Crash, programs
from harness.observe.pictures import Recorder
from harness.verify.explore.findings import Scene
from tests.checksums import frame_checksums
from tests.support import observe

HPOSP0, HPOSM0, SIZEP0, GRAFP0, COLPM0 = 0xD000, 0xD004, 0xD008, 0xD00D, 0xD012
COLPF0, COLPF1, COLPF2, COLPF3, COLBK, PRIOR = range(0xD016, 0xD01C)
GRACTL, DMACTL, CHACTL, DLISTL, HSCROL, VSCROL = 0xD01D, 0xD400, 0xD401, 0xD402, 0xD404, 0xD405
PMBASE, CHBASE, VCOUNT, VDSLST, RANDOM = 0xD407, 0xD409, 0xD40B, 0x200, 0xD20A
HANDLER, LIST = 0x600, 0x8400
WAIT = 'OPEN #1,4,0,"K:":GET #1,K'
COLOURS = "FOR I=0 TO 8:POKE 704+I,I*26+21:NEXT I"

# The 6502's instructions, as lists of bytes.
PHA, PLA, RTI, NOP, DEX, INX, TAX, TXA, ASL = ([n] for n in b"\x48\x68\x40\xea\xca\xe8\xaa\x8a\x0a")
WSYNC = [0x8D, 0x0A, 0xD4]
START = bytes.fromhex(
    "68"  #             PLA
    "AD 0B D4 D0 FB"  # wait for the top of the picture
    "AD 0B D4 C9 7D 90 F9"  # and for its end
    "A9 C0 8D 0E D4 60"  # switch the interrupts on, and return
)


def absolute(opcode, address):
    return [opcode, address % 256, address // 256]


def lda(address):
    return absolute(0xAD, address)


def sta(address):
    return absolute(0x8D, address)


def put(address, value):
    return [0xA9, value, *sta(address)]


def loop(count, *body):
    """The body with X from `count` down to 1."""
    code = [byte for part in (*body, DEX) for byte in part]
    return [*TXA, *PHA, 0xA2, count, *code, 0xD0, 254 - len(code), *PLA, *TAX]


def handler(*body):
    return [byte for part in (PHA, *body, PLA, RTI) for byte in part]


def in_turn(*bodies):
    """Handlers of which each names the next, and the last the first."""
    code = []
    for number, body in enumerate(bodies, 1):
        size = len(handler(*body, put(VDSLST, 0)))
        code += handler(*body, put(VDSLST, 0 if number == len(bodies) else len(code) + size))
    return code


def rows(mode, count=20, at=(9,), flags=0):
    """A display list over the OS's font, with an interrupt after the rows `at`."""
    modes = [mode | flags | 128 * (row in at) for row in range(count)]
    return [112, 112, 64 | modes[0], 0, 225, *modes[1:]]


def source(code, instructions, *setup, last=WAIT):
    """A program that sets this up. It starts the interrupts in the blank, to keep their turns."""
    start, code = HANDLER + len(code), [*code, *START]
    data = [*code, *instructions, 65, LIST % 256, LIST // 256]
    lines = [
        f"{COLOURS}:FOR I=0 TO {len(code) - 1}:READ B:POKE {HANDLER}+I,B:NEXT I",
        f"FOR I=0 TO {len(instructions) + 2}:READ B:POKE {LIST}+I,B:NEXT I",
        *(f"DATA {','.join(map(str, data[at : at + 25]))}" for at in range(0, len(data), 25)),
        f"POKE 560,{LIST % 256}:POKE 561,{LIST // 256}:POKE 512,0:POKE 513,6",
        *setup,
        f"A=USR({start})",
        last,
    ]
    return "".join(f"{number} {line}\n" for number, line in enumerate(lines, 1))


PLAYERS = (
    "FOR I=0 TO 3:POKE 53248+I,70+I*25:POKE 53252+I,60+I*35:NEXT I",
    "POKE 54279,232:POKE 53277,3:POKE 559,62:POKE 623,1",
)
DOZEN = range(0, 24, 2)
SPLIT = handler(WSYNC, put(COLPF2, 52))
BY_LINE = handler(lda(VCOUNT), ASL, WSYNC, sta(COLBK), sta(COLPF2))
RAINBOW = handler(loop(100, TXA, ASL, WSYNC, sta(COLBK)))
SCENES = {
    "a colour split": (SPLIT, rows(2)),
    "a dozen colours": (BY_LINE, rows(2, 24, DOZEN)),
    "three colours at once": (
        handler(WSYNC, put(COLPF0, 52), put(COLPF1, 200), put(COLPF2, 14)),
        rows(13, 80, [30]),
    ),
    "colours that come too late for the border": (
        handler(WSYNC, *(put(COLPF0 + n % 5, 20 + 34 * n) for n in range(7))),
        rows(14, 70, [30]),
    ),
    "on blank lines": (BY_LINE, [240, 240, 128, 128, 144, *rows(6)[2:], 176, 112]),
    "on every line": (BY_LINE, rows(14, 60, range(60))),
    "handlers in turn": (
        in_turn(*([WSYNC, put(COLBK, colour)] for colour in (52, 200, 136))),
        rows(4, 20, (3, 9, 15)),
    ),
    "a rainbow": (RAINBOW, rows(4, 20, [2])),
    "a rainbow past the last line": (RAINBOW, rows(6, 24, [20])),
    "indexed stores": (
        handler(WSYNC, loop(4, TXA, ASL, ASL, ASL, ASL, ASL, absolute(0x9D, COLPF0))),
        rows(14, 70, [30]),
    ),
    "stripes within a line": (
        handler(WSYNC, *[NOP] * 14, *(put(COLBK, 20 + 34 * n) for n in range(6))),
        [112, 240, 112, *rows(2, at=[])[2:]],
    ),
    "a second font": (handler(WSYNC, put(CHBASE, 204)), rows(2)),
    "a font for each half of GRAPHICS 1": (handler(WSYNC, put(CHBASE, 226)), rows(6)),
    "a font in mid-row": (handler(*[WSYNC] * 4, put(CHBASE, 204)), rows(4)),
    "a font in mid-line": (handler(*[WSYNC] * 4, *[NOP] * 10, put(CHBASE, 204)), rows(2)),
    "a reflection": (handler(WSYNC, put(CHACTL, 6), put(COLPF2, 116)), rows(2)),
    "a player in three places": (
        in_turn(*([WSYNC, put(HPOSP0, x), put(COLPM0, x)] for x in (180, 120, 70))),
        rows(4, 20, (3, 9, 15)),
        *PLAYERS,
    ),
    "sizes and missiles": (
        in_turn(*([WSYNC, put(SIZEP0, n), put(HPOSM0, 60 + 20 * n)] for n in (3, 1, 0))),
        rows(6, 20, (3, 9, 15)),
        *PLAYERS,
    ),
    "a wavy player": (
        handler(loop(60, TXA, [0x09, 64], WSYNC, sta(HPOSP0))),
        rows(13, 70, [10]),
        *PLAYERS,
    ),
    "a shape without DMA": (
        handler(loop(40, TXA, WSYNC, sta(GRAFP0)), WSYNC, put(GRAFP0, 0)),
        rows(6),
        "POKE 53248,100",
    ),
    "players behind the lower half": (handler(WSYNC, put(PRIOR, 4)), rows(4), *PLAYERS),
    "other shapes below": (
        in_turn([WSYNC, put(PMBASE, 240)], [WSYNC, put(PMBASE, 232)]),
        rows(4, 20, (5, 15)),
        *PLAYERS,
    ),
    "GRAPHICS 9 above text": (handler(WSYNC, put(PRIOR, 0)), rows(2), "POKE 623,64"),
    "parallax": (
        in_turn(*([WSYNC, put(HSCROL, n)] for n in (3, 9, 14))),
        rows(6, 20, (3, 9, 15), flags=16),
    ),
    "wavy text": (handler(loop(60, TXA, WSYNC, sta(HSCROL))), rows(7, 12, [2], flags=16)),
    "two regions that scroll down": (
        in_turn([WSYNC, put(VSCROL, 2)], [WSYNC, put(VSCROL, 5)]),
        [112, 98, 0, 225, 34, 34, 2, 130, 2, 38, 38, 38, 6, 134, 6],
    ),
    "a narrow lower half": (handler(WSYNC, put(DMACTL, 33)), rows(6)),
    "a dark lower half": (handler(WSYNC, put(DMACTL, 0)), rows(6)),
    "a screen that changes under the beam": (
        in_turn([put(0x8001, 33)], [put(0x8001, 34)]),
        [112, 240, 112, 66, 0, 128, 240, 112, 66, 0, 128],
    ),
}


def checksum(image):
    return zlib.adler32(image.tobytes())


def picture(atari):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        return atari.screenshot()


def disk_of(text):
    return programs.from_text(text, pytest.fail).disk()


@pytest.mark.parametrize("scene", SCENES)
def test_a_picture_with_interrupts_is_the_emulators_frame_to_the_pixel(scene):
    settings = {"a rainbow": {"pal": True}, "parallax": {"machine": "800"}}.get(scene, {})
    text = source(*SCENES[scene])
    with Atari(**settings) as atari:
        atari.run(text)
        at_the_key = picture(atari)
        atari.run_frames(3)
        at_the_blank = picture(atari)
        atari.poke(54286, 64)
        atari.run_frames(2)
        assert picture(atari) != at_the_blank
    assert {checksum(at_the_key), checksum(at_the_blank)} == {
        frame_checksums(disk_of(text), **settings)[-1]
    }


def test_without_wsync_the_colour_changes_in_mid_line_as_in_one_of_the_emulators_frames(atari):
    text = source(handler(put(COLPF2, 52)), rows(2))
    atari.run(text)
    image = picture(atari)
    assert len(set(np.asarray(image)[16 + 79, 8:328] >> 4)) == 2
    assert checksum(image) in frame_checksums(disk_of(text))


def test_handlers_stay_in_turn_wherever_in_the_frame_the_program_stands(atari):
    atari.run(
        source(*SCENES["handlers in turn"], last="A=STICK(0):GOTO PEEK(PEEK(138)+256*PEEK(139))")
    )
    machine, lines, seen = atari.engine.machine, set(), set()
    for _ in range(40):
        machine.polled = None
        atari.wait()
        lines.add(machine.monitor.beam[0] // 50)
        seen.add(checksum(picture(atari)))
    assert len(lines) >= 4
    assert len(seen) == 1


def test_pictures_cost_a_seeded_program_no_cycle_and_repeat_even_with_noise():
    stars = handler(lda(RANDOM), WSYNC, sta(COLBK))
    text = source(stars, rows(2), last="FOR I=1 TO 60:R=R+RND(0):NEXT I")
    ends, films = [], []
    for filmed in (False, True, True):
        with Atari(seed=1) as atari:
            if filmed:
                observe(atari, recorder := Recorder())
            atari.run(text)
            if filmed:
                films.append(recorder.gif())
            ends.append((atari.vars["R"], atari.engine.machine.cycles, atari.read(0, 0xA000)))
    assert ends[0] == ends[1] == ends[2]
    assert films[0] == films[1]


def test_a_film_shows_the_interrupts_even_after_the_machine_is_off(atari):
    observe(atari, recorder := Recorder())
    atari.run(source(SPLIT, rows(2)))
    expected = picture(atari).convert("RGB")
    atari.close()
    *_, last = (
        f.convert("RGB") for f in ImageSequence.Iterator(Image.open(io.BytesIO(recorder.gif())))
    )
    assert last.resize(expected.size, Image.Resampling.NEAREST).tobytes() == expected.tobytes()
    assert not recorder.flaws


def test_the_second_process_runs_only_for_interrupts_and_ends_with_the_session(atari):
    def emulators():
        return sum("atari800" in child.name() for child in psutil.Process().children())

    before = emulators()
    atari.run(source(SPLIT, rows(2), last=f"POKE 54286,64:{WAIT}"))
    picture(atari)
    assert emulators() == before + 1
    atari.poke(54286, 192)
    picture(atari)
    assert emulators() == before + 2
    atari.close()
    assert emulators() == before


def test_an_interrupt_that_would_crash_gets_a_warning_and_the_next_picture_is_right(atari):
    atari.run(source(SPLIT, rows(2)))
    right = picture(atari)
    atari.poke(HANDLER, 2)
    with pytest.warns(UserWarning, match="leaves out the display list interrupts: one .* crashes"):
        assert atari.screenshot() != right
    atari.poke(HANDLER, SPLIT[0])
    assert picture(atari) == right


def test_after_a_crash_the_picture_says_that_it_lacks_the_interrupts(atari):
    atari.run(source(SPLIT, rows(2)))
    picture(atari)
    atari.poke(HANDLER, 2)
    with pytest.raises(Crash):
        atari.run_frames(2)
    with pytest.warns(UserWarning, match="the machine is off"):
        assert atari.screenshot().size == (336, 240)


def test_a_switch_to_another_list_gets_a_warning(atari):
    atari.run(source(handler(WSYNC, put(DLISTL, LIST % 256 + 20)), rows(2)))
    with pytest.warns(UserWarning, match="another display list"):
        atari.screenshot()


def test_a_loop_that_pokes_a_chip_gets_a_warning_and_a_poke_to_a_shadow_does_not(atari):
    atari.run("10 POKE 712,52:A=STICK(0)\n20 POKE 712,14:GOTO 20")
    picture(atari)
    atari.run("10 A=STICK(0)\n20 POKE 53274,14:GOTO 20")
    atari.run_frames(2)
    with pytest.warns(UserWarning, match=r"straight to COLBK \(53274\)"):
        atari.screenshot()


def test_run_draws_both_colours_of_a_split(cli, listing, tmp_path):
    path = listing(source(SPLIT, [112, 112, 66, 0, 128, *[2] * 8, 130, *[2] * 10]))
    result = cli("run", path, "--png", tmp_path / "a.png", "--gif", tmp_path / "a.gif")
    assert (result.exit_code, result.stderr) == (0, "")
    image = Image.open(tmp_path / "a.png")
    assert (image.getpixel((300, 100)), image.getpixel((300, 300))) == (176, 52)


def test_run_warns_once_for_each_file_of_what_it_cannot_draw(cli, listing, tmp_path):
    path = listing("10 POKE 53274,14:GOTO 10")
    files = "--png", tmp_path / "a.png", "--gif", tmp_path / "a.gif"
    result = cli("run", path, "--frames", "300", *files)
    assert result.exit_code == 0
    assert [line.split(": ")[0][-5:] for line in result.stderr.splitlines() if "COLBK" in line] == [
        "a.png",
        "a.gif",
    ]


def test_machine_code_that_races_the_beam_without_interrupts_gets_a_warning(atari):
    kernel = [*lda(VCOUNT), *WSYNC, *sta(COLBK), *absolute(0x4C, HANDLER)]
    atari.run("10 A=STICK(0):A=USR(1536)")
    for offset, byte in enumerate(kernel):
        atari.poke(HANDLER + offset, byte)
    atari.run_frames(3)
    with pytest.warns(UserWarning, match="straight to COLBK"):
        atari.screenshot()


def test_an_entry_shows_the_interrupts_and_warns_once_of_what_it_cannot_draw(
    cli, listing, tmp_path
):
    path = listing(
        "10 FOR I=0 TO 10:READ B:POKE 1536+I,B:NEXT I:POKE PEEK(560)+256*PEEK(561)+16,130\n"
        f"20 POKE 512,0:POKE 513,6:POKE 54286,192:DATA {','.join(map(str, SPLIT))}\n"
        "30 POKE 53266,14:A=STICK(0):GOTO 30\n"
    )
    result = cli("entry", path, "-o", tmp_path / "e.zip", "--keys", "{WAIT 30}")
    assert result.exit_code == 0
    assert result.stderr.count("straight to COLPM0") == 1
    with zipfile.ZipFile(tmp_path / "e.zip") as entry:
        name = next(name for name in entry.namelist() if name.endswith("screenshot-2.png"))
        image = Image.open(io.BytesIO(entry.read(name)))
    assert (image.getpixel((300, 100)), image.getpixel((300, 400))) == (148, 52)


def test_a_program_that_does_without_the_os_has_its_own_list_and_a_warning_if_it_races(atari):
    atari.run(source([], rows(7, 8, at=()), last="POKE 54286,0:A=STICK(0):A=USR(1700)"))
    expected = picture(atari)
    atari.poke(560, 77)
    for offset, byte in enumerate(absolute(0x4C, 1700)):
        atari.poke(1700 + offset, byte)
    atari.run_frames(3)
    assert picture(atari) == expected
    for offset, byte in enumerate([*WSYNC, *absolute(0x4C, 1700)]):
        atari.poke(1700 + offset, byte)
    with pytest.warns(UserWarning, match="while it races the beam"):
        atari.screenshot()


@pytest.mark.parametrize("settings", [{"rnd": 1}, {"strict": True}])
def test_the_harnesss_other_patches_change_no_picture(atari, settings):
    text = source(BY_LINE, rows(2, 18, DOZEN))  # which shows only the font, the same in each ROM
    atari.run(text)
    with Atari(**settings) as patched:
        Coverage().watch(patched)
        patched.run(text)
        patched.hold("FIRE")
        assert picture(patched) == picture(atari)
        patched.restore(patched.snapshot())
        assert picture(patched) == picture(atari)


def test_a_findings_picture_has_the_interrupts(atari):
    text = source(SPLIT, rows(2), last=f"{WAIT}:A=1/0")
    atari.run(text)
    before = png(picture(atari))
    observe(atari, scene := Scene())
    with pytest.raises(BasicError):
        atari.press("A")
    assert scene.picture == before
