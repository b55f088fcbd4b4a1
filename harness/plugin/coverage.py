"""--atari-cov: one coverage report for all the tests, whichever process ran them."""

import json
from typing import Any

import pytest

from harness.observe.coverage import Coverage
from harness.session import Atari

_KEY = "atari_coverage"


class CoveragePlugin:
    """Adds up the tests' coverage. Under xdist, each worker sends its sum to the main process."""

    def __init__(self) -> None:
        self._total = Coverage()

    def watch(self, atari: Atari, request: pytest.FixtureRequest) -> None:
        """Measure what `atari` runs, and add that to the total when the test ends."""
        coverage = Coverage()
        coverage.watch(atari)
        request.addfinalizer(lambda: self._total.merge(coverage.data()))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if (output := getattr(session.config, "workeroutput", None)) is not None:
            output[_KEY] = json.dumps(self._total.data())

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        # xdist may report a worker twice, and one that died sends nothing.
        if data := getattr(node, "workeroutput", {}).pop(_KEY, None):
            self._total.merge(json.loads(data))

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        terminalreporter.section("Atari BASIC coverage")
        report = self._total.report(colour=terminalreporter.hasmarkup)
        terminalreporter.line(report or "No test ran a BASIC program.")
