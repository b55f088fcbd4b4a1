"""The expected figures are those of POKEY's data sheet, worked out here without our code."""

import io
import wave

import numpy as np
import pytest

from atari.sound.notes import notes
from atari.sound.pokey import Stretch
from atari.sound.wav import RATE, wav

NTSC, PAL = 1_789_773, 1_773_447


def stretch(*voices, audctl=0, frames=60):
    """Each voice is AUDF and AUDC."""
    registers = bytes(byte for voice in voices for byte in voice).ljust(8, b"\0")
    return Stretch(0, frames, registers + bytes([audctl]))


def samples(*stretches, pal=False):
    with wave.open(io.BytesIO(wav(stretches, pal))) as audio:
        assert audio.getparams()[:3] == (1, 2, 44_100)
        return np.frombuffer(audio.readframes(audio.getnframes()), "<i2").astype(float)


def steady(*stretches, pal=False):
    return samples(*stretches, pal=pal)[RATE // 10 :]


def strongest(sound):
    size = 1 << 20
    return np.abs(np.fft.rfft(sound * np.hanning(len(sound)), size)).argmax() * RATE / size


OFF = (0, 0)


@pytest.mark.parametrize(
    ("voices", "audctl", "cycles"),
    [
        ([(121, 0xA8)], 0, 28 * 122),
        ([(255, 0xA8)], 0, 28 * 256),
        ([OFF, OFF, OFF, (3, 0xE8)], 0, 28 * 4),
        ([OFF, (60, 0xA8)], 0x01, 114 * 61),
        ([(200, 0xA8)], 0x40, 200 + 4),
        ([OFF, (200, 0xA8)], 0x60, 28 * 201),
        ([OFF, OFF, (100, 0xA8)], 0x21, 100 + 4),
        ([(0x2C, 0), (0x01, 0xA8)], 0x10, 28 * (0x12C + 1)),
        ([(0xEB, 0), (0x07, 0xA8)], 0x50, 0x7EB + 7),
        ([OFF, OFF, (0x00, 0), (0x10, 0xA8)], 0x28, 0x1000 + 7),
        ([OFF, OFF, (0x40, 0), (0x00, 0xA8)], 0x09, 114 * (0x40 + 1)),
    ],
)
def test_a_pure_tone_has_the_pitch_of_pokeys_formula(voices, audctl, cycles):
    sound = stretch(*voices, audctl=audctl)
    assert strongest(steady(sound)) == pytest.approx(NTSC / (2 * cycles), abs=0.1)
    assert [note.hertz for note in notes([sound], pal=False)] == [NTSC / (2 * cycles)]


def test_a_pal_machine_is_a_little_flat_and_has_longer_frames():
    sound = stretch((29, 0xA8), frames=50)
    assert strongest(steady(sound, pal=True)) == pytest.approx(PAL / (2 * 28 * 30), abs=0.1)
    assert len(samples(sound, pal=True)) == int(50 * 312 * 114 / PAL * RATE)


def pulses_a_period(sound, cycles_a_pulse):
    """Read the output between each two pulses, and find after how many it first repeats."""
    sound = steady(sound)
    step = cycles_a_pulse / NTSC * RATE
    first = np.ceil(RATE // 10 / step) * step - RATE // 10
    middles = np.arange(first + step / 2 + 8, len(sound) - 1, step)  # the filter delays by 8
    levels = np.interp(middles, np.arange(len(sound)), sound)
    bits = (levels > (levels.max() + levels.min()) / 2).tobytes()
    period = bits.find(bits[: len(bits) // 3], 1)
    assert 0 < period < len(bits) * 2 // 3
    assert bits[period:] == bits[:-period]
    return period


@pytest.mark.parametrize(
    ("distortion", "pitch", "audctl", "period"),
    [
        (12, 7, 0, 15),
        (12, 8, 0, 5),  # 28 * 9 cycles share a factor with 15
        (12, 9, 0, 3),
        (2, 7, 0, 2 * 31),  # 15 flips in 31 pulses leave it upside down
        (6, 7, 0, 2 * 31),
        (4, 7, 0, 15 * 31),
        (8, 7, 0x80, 511 // 7),  # 28 and 511 share a factor
        (8, 7, 0x81, 511),
        (10, 7, 0, 2),
    ],
)
def test_noise_repeats_as_its_counters_do(distortion, pitch, audctl, period):
    sound = stretch((pitch, distortion << 4 | 8), audctl=audctl, frames=90)
    assert pulses_a_period(sound, (pitch + 1) * (114 if audctl & 1 else 28)) == period


def test_the_long_noise_repeats_after_131_071_pulses():
    assert pulses_a_period(stretch((156, 0x88), audctl=0x40, frames=1100), 160) == 131_071


def test_a_tone_goes_on_unbroken_from_one_stretch_to_the_next():
    whole = samples(stretch((121, 0xA8), frames=30))
    pieces = samples(*[stretch((121, 0xA8), frames=1)] * 30)
    assert np.corrcoef(whole, pieces)[0, 1] > 0.999


def test_loudness_follows_the_volume_and_four_full_voices_do_not_clip():
    soft, loud = (steady(stretch((121, 0xA0 | volume))).std() for volume in (3, 12))
    assert loud == pytest.approx(4 * soft, rel=0.01)
    assert np.abs(samples(stretch(*[(121, 0xAF)] * 4))).max() < 0x7FFF


@pytest.mark.parametrize("voice", [(121, 0xA0), (121, 0x18), (0, 0xA8), (14, 0xC8)])
def test_what_an_atari_does_not_let_us_hear_is_silent(voice):
    """No volume; volume only; a tone of 32 kHz; a pulse that always finds the same bit."""
    assert steady(stretch(voice)).std() < 5


def test_the_high_pass_filter_weakens_a_low_tone():
    plain, filtered = (
        steady(stretch((200, 0xA8), OFF, (10, 0), audctl=audctl)) for audctl in (0, 4)
    )
    assert 0 < filtered.std() < plain.std() / 2
    assert strongest(filtered) > 1.9 * strongest(plain)


def test_no_frames_make_an_empty_file():
    assert len(samples()) == 0
