"""What POKEY's nine sound registers mean.

Each of the four voices has a divider, which gives a pulse every so many of the CPU's cycles. AUDF
sets that number, together with AUDCTL, which chooses the clocks and can join two dividers into one
of 16 bits. AUDC says what a pulse does to the voice's output, and how loud that is.
"""

from typing import NamedTuple

# The bits of AUDCTL. Where one is for a single voice, the key is that voice.
SHORT_NOISE, _SLOW_CLOCK = 0x80, 0x01
_CPU_CLOCK = {0: 0x40, 2: 0x20}
_JOINED = {0: 0x10, 1: 0x10, 2: 0x08, 3: 0x08}
HIGH_PASS = {0: 0x04, 1: 0x02}
"""The voice is filtered by the one whose number is greater by 2."""

_64_KHZ, _15_KHZ = 28, 114
"""The cycles between two ticks of these clocks."""


def cycles_a_second(pal: bool) -> int:
    return 1_773_447 if pal else 1_789_773


def cycles_a_frame(pal: bool) -> int:
    return 114 * (312 if pal else 262)


class Stretch(NamedTuple):
    """Frames in which the registers stayed the same."""

    start: int
    frames: int
    registers: bytes
    """AUDF1, AUDC1 and so on to AUDC4, and then AUDCTL."""

    @property
    def audctl(self) -> int:
        return self.registers[8]

    def distortion(self, voice: int) -> int:
        return self.registers[2 * voice + 1] >> 4

    def volume(self, voice: int) -> int:
        return self.registers[2 * voice + 1] & 15

    def pitch(self, voice: int) -> int:
        """Its AUDF, or for the upper voice of a joined pair, all 16 bits."""
        own = self.registers[2 * voice]
        if voice % 2 and self.audctl & _JOINED[voice]:
            return own << 8 | self.registers[2 * voice - 2]
        return own

    def period(self, voice: int) -> int:
        """The cycles from one pulse of its divider to the next. A pure tone takes two pulses."""
        is_joined = self.audctl & _JOINED[voice]
        is_fast = self.audctl & _CPU_CLOCK.get(voice & ~1 if is_joined else voice, 0)
        tick = 1 if is_fast else _15_KHZ if self.audctl & _SLOW_CLOCK else _64_KHZ
        if is_joined and not voice % 2:
            return 256 * tick  # the lower half of a pair pulses each time that it wraps round
        if is_fast:
            return self.pitch(voice) + (7 if is_joined else 4)
        return (self.pitch(voice) + 1) * tick
