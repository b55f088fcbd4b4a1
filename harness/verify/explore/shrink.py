"""Makes a route shorter and plainer, for as long as it still ends in the same way.

It drops typed lines, then single steps, in ever smaller groups. Then it shortens holds and rounds
the values of RND. No single step of the result can be dropped, unless the effort ran out first.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Protocol

from atari import keys
from harness.verify.explore.endings import Over, Route

Steps = tuple[keys.Step, ...]


class Replayer(Protocol):
    """As much of a player as it takes to play a route."""

    @property
    def effort(self) -> int: ...
    @property
    def route(self) -> Route: ...
    def restart(self, rnd: int) -> None: ...
    def play(self, steps: list[keys.Step]) -> None: ...


class _Tired(Exception):
    """The effort is spent."""


def replay(subject: Replayer, route: Route) -> Over | None:
    """Play `route` from the start. Returns how the run ends, or None if it goes on."""
    subject.restart(route.rnd)
    try:
        subject.play([*route.steps, keys.UNTIL_INPUT])
    except Over as over:
        return over
    return None


def shrink(subject: Replayer, route: Route, is_same: Callable[[Over], bool], effort: int) -> Route:
    shrinker = _Shrinker(subject, route, is_same, subject.effort + effort)
    with suppress(_Tired):
        shrinker.run()
    return shrinker.best


class _Shrinker:
    def __init__(
        self, subject: Replayer, route: Route, is_same: Callable[[Over], bool], limit: int
    ) -> None:
        self._subject, self._is_same, self._limit = subject, is_same, limit
        self.best = route
        self._failed: set[Steps] = set()

    def run(self) -> None:
        self._accepts(self.best.steps)  # which cuts off what comes after the end
        while True:
            before = self.best
            self._accepts(_joined(self.best.steps))
            self._drop(_lines)
            self._drop(lambda steps: [(step,) for step in steps])
            self._simplify()
            if self.best == before:
                return

    def _accepts(self, steps: Steps) -> bool:
        """Try these steps, and keep those that were played if they lead to the same end."""
        if steps in self._failed:
            return False
        if self._subject.effort > self._limit:
            raise _Tired
        over = replay(self._subject, Route(self.best.rnd, steps))
        played = self._subject.route._replace(steps=_tidied(self._subject.route.steps))
        if over and self._is_same(over) and played.length <= self.best.length:
            is_new, self.best = played != self.best, played
            if is_new:
                return True
        self._failed.add(steps)
        return False

    def _drop(self, split: Callable[[Steps], Sequence[Steps]]) -> None:
        size = len(split(self.best.steps))
        while size:
            at = 0
            while at < len(parts := split(self.best.steps)):
                if not self._accepts(tuple(chain(*parts[:at], *parts[at + size :]))):
                    at += size if size > 3 else 1
            size = size - 1 if size <= 3 else size // 2

    def _simplify(self) -> None:
        at = 0
        while at < len(steps := self.best.steps):
            trials = ((*steps[:at], step, *steps[at + 1 :]) for step in _plainer(steps[at]))
            if not any(map(self._accepts, trials)):
                at += 1


def _lines(steps: Steps) -> list[Steps]:
    ends = [at + 1 for at, step in enumerate(steps) if step == keys.ENTER]
    return [steps[start:end] for start, end in zip([0, *ends], [*ends, len(steps)], strict=True)]


def _plainer(step: keys.Step) -> Iterator[keys.Step]:
    if isinstance(step, keys.HoldForReads):
        for cut in dict.fromkeys((step.reads - 1, step.reads // 2, step.reads // 8, 1)):
            if 0 < cut < step.reads:
                yield step._replace(reads=step.reads - cut)
        for control in sorted(step.controls):
            yield step._replace(controls=step.controls - {control})
    elif isinstance(step, keys.Hold) and step.controls:
        for control in sorted(step.controls):
            yield step._replace(controls=step.controls - {control})
    elif isinstance(step, keys.NextRnd):
        for unit in (keys.MILLION, 100_000, 10_000, 1000, 100, 10):
            if step.millionths % unit == 0:
                return
            yield keys.NextRnd(step.millionths - step.millionths % unit)


def _tidied(steps: Steps) -> Steps:
    """Without the waits that change nothing. One that comes before a value of RND does."""
    following = [*steps[1:], None]
    return tuple(
        step
        for at, (step, after) in enumerate(zip(steps, following, strict=False))
        if step != keys.UNTIL_INPUT
        or (
            isinstance(after, keys.NextRnd)
            and all(isinstance(earlier, keys.NextRnd) for earlier in steps[:at])
        )
    )


def _joined(steps: Steps) -> Steps:
    """With each run of equal holds as one."""
    joined: list[keys.Step] = []
    for step in steps:
        match joined[-1:], step:
            case [keys.HoldForReads(held, reads)], keys.HoldForReads(same, more) if held == same:
                joined[-1] = keys.HoldForReads(held, reads + more)
            case _:
                joined.append(step)
    return tuple(joined)
