"""An entry for the ten-liner contest: the files that the jury asks for, in one ZIP."""

from harness.entry.contents import ContestEntry, archive

__all__ = ["ContestEntry", "archive"]
