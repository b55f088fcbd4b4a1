"""Plays a stretch of a run again, with one or two of its values of RND changed.

A deal decides a hand only some keys later, so no guess at the time of the deal can aim for a rare
hand. But a good hand is one card away from a better one. So when chance has led to something new,
the search keeps the stretch since that chance was drawn, and climbs on from there.
"""

from random import Random
from typing import Any, NamedTuple

from atari import keys
from harness.emulator.chance import LARGEST

_MOST_STEPS = 16


class Stretch(NamedTuple):
    """From `moment`, these `values` of RND were drawn and these `steps` were played."""

    moment: Any
    rnd: int
    values: tuple[int, ...]
    steps: tuple[keys.Step, ...]

    def continued(self, steps: tuple[keys.Step, ...]) -> "Stretch | None":
        """With further steps. None if that makes it too long to be worth playing again."""
        more = tuple(step for step in steps if not isinstance(step, keys.NextRnd))
        is_short = len(self.steps + more) <= _MOST_STEPS
        return self._replace(steps=self.steps + more) if is_short else None

    def rerolled(self, random: Random) -> list[keys.Step]:
        values = list(self.values)
        for _ in range(random.choice((1, 1, 2))):
            at = random.randrange(len(values))
            nearby = values[at] + random.randint(-100_000, 100_000)
            value = random.choice((nearby, random.randrange(keys.MILLION)))
            values[at] = min(max(value, 0), LARGEST)
        return [*map(keys.NextRnd, values), *self.steps]
