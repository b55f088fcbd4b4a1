"""The differences of a trial, in groups of one kind, each shown by its shortest programs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from conformance.cases import Case
from conformance.compare import differences
from conformance.outcome import Outcome

_FACTS_SHOWN = 4


class Comparison(NamedTuple):
    case: Case
    expected: Outcome
    found: Outcome

    @property
    def kind(self) -> str:
        family = re.split("[-:]", self.case.name)[0]
        expected, found = (side["end"].partition(" at ")[0] for side in (self.expected, self.found))
        if expected != found:
            return f"{family}: {found}, not {expected}"
        facts = {name.split()[0] for name in differences(self.expected, self.found)}
        return f"{family}: another {'line' if 'end' in facts else ', '.join(sorted(facts))}"

    def __str__(self) -> str:
        lines = [str(self.case)]
        for name in differences(self.expected, self.found)[:_FACTS_SHOWN]:
            expected, found = self.expected.get(name, "-"), self.found.get(name, "-")
            lines.append(f"    {name}: Atari [{expected}], ours [{found}]")
        return "\n".join(lines)


def grouped(found: Iterable[Comparison], examples: int) -> Iterator[str]:
    """A paragraph for each kind, the commonest first."""
    groups = defaultdict(list)
    for comparison in found:
        groups[comparison.kind].append(comparison)
    for kind, group in sorted(groups.items(), key=lambda item: -len(item[1])):
        group.sort(key=lambda comparison: len(comparison.case.listing))
        yield "\n".join([f"== {len(group)} of {kind}", *map(str, group[:examples])])
