"""Running programs whose outcome on Atari's ROMs is known, and sorting them by verdict."""

from collections.abc import Callable, Iterable
from typing import get_args

from conformance.cases import Case
from conformance.compare import Verdict, judge
from conformance.outcome import Outcome
from conformance.report import Comparison


def trial(
    known: Iterable[tuple[Case, Outcome]], run: Callable[[Case], Outcome]
) -> dict[Verdict, list[Comparison]]:
    verdicts: dict[Verdict, list[Comparison]] = {verdict: [] for verdict in get_args(Verdict)}
    for case, expected in known:
        found = run(case)
        verdicts[judge(case, expected, found, run)].append(Comparison(case, expected, found))
    return verdicts
