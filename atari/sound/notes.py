"""What each voice played, in the terms of SOUND."""

from collections.abc import Iterable
from typing import NamedTuple

from atari.sound.pokey import Stretch, cycles_a_second


class Note(NamedTuple):
    """One voice, sounding without a change. A fade is a note for each volume."""

    start: int
    """Its first frame, as `Atari.frames` counts them."""
    frames: int
    """How long it lasted, or has lasted so far."""
    voice: int
    """0 to 3."""
    pitch: int
    """0 to 255, or up to 65,535 for voice 1 or 3 if AUDCTL joins it to the one before."""
    distortion: int
    """0 to 15; 10 is a pure tone."""
    volume: int
    """1 to 15."""
    hertz: float
    """The frequency that a pure tone of this pitch has, with the clock that AUDCTL had chosen."""


def notes(stretches: Iterable[Stretch], pal: bool) -> list[Note]:
    """The notes in order of their start, and then of their voice. Silence is left out."""
    found: list[Note] = []
    latest: dict[int, int] = {}
    """For each voice, the index of its last note."""
    for stretch in stretches:
        for voice in filter(stretch.volume, range(4)):
            hertz = cycles_a_second(pal) / (2 * stretch.period(voice))
            sound = stretch.pitch(voice), stretch.distortion(voice), stretch.volume(voice), hertz
            note = Note(stretch.start, stretch.frames, voice, *sound)
            if voice in latest and _goes_on(last := found[latest[voice]], note):
                found[latest[voice]] = last._replace(frames=last.frames + note.frames)
            else:
                latest[voice] = len(found)
                found.append(note)
    ends = {(note.voice, note.start + note.frames): note for note in found}
    return [note for note in found if not _is_cut(ends.get((note.voice, note.start)), note)]


def _is_cut(last: Note | None, note: Note) -> bool:
    """Whether `note` is ``SOUND 0,0,0,0`` caught half-way: it sets the pitch before the volume."""
    return (
        last is not None
        and (note.pitch, note.frames) == (0, 1)
        and last.pitch != 0
        and (last.distortion, last.volume) == (note.distortion, note.volume)
    )


def _goes_on(last: Note, new: Note) -> bool:
    return new == last._replace(start=last.start + last.frames, frames=new.frames)
