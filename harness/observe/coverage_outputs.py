"""What ``run`` and the pytest plugin do with coverage: write its files, and judge it."""

from dataclasses import dataclass
from pathlib import Path

from harness import files
from harness.observe.coverage import Coverage, tallies_of
from harness.observe.coverage_report import branches_taken, statements_run


@dataclass(frozen=True)
class Outputs:
    """What the user has asked for, beyond the plain report."""

    branches: bool = False
    lcov: Path | None = None
    html: Path | None = None
    fail_under: float | None = None
    """A percentage."""

    def write(self, coverage: Coverage) -> list[str]:
        """Write the files, and return what is to be said of them. Raises `OSError`."""
        if self.html:
            files.write(self.html, coverage.html().encode(errors="replace"))
        if not self.lcov:
            return []
        files.write(self.lcov, coverage.lcov().encode(errors="surrogateescape"))
        left_out = dict.fromkeys(each.name for each in tallies_of(coverage) if not each.path)
        return [
            f"{self.lcov}: {name} is left out, since it is not a listing in a file of its own"
            for name in left_out
        ]

    def shortfall(self, coverage: Coverage) -> str | None:
        """How all the programs together miss the threshold, if they do."""
        if not self.fail_under:
            return None
        programs = tallies_of(coverage)
        shares = {"statements ran": statements_run(*programs)}
        if self.branches:
            shares["branches taken"] = branches_taken(*programs)
        causes = [
            share.describe(what)
            for what, share in shares.items()
            if share.total and 100 * share.reached / share.total < self.fail_under
        ]
        if not programs:
            causes = ["no BASIC program ran"]
        return f"coverage is below {self.fail_under:g}%: {', '.join(causes)}" if causes else None
