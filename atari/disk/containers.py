"""The files that hold a disk or a tape, other than ATR and XFD.

A gzip archive is unpacked here, and `tape` reads a tape. Of the rest, which atari800 can boot, we
cannot read the sectors. We recognise them, to name them in errors, and check that one is whole.
"""

import re
import struct

ATX, DCM, PRO = "an ATX (VAPI) image", "a DCM (DiskComm) archive", "a PRO (APE) image"
GZIP, TAPE = "a gzip archive", "a CAS tape image"

_STARTS = {
    rb"AT8X": ATX,
    rb"[\xf9\xfa][\x01\x21\x41\x81\xa1\xc1]\x01\x00": DCM,
    rb"[\x00-\x08].P[23]\x00": PRO,
    rb"\x1f\x8b\x08": GZIP,
    rb"FUJI..\x00\x00": TAPE,
}

_DCM_END_OF_PASS = b"\x45"
_PRO_HEADER, _PRO_SECTOR = 16, 12 + 128
_ATX_FIRST_TRACK_AT, _ATX_TRACKS = 28, 40
_ATX_TRACK = struct.Struct("<IH2xB23x")  # its size, its type (0 for a track), its number


def kind(data: bytes) -> str | None:
    """The format of `data` in words, such as `ATX`, or None if it is none of these."""
    if data[:1].isdigit():  # a listing: skip compiling the patterns, to start faster
        return None
    found = (name for start, name in _STARTS.items() if re.match(start, data, re.DOTALL))
    return next(found, None)


def gunzip(data: bytes, limit: int) -> bytes | None:
    """What the archive holds, up to `limit` bytes. None if it is damaged."""
    import gzip
    import io
    import zlib

    try:
        with gzip.open(io.BytesIO(data.rstrip(b"\x1a"))) as archive:  # a transfer's padding
            return archive.read(limit)
    except (OSError, EOFError, zlib.error):
        return None


def looks_whole(data: bytes) -> bool:
    """False for a damaged image, which atari800 would silently treat as an empty drive."""
    found = kind(data)
    if found == DCM:
        return data.rstrip(b"\x00\x1a").endswith(_DCM_END_OF_PASS)
    if found == PRO:
        return len(data) == _PRO_HEADER + _PRO_SECTOR * int.from_bytes(data[:2])
    return found != ATX or _is_whole_atx(data)


def _is_whole_atx(data: bytes) -> bool:
    """Whether its records lead to its end. atari800 follows them unchecked, and may never stop."""
    first = at = int.from_bytes(data[_ATX_FIRST_TRACK_AT : _ATX_FIRST_TRACK_AT + 4], "little")
    while 0 < at <= len(data) - _ATX_TRACK.size:
        size, record_type, number = _ATX_TRACK.unpack_from(data, at)
        if size < _ATX_TRACK.size or (record_type == 0 and number >= _ATX_TRACKS):
            return False
        at += size
    return first < at <= len(data)
