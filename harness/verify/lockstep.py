"""A program and its model, given the same keys and compared after each.

One step goes like this. The key is pressed on the machine, which runs until the program wants the
next one. `Game.chance` reads what the program decided at random, since no model could predict that.
`Game.step` takes the model to its next state, and `Game.view` draws the screen that the machine
must now show. Any difference is raised as a `Divergence`.
"""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Mapping
from os import PathLike
from typing import Any, Generic, NamedTuple, TypeVar

from atari import Screen, keys
from harness.errors import Divergence, ProgramError
from harness.session import Atari
from harness.session.driver import Bookmark
from harness.verify import early_chance, refusals

S = TypeVar("S")
"""The type of a model's states."""

_KEYS_IN_A_REPORT = 12

Move = str | Mapping[str, Any]
"""A key, as its character or its name, or the settings of one call of `Lockstep.impose`."""


class Position(NamedTuple, Generic[S]):
    """A moment of play to come back to: the machine, the model, and the moves that led there."""

    bookmark: Bookmark
    state: S
    moves: list[Move]


class Game(ABC, Generic[S]):
    """Ties a BASIC program to a Python model of it, for `Lockstep`.

    Subclass it, set `program`, and write `start`, `step` and `view`. If the program uses RND, write
    `chance` too. A state may be any value, but `step` must return a new one and leave the old one
    as it was, since `Lockstep.restart` goes back to earlier states.

    ``pyatari verify FILE.py:CLASS`` checks it with no test written. It presses the keys that the
    class names in `keys`, such as ``"AB{ENTER}"``. docs/guide/verify.md has the other members.

    For a program that shows how many keys have been pressed::

        class Counter(Game[int]):
            program = "counter.bas"

            def start(self, atari):
                return 0

            def step(self, state, key, chance):
                return state + 1

            def view(self, state):
                return Screen().put(2, 0, str(state))
    """

    program: str | PathLike[str]
    """What to run, in any form that `Atari.run` takes."""

    @abstractmethod
    def start(self, atari: Atari) -> S:
        """Return the model's state when the program first asks for a key.

        Read from `atari` whatever chance has decided by then, such as a first deal. Raise
        `ValueError` if the rules do not allow that.
        """

    @abstractmethod
    def step(self, state: S, key: str, chance: Any) -> S:
        """Return the state that follows when `key` is pressed in `state`.

        `key` is a character, such as ``"A"`` or a newline for RETURN, or a name, such as ``"ESC"``.
        `chance` is what the method `chance` returned for this key. If the rules do not allow it,
        raise `ValueError`, which becomes a `Divergence`. A `ValueError` from Python itself, as from
        ``int("X")``, is taken for a bug in the model and is passed on as it is.
        """

    @abstractmethod
    def view(self, state: S) -> Screen:
        """Return the screen that the program must show in `state`. Every cell is compared."""

    def chance(self, atari: Atari, state: S, key: str) -> Any:
        """Read from `atari` what the program decided at random, and return it for `step`.

        It is called once the machine has answered `key`, and `state` is the one before that key. A
        `ValueError` or `ProgramError` from here becomes a `Divergence`. By default it returns None.
        """
        return None

    def impose(self, atari: Atari, state: S, **settings: Any) -> S:
        """Set up a situation, such as a chosen deck, in the machine and in the model alike.

        `settings` are the arguments of `Lockstep.impose`, and their names are the game's own. Write
        them into `atari`, and return `state` with the same change. Raise `ValueError` for one that
        cannot be used. By default it raises `NotImplementedError`.
        """
        raise NotImplementedError(f"{type(self).__name__} cannot impose {', '.join(settings)}")

    def describe(self, state: S) -> str:
        """Return a note on `state` for the report of a divergence, such as the hidden cards."""
        return ""


class Lockstep(Generic[S]):
    """Plays `game` on `atari`, and raises `Divergence` as soon as one cell of the screen differs.

    It runs the game's program, unless the session has already been told to run one, and compares
    the first screen at once. Raises `ProgramError` if the program fails before its first key, or if
    `Game.start` refuses how it begins.

    Press keys through the `Lockstep` and not through the session, or the model will miss them::

        with Atari(seed=1) as atari:
            play = Lockstep(atari, Counter())
            play.type("AB{ENTER}")
            assert play.state == 3
    """

    def __init__(self, atari: Atari, game: Game[S]) -> None:
        self.atari = atari
        """The session that runs the program."""
        self.game = game
        """The model, and how it is tied to the program."""
        self.moves: list[Move] = []
        """The keys and imposed settings that led here from the start."""
        self.shown = Screen()
        """The machine's screen when it was last compared."""
        self.compared = 0
        """How many screens have agreed."""
        if atari.program is None:
            atari.run(game.program)
        try:
            self.state = game.start(atari)
            """The model's present state."""
        except ValueError as error:
            if not refusals.is_refusal(error):
                raise
            raise ProgramError(f"the program starts against the rules: {error}") from None
        self._compare()
        self._positions: dict[str, Position[S]] = {"": self._position()}
        """Where each opening that `restart` has played leads."""
        self._restarts = 0
        self._start_to_check = early_chance.Start.of(atari)
        """How the program was started, until the first `restart` has checked it for chance."""

    def type(self, text: str) -> None:
        """`press` each key of `text`, which may hold names in braces, such as ``{ENTER}``.

        Raises `Divergence` as `press` does, and `KeysError`, before any key, if `text` is wrong.
        """
        for key in keys.parse(text):
            self.press(key.name)

    def press(self, key: str) -> None:
        """Give one key, as a character or a name, to the program and the model, and compare.

        Raises `Divergence` if the screens differ, if the program fails or hangs, or if the model
        refuses what chance decided. Raises `KeysError` if there is no such key.

        ``RND 0.25`` chooses the next value of RND. It is a move, but the model does not get it.
        """
        step = keys.step(key)
        self.moves.append(step.name)
        if isinstance(step, keys.NextRnd):
            self.atari.press(step.name, wait=False)
        else:
            self._step_and_compare(step.name, press=True)

    def _step_and_compare(self, key: str, *, press: bool) -> None:
        """Give `key` to the model. Without `press`, the machine has already answered it."""
        try:
            if press:
                self.atari.press(key)
            chance = self.game.chance(self.atari, self.state, key)
        except (ProgramError, ValueError) as error:
            raise self.divergence(str(error)) from error
        try:
            self.state = self.game.step(self.state, key, chance)
        except (ProgramError, ValueError) as error:
            if isinstance(error, ValueError) and not refusals.is_refusal(error):
                raise
            raise self.divergence(str(error)) from error
        self._compare()

    def impose(self, **settings: Any) -> None:
        """Set up a situation through `Game.impose`, as in ``play.impose(cash=999)``.

        Nothing is compared until the next key. Raises `Divergence` if the game refuses the
        `settings` with a `ValueError`, and `NotImplementedError` if it has no `impose`.
        """
        self.moves.append(settings)
        try:
            self.state = self.game.impose(self.atari, self.state, **settings)
        except (ProgramError, ValueError) as error:
            raise self.divergence(str(error)) from error

    def restart(self, opening: str = "") -> None:
        """Go to where the keys of `opening`, one character each, lead from the start.

        The first time, they are played and compared, which may raise `Divergence`. After that, the
        machine, its disk and the model are simply put back, which is much faster.

        The program is not run again, so a deal that it made before its first key stays the same.
        If it makes one, the first call gives a `UserWarning`. From there RND goes on with other
        values each time, also with `rnd`.
        """
        start, self._start_to_check = self._start_to_check, None
        if start and start.depends_on_chance():
            warnings.warn(
                f"{self.atari.program} uses chance before its first key, and restart() goes back"
                " to that same deal. For another, make a new Lockstep with another seed or rnd",
                stacklevel=2,
            )
        if opening in self._positions:
            self._go_to(self._positions[opening])
            self._restarts += 1
            machine = self.atari.engine.machine
            if machine.chance:
                machine.chance = machine.chance.branch(self._restarts)
        else:
            self.restart(opening[:-1])
            self.press(opening[-1])
            self._positions[opening] = self._position()

    def _position(self) -> Position[S]:
        return Position(self.atari.engine.driver.bookmark(), self.state, self.moves.copy())

    def _go_to(self, position: Position[S]) -> None:
        self.atari.engine.driver.go_back(position.bookmark)
        self.state, self.moves = position.state, position.moves.copy()

    def _compare(self) -> None:
        shown, expected = self.atari.screen, self.game.view(self.state)
        self.shown = shown
        if shown != expected:
            if (size := _size(shown)) != _size(expected):
                raise self.divergence(f"the screen is {size}, and the model's {_size(expected)}")
            count = sum(a != b for a, b in zip(shown.cells, expected.cells, strict=False))
            raise self.divergence(f"{count} of {len(expected.cells)} cells differ")
        self.compared += 1

    def divergence(self, reason: str) -> Divergence:
        """Return the `Divergence` to raise when a check of your own fails, for this `reason`.

        It holds both screens, the moves so far and what `Game.describe` says.
        """
        pressed = [str(keys.step(move)) for move in self.moves if isinstance(move, str)]
        when = f"after {pressed[-1]}, key {len(pressed)}" if pressed else "before the first key"
        notes = [description] if (description := self.game.describe(self.state)) else []
        if pressed:
            notes.append(f"Last keys: {''.join(pressed[-_KEYS_IN_A_REPORT:])}")
        expected = self.game.view(self.state)
        found = Divergence(f"{when}: {reason}", self.atari.screen, expected, notes)
        found.moves = self.moves.copy()
        return found


def _size(screen: Screen) -> str:
    return f"{screen.width} by {screen.height}"
