"""Reads the tutorials' pages, and runs their commands as a reader would."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from harness.cli import main
from tests.support import USERS_PLUGINS_ONLY, pace_searches

GUIDE = Path(__file__).resolve().parents[2] / "docs" / "guide"
BLOCK = re.compile(r"(?:as\s`([^`]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


def shell(command, folder):
    inherited = {name: value for name, value in os.environ.items() if "PYTEST" not in name}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env=inherited | {"PATH": path, "PYTEST_ADDOPTS": USERS_PLUGINS_ONLY},
        capture_output=True,
        encoding="utf-8",
    )
    return done.returncode, done.stdout + done.stderr


def explore(command, folder):
    """In this process and on one core, where the search's seconds can be counted in episodes."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        pace_searches(monkeypatch)
        monkeypatch.chdir(folder)
        arguments = [*shlex.split(command)[1:], "--jobs", "1"]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    return result.exit_code, result.output


def follow(command, folder):
    """The command's exit status and output."""
    return (explore if command.startswith("pyatari explore") else shell)(command, folder)


def console_steps(text):
    """Each command of a console block, with the lines that are shown under it."""
    for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, *shown = step.splitlines()
        yield command, shown
