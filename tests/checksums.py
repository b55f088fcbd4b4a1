"""atari800's own account of its frames, to hold our pictures against."""

import gzip

from harness.emulator import rom_folder
from harness.emulator.process import Process
from harness.emulator.setup import Setup

_IDLE_FRAME = b"-1 0 7\n255\n255\n1\n1\n1\n1\n0\n"


def frame_checksums(disk, **settings):
    """Run a bare atari800 for some seconds. Gives the Adler-32 of each of its last 50 frames."""
    setup = rom_folder.complete(Setup(**settings), None)
    options, contents = setup.prepare()
    frames = 900 if setup.folder else 300  # Atari's ROMs are slower
    idle = b"Atari800 event recording, version: 1\n1\n" + _IDLE_FRAME * frames
    process = Process(
        [*options, "-playback", "idle", "-record", "record", "disk.atr"],
        contents | {"idle": gzip.compress(idle), "disk.atr": disk},
    )
    try:
        process.child.communicate(timeout=60)
        lines = gzip.decompress((process.folder / "record").read_bytes()).splitlines()
        return [int(line, 16) for line in lines[-1 - 8 * 49 :: 8]]
    finally:
        process.close()
