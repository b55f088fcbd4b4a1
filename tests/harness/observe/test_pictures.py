import io
import zlib

import pytest
from PIL import Image, ImageSequence

from atari.picture.palette import palette
from harness import Atari, programs
from harness.observe import pictures
from harness.observe.pictures import Recorder
from tests.checksums import frame_checksums
from tests.support import observe, screenshot

WAIT = '90 OPEN #1,4,0,"K:":GET #1,K'
COLOURS = "FOR I=0 TO 8:POKE 704+I,I*26+21:NEXT I"


def filled(mode, count=256, step=1):
    """Lines that put every byte on the screen, with a different colour in each register."""
    return [
        f"GRAPHICS {mode}:{COLOURS}:S=PEEK(88)+256*PEEK(89):D=PEEK(560)+256*PEEK(561)",
        f"FOR I=0 TO {count - 1}:POKE S+I*{step},255-I:NEXT I",
    ]


def own_list(*instructions):
    """A display list in page 6. The OS's ROM makes a varied screen that takes no time to fill."""
    data = ",".join(map(str, [*instructions, 65, 0, 6]))
    return [
        f"{COLOURS}:FOR I=0 TO {len(instructions) + 2}:READ B:POKE 1536+I,B:NEXT I",
        f"POKE 560,0:POKE 561,6:DATA {data}",
    ]


def sprites(dma, prior, mode=4):
    """Overlapping players and missiles of every size, whose shapes are the OS's font."""
    return [
        *own_list(112, 64 + mode, 0, 225, *[mode] * 20),
        "FOR I=0 TO 3:POKE 53248+I,70+I*5:POKE 53252+I,44+I*55:POKE 53256+I,3-I:NEXT I",
        f"POKE 53260,237:POKE 54279,{232 if dma & 16 else 224}:POKE 53277,3",
        f"POKE 559,{dma}:POKE 623,{prior}",
    ]


TEXT = filled(0, step=3)
EVERY_MODE = own_list(112, 0, 66, 0, 225, *range(3, 16), 48, 67, 0, 227, *range(2, 16))
SCROLLED = own_list(112, 114, 0, 225, 51, 52, 55, 56, 61, 18, 2, 38, 6, 31, 30, 26)
SCENES = {
    **{f"GRAPHICS {mode}": filled(mode, 200 if mode < 4 else 256) for mode in range(16)},
    "no text window": filled(18, 240),
    "upside down": [*TEXT, "POKE 756,204:POKE 755,7"],
    "font off its boundary": [*TEXT, "POKE 756,226:POKE 755,0"],
    "own font": [*TEXT, "POKE 756,128:FOR I=0 TO 15:POKE 32768+I,I*17:NEXT I:POKE 755,1"],
    "lower case in GRAPHICS 1": [*filled(1), "POKE 756,226"],
    "screen off": ["POKE 712,52:POKE 559,0"],
    "every mode": EVERY_MODE,
    "narrow": [*EVERY_MODE, "POKE 559,33"],
    "wide": [*EVERY_MODE, "POKE 559,35"],
    "wrap at 4 KiB": own_list(112, 66, 236, 239, 2, 2),
    "jump, and too long a list": own_list(112, 66, 0, 225, 7, 1, 4, 6),
    "fine scrolling": [*SCROLLED, "POKE 54276,5:POKE 54277,3"],
    **{f"priority {prior}": sprites(62, prior) for prior in (0, 1, 2, 4, 8, 17, 33)},
    "double-line players": [*sprites(46, 1), "POKE 53276,165"],
    "players over text": sprites(62, 1, mode=2),
    **{f"players in GTIA mode {n}": sprites(62, 64 * n + 1, mode=2) for n in (1, 2, 3)},
    # Each shape is set, as it would otherwise be whatever the beam last fetched.
    "players without DMA": [
        *sprites(34, 1),
        "POKE 53277,0:POKE 53261,165:POKE 53262,0:POKE 53263,60:POKE 53264,0:POKE 53265,255",
    ],
}


def numbered(lines):
    return "".join(f"{number} {line}\n" for number, line in enumerate(lines, 1)) + WAIT + "\n"


@pytest.mark.parametrize("scene", SCENES)
def test_a_screenshot_is_the_emulators_frame_to_the_pixel(tmp_path, scene):
    listing, pal = tmp_path / "picture.bas", scene == "GRAPHICS 7"
    listing.write_text(numbered(SCENES[scene]))
    with Atari(pal=pal) as atari:
        atari.run(listing)  # it stops before a vertical blank has passed the last POKEs on
        image = screenshot(atari)
    disk = programs.load(listing, pytest.fail).disk()
    assert zlib.adler32(image.tobytes()) == frame_checksums(disk, pal=pal)[-1]
    assert bytes(image.getpalette()) == palette(pal)


def borders(data):
    """The border's colour and the seconds, for each picture of a GIF that has a coloured one."""
    film = [
        (bytes(image.convert("RGB").getpixel((0, 0))), image.info["duration"] / 1000)
        for image in ImageSequence.Iterator(Image.open(io.BytesIO(data)))
    ]
    return [(colour, seconds) for colour, seconds in film if len(set(colour)) > 1]


def rgb(colour, pal=False):
    return palette(pal)[3 * colour :][:3]


@pytest.mark.parametrize(("pal", "rate"), [(False, 60), (True, 50)])
def test_a_film_has_the_machines_speed_and_pauses_for_keys_and_at_the_end(listing, pal, rate):
    lines = [
        'OPEN #1,4,0,"K:":POKE 712,52:POKE 20,0',
        "IF PEEK(20)<120 THEN 2",
        "POKE 712,100:GET #1,K:POKE 712,180:GET #1,K",
    ]
    with Atari(pal=pal) as atari:
        observe(atari, recorder := Recorder())
        atari.run(listing(numbered(lines)))
        atari.press("A")
        colours, seconds = zip(*borders(recorder.gif()), strict=True)
    assert colours == tuple(rgb(colour, pal) for colour in (52, 100, 180))
    assert seconds == pytest.approx((120 / rate, 1.5, 3), abs=0.1)


def test_a_film_that_is_too_long_jumps_to_the_last_screen(atari, listing, monkeypatch):
    monkeypatch.setattr(pictures, "LONGEST", 3)
    observe(atari, recorder := Recorder())
    atari.run(listing(numbered(["FOR I=0 TO 5000:POKE 712,16+I/40:NEXT I:POKE 712,200"])))
    film = borders(recorder.gif())
    assert recorder.cut
    assert film[-1] == (rgb(200), pytest.approx(3, abs=0.02))
    assert 0 < sum(seconds for _, seconds in film[:-1]) <= 3.1


def test_a_film_can_be_had_after_the_machine_is_off(atari, listing):
    observe(atari, recorder := Recorder())
    atari.run(listing(numbered(["POKE 712,52"])))
    atari.close()
    assert borders(recorder.gif())[-1][0] == rgb(52)
