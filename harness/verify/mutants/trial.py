"""Runs the user's command on one version of the program, without touching the user's files.

The command meets that version in three ways. It runs in a `mirror` of the working folder, which has
the version in the program's place. Its arguments that are absolute paths into that folder are
turned to the mirror. And if pyatari is still asked for the real file, or for a bundled game, an
environment variable has `programs.read` give the version.

We may be killed without notice. So, as for the emulator, shells wait on pipes that only we hold.
When those close, they end each command's process group and remove the mirrors.
"""

import contextlib
import math
import os
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, NamedTuple

import psutil

from harness import programs
from harness.verify.mutants import mirror

_END_GROUP = "read -r _; kill -KILL 0"
# A command that is just being ended may still write, and so spoil the first try.
_REMOVE_FOLDER = 'read -r _; rm -rf -- "$1" || { sleep 1; chmod -R u+w "$1"; rm -rf -- "$1"; }'
_POLL_SECONDS = 0.1
_OUTPUT_KEPT = 2000


class Ending(NamedTuple):
    """How one run of the command ended."""

    status: int | None
    """Its exit status, minus the number of the signal that ended it, or None if time ran out."""
    seconds: float
    output: str
    """The end of what it printed, if that was asked for."""

    @property
    def blames_environment(self) -> bool:
        """Whether it is pyatari's 3, a signal, or a shell's code for one or for a lost command."""
        if self.status is None:
            return False
        return self.status < 0 or self.status in (3, 126, 127) or 128 < self.status < 160

    def __str__(self) -> str:
        if self.status is None:
            return f"no end within {self.seconds:.0f} s"
        return f"signal {-self.status}" if self.status < 0 else f"exit status {self.status}"


class Trials:
    """Runs `command`, from any thread, on versions of the file at the resolved path `program`."""

    def __init__(
        self, command: Sequence[str], program: Path, scratch: Path, files: Mapping[Path, bytes]
    ) -> None:
        self._files = files
        self._command, self._program, self._scratch = command, program, scratch
        self._folder = Path.cwd().resolve()
        self._stopped = threading.Event()
        # Each trial copies this one, so that the user can go on editing meanwhile.
        self._snapshot = scratch / "snapshot"
        mirror.build(self._snapshot, self._folder, program, *files)

    def run(
        self,
        content: bytes,
        timeout: float | None,
        *,
        keep_output: bool = False,
        path: Path | None = None,
    ) -> Ending:
        """Run it once, with `content` as the program, or as the included file `path`.

        Raises `OSError` if it cannot be started.
        """
        changed = path or self._program
        with tempfile.TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True) as name:
            root, temporary, log = Path(name, "mirror"), Path(name, "tmp"), Path(name, "output")
            temporary.mkdir()
            shutil.copytree(self._snapshot, root, symlinks=True)
            for original, data in {**self._files, changed: content}.items():
                with mirror.inside(root, original).open("xb") as file:  # "x" follows no link
                    file.write(data)
            environment = os.environ | programs.substitution(changed, mirror.inside(root, changed))
            environment |= {"PWD": str(mirror.inside(root, self._folder)), "TMPDIR": str(temporary)}
            words = [self._turned_to(root, word) for word in self._command]
            with log.open("w+b") as output:
                began = time.monotonic()
                status = self._wait_for(
                    words, environment, output if keep_output else None, timeout
                )
                output.seek(max(0, log.stat().st_size - _OUTPUT_KEPT))
                printed = output.read().decode(errors="replace").replace(str(root), "")
                return Ending(status, time.monotonic() - began, printed.strip())

    def stop(self) -> None:
        """End the runs that are going on, as if their time had run out."""
        self._stopped.set()

    def _turned_to(self, root: Path, word: str) -> str:
        """The argument, or its mirror if it is a path into the working or the program's folder."""
        if word.startswith("/"):
            path = Path(os.path.realpath(word))
            if path.is_relative_to(self._folder) or path.is_relative_to(self._program.parent):
                return str(root) + word
        return word

    def _wait_for(
        self,
        words: list[str],
        environment: dict[str, str],
        output: IO[bytes] | None,
        timeout: float | None,
    ) -> int | None:
        began = time.monotonic()
        with _guard(_END_GROUP) as group:
            child = subprocess.Popen(
                words,
                stdin=subprocess.DEVNULL,
                stdout=output or subprocess.DEVNULL,
                stderr=subprocess.STDOUT,
                cwd=environment["PWD"],
                env=environment,
                process_group=group,
            )
            while not self._stopped.is_set() and time.monotonic() - began < (timeout or math.inf):
                with contextlib.suppress(subprocess.TimeoutExpired):
                    return child.wait(_POLL_SECONDS)
            _kill_with_descendants(child)
        return None


@contextlib.contextmanager
def trials(
    command: Sequence[str], program: Path, files: Mapping[Path, bytes] | None = None
) -> Iterator[Trials]:
    """`Trials` in a temporary folder. `files` has the unchanged content of all that may change.

    Raises `OSError` if the working folder cannot be copied.
    """
    scratch = Path(tempfile.mkdtemp(prefix="pyatari-mutate-")).resolve()
    with _guard(_REMOVE_FOLDER, str(scratch)):
        yield Trials(command, program, scratch, files or {})


@contextlib.contextmanager
def _guard(script: str, *arguments: str) -> Iterator[int]:
    """A shell whose input closes when the block or this process ends. Gives its process group."""
    with subprocess.Popen(
        ["/bin/sh", "-c", script, "guard", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        process_group=0,
    ) as shell:
        yield shell.pid


def _kill_with_descendants(child: subprocess.Popen[bytes]) -> None:
    """The guard ends the group, but some commands, such as ``timeout``, start a group of theirs."""
    descendants = psutil.Process(child.pid).children(recursive=True)
    child.kill()
    for process in descendants:
        with contextlib.suppress(psutil.Error):
            process.kill()
    child.wait()
