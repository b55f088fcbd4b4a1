from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from harness import programs
from harness.emulator import rom_folder
from harness.emulator.setup import Setup
from harness.verify.explore.player import Player


@pytest.fixture
def player_of():
    """Make a player of a file, or of source text."""
    setup = rom_folder.complete(Setup(strict=True), None)
    with ExitStack() as players:

        def make(source):
            load = programs.load if isinstance(source, Path) else programs.from_text
            return players.enter_context(closing(Player(load(source, print), setup)))

        yield make
