"""``--check sequences``: arbitrary keys against a game's model.

A Hypothesis state machine chooses the actions, and each sequence of them is played on a new
machine. The first divergence ends the search. Its sequence is then shortened here and not by
Hypothesis, whose shrinker wants hundreds of tries, each of which would boot a machine.
"""

import json
import tempfile
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

import hypothesis
from hypothesis import strategies
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from atari import keys
from harness.emulator.setup import Setup
from harness.errors import Divergence, ModelError
from harness.programs import Loaded
from harness.session import atari_with
from harness.verify.binding import Binding
from harness.verify.lockstep import Lockstep

_SEQUENCES, _STEPS = 20, 50
_FRAMES_FOR_SHRINKING = 30_000
"""A limit in emulated frames and not in seconds, so that the result is the same in every run."""
_FRAMES_FOR_A_BOOT = 250
"""What starting a machine counts as, against that limit."""

Action = str | int
"""A key to press, or the seed with which `Binding.offer` chooses what to impose."""


@dataclass
class SearchResult:
    """What was played, and the divergence with the fewest moves, if there is any."""

    sequences: int = 0
    screens: int = 0
    screen_changed: bool = False
    """Whether any key had an effect. If none had, the search has shown nothing."""
    divergence: Divergence | None = None
    index: int = 0
    """Which sequence was played last, counted from 0."""


class _Stop(BaseException):
    """Carries an error out past Hypothesis, which would play the sequence again."""


@dataclass(frozen=True)
class Search:
    """A search for keys on which `program` and `game` diverge.

    Each sequence gets a new machine with this `seed`, as RND repeats only from power-on. With
    `vary`, the seed and any `rnd` rise by one each time, so that a first deal differs too.
    """

    game: Binding[Any]
    program: Loaded
    setup: Setup
    seed: int
    vary: bool = False

    def run(self) -> SearchResult:
        """Play the sequences. A divergence is returned in the result; any other error is raised."""
        result, actions = SearchResult(), list[Action]()
        try:
            _run_state_machine(self._state_machine(result, actions))
        except _Stop as stop:
            (error,) = stop.args
            if not isinstance(error, Divergence):
                raise error from None
            result.divergence = self.for_sequence(result.index)._shrink(actions, error)
        return result

    def for_sequence(self, index: int) -> Self:
        """The same search, with the `seed` and `setup` that this sequence's machine gets."""
        if not self.vary:
            return self
        rnd = None if self.setup.rnd is None else self.setup.rnd + index
        return replace(self, seed=self.seed + index, setup=replace(self.setup, rnd=rnd))

    def _state_machine(
        self, result: SearchResult, actions: list[Action]
    ) -> type[RuleBasedStateMachine]:
        """A state machine that counts in `result`, and keeps its latest sequence in `actions`."""
        game, program, for_sequence = self.game, self.program, self.for_sequence
        own_keys, all_keys = (
            strategies.sampled_from([key.name for key in keys.parse(text)])
            for text in (game.keys, game.keys + game.strays)
        )

        @hypothesis.seed(self.seed)
        class Player(RuleBasedStateMachine):
            def __init__(self) -> None:
                super().__init__()
                actions.clear()
                result.index = result.sequences
                search = for_sequence(result.index)
                self.atari = atari_with(search.setup, search.seed)
                try:
                    self.atari.run(program)
                    self.play = Lockstep(self.atari, game)
                except Exception as error:
                    self.atari.close()
                    raise _Stop(error) from None

            @rule(key=own_keys)
            def press(self, key: str) -> None:
                self.act(key)

            @rule(key=own_keys, times=strategies.integers(2, 7))
            def repeat(self, key: str, times: int) -> None:
                for _ in range(times):
                    self.act(key)

            @rule(key=all_keys)
            def stray(self, key: str) -> None:
                self.act(key)

            @rule(choice=strategies.integers(0, 9999))
            def impose(self, choice: int) -> None:
                self.act(choice)

            def act(self, action: Action) -> None:
                actions.append(action)
                before = self.play.shown, self.play.agreed_values
                try:
                    _act(game, self.play, action)
                except ModelError as error:
                    pressed = self.atari.keys_pressed or "none"
                    raise _Stop(ModelError(f"{error}\nKeys so far: {pressed}")) from None
                except Exception as error:
                    raise _Stop(error) from None
                result.screen_changed |= (self.play.shown, self.play.agreed_values) != before

            def teardown(self) -> None:
                result.sequences += 1
                result.screens += self.play.compared
                self.atari.close()

        return Player

    def _shrink(self, actions: list[Action], found: Divergence) -> Divergence:
        """Leave out runs of actions, for as long as some divergence remains.

        The runs' lengths are powers of two, the longest first. The last action always stays.
        """
        frames_left, shrunk = _FRAMES_FOR_SHRINKING, True
        while shrunk:
            shrunk = False
            for size in (1 << power for power in reversed(range(len(actions).bit_length()))):
                start = 0
                while start + size < len(actions) and frames_left > 0:
                    shorter = actions[:start] + actions[start + size :]
                    divergence, played, frames = self._try(shorter)
                    frames_left -= _FRAMES_FOR_A_BOOT + frames
                    if divergence:
                        actions, found, shrunk = shorter[:played], divergence, True
                    else:
                        # Try every pair of neighbours, as two keys may undo each other.
                        start += size if size > 2 else 1
        return found

    def _try(self, actions: list[Action]) -> tuple[Divergence | None, int, int]:
        """Play on a new machine. Returns any divergence, and the actions and frames until then."""
        with atari_with(self.setup, self.seed) as atari:
            atari.run(self.program)
            play = Lockstep(atari, self.game)
            for played, action in enumerate(actions, 1):
                try:
                    _act(self.game, play, action)
                except Divergence as divergence:
                    return divergence, played, atari.frames
                except ModelError:  # a second fault must not hide the divergence that was found
                    break
            return None, len(actions), atari.frames


def _act(game: Binding[Any], play: Lockstep[Any], action: Action) -> None:
    """Carry the action out, if the game allows it now."""
    if isinstance(action, str):
        if game.may_press(play.state, action):
            play.press(action)
    elif settings := game.offer(play.state, Random(action)):
        play.impose(**json.loads(json.dumps(settings)))  # as a replay will give them


def _run_state_machine(player: type[RuleBasedStateMachine]) -> None:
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
