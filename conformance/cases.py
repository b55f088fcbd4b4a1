"""A program to try, and the text file that holds several."""

import re
from typing import NamedTuple

_KEYS = "keys: "


class Case(NamedTuple):
    name: str
    listing: str
    keys: str = ""
    """What is typed whenever the program waits, as ``pyatari run --keys`` takes it."""

    def __str__(self) -> str:
        keys = [_KEYS + self.keys] if self.keys else []
        return "\n".join([f"# {self.name}", self.listing, *keys])


def read_cases(text: str, source: str) -> list[Case]:
    """Programs with blank lines between them. Each may have a ``# name`` and a ``keys:`` line."""
    cases = []
    for count, block in enumerate(filter(str.strip, re.split(r"\n\s*\n", text)), start=1):
        name, keys, lines = f"{source}:{count}", "", []
        for line in block.strip("\n").split("\n"):
            if line.startswith("#"):
                name = line.lstrip("# ")
            elif line.startswith(_KEYS):
                keys += line.removeprefix(_KEYS)
            else:
                lines.append(line)
        if lines:
            cases.append(Case(name, "\n".join(lines), keys))
    return cases
