import wave

import numpy as np
import pytest

from harness import Atari

TUNE = """
    10 OPEN #1,4,0,"K:":GET #1,K
    20 POKE 20,0:SOUND 0,121,10,8
    30 IF PEEK(20)<30 THEN 30
    40 SOUND 3,5,8,2
    50 IF PEEK(20)<40 THEN 50
    60 SOUND 0,0,0,0:SOUND 3,0,0,0:GET #1,K:GOTO 20
"""


def sounds(atari):
    return [(note.voice, note.pitch, note.distortion, note.volume) for note in atari.played]


@pytest.mark.parametrize("machine", [{}, {"pal": True}, {"machine": "800"}])
def test_each_voices_notes_are_logged_with_their_frames(machine):
    with Atari(**machine) as atari:
        atari.run(TUNE)
        assert atari.played == []
        before = atari.frames
        atari.type("A{WAIT 60}")
    tone, noise = atari.played
    assert sounds(atari) == [(0, 121, 10, 8), (3, 5, 8, 2)]
    assert before <= tone.start <= before + 4
    assert (tone.frames, noise.frames) == pytest.approx((40, 10), abs=1)
    assert tone.hertz == pytest.approx(259.6 if atari.pal else 262.0, abs=0.1)


def test_the_log_has_what_sound_showed_at_each_frame():
    with Atari(seed=1) as atari:
        atari.run("10 FOR P=1 TO 255:SOUND 1,P,10,8:FOR W=1 TO 30:NEXT W:NEXT P", wait=False)
        seen = {}
        for _ in range(100):
            seen[atari.frames] = atari.sound[1].pitch
            atari.run_frames(1)
        stepped = atari.played
        assert len(stepped) > 10
        # The log is taken some scan lines after a frame's stop.
        assert all(seen[note.start] in (note.pitch, note.pitch - 1) for note in stepped)
        assert sum(seen[note.start] == note.pitch for note in stepped) > len(stepped) * 0.7
        atari.run("10 FOR P=1 TO 255:SOUND 1,P,10,8:FOR W=1 TO 30:NEXT W:NEXT P", wait=False)
        atari.run_frames(100)
        assert atari.played == stepped


@pytest.mark.parametrize("seed", [None, 1])
def test_the_log_goes_back_with_a_snapshot(seed):
    with Atari(seed=seed) as atari:
        atari.run(TUNE)
        atari.type("A{WAIT 10}")
        saved, then = atari.snapshot(), atari.played
        atari.type("{WAIT 50}A{WAIT 60}")
        assert len(atari.played) == 4
        atari.restore(saved)
        assert atari.played == then
        atari.run_frames(50)
        assert sounds(atari) == [(0, 121, 10, 8), (3, 5, 8, 2)]
        assert atari.played[0].frames == pytest.approx(40, abs=1)


def test_switching_a_voice_off_is_never_taken_for_a_note(atari):
    atari.run("""
        10 FOR N=1 TO 150:SOUND 0,50,10,8:FOR W=1 TO 40+N/7:NEXT W
        20 SOUND 0,0,0*1.23456789,0:FOR W=1 TO 40:NEXT W:NEXT N
    """)
    assert sounds(atari) == [(0, 50, 10, 8)] * 150


def test_a_run_that_is_repeated_to_count_its_frames_is_logged_once():
    with Atari() as atari:
        atari.run(
            "10 SOUND 0,50,10,8:FOR W=1 TO 200:NEXT W:SOUND 0,60,10,8:POKE 54286,0\n20 GOTO 20",
            wait=False,
        )
        for frames in (20, 200):
            atari.run_frames(frames)
        first, second = atari.played
        assert (first.pitch, second.pitch) == (50, 60)
        assert first.start + first.frames == second.start
        assert second.start + second.frames == pytest.approx(220, abs=1)


def test_run_writes_the_sound_as_a_wav(cli, listing):
    program = listing("10 POKE 53768,80:POKE 53760,235:POKE 53762,7:POKE 53763,168\n20 GOTO 20\n")
    result = cli("run", program, "--frames", 120, "--wav", "a.wav")
    assert (result.exit_code, result.stderr) == (0, "")
    with wave.open("a.wav") as audio:
        assert audio.getnframes() / audio.getframerate() == pytest.approx(2, abs=0.03)
        second = np.frombuffer(audio.readframes(100_000), "<i2")[-audio.getframerate() :]
    assert np.abs(np.fft.rfft(second)).argmax() == 440


def test_a_silent_wav_gets_a_note_and_the_program_is_never_overwritten(cli, listing):
    program = listing('10 ? "HI"\n')
    assert "a.wav: it is silent" in cli("run", program, "--wav", "a.wav").stderr
    assert cli("run", program, "--wav", program).exit_code == 2
