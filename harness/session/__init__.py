"""The `Atari` session: a BASIC program with a keyboard, a screen, variables and snapshots."""

from atari.sound.notes import Note
from harness.session.api import Atari, Snapshot, State, Voice, atari_with
from harness.session.sprites import Sprite
from harness.session.variables import Variables

__all__ = ["Atari", "Note", "Snapshot", "Sprite", "State", "Variables", "Voice", "atari_with"]
