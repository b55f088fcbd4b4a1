"""The work behind the pytest plugin: failure reports, golden screens and coverage.

The options, fixtures and hooks are in `pytest_pyatari`, which imports these modules when a test
needs them. This package can also be named as the plugin, as in ``-p harness.plugin``.
"""

import importlib

import pytest


def pytest_addoption(pluginmanager: pytest.PytestPluginManager) -> None:
    """Load `pytest_pyatari` in this package's place, unless pytest has it already."""
    # Not through `pytest_plugins`: ``-p no:pyatari`` blocks the name "pytest_pyatari" as well.
    plugin = importlib.import_module("pytest_pyatari")
    if not pluginmanager.is_registered(plugin):
        pluginmanager.register(plugin, "pyatari-fixtures")
