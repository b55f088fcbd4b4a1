import pytest

from harness import BasicError, Hang, Sprite

WAIT = '90 OPEN #1,4,0,"K:":GET #1,K\n'
SHIP = """
10 POKE 54279,128:POKE 559,46:POKE 53277,3:POKE 704,30:POKE 33340,24:POKE 33342,255:X=120
20 X=X-(STICK(0)=11):POKE 53248,X:GOTO 20
"""


def facts(sprite):
    return sprite.x, sprite.y, sprite.shape, sprite.colour, sprite.size


def test_a_player_is_read_as_it_was_poked(atari):
    atari.run(SHIP)
    atari.run_frames(2)
    assert isinstance(atari.players[0], Sprite)
    assert facts(atari.players[0]) == (120, 60, bytes([24, 0, 255]), 30, 1)
    assert (atari.players[1].y, atari.players[1].shape) == (None, b"")


def test_single_line_sprites_and_the_missiles_that_share_their_bytes(atari):
    atari.run(
        "10 POKE 54279,128:POKE 559,62:POKE 53277,3:POKE 34304+200,129:POKE 53250,77\n"
        "20 POKE 53258,3:POKE 706,88:POKE 33536+40,2*4:POKE 33536+41,3*4+64:POKE 53253,90\n"
        "30 POKE 53260,4:POKE 705,52:POKE 711,200\n" + WAIT
    )
    assert facts(atari.players[2]) == (77, 200, bytes([129]), 88, 4)
    assert facts(atari.missiles[1]) == (90, 40, bytes([2, 3]), 52, 2)
    assert [missile.y for missile in atari.missiles] == [None, 40, None, 41]
    atari.poke(623, 16)
    assert atari.missiles[1].colour == 200


def test_a_player_without_dma_is_a_stripe(atari):
    atari.run("10 POKE 53261,165\n" + WAIT)
    assert (atari.players[0].y, set(atari.players[0].shape)) == (0, {165})


@pytest.mark.parametrize("mode", [0, 1, 7, 8, 9, 10, 12])
def test_what_a_sprite_touches_is_what_the_collision_registers_say(atari, mode):
    atari.run(
        f"10 GRAPHICS {mode}:S=PEEK(88)+256*PEEK(89):FOR I=0 TO 39\n"
        "15 POKE S+I,I*37-INT(I*37/256)*256\n"
        "20 NEXT I:POKE 53261,129:POKE 53262,255:POKE 53263,1:POKE 53264,24:POKE 53265,255\n" + WAIT
    )
    seen = set()
    for x in range(20, 240, 13):
        for number, offset in enumerate((0, 5, 30, 9, 2, 11, 37, 50)):
            atari.poke(53248 + number, (x + offset) % 256)
        atari.run_frames(1)
        atari.poke(53278, 0)
        atari.run_frames(2)
        for sprites, first in ((atari.missiles, 53248), (atari.players, 53252)):
            for number, sprite in enumerate(sprites):
                hits = {"PF": atari.peek(first + number), "P": atari.peek(first + 8 + number)}
                expected = {
                    f"{k}{n}" for k, bits in hits.items() for n in range(4) if bits >> n & 1
                }
                assert {name for name in sprite.touches if name[0] == "P"} == expected
                seen |= expected
        assert ("M0" in atari.players[1].touches) == ("P1" in atari.missiles[0].touches)
    assert any(name.startswith("PF") for name in seen) == (mode != 9)


def test_run_until_stops_at_the_first_frame_at_which_the_condition_holds(atari):
    atari.run(SHIP)
    atari.stick("left")
    start, seen = atari.frames, []
    atari.run_until(lambda: seen.append(atari.players[0].x) or 0 < seen[-1] <= 100)
    assert seen[-1] <= 100 < seen[-2]
    assert atari.frames - start == len(seen) - 1
    assert atari.keys_pressed == f"{{WAIT {len(seen) - 1}}}"
    atari.run_until(lambda: True)
    assert atari.frames - start == len(seen) - 1


def test_run_until_says_what_it_last_saw(atari):
    atari.run(SHIP)

    def crashed():
        return atari.players[0].touches or atari.vars["X"] == 5 or atari.peek(704) == 1

    with pytest.raises(Hang, match="within 20 frames; it is at line 20") as caught:
        atari.run_until(crashed, limit=20)
    for text in ("players[0] = Sprite(x=120, y=60", "vars['X'] = 120", "peek(704) = 30"):
        assert text in str(caught.value)
    assert "players[0].touches = set()" in str(caught.value)


def test_run_until_soon_gives_up_on_a_program_that_has_ended(atari):
    atari.run('10 ? "BYE NOW"')
    with pytest.raises(Hang, match=r"(?s)within 600 frames; the program has ended.*BYE NOW"):
        atari.run_until(lambda: "HELLO" in atari.screen)


def test_run_until_passes_an_error_on(atari):
    atari.run("10 IF STRIG(0) THEN 10\n20 A=1/0")
    atari.hold("FIRE")
    with pytest.raises(BasicError):
        atari.run_until(lambda: False)


def test_run_until_refuses_bad_values(atari):
    with pytest.raises(TypeError, match="takes a function"):
        atari.run_until(False)
    with pytest.raises(ValueError, match="number of frames"):
        atari.run_until(lambda: True, limit=-1)
