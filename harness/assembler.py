"""Machine code for a string, from ca65 and ld65."""

import re
import subprocess
import tempfile
from pathlib import Path

from atari.basic.structured.includes import IncludeError, Includes

_SECONDS = 20
_ORIGINS = 0x2000, 0x3111
"""Code that assembles the same at both of these runs anywhere."""
_FIRST_ERROR = re.compile(r"^(.*?)[(:](\d+)\)?: (?:Error|Fatal error|Fatal): (.*)", re.MULTILINE)
_NAMES_A_FILE = re.compile(
    rb"""'.'|"[^"\n]*"|;.*|\.(?P<word>include|incbin)\b[ \t]*(?:"(?P<path>[^"\n]*)")?""",
    re.IGNORECASE,
)
_ONE_SEGMENT = (
    "MEMORY { M: file = %O, start = %S, size = $8000; } SEGMENTS { CODE: load = M, type = rw;"
    " RODATA: load = M, type = ro, optional = yes; DATA: load = M, type = rw, optional = yes; }"
)


def assemble(source: bytes, beside: str, includes: Includes) -> bytes:
    """The machine code for source that stands in the file `beside`. Raises `IncludeError`."""
    with tempfile.TemporaryDirectory(prefix="pyatari-") as name:
        work = Path(name)
        (work / "code.s").write_bytes(_with_files_copied(includes, source, beside, work) + b"\n")
        (work / "code.cfg").write_text(_ONE_SEGMENT)
        _run(work, "ca65", "-o", "code.o", "code.s")
        images = []
        for origin in _ORIGINS:
            _run(work, "ld65", "-C", "code.cfg", "-S", str(origin), "-o", "code.bin", "code.o")
            images.append((work / "code.bin").read_bytes())
    if not images[0]:
        raise IncludeError("this assembles to nothing")
    if images[0] != images[1]:
        at = next(at for at, (a, b) in enumerate(zip(*images, strict=True)) if a != b)
        raise IncludeError(
            f"byte {at} of the code is an address inside it, but a string can lie anywhere:"
            " branch in place of JMP and JSR, or give it an .org and copy it there"
        )
    return images[0]


def _with_files_copied(
    includes: Includes, source: bytes, beside: str, work: Path, depth: int = 0
) -> bytes:
    """The source with each file that it names copied to `work`, so that ca65 reads no other."""

    def copy(found: re.Match[bytes]) -> bytes:
        if found["word"] is None:
            return found[0]
        if found["path"] is None or depth > 8:
            raise IncludeError("the code's includes need a name in quotes, and at most 8 levels")
        name, data = includes.read(found["path"].decode(errors="replace"), beside)
        if found["word"].lower() == b"include":
            data = _with_files_copied(includes, data, name, work, depth + 1)
        copied = f"{len(list(work.iterdir()))}-{re.sub('[^A-Za-z0-9.]', '_', Path(name).name)}"
        (work / copied).write_bytes(data)
        return b'.%b "%b"' % (found["word"], copied.encode())

    return _NAMES_A_FILE.sub(copy, source)


def _run(folder: Path, *command: str) -> None:
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=_SECONDS
        )
    except FileNotFoundError:
        raise IncludeError(f"$asm needs {command[0]} on PATH; it comes with cc65") from None
    except subprocess.TimeoutExpired:
        raise IncludeError(f"{command[0]} took more than {_SECONDS} seconds") from None
    if done.returncode:
        found = _FIRST_ERROR.search(done.stderr)
        if found and found[1] == "code.s":
            raise IncludeError(f"{command[0]}: {found[3]}", int(found[2]))
        first_line = done.stderr.strip().partition("\n")[0]
        raise IncludeError(f"{command[0]}: {first_line}")
