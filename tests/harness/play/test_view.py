import pytest

from harness import Atari
from harness.play import choice, view


@pytest.mark.parametrize("mode", [1, 2, 3, 7, 8, 15])
def test_the_view_is_steady_while_the_program_prints_in_the_window(mode):
    with Atari(seed=1) as atari:
        atari.run(f'10 GRAPHICS {mode}\n20 PRINT "WINDOW":GOTO 20\n', wait=False)
        atari.wait_for("WINDOW")
        for _ in range(10):
            atari.run_frames(1)
            assert view.is_text(atari) == (mode <= 2)
            rows = view.text(atari) if mode <= 2 else view.picture(atari, 80, 24)
            assert len(rows) == 24
            assert "WINDOW" in "".join(cell.glyph for row in rows[20:] for cell in row)


OWN_FONT = "FOR I=0 TO 511:POKE 32768+I,PEEK(57344+I):NEXT I:POKE 32768+24,255:POKE 756,128"
LIST = "D=PEEK(560)+256*PEEK(561)"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        *((f"GRAPHICS {mode}", False) for mode in (0, 1, 2, 17, 18)),
        (f'{OWN_FONT}:? "A"', False),
        (f'{OWN_FONT}:? "#"', True),
        (f'GRAPHICS 17:{OWN_FONT}:? #6;"#"', True),
        ("POKE 53261,255", False),
        ("POKE 53261,255:POKE 53248,100", True),
        ("POKE 53265,3:POKE 53252,100", True),
        (f"{LIST}:POKE D+9,130", False),
        (f"{LIST}:POKE D+9,7", True),
    ],
)
def test_a_text_mode_needs_the_picture_only_for_what_characters_cannot_show(atari, line, expected):
    atari.run(f"10 {line}\n20 A=STICK(0):GOTO 20\n")
    assert choice.needs_picture(atari) == expected


def test_the_view_follows_the_program_past_a_blink_until_the_player_chooses(atari):
    atari.run("10 POKE 53261,255\n20 A=STICK(0):GOTO 20\n")
    chosen = choice.ViewChoice(atari)

    def as_picture_after(x, frames):
        atari.poke(53248, x)
        for _ in range(frames):
            chosen.follow()
        return chosen.as_picture

    assert not as_picture_after(0, 30)
    assert as_picture_after(100, 30)
    assert as_picture_after(0, 30)
    assert not as_picture_after(0, 120)
    chosen.switch()
    assert as_picture_after(0, 300)
