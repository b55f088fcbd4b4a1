"""Finding the atari800 that is installed (`find`), and installing one (`packages`)."""

from harness.install.find import VARIABLE, emulator_version, find_emulator, own_command

__all__ = ["VARIABLE", "emulator_version", "find_emulator", "own_command"]
