"""Waits for the next save."""

import os
from pathlib import Path

import watchfiles

from harness.stamps import Stamps

_QUIET_MS = 20
"""An editor saves in several steps. The save is over when its folder has been quiet this long."""
_LONGEST_MS = 200
"""How long a folder that is never quiet may hold a save back."""
_POLL_MS = 500
"""The files are also looked at this often, for the drives that report no changes."""


def wait_for_save(stamps: Stamps) -> None:
    """Return when one of the files has changed, at once if one already has."""
    if stamps.changed():
        return
    # Many editors put a new file in the old one's place, so it is the folders that are watched.
    for _ in watchfiles.watch(
        *{_nearest_folder(path) for path in stamps.paths},
        watch_filter=None,
        recursive=False,
        step=_QUIET_MS,
        debounce=_LONGEST_MS,
        rust_timeout=_POLL_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        if stamps.changed():
            return


def _nearest_folder(path: Path) -> Path:
    parents = Path(os.path.realpath(path)).parents
    return next(folder for folder in parents if os.path.isdir(folder))  # noqa: PTH112 - never raises
