"""File names as DOS 2 has them: eight characters, and three after the dot."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

RULE = "a capital letter, up to 7 more capitals or digits, and up to 3 after a dot"
"""DOS 2.5 takes a leading digit too, but DOS 2.0S could not open such a file."""

_LEGAL = re.compile(r"[A-Z][A-Z0-9]{0,7}(\.[A-Z0-9]{1,3})?")
_UNSAFE_STEM = r"|-.*|CON|PRN|AUX|NUL|COM\d|LPT\d"  # empty, like an option, or a Windows device
_RUN_COMMAND = re.compile(rb'RUN"D:([A-Z0-9.]{1,12})"\x9b')


def is_legal(name: str) -> bool:
    """Whether `name` follows `RULE`."""
    return _LEGAL.fullmatch(name) is not None


def dos_name(text: str, extension: str = "") -> str:
    """The legal name nearest to `text`: ``dos_name("three-card", "bas")`` is THREECAR.BAS.

    Without an `extension`, whatever follows the last dot of `text` serves as one.
    """
    if not extension and "." in text.lstrip("."):
        text, _, extension = text.rpartition(".")
    stem, extension = _capitals_and_digits(text), _capitals_and_digits(extension)
    if not stem[:1].isalpha():
        stem = f"X{stem}"
    return f"{stem[:8]}.{extension[:3]}".rstrip(".")


def host_names(names: Iterable[str]) -> list[str]:
    """For the names on a disk, file names that are safe in one folder of any host, and distinct.

    A disk's directory may hold any bytes, such as ``../X``, and the same name twice.
    """
    taken: set[str] = set()
    copies: dict[str, int] = {}
    result = []
    for name in names:
        stem, _, extension = name.rpartition(".") if "." in name else (name, "", "")
        stem, extension = (re.sub(r"[^\w-]", "_", part) for part in (stem, extension))
        if re.fullmatch(_UNSAFE_STEM, stem, re.IGNORECASE):
            stem = f"_{stem}"
        choice = plain = f"{stem}.{extension}".rstrip(".")
        while choice.upper() in taken:
            copies[plain] = copies.get(plain, 1) + 1
            choice = f"{stem}~{copies[plain]}.{extension}".rstrip(".")
        result.append(choice)
        taken.add(choice.upper())
    return result


def host_paths(
    files: Sequence[tuple[str, ...]], folders: Sequence[tuple[str, ...]]
) -> tuple[list[tuple[str, ...]], list[tuple[str, ...]]]:
    """As `host_names`, for the paths of files and of folders. No result can leave its root.

    `folders` has every folder that a path leads through, each before those inside it.
    """
    paths = [*dict.fromkeys(folders), *files]
    first_file = len(paths) - len(files)
    siblings: dict[tuple[str, ...], list[int]] = {}
    for index, path in enumerate(paths):
        siblings.setdefault(path[:-1], []).append(index)
    safe_name: dict[int, str] = {}
    for indexes in siblings.values():
        safe_name.update(zip(indexes, host_names(paths[i][-1] for i in indexes), strict=True))

    safe_folder: dict[tuple[str, ...], tuple[str, ...]] = {(): ()}
    for index, path in enumerate(paths[:first_file]):
        safe_folder[path] = (*safe_folder[path[:-1]], safe_name[index])
    safe_files = [
        (*safe_folder[path[:-1]], safe_name[index]) for index, path in enumerate(files, first_file)
    ]
    return safe_files, [safe_folder[path] for path in folders]


def pack(name: str) -> bytes:
    """The 11 bytes that a directory entry holds for a legal name."""
    stem, _, extension = name.partition(".")
    return f"{stem:8}{extension:3}".encode("ascii")


def unpack(field: bytes) -> str:
    """The name in a directory entry. A byte that a terminal might act on becomes ``?``."""
    text = re.sub(rb"[^ -~]", b"?", field.replace(b"\0", b" ")).decode("ascii")
    stem, extension = text[:8].rstrip(), text[8:].rstrip()
    return f"{stem}.{extension}" if extension else stem


def run_command(name: str) -> bytes:
    """The line that an autorun types to start the program of that name."""
    return b'RUN"D:%s"\x9b' % name.encode("ascii")


def name_in_run_command(data: bytes) -> str | None:
    """The program's name, if `data` starts with a `run_command`."""
    command = _RUN_COMMAND.match(data)
    return command[1].decode("ascii") if command else None


def _capitals_and_digits(text: str) -> str:
    """Drop all else. An accented letter is decomposed first, so that the letter stays."""
    return re.sub("[^A-Z0-9]", "", unicodedata.normalize("NFKD", text).upper())
