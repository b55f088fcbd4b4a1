"""Installing atari800 and cc65 with the system's package manager."""

import os
import platform
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from harness.errors import EmulatorError
from harness.install import apt

WEBSITES = {"atari800": "https://atari800.github.io", "cc65": "https://cc65.github.io"}
"""The packages, which have these names in every manager, and where their source is."""

MANAGERS = ("apt-get", "dnf", "brew")
"""In order of preference."""


def install(packages: Sequence[str], retry: Sequence[str], say: Callable[[str], None]) -> None:
    """Install `packages`, after telling `say` how. Raises `EmulatorError` if that fails.

    `retry` is the command that the user is told to run as root, if we cannot become root.
    """
    names = " and ".join(packages)
    manager = next(filter(shutil.which, MANAGERS), None)
    if manager is None:
        raise _cannot_install(packages, f"none of {', '.join(MANAGERS)} is here")
    if manager == "brew":
        say(f"Installing {names} with Homebrew.")
        _run(["brew", "install", *packages])
    elif manager == "dnf":
        command = ["dnf", "install", "--assumeyes", *packages]
        sudo = _root_prefix(names, command)
        say(f"Installing {names} with {' '.join([*sudo, manager])}.")
        _run([*sudo, *command])
    else:
        sources = apt.private_sources(_os_release(), apt.ETC)
        if not sources:
            raise _cannot_install(packages, f"{apt.ETC} lists no Debian or Ubuntu archive")
        sudo = _root_prefix(names, retry)
        say(
            f"Installing {names} with {' '.join([*sudo, manager])}, from your distribution's "
            "archive. The system's package sources stay as they are."
        )
        _apt_install(packages, sources, sudo)


def _apt_install(packages: Sequence[str], sources: dict[str, str], sudo: list[str]) -> None:
    folder = Path(tempfile.mkdtemp(prefix="pyatari-apt-"))
    try:
        apt_get = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        apt_get += apt.prepare(folder, sources)
        _run([*apt_get, "update"], "apt-get update")
        careful = ["--no-install-recommends", "--no-remove", "-oDPkg::Lock::Timeout=120"]
        _run([*apt_get, "install", "--yes", *careful, *packages], "apt-get install")
    finally:
        # What apt put there belongs to root.
        subprocess.run([*sudo, "rm", "-rf", "--", folder], check=False)


def _root_prefix(names: str, command: Sequence[str]) -> list[str]:
    """What to put before a command so that root runs it.

    sudo may ask for a password only on a terminal. Elsewhere this raises an `EmulatorError` that
    tells the user to run `command` as root.
    """
    if os.geteuid() == 0:
        return []
    if shutil.which("sudo"):
        probe = ["sudo", "--non-interactive", "true"]
        if sys.stdin.isatty() or subprocess.run(probe, capture_output=True).returncode == 0:
            return ["sudo"]
        advice = ["sudo", *command]
    else:
        advice = ["su", "-c", shlex.join(command)]
    raise EmulatorError(f"Installing {names} needs root. Run:\n    {shlex.join(advice)}")


def _run(command: list[str], name: str = "") -> None:
    # Descriptor 2, because an installer's output is progress and not a result.
    if status := subprocess.run(command, stdout=2).returncode:
        raise EmulatorError(
            f"`{name or shlex.join(command)}` failed with status {status}. Its messages are above."
        )


def _os_release() -> dict[str, str]:
    try:
        return platform.freedesktop_os_release()
    except OSError:
        return {}


def _cannot_install(packages: Sequence[str], cause: str) -> EmulatorError:
    where = "".join(f"\n    {package}: {WEBSITES[package]}" for package in packages)
    return EmulatorError(
        f"Cannot install {' and '.join(packages)}: {cause}.\n"
        f"Use your system's package, or build from source and add the result to PATH:{where}"
    )
