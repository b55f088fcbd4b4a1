"""Arbitrary keys against a game's model: a Hypothesis state machine, and a failure cut short."""

import json
import tempfile
from dataclasses import dataclass
from random import Random
from typing import Any

import hypothesis
from hypothesis import strategies
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from atari import keys
from harness.emulator.setup import Setup
from harness.errors import Divergence
from harness.programs import Loaded
from harness.session import atari_with
from harness.verify.binding import Binding
from harness.verify.lockstep import Lockstep

_SEQUENCES, _STEPS = 20, 50
_SHRINKING, _POWER_ON = 30_000, 250
"""Frames to spend on shrinking, and what a new machine counts as. A clock would not repeat."""

Action = str | int
"""A key, or the seed of something that the game offers to impose."""


@dataclass
class Result:
    """What was played, and the divergence with the fewest moves, if there is any."""

    sequences: int = 0
    screens: int = 0
    divergence: Divergence | None = None


class _Stop(BaseException):
    """Carries an error out past Hypothesis, which would play the sequence again."""


@dataclass(frozen=True)
class Search:
    """Each sequence gets a new machine with this `seed`, as RND repeats only from power-on."""

    game: Binding[Any]
    program: Loaded
    setup: Setup
    seed: int

    def run(self) -> Result:
        result, actions = Result(), list[Action]()
        try:
            _drive(self._player(result, actions))
        except _Stop as stop:
            (error,) = stop.args
            if not isinstance(error, Divergence):
                raise error from None
            result.divergence = self._shrink(actions, error)
        return result

    def _player(self, result: Result, actions: list[Action]) -> type[RuleBasedStateMachine]:
        """A state machine that counts in `result`, and keeps its latest sequence in `actions`."""
        search = self
        own, every = (
            strategies.sampled_from([key.name for key in keys.parse(text)])
            for text in (self.game.keys, self.game.keys + self.game.strays)
        )

        @hypothesis.seed(self.seed)
        class Player(RuleBasedStateMachine):
            def __init__(self) -> None:
                super().__init__()
                actions.clear()
                self.atari = atari_with(search.setup, search.seed)
                try:
                    self.atari.run(search.program)
                    self.play = Lockstep(self.atari, search.game)
                except Exception as error:
                    self.atari.close()
                    raise _Stop(error) from None

            @rule(key=own)
            def press(self, key: str) -> None:
                self.act(key)

            @rule(key=own, times=strategies.integers(2, 7))
            def repeat(self, key: str, times: int) -> None:
                for _ in range(times):
                    self.act(key)

            @rule(key=every)
            def stray(self, key: str) -> None:
                self.act(key)

            @rule(choice=strategies.integers(0, 9999))
            def impose(self, choice: int) -> None:
                self.act(choice)

            def act(self, action: Action) -> None:
                actions.append(action)
                try:
                    search._act(self.play, action)
                except Exception as error:
                    raise _Stop(error) from None

            def teardown(self) -> None:
                result.sequences += 1
                result.screens += self.play.compared
                self.atari.close()

        return Player

    def _act(self, play: Lockstep[Any], action: Action) -> None:
        if isinstance(action, str):
            if self.game.may_press(play.state, action):
                play.press(action)
        elif settings := self.game.offer(play.state, Random(action)):
            play.impose(**json.loads(json.dumps(settings)))  # as a replay will give them

    def _shrink(self, actions: list[Action], found: Divergence) -> Divergence:
        """Leave out ever shorter runs of actions, for as long as some divergence remains.

        Hypothesis's own shrinker wants hundreds of tries, and here each boots a machine.
        """
        frames_left, shrunk = _SHRINKING, True
        while shrunk:
            shrunk = False
            for size in (1 << power for power in reversed(range(len(actions).bit_length()))):
                start = 0
                while start + size < len(actions) and frames_left > 0:
                    shorter = actions[:start] + actions[start + size :]
                    divergence, played, frames = self._try(shorter)
                    frames_left -= _POWER_ON + frames
                    if divergence:
                        actions, found, shrunk = shorter[:played], divergence, True
                    else:
                        start += size if size > 2 else 1  # any two neighbours may undo each other
        return found

    def _try(self, actions: list[Action]) -> tuple[Divergence | None, int, int]:
        """Any divergence, and the actions and frames that it took."""
        with atari_with(self.setup, self.seed) as atari:
            atari.run(self.program)
            play = Lockstep(atari, self.game)
            for played, action in enumerate(actions, 1):
                try:
                    self._act(play, action)
                except Divergence as divergence:
                    return divergence, played, atari.frames
            return None, len(actions), atari.frames


def _drive(player: type[RuleBasedStateMachine]) -> None:
    settings = hypothesis.settings(
        max_examples=_SEQUENCES,
        stateful_step_count=_STEPS,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
        derandomize=False,
        database=None,
        deadline=None,
    )
    with tempfile.TemporaryDirectory() as home:  # or its caches would land in the user's folder
        set_hypothesis_home_dir(home)
        try:
            run_state_machine_as_test(player, settings=settings)
        finally:
            set_hypothesis_home_dir(None)
