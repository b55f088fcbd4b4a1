"""Presses the last keys of many cases in one exchange with the emulator.

In a long sweep, each case sets a position up and then presses one key. A round trip to atari800 for
each such key would take much of the time. So the positions are saved and the keys are queued. The
emulator then runs from one position after another, and at each stop the model is given the same key
and the screens are compared as usual.
"""

from functools import cache

from atari import Screen, keys
from harness.errors import ProgramError, with_remark
from harness.session import Atari
from harness.verify.lockstep import Game, Lockstep, Position, S


class BulkLockstep(Lockstep[S]):
    """A `Lockstep` that can also put a key off until later."""

    capacity = 24
    """How many keys are worth pressing in one exchange."""

    def __init__(self, atari: Atari, game: Game[S]) -> None:
        super().__init__(atari, game)
        self.queued: list[tuple[Position[S], str]] = []
        """The keys that are still to be pressed, each with the position to press it from."""

    @property
    def waiting(self) -> int:
        """How many keys are queued."""
        return len(self.queued)

    def queue(self, key: str) -> None:
        """Have `key` pressed later, from the present position. A `restart` must come next."""
        self.queued.append((self._position(), key))

    def press_queued(self) -> list[Screen]:
        """Press each queued key from its position, and compare. Raises `Divergence`.

        Returns the screens, but not always in the order of the queue.
        """
        queued, self.queued = self.queued, []
        together, starts, one_by_one = [], [], []
        for position, name in queued:
            key, mark = plain_key(name), position.bookmark.mark
            if key is not None and mark.allows_bulk:
                together.append((position, key.name))
                starts.append((mark, key.code))
            else:
                one_by_one.append((position, name))

        screens = []
        stops = self.atari.engine.machine.answer_each(starts) if starts else ()
        try:
            for wants_next_key, (position, name) in zip(stops, together, strict=True):
                if wants_next_key:
                    self.state, self.moves = position.state, [*position.moves, name]
                    self._step_and_compare(name, press=False)
                    screens.append(self.shown)
                else:  # it stopped for something else, which an ordinary press can deal with
                    one_by_one.append((position, name))
        except ProgramError as error:
            remark = f", in one of the last {len(queued)} cases"
            raise self.divergence(with_remark(error, remark)) from error

        for position, name in one_by_one:
            self._go_to(position)
            self.press(name)
            screens.append(self.shown)
        return screens


@cache
def plain_key(name: str) -> keys.Key | None:
    """The key of that name, if its key code is all that it takes to press it."""
    step = keys.step(name)
    if isinstance(step, keys.Key) and not (step.lower or step.inverse or step.silent):
        return step
    return None
