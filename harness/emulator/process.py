"""One atari800 process: its options, its private folder, and the promise that it ends with us."""

import functools
import gzip
import os
import shutil
import subprocess
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path

from harness.errors import EmulatorError
from harness.install import find_emulator

SEEDS = 131_071
"""The period of POKEY's noise. Seeds that are equal modulo this give the same run."""

_BLOCK = 8192
PLAYBACK_FRAMES = 256 * _BLOCK
"""How long a seeded process lasts: atari800 exits at the end of its playback file."""

OFFLINE = {"http_proxy": "offline://", "https_proxy": "offline://", "no_proxy": "", "NO_PROXY": ""}
"""For atari800's environment. From 7.0.0 on it downloads Atari's ROMs whenever it starts with its
built-in OS, and no option says not to. Its libcurl gives up on this proxy before any look-up."""

# atari800 opens its unseen window anew at every stop: quickest if it is small and true-colour.
_HEADLESS = (
    *("-nosound", "-no-video-accel", "-nojoystick", "-turbo", "-bpp", "32", "-stretch", "none"),
    *("-horiz-area", "160", "-vert-area", "100", "-win-width", "160", "-win-height", "100"),
)
_WINDOWED = ("-sound", "-no-video-accel", "-windowed", "-win-width", "1008", "-win-height", "720")
_NO_DEVICES = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}

# When its input closes the monitor spins for ever, and we may be killed without notice. So a
# shell waits on a pipe that only we hold, and when that closes it clears up the whole group.
_GUARD = 'read -r _; rm -rf -- "$1"; kill -KILL 0'


def playback(seed: int) -> bytes:
    """A recording of nobody touching the machine. It is the one way to seed POKEY's noise."""
    header = f"Atari800 event recording, version: 1\n{seed % SEEDS}\n"
    return gzip.compress(header.encode()) + _idle_frames()


@functools.cache
def _idle_frames() -> bytes:
    frame = b"-1 0 7\n255\n255\n1\n1\n1\n1\n0\n"
    return gzip.compress(frame * _BLOCK) * (PLAYBACK_FRAMES // _BLOCK)


class Process:
    """An atari800, whose working folder and home hold `contents` and nothing else."""

    def __init__(
        self, options: Sequence[str], contents: Mapping[str, bytes], *, headless: bool = True
    ) -> None:
        emulator = find_emulator()
        self.folder = Path(tempfile.mkdtemp(prefix="pyatari-"))
        children: list[subprocess.Popen[bytes]] = []
        self.close = weakref.finalize(self, _clear_up, children, self.folder)
        environment = os.environ | {
            **OFFLINE,
            "HOME": str(self.folder),
            "XDG_CONFIG_HOME": str(self.folder),
            **(_NO_DEVICES if headless else _display_access()),
            "TERM": "dumb",
        }
        try:
            guard = subprocess.Popen(
                ["/bin/sh", "-c", _GUARD, "guard", self.folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,
            )
            children.append(guard)
            for name, data in contents.items():
                self.put(name, data)
            self.child = subprocess.Popen(
                [emulator, *(_HEADLESS if headless else _WINDOWED), *options],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                cwd=self.folder,
                env=environment,
                process_group=guard.pid,
            )
            children.append(self.child)
        except OSError as error:
            self.close()
            raise EmulatorError(f"cannot start {emulator}: {error.strerror}") from None

    def put(self, name: str, data: bytes) -> None:
        """Make a new file in the folder. What atari800 has buffered goes to the old one."""
        try:
            (self.folder / name).unlink(missing_ok=True)
            (self.folder / name).write_bytes(data)
            os.utime(self.folder / name, (0, 0))  # so that any later write shows
        except OSError as error:
            self.close()
            place = f"{self.folder.parent}: cannot write to the temporary folder"
            raise EmulatorError(f"{place}: {error.strerror}") from None


def _display_access() -> dict[str, str]:
    """X looks for its permission in the home folder, and the emulator has a private one."""
    return {"XAUTHORITY": os.environ.get("XAUTHORITY", str(Path.home() / ".Xauthority"))}


def _clear_up(children: list[subprocess.Popen[bytes]], folder: Path) -> None:
    # The guard goes last and by itself, so that it also ends whatever the emulator started.
    for child in children[1:]:
        child.kill()
    for child in reversed(children):
        for pipe in filter(None, (child.stdin, child.stdout)):
            pipe.close()
        child.wait()
    shutil.rmtree(folder, ignore_errors=True)
