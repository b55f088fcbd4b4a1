"""What a dry run knows for certain. None, or a missing key, always means "could be anything"."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import NamedTuple, Self, TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Failure(Exception):
    """The statement stops with the error `code`, because of the text at the offset `at`."""

    def __init__(self, code: int | str, at: int, cause: str) -> None:
        self.code, self.at, self.cause = code, at, cause


class Size(NamedTuple):
    """What DIM gave an array or a string: the last subscript of each dimension."""

    limits: tuple[int | None, ...]
    where: str
    """The place of that DIM, in words."""


class Channel(NamedTuple):
    """One of the eight channels, and the mode that OPEN gave it."""

    device: bytes | None
    """The letter of its device, or b"" if it is closed."""
    mode: int | None

    @property
    def is_open(self) -> bool:
        return self.device != b""


CLOSED, UNUSED = Channel(b"", 0), Channel(b"", None)
"""Both are closed, but an UNUSED channel has never been open. The difference matters to DRAWTO,
which works on a closed channel that still holds its last file name."""


@dataclass
class Knowledge:
    """The state of the machine before a statement, as far as it is certain."""

    numbers: dict[str, Decimal] = field(default_factory=dict)
    lengths: dict[str, int] = field(default_factory=dict)
    """The present length of each string."""
    sizes: dict[str, Size] = field(default_factory=dict)
    undimensioned: frozenset[str] = frozenset()
    channels: dict[int, Channel] = field(default_factory=dict)
    modes: frozenset[int] | None = None
    """The screen is in one of these graphics modes."""
    cursor: tuple[int | None, int | None] = (None, None)
    """Where POSITION has just put it."""
    next_item: int | None = None
    """The index of the item of DATA that READ takes next."""
    trapped: bool | None = None
    """Whether a TRAP is set."""

    def copy(self) -> Self:
        return replace(
            self,
            numbers=dict(self.numbers),
            lengths=dict(self.lengths),
            sizes=dict(self.sizes),
            channels=dict(self.channels),
        )

    def shared_with(self, other: "Knowledge") -> "Knowledge":
        """What is still known where two ways meet."""
        return Knowledge(
            _common(self.numbers, other.numbers),
            _common(self.lengths, other.lengths),
            _common(self.sizes, other.sizes),
            self.undimensioned & other.undimensioned,
            _common(self.channels, other.channels),
            self.modes | other.modes if self.modes and other.modes else None,
            self.cursor if self.cursor == other.cursor else (None, None),
            self.next_item if self.next_item == other.next_item else None,
            self.trapped if self.trapped == other.trapped else None,
        )


def _common(first: dict[_Key, _Value], second: dict[_Key, _Value]) -> dict[_Key, _Value]:
    return {key: value for key, value in first.items() if second.get(key) == value}
