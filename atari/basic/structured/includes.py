"""What a source needs from outside itself. The compiler opens no file and starts no process."""

from typing import Protocol


class IncludeError(Exception):
    """A file cannot be had, or does not assemble. The message says why, without the place."""

    def __init__(self, cause: str, row: int | None = None) -> None:
        super().__init__(cause)
        self.row = row
        """The line of the assembler's source that is at fault, if one is."""


class Includes(Protocol):
    """The files around a source. Both methods raise `IncludeError`."""

    def read(self, path: str, beside: str) -> tuple[str, bytes]:
        """The name and the content of `path`, as the file `beside` means it.

        A file has one name, however the path to it is spelled.
        """

    def assemble(self, source: bytes, beside: str) -> bytes:
        """The machine code for ca65 source that stands in the file `beside`."""
