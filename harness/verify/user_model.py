"""``FILE.py:CLASS``: a user's `Game`, made into a `Binding` like those of the bundled games.

`UserModel` passes each call on to the user's object, and has a default for what that lacks. It
checks what comes back, and turns any exception into a `ModelError` that names the user's own lines.
The exceptions by which a model accuses the program go through to `Lockstep` as they are.

A worker process is sent only the model's name, and imports the file itself. It also asks the model
for the sweep again, so a case may be a lambda or a closure, which could not be pickled.
"""

import contextlib
import functools
import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from random import Random
from typing import Any, Self

from atari import Screen, keys
from harness.errors import Divergence, EmulatorError, ModelError, ProgramError
from harness.session import Atari
from harness.verify import model_files, refusals
from harness.verify.binding import Binding
from harness.verify.lockstep import Game, Lockstep
from harness.verify.sweep import LastKey, Sweep

_REQUIRED = ("start", "step", "view")


class UserModel(Binding[Any]):
    """The class `name` of the Python file at `path`. Raises `ModelError` if it cannot be used.

    Without `rules`, it has the first of its `rule_sets`.
    """

    def __init__(self, path: Path, name: str, rules: str | None = None) -> None:
        self.path, self.name = path, name
        self.spec = f"{path}:{name}"
        if not path.is_file():
            raise ModelError(f"{path}: no such file, so there is no model {name}")
        with self._blamed("as it was imported"):
            module, sources = model_files.import_file(path.resolve())
        found = self._find_class(vars(module))
        with self._blamed("as it was created"):
            own_rules = tuple(getattr(found, "rule_sets", ()))
            self.rule_sets = own_rules or self.rule_sets
            self.rules = rules if rules and rules in self.rule_sets else self.rule_sets[0]
            self.game = found(self.rules) if own_rules else found()
            """The user's own object."""
            self.keys, self.strays = self._keys("keys"), self._keys("strays")
            self.program = self._program()
            data = {(path.parent / file).resolve() for file in getattr(self.game, "data_files", ())}
            self.files = sorted(sources | data)
            """What the model is made of."""
            self._fingerprint = model_files.digest(self.files)

    def _find_class(self, names: Mapping[str, Any]) -> Any:
        found = names.get(self.name)
        if not isinstance(found, type):
            models = [n for n, each in names.items() if isinstance(each, type) and not _lacks(each)]
            others = f"; it has {', '.join(models)}" if models else ""
            raise ModelError(f"{self.path}: there is no class {self.name!r}{others}")
        if missing := _lacks(found):
            raise ModelError(f"{self.spec}: a model needs these methods: {', '.join(missing)}")
        return found

    def _keys(self, member: str) -> str:
        """A text of keys, which the model may also give as a list of their names."""
        value = getattr(self.game, member, None) or ""
        try:
            if isinstance(value, list | tuple) and all(isinstance(key, str) for key in value):
                value = "".join(str(keys.step(key)) for key in value)
            self._require(value, str, f"`{member}`", 'a text such as "AB{ENTER}"')
            keys.parse(value)
        except keys.KeysError as error:
            raise ModelError(f"{self.spec}: `{member}`: {error}") from None
        return str(value)

    def _program(self) -> str:
        """What the model's `program` names, looked for beside its file first. Empty if none."""
        value = getattr(self.game, "program", None) or ""
        self._require(value, (str, PathLike), "`program`", "a path or a listing")
        text: str = fspath(value)
        with contextlib.suppress(OSError):  # a listing is too long for a file's name
            if any((self.path.parent / n).is_file() for n in (text, text.rpartition(":")[0])):
                return str(self.path.parent / text)
        return text

    def __getattr__(self, name: str) -> Any:
        # A sweep's case finds the members of the user's class in `play.game`.
        return getattr(object.__getattribute__(self, "game"), name)

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_in_worker, (self.path, self.name, self.rules, self._fingerprint)

    def with_rules(self, rules: str) -> Self:
        return self if rules == self.rules else type(self)(self.path, self.name, rules)

    def fingerprint(self) -> str:
        return self._fingerprint

    # What Lockstep and the sequences call

    def start(self, atari: Atari) -> Any:
        with self._blamed("in start", refusals.is_refusal):
            return self.game.start(atari)

    def step(self, state: Any, key: str, chance: Any) -> Any:
        with self._blamed(f"in step, given the key {key!r}", refusals.is_refusal):
            return self.game.step(state, key, chance)

    def view(self, state: Any) -> Screen:
        screen: Screen = self._call("view", None, state)
        self._require(screen, Screen, "the result of view", "an atari.Screen")
        return screen

    def expected_values(self, state: Any) -> Mapping[str, Any]:
        expected: Mapping[str, Any] = self._call("expected_values", {}, state)
        self._require(expected, Mapping, "the result of expected_values", "a dict")
        return expected

    def reads_per_tick(self, state: Any, key: str) -> int:
        reads = self._call("reads_per_tick", 0, state, key)
        if not isinstance(reads, int) or reads < 0:
            raise ModelError(f"{self.spec}: reads_per_tick gave {reads!r:.40}, not 0 or more")
        return int(reads)

    def has_own(self, method: str) -> bool:
        """Whether the user's class has this method of `Game`, other than as its default."""
        default = getattr(Game, method)
        return getattr(type(self.game), method, default) is not default

    def chance(self, atari: Atari, state: Any, key: str) -> Any:
        with self._blamed(f"in chance, given the key {key!r}", lambda _: True):
            return self.game.chance(atari, state, key) if hasattr(self.game, "chance") else None

    def impose(self, atari: Atari, state: Any, **settings: Any) -> Any:
        with self._blamed("in impose", refusals.is_refusal):
            return self.game.impose(atari, state, **settings)

    def describe(self, state: Any) -> str:
        return str(self._call("describe", "", state) or "")

    def may_press(self, state: Any, key: str) -> bool:
        return bool(self._call("may_press", True, state, key))

    def offer(self, state: Any, random: Random) -> Mapping[str, Any] | None:
        if not (settings := self._call("offer", None, state, random)):
            return None
        self._require(settings, Mapping, "the result of offer", "a dict")
        with self._blamed("in offer, whose settings must be JSON values"):
            json.dumps(dict(settings))
        return dict(settings)

    # Sweeps

    def tour(self) -> Sweep:
        return self._sweep("tour")

    def whole_hands(self, count: int) -> Sweep:
        return self._sweep("whole_hands", count)

    def sweeps(self) -> Mapping[str, Sweep]:
        named = self._call("sweeps", {})
        self._require(named, Mapping, "the result of sweeps", "a dict of names and Sweeps")
        for name in named:
            if not isinstance(name, str) or name.isdigit() or name in ("", "sequences"):
                raise ModelError(f"{self.spec}: a sweep cannot be named {name!r}")
        return {name: self._sweep("sweeps", name) for name in named}

    def _sweep(self, method: str, *arguments: Any) -> Sweep:
        return self.own_sweep(method, arguments)._replace(case=_Case(self, method, arguments))

    def own_sweep(self, method: str, arguments: tuple[Any, ...]) -> Sweep:
        """The sweep as the user's `method` gives it. For ``sweeps``, the argument is its name."""
        if not hasattr(self.game, method):
            raise ModelError(f"{self.spec}: the model has no method {method}")
        with self._blamed(f"in {method}"):
            give = getattr(self.game, method)
            sweep: Sweep = give()[arguments[0]] if method == "sweeps" else give(*arguments)
        self._require(sweep, Sweep, f"a result of {method}", "a harness.Sweep")
        for field, count in (("size", sweep.size), ("batch", sweep.batch)):
            if type(count) is not int or count < 1:
                raise ModelError(f"{self.spec}: a sweep's {field} is {count!r:.40}, not 1 or more")
        return sweep

    def play_case(
        self, sweep: Sweep, play: Lockstep[Any], number: int, random: Random
    ) -> str | LastKey:
        """Play one case of a sweep from `own_sweep`. It must compare a screen."""
        compared = play.compared
        with self._blamed(f"in case {number} of its sweep", lambda _: False):
            label = sweep.case(play, number, random)
        self._require(label, (str, LastKey), f"the result of case {number}", "a str for the tally")
        if isinstance(label, str) and play.compared == compared:
            raise ModelError(f"{self.spec}: case {number} compared nothing: it must press a key")
        return label

    # Blame

    def _call(self, method: str, default: Any, *arguments: Any) -> Any:
        with self._blamed(f"in {method}"):
            return getattr(self.game, method)(*arguments) if hasattr(self.game, method) else default

    def _require(self, value: object, kind: Any, what: str, wanted: str) -> None:
        if not isinstance(value, kind):
            raise ModelError(f"{self.spec}: {what} must be {wanted}, not {type(value).__name__}")

    @contextlib.contextmanager
    def _blamed(
        self, when: str, accuses: Callable[[ValueError], bool] | None = None
    ) -> Iterator[None]:
        """Turn an exception of the user's code, even `SystemExit`, into a `ModelError`.

        Code that can find fault with the program has `accuses`, which says whether a `ValueError`
        does so. Its findings are let through.
        """
        try:
            yield
        except (ModelError, EmulatorError, KeyboardInterrupt):
            raise
        except BaseException as error:
            found = isinstance(error, Divergence | ProgramError)
            if accuses and (found or (isinstance(error, ValueError) and accuses(error))):
                raise
            cause = model_files.explain(error)
            raise ModelError(f"{self.spec}: the model failed {when}: {cause}") from None


def _lacks(model: type) -> list[str]:
    """The methods that this class still needs, to be a model."""
    missing = [name for name in _REQUIRED if not callable(getattr(model, name, None))]
    return missing or sorted(getattr(model, "__abstractmethods__", ()))


@dataclass
class _Case:
    """Stands for the `Sweep.case` of a user's sweep, and looks it up when it is first called."""

    model: UserModel
    method: str
    arguments: tuple[Any, ...]

    @functools.cached_property
    def _sweep(self) -> Sweep:
        return self.model.own_sweep(self.method, self.arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Case, (self.model, self.method, self.arguments)

    def __call__(self, play: Lockstep[Any], number: int, random: Random) -> str | LastKey:
        return self.model.play_case(self._sweep, play, number, random)


@functools.cache
def _load_in_worker(path: Path, name: str, rules: str, fingerprint: str) -> UserModel:
    model = UserModel(path, name, rules)
    if model.fingerprint() != fingerprint:
        raise ModelError(f"{model.spec}: the model has changed since this run began")
    return model
