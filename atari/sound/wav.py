"""Makes audio from POKEY's registers, as the chip would.

A voice's output is one bit, which can change only at a pulse of its divider. Three shift registers,
the *polynomial counters*, step at every cycle of the CPU, and the distortion says which of them a
pulse consults:

| Bit | If it is clear                                  | If it is set                     |
|-----|-------------------------------------------------|----------------------------------|
| 8   | a pulse counts only if the 5-bit counter says 0 | every pulse counts               |
| 2   | a pulse copies a counter's bit to the output    | it flips the output: a pure tone |
| 4   | that counter is the one of 17 bits, or of 9     | it is the one of 4 bits          |
| 1   |                                                 | the output is always 1           |

So we work out the bit at each pulse, and average it over each sample. Like a television, we then
leave out what is too high to hear, and the steady level on which the waves ride.
"""

import functools
import io
import wave
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from atari.sound import pokey
from atari.sound.pokey import Stretch

RATE = 44_100
"""Samples a second."""

_OVERSAMPLING = 8
_HIGHEST, _FILTER_TAPS = 17_000, 129
"""What is above this many hertz is filtered out, as it would fold back as a whistle."""
_LEVEL_SAMPLES = RATE // 20
"""The steady level is the mean of so many samples."""
_A_VOLUME = 500
"""The step of a 16-bit sample for each step of volume. Four full voices do not clip."""
_FRAMES_AT_ONCE = 30

_EVERY_PULSE, _FOUR_BITS, _PURE, _ALWAYS_ON = 8, 4, 2, 1
_FEEDBACK = {4: 1, 5: 2, 9: 5, 17: 5}
"""For a counter of each length: the bit that is added to its oldest, to make the next."""

Whole = NDArray[np.int64]
Samples = NDArray[np.float64]


class _Output(NamedTuple):
    """A bit over time. It has each of `bits` from the cycle at the same place in `since`."""

    since: Whole
    bits: Whole

    def at(self, cycles: Whole) -> Whole:
        return self.bits[np.searchsorted(self.since, cycles, side="right") - 1]

    def means(self, edges: Samples) -> Samples:
        """Its mean between each two of these times."""
        times = np.append(self.since, max(edges[-1], self.since[-1]) + 1)
        area = np.append(0, np.cumsum(self.bits * np.diff(times)))
        return np.asarray(np.diff(np.interp(edges, times, area)) / np.diff(edges))


@functools.cache
def _counter(length: int) -> Whole:
    """The 2**length - 1 bits that a polynomial counter gives before it repeats."""
    bits = [1] * length
    for at in range(2**length - 1 - length):
        bits.append(bits[at] ^ bits[at + _FEEDBACK[length]])
    return np.array(bits)


def _counter_at(length: int, cycles: Whole) -> Whole:
    return _counter(length)[cycles % len(_counter(length))]


class _Voice:
    """One voice, with what it carries over from one stretch to the next."""

    def __init__(self, number: int) -> None:
        self.number = number
        self._next_pulse = self._bit = self._latch = 0

    def pulses(self, stretch: Stretch, end: int) -> Whole:
        """The cycles of its divider's pulses up to `end`."""
        period = stretch.period(self.number)
        pulses = np.arange(self._next_pulse, end, period, dtype=np.int64)
        self._next_pulse += len(pulses) * period
        return pulses

    def output(self, stretch: Stretch, start: int, pulses: Whole) -> _Output:
        distortion = stretch.distortion(self.number)
        if distortion & _ALWAYS_ON:
            return _Output(np.array([start]), np.array([1]))
        if not distortion & _EVERY_PULSE:
            pulses = pulses[_counter_at(5, pulses) == 0]
        if distortion & _PURE:
            bits = (self._bit + 1 + np.arange(len(pulses), dtype=np.int64)) % 2
        elif distortion & _FOUR_BITS:
            bits = _counter_at(4, pulses)
        else:
            bits = _counter_at(9 if stretch.audctl & pokey.SHORT_NOISE else 17, pulses)
        output = _Output(np.append(start, pulses), np.append(self._bit, bits))
        self._bit = output.bits[-1]
        return output

    def high_pass(self, output: _Output, pulses: Whole) -> _Output:
        """1 while the output differs from what it was at the other voice's last pulse."""
        since = np.append(output.since[0], pulses)
        latch = _Output(since, np.append(self._latch, output.at(pulses)))
        self._latch = latch.bits[-1]
        changes = np.union1d(output.since, since)
        return _Output(changes, output.at(changes) ^ latch.at(changes))


def _levels(stretches: Iterable[Stretch], pal: bool) -> Iterator[Samples]:
    """The sum of the four voices, oversampled, in pieces."""
    voices, frames, first = [_Voice(number) for number in range(4)], 0, 0
    a_sample = pokey.cycles_a_second(pal) / RATE
    for stretch in stretches:
        for done in range(0, stretch.frames, _FRAMES_AT_ONCE):
            frames += min(stretch.frames - done, _FRAMES_AT_ONCE)
            last = int(frames * pokey.cycles_a_frame(pal) / a_sample) * _OVERSAMPLING
            yield _mix(voices, stretch, np.arange(first, last + 1) * a_sample / _OVERSAMPLING)
            first = last


def _mix(voices: list[_Voice], stretch: Stretch, edges: Samples) -> Samples:
    """The voices' mean sum between each two of `edges`, which are in cycles."""
    start, end = int(edges[0]), int(edges[-1])
    pulses = [voice.pulses(stretch, end) for voice in voices]
    level = np.zeros(len(edges) - 1)
    for number in filter(stretch.volume, range(4)):
        output = voices[number].output(stretch, start, pulses[number])
        is_filtered = stretch.audctl & pokey.HIGH_PASS.get(number, 0)
        if is_filtered and not stretch.distortion(number) & _ALWAYS_ON:
            output = voices[number].high_pass(output, pulses[number + 2])
        level += stretch.volume(number) * output.means(edges)
    return level


def _audible(pieces: Iterable[Samples]) -> Iterator[Samples]:
    """Oversampled levels as samples at `RATE`, without what is too high or too low to hear."""
    taps = np.arange(_FILTER_TAPS) - _FILTER_TAPS // 2
    low_pass = np.sinc(2 * _HIGHEST * taps / (RATE * _OVERSAMPLING)) * np.blackman(_FILTER_TAPS)
    low_pass /= low_pass.sum()
    fine, coarse = np.zeros(_FILTER_TAPS - 1), np.zeros(_LEVEL_SAMPLES)
    for piece in pieces:
        fine = np.append(fine[1 - _FILTER_TAPS :], piece)
        samples = sliding_window_view(fine, _FILTER_TAPS)[::_OVERSAMPLING] @ low_pass
        coarse = np.append(coarse[-_LEVEL_SAMPLES:], samples)
        sums = np.cumsum(coarse)
        yield samples - (sums[_LEVEL_SAMPLES:] - sums[:-_LEVEL_SAMPLES]) / _LEVEL_SAMPLES


def wav(stretches: Iterable[Stretch], pal: bool) -> bytes:
    """A WAV file, 16-bit and mono, of these stretches one after the other."""
    file = io.BytesIO()
    with wave.open(file, "wb") as audio:
        audio.setparams((1, 2, RATE, 0, "NONE", ""))
        for samples in _audible(_levels(stretches, pal)):
            loud = np.clip(np.rint(samples * _A_VOLUME), -0x8000, 0x7FFF)
            audio.writeframesraw(loud.astype(np.int16).tobytes())
    return file.getvalue()
