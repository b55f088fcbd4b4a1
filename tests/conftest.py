import os
from pathlib import Path

import numpy  # noqa: F401 (pytester forgets what is first imported under it, and numpy loads once)
import pytest
from click.testing import CliRunner
from hypothesis import settings

from harness.cli import main
from harness.emulator import rom_folder
from harness.emulator.setup import Setup
from tests.support import USERS_PLUGINS_ONLY

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's files beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "published").is_dir():
        pytest.skip("needs other people's files in ../shared, which are not part of the project")
    return folder


@pytest.fixture
def revision_c():
    """Whether the tests run on Atari's BASIC, which words some things its own way."""
    return rom_folder.complete(Setup(), None).basic_rom is not None


@pytest.fixture
def ready(revision_c):
    """BASIC's prompt."""
    return "READY" if revision_c else "Ready"


@pytest.fixture
def pytester(pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_ADDOPTS", USERS_PLUGINS_ONLY)
    return pytester


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Call the command line in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *args: CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


@pytest.fixture(scope="session")
def turbo():
    """The user's Turbo-BASIC XL, which cannot be shipped."""
    if not (path := os.environ.get("PYATARI_TURBO")):
        pytest.skip("needs Turbo-BASIC XL: run make test TURBO=file")
    return Path(path)
