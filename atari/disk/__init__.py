"""Disks, in three layers. Each uses only those before it.

1. Sectors. `image` reads and writes ATR and XFD files, and is where a new image format goes.
   `containers` unpacks gzip, and recognises the formats that only the emulator can read.
2. Files. `dos2.Disk` is DOS 2's file system, built from `names`, `vtoc` and `directory`.
   `filesystems` tells it from other file systems, and `faults` finds damage in it.
   `volume.Volume` only reads, but any file system: `dos2_family`, `spartados` and `tape` each
   give it a `tree` of files.
3. Disks that start a program. `boot` makes one with our own boot code (``asm/``),
   `executable_disk` one for an XEX, and `turbo_disk` one with the user's Turbo-BASIC XL.
   `base_disk` makes one from a disk with the user's DOS (``autorun/``).
"""

from atari.disk.boot import autorun_name, boot_disk
from atari.disk.directory import Entry
from atari.disk.dos2 import Disk, check
from atari.disk.image import DiskError, Image, is_disk
from atari.disk.names import dos_name

__all__ = [
    "Disk",
    "DiskError",
    "Entry",
    "Image",
    "autorun_name",
    "boot_disk",
    "check",
    "dos_name",
    "is_disk",
]
