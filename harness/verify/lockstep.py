"""A program and its model, given the same keys and compared after each.

One step goes like this. The key is pressed on the machine, which runs until the program wants the
next one. `Game.chance` reads what the program decided at random, since no model could predict that.
`Game.step` takes the model to its next state, and `Game.view` draws the screen that the machine
must now show. Any difference is raised as a `Divergence`.

A program that polls does not wait for keys, so its step is a *tick*: one pass of its loop. The
machine stands just before the pass's first read of input. The controls are held while it makes as
many reads as `Game.reads_per_tick` says, and it stops again just before the next. So a tick does
not depend on frames, and is the same on a slow BASIC and a quick one.
"""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Mapping
from itertools import groupby
from os import PathLike
from typing import Any, Generic, NamedTuple, TypeVar

from atari import Screen, keys
from harness.errors import Divergence, ProgramError
from harness.session import Atari
from harness.session.driver import Bookmark
from harness.verify import early_chance, refusals, values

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
    `chance` too, and if it polls a joystick, `reads_per_tick`. A state may be any value, but `step`
    must return a new one and leave the old one as it was, since `Lockstep.restart` goes back to
    earlier states.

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
        In a tick it may also name what is held, as in ``"STICK0 UP LEFT FIRE0"``, or be ``"WAIT"``.

        `chance` is what the method `chance` returned for this key. If the rules do not allow it,
        raise `ValueError`, which becomes a `Divergence`. A `ValueError` from Python itself, as from
        ``int("X")``, is taken for a bug in the model and is passed on as it is.
        """

    @abstractmethod
    def view(self, state: S) -> Screen:
        """Return the screen that the program must show in `state`. Every cell is compared."""

    def expected_values(self, state: S) -> Mapping[str, Any]:
        """Return what must hold in `state` besides the screen, by name. By default, nothing.

        A name is that of a BASIC variable, or of something in `Atari.players`, `missiles`, `sound`
        or `colours`::

            return {"SCORE": state.score, "players[0].x": 48 + 4 * state.column}
        """
        return {}

    def reads_per_tick(self, state: S, key: str) -> int:
        """Return how often the next pass of the program's loop reads input, given `key`.

        Each STICK, STRIG, and PEEK of a control or of 764 is one read. The default, 0, is for a
        program that waits for its key, as in GET. With more, each step is one pass, or *tick*.
        """
        return 0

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
    """Plays `game` on `atari`, and raises `Divergence` as soon as one cell or value differs.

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
        self.agreed_values: Mapping[str, Any] = {}
        """What `Game.expected_values` gave when they last agreed."""
        self._in_ticks = False
        """Whether the last step was a tick."""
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

        Where the game has `Game.reads_per_tick`, a key or control lasts one tick, and a number
        counts ticks: ``STICK0 LEFT 5`` and ``WAIT 5`` are five steps each.
        """
        step = keys.step(key)
        if isinstance(step, keys.NextRnd):
            self.moves.append(step.name)
            self.atari.press(step.name, wait=False)
        elif isinstance(step, keys.Hold) and self._reads(step):
            for _ in range(1 if step.frames is None else step.frames):
                self._play(step._replace(frames=1))
        else:
            self._play(step)

    def _reads(self, step: keys.Step) -> int:
        """How many reads this step lasts as a tick, or 0 if it is none."""
        if isinstance(step, keys.Interrupt):
            return 0
        return self.game.reads_per_tick(self.state, _key_in_tick(step))

    def _play(self, step: keys.Step) -> None:
        reads = self._reads(step)
        if reads and isinstance(step, keys.HoldForReads):
            raise keys.KeysError(f"{step}: this model counts ticks, so leave out the word READS")
        self.moves.append(step.name)
        self._in_ticks = bool(reads)
        if reads:
            self._run_tick(step, reads)
        self._step_and_compare(_key_in_tick(step) if reads else step.name, press=not reads)

    def _run_tick(self, step: keys.Step, reads: int) -> None:
        """Let the machine make one pass of the program's loop, with this input."""
        if self.atari.engine.machine.asking:
            what = "has ended" if self.atari.state != "waiting" else "waits for a key"
            raise self.divergence(f"the program {what}, but by reads_per_tick it should poll")
        try:
            if isinstance(step, keys.Hold):
                self.atari.press(keys.HoldForReads(step.controls, reads).name)
            else:
                self.atari.press(step.name, wait=False)  # which lets the first read go ahead
                self.atari.press(keys.HoldForReads(frozenset(), reads - 1).name)
        except ProgramError as error:
            raise self.divergence(str(error)) from error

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
        reasons = [] if shown == expected else [_screens_differ(shown, expected)]
        if expected_values := self.game.expected_values(self.state):
            try:
                reasons += values.differences(self.atari, expected_values)
            except ProgramError as error:
                reasons.append(str(error))
        if reasons:
            raise self.divergence("; ".join(reasons))
        self.agreed_values = expected_values
        self.compared += 1

    def divergence(self, reason: str) -> Divergence:
        """Return the `Divergence` to raise when a check of your own fails, for this `reason`.

        It holds both screens, the moves so far and what `Game.describe` says.
        """
        pressed = [str(keys.step(move)) for move in self.moves if isinstance(move, str)]
        unit = "tick" if self._in_ticks else "key"
        when = f"after {pressed[-1]}, {unit} {len(pressed)}" if pressed else "before the first key"
        notes = [description] if (description := self.game.describe(self.state)) else []
        if (error := self.atari.error) and error.explanation:  # it goes below the screens
            reason = reason.replace(f"\n{error.explanation}", "")
            notes.insert(0, str(error))
        if pressed:
            runs = _join_ticks(pressed) if self._in_ticks else pressed
            notes.append(f"Last {unit}s: {''.join(runs[-_KEYS_IN_A_REPORT:])}")
        expected = self.game.view(self.state)
        found = Divergence(f"{when}: {reason}", self.atari.screen, expected, notes)
        found.moves = self.moves.copy()
        return found


def _key_in_tick(step: keys.Step) -> str:
    """What the model is told: the name, without any count."""
    return step._replace(frames=None).name if isinstance(step, keys.Hold) else step.name


def _join_ticks(pressed: list[str]) -> list[str]:
    """The same steps, with ``{WAIT 2}`` for ``{WAIT 1}{WAIT 1}``."""
    runs = []
    for text, run in groupby(pressed):
        (step,), count = keys.parse(text), len(list(run))
        if isinstance(step, keys.Hold) and step.frames == 1:
            runs.append(str(step._replace(frames=count)))
        else:
            runs += [text] * count
    return runs


def _screens_differ(shown: Screen, expected: Screen) -> str:
    if (size := _size(shown)) != _size(expected):
        return f"the screen is {size}, and the model's {_size(expected)}"
    count = sum(a != b for a, b in zip(shown.cells, expected.cells, strict=False))
    return f"{count} of {len(expected.cells)} cells differ"


def _size(screen: Screen) -> str:
    return f"{screen.width} by {screen.height}"
