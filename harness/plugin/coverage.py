"""--atari-cov: one coverage report for all the tests, whichever process ran them."""

import json
from pathlib import Path
from typing import Any

import pytest

from harness.observe.coverage import Coverage
from harness.observe.coverage_outputs import Outputs
from harness.observe.threshold import percentage
from harness.session import Atari

_KEY = "atari_coverage"


class CoveragePlugin:
    """Adds up the tests' coverage. Under xdist, each worker sends its sum to the main process."""

    def __init__(self, config: pytest.Config) -> None:
        self._total = Coverage()
        self._notes: list[str] = []
        self._failures: list[str] = []
        threshold = config.getoption("atari_cov_fail_under")
        try:
            fail_under = None if threshold is None else percentage(threshold)
        except ValueError as error:
            raise pytest.UsageError(f"--atari-cov-fail-under: {error}") from None
        lcov, html = _path(config, "lcov"), _path(config, "html")
        self._outputs = Outputs(config.getoption("atari_cov_branch"), lcov, html, fail_under)

    def watch(self, atari: Atari, request: pytest.FixtureRequest) -> None:
        """Measure what `atari` runs, and add that to the total when the test ends."""
        coverage = Coverage(profile=False)
        coverage.watch(atari)
        request.addfinalizer(lambda: self._total.merge(coverage.data()))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if (output := getattr(session.config, "workeroutput", None)) is not None:
            output[_KEY] = json.dumps(self._total.data())
        elif not session.config.getoption("collectonly"):
            self._conclude(session)

    def _conclude(self, session: pytest.Session) -> None:
        """Write the files, and fail a run that has passed if that fails or the coverage is low."""
        try:
            self._notes = self._outputs.write(self._total)
        except OSError as error:
            self._failures.append(f"{error.filename}: {error.strerror}")
        if shortfall := self._outputs.shortfall(self._total):
            self._failures.append(shortfall)
        if self._failures and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        # xdist may report a worker twice, and one that died sends nothing.
        if data := getattr(node, "workeroutput", {}).pop(_KEY, None):
            self._total.merge(json.loads(data))

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        terminalreporter.section("Atari BASIC coverage")
        colour, branches = terminalreporter.hasmarkup, self._outputs.branches
        terminalreporter.line(self._total.report(colour, branches=branches))
        for note in self._notes:
            terminalreporter.line(note, yellow=True)
        for failure in self._failures:
            terminalreporter.line(f"FAILED: {failure}", red=True, bold=True)


def _path(config: pytest.Config, name: str) -> Path | None:
    """From the shell's folder, wherever the tests may go."""
    given: str | None = config.getoption(f"atari_cov_{name}")
    if given == "":
        raise pytest.UsageError(f"--atari-cov-{name} needs the name of a file")
    return None if given is None else config.invocation_params.dir / Path(given).expanduser()
