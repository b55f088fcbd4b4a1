"""Reads the threshold of coverage. It stands alone, so a plain run need not import the rest."""

from contextlib import suppress


def percentage(text: str) -> float:
    """Raises `ValueError` unless it is a number from 0 to 100."""
    with suppress(ValueError):
        if 0 <= (number := float(text)) <= 100:
            return number
    raise ValueError(f"{text!r} is not a percentage from 0 to 100")
