"""How a run can end, and the input that led there."""

from typing import Literal, NamedTuple

from atari import keys

Kind = Literal["error", "crash", "loop", "stack", "difference"]


class Fault(NamedTuple):
    """What is reported once, however many ways lead to it."""

    kind: Kind
    line: int | None = None
    """For a loop, its first line; for a stack, the line that fills it."""
    code: int | None = None
    """The number of a BASIC error."""

    def __str__(self) -> str:
        what = f"error {self.code}" if self.kind == "error" else f"a {self.kind}"
        return what if self.line is None else f"{what} in line {self.line}"


class Over(Exception):
    """The run cannot go on. With neither a `fault` nor an `excuse`, it has simply ended."""

    def __init__(
        self, fault: Fault | None = None, site: int | None = None, *, excuse: str | None = None
    ) -> None:
        super().__init__()
        self.fault, self.excuse = fault, excuse
        self.site = site
        """The id of the statement at fault, if that is known."""


class Endless(Over):
    """The program runs on, and has not asked for input in a long time."""


class Route(NamedTuple):
    """A run from power-on: ``--rnd`` and ``--keys``."""

    rnd: int
    steps: tuple[keys.Step, ...]

    @property
    def length(self) -> int:
        return sum(1 + getattr(step, "reads", 0) for step in self.steps)
