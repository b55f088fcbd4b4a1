"""Seeded programs, made from the rules in ``templates/``.

A rule is a name and a colon, then its choices on indented lines, with `` | `` between those that
share a line. A choice is BASIC, in which:

    3* ...          at the start makes it three times as likely
    {name}          is a choice from that rule, and {2..9} a whole number
    {x=name}        is the same, and {x} repeats it later in this choice
    {name*1..3}     is one to three choices, on lines of their own
    //              starts a new line, and a choice that ends in it goes on in the next
    @a              at the start of a line labels it, and elsewhere is that line's number
    «text»          is typed when the program waits for a key

Each file's first rule has the file's name, and makes a whole program of that family. Rules are
shared between files, and ``common.txt`` is no family. Last, a program is laid out: its line numbers
vary, and remarks and spare variables move it about in memory.
"""

import functools
import re
from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice
from pathlib import Path
from random import Random

from atari.basic import ListingError, tokenize
from conformance.cases import Case

_TEMPLATES = Path(__file__).with_name("templates")
FAMILIES = tuple(sorted(path.stem for path in _TEMPLATES.glob("*.txt") if path.stem != "common"))

_SLOT = re.compile(r"\{(?:([a-z]+)=)?([a-z_]+|-?\d+\.\.-?\d+)(?:\*(\d+\.\.\d+))?\}")
_LABEL = re.compile(r"@[a-z]+\d*")
_WEIGHT = re.compile(r"(\d+)\* ")
_KEYS = re.compile("«(.*?)»")
_NEW_LINE = " // "
_DEEPEST = 40


class _TooDeep(Exception):
    """A rule that refers to itself has not come to an end."""


@functools.cache
def rules() -> dict[str, list[str]]:
    """Each rule's choices, repeated by their weight."""
    found: dict[str, list[str]] = {}
    for path in sorted(_TEMPLATES.glob("*.txt")):
        for line in re.sub(r" //\n +", _NEW_LINE, path.read_text("utf-8")).splitlines():
            if line.startswith(" "):
                for choice in line.strip().split(" | "):
                    weight = _WEIGHT.match(choice)
                    copies = [choice[weight.end() :]] * int(weight[1]) if weight else [choice]
                    found[next(reversed(found))] += copies
            elif line and not line.startswith("#"):
                if (name := line.removesuffix(":")) in found:
                    raise ValueError(f"{path}: there is a rule {name} already")
                found[name] = []
    return found


class _Writer:
    def __init__(self, random: Random) -> None:
        self.random = random
        self._scopes = count()

    def expand(self, rule: str, depth: int = 0) -> str:
        if ".." in rule:
            return str(self.random.randint(*map(int, rule.split(".."))))
        if depth > _DEEPEST:
            raise _TooDeep
        scope, bound = next(self._scopes), dict[str, str]()

        def fill(slot: re.Match[str]) -> str:
            name, inner, times = slot.groups()
            if inner in bound:
                return bound[inner]
            copies = int(self.expand(times)) if times else 1
            text = _NEW_LINE.join(self.expand(inner, depth + 1) for _ in range(copies))
            if name:
                bound[name] = text
            return text

        choice = self.random.choice(rules()[rule])
        return _SLOT.sub(fill, _LABEL.sub(lambda label: f"{label[0]}{scope}", choice))

    def lay_out(self, text: str) -> str:
        random = self.random
        lines = [line.strip() for line in text.split(_NEW_LINE.strip()) if line.strip()]
        for _ in range(random.choice((0, 0, 0, 1, 2))):
            lines.insert(random.randint(0, len(lines)), self.expand("padding"))
        first, step = random.choice((0, 1, 10, 10, 10, 100, 250, 32000)), random.choice((2, 10, 10))
        numbers, numbered = {}, []
        for number, line in zip(count(first, step), lines):
            while label := _LABEL.match(line):
                numbers[label[0]], line = str(number), line[label.end() :].lstrip()
            numbered.append(f"{number} {line or 'REM'}")
        return _LABEL.sub(lambda label: numbers[label[0]], "\n".join(numbered))


def case(family: str, seed: int, number: int) -> Case:
    """That program of that family. It depends on no other, so it can be made again by name."""
    name = f"{family}-{seed}-{number}"
    writer = _Writer(Random(name))
    while True:
        try:
            text = writer.expand(family)
            listing = writer.lay_out(_KEYS.sub("", text))
            tokenize(listing + "\n", dialect="atari")
        except (_TooDeep, ListingError):
            continue  # as when a line has grown too long
        return Case(name, listing, "".join(_KEYS.findall(text)))


def cases(seed: int, total: int, families: Sequence[str] = FAMILIES) -> Iterator[Case]:
    """`total` different programs, from each family in turn."""
    everything = (case(family, seed, number) for number, family in enumerate(cycle(families)))
    return islice(_distinct(everything), total)


def _distinct(stream: Iterator[Case]) -> Iterator[Case]:
    seen = set()
    for found in stream:
        if found[1:] not in seen:
            seen.add(found[1:])
            yield found
