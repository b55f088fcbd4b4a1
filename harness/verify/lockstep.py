"""A program and its model, given the same keys and compared after each."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Generic, NamedTuple, TypeVar

from atari import Screen, keys
from harness.errors import Divergence, ProgramError
from harness.session import Atari
from harness.session.driver import Bookmark
from harness.verify import early_chance, refusals

S = TypeVar("S")

Move = str | Mapping[str, Any]
"""A key, as its character or its name, or what was imposed."""


class Position(NamedTuple, Generic[S]):
    bookmark: Bookmark
    state: S
    moves: list[Move]


class Game(ABC, Generic[S]):
    """Ties a program to its model. States are values: a step returns a new one."""

    program: str | PathLike[str]

    @abstractmethod
    def start(self, atari: Atari) -> S:
        """The model's state when the program first asks for a key."""

    @abstractmethod
    def step(self, state: S, key: str, chance: Any) -> S:
        """The state after `key`. Raise `ValueError` if the rules do not allow `chance`."""

    @abstractmethod
    def view(self, state: S) -> Screen:
        """What the screen must show."""

    def chance(self, atari: Atari, state: S, key: str) -> Any:
        """Read what chance decided, once the machine has answered `key` from `state`."""
        return None

    def impose(self, atari: Atari, state: S, **settings: Any) -> S:
        """Decide chance, in the machine and in the model alike."""
        raise NotImplementedError(f"{type(self).__name__} cannot impose {', '.join(settings)}")

    def describe(self, state: S) -> str:
        """What a reader of a divergence needs to know that the screens do not show."""
        return ""


class Lockstep(Generic[S]):
    """Plays `game` on `atari`, and raises `Divergence` as soon as one cell differs.

    It starts the game's program, unless the session has already been told to run one.
    """

    def __init__(self, atari: Atari, game: Game[S]) -> None:
        self.atari, self.game = atari, game
        self.moves: list[Move] = []
        """What led here from the start."""
        self.shown = Screen()
        """The machine's screen when it was last compared."""
        self.compared = 0
        """How many screens have agreed."""
        if atari.program is None:
            atari.run(game.program)
        try:
            self.state = game.start(atari)
        except ValueError as error:
            if not refusals.is_refusal(error):
                raise
            raise ProgramError(f"the program starts against the rules: {error}") from None
        self._compare()
        self._positions: dict[str, Position[S]] = {}
        self._positions[""] = self._position()
        self._opening: early_chance.Opening | None = early_chance.Opening.of(atari)

    def type(self, text: str) -> None:
        """Press each key of `text`, which may hold names such as ``{ENTER}``."""
        for key in keys.parse(text):
            self.press(key.name)

    def press(self, key: str) -> None:
        """Give one key to both, and compare the screens."""
        key = keys.step(key).name
        self.moves.append(key)
        self._follow(key, press=True)

    def _follow(self, key: str, *, press: bool) -> None:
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
        """Decide what chance would, in the game's own terms. The next key shows the effect."""
        self.moves.append(settings)
        try:
            self.state = self.game.impose(self.atari, self.state, **settings)
        except (ProgramError, ValueError) as error:
            raise self.divergence(str(error)) from error

    def restart(self, opening: str = "") -> None:
        """Go to where the keys of `opening`, one character each, lead from the start.

        They are played and compared the first time. After that, the machine and its disk are put
        back. So what chance decided before the first key stays, and a warning says if there is any.
        """
        start, self._opening = self._opening, None
        if start and start.depends_on_chance():
            warnings.warn(
                f"{self.atari.program} uses chance before its first key, and restart() goes back"
                " to that same deal. For another, make a new Lockstep with another seed",
                stacklevel=2,
            )
        if opening in self._positions:
            self._go_to(self._positions[opening])
        else:
            self.restart(opening[:-1])
            self.press(opening[-1])
            self._positions[opening] = self._position()

    def _press_in_bulk(self, presses: Sequence[tuple[Position[S], str]]) -> list[Screen]:
        """From each position, press a key and compare. Returns the screens."""
        machine, screens = self.atari.engine.machine, []
        plain, starts, slow = [], [], []
        for position, name in presses:
            step = keys.step(name)
            # In bulk the machine gets a key code and nothing else.
            mark = position.bookmark.mark
            if (
                isinstance(step, keys.Key)
                and not (step.lower or step.inverse or step.silent)
                and mark.progress.asking
            ):
                plain.append((position, step.name))
                starts.append((mark, step.code))
            else:
                slow.append((position, name))
        answers = machine.answer_each(starts) if starts else ()
        try:
            for asks, (position, key) in zip(answers, plain, strict=True):
                if asks:
                    self.state, self.moves = position.state, [*position.moves, key]
                    self._follow(key, press=False)
                    screens.append(self.shown)
                else:
                    slow.append((position, key))
        except ProgramError as error:
            raise self.divergence(f"{error}, in one of the last {len(presses)} cases") from error
        for position, key in slow:
            self._go_to(position)
            self.press(key)
            screens.append(self.shown)
        return screens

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
        """The error to raise if a check of your own fails here."""
        pressed = [str(keys.step(move)) for move in self.moves if isinstance(move, str)]
        when = f"after {pressed[-1]}, key {len(pressed)}" if pressed else "before the first key"
        notes = [self.game.describe(self.state), pressed and f"Last keys: {''.join(pressed[-12:])}"]
        expected = self.game.view(self.state)
        found = Divergence(
            f"{when}: {reason}", self.atari.screen, expected, [note for note in notes if note]
        )
        found.moves = self.moves.copy()
        return found


def _size(screen: Screen) -> str:
    return f"{screen.width} by {screen.height}"
