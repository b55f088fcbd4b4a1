"""``pyatari disk``: make, list, change and check DOS 2 disk images."""

import errno
import os
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

import click

from atari.disk import Disk, DiskError, Entry, check, directory, faults, filesystems, names
from atari.disk.image import DENSITIES
from harness import files
from harness.cli import options
from harness.cli.common import counted, name_files, report_renamed, require_distinct
from harness.cli.status import FINDING

_disk_argument = click.argument("path", metavar="DISK", type=options.PATH)


@click.group("disk")
def command() -> None:
    """Make, list, change and check DOS 2 disks, as ATR or XFD images."""


@command.command("new")
@_disk_argument
@click.option("--density", type=click.Choice(list(DENSITIES)), default="single", show_default=True)
@click.option("--replace", is_flag=True, help="Overwrite DISK if it exists.")
def new(path: Path, density: str, replace: bool) -> None:
    """Make an empty disk: an XFD if DISK ends in .xfd, and otherwise an ATR."""
    if not replace:
        _require_absent(path)
    xfd = path.suffix.lower() == ".xfd"
    files.write(path, Disk.blank(str(path), density, xfd=xfd).to_bytes())


@command.command("ls")
@_disk_argument
def ls(path: Path) -> None:
    """List the files: name, bytes, sectors, and whether each is locked."""
    disk = _open(path)
    entries, errors = _every_file(disk), _unlisted_parts(disk)
    in_view = disk.files()
    for entry in entries:
        try:
            size = str(len(disk.read(entry)))
        except DiskError as error:
            size = "?"
            errors.append(error)
        marks = ["locked"] if entry.locked else []
        marks += [] if entry in in_view else ["hidden"]
        click.echo("  ".join([f"{entry.name:12} {size:>6} {entry.sectors:4}", *marks]))
    if not disk.image.cut_short:
        count = counted(len(entries), "file")
        free = "free space unknown"
        if not filesystems.unlike_dos_2(disk.image):
            free = f"{disk.free_sectors()} sectors free"
        shape = f"{disk.image.density} density" if disk.image.density else "an unusual size"
        click.echo(f"{count}, {free}, {shape}")
    _exit_if_any(errors)


@command.command("get")
@_disk_argument
@click.argument("patterns", metavar="[NAME]...", nargs=-1)
@click.option("-o", "--output", metavar="FILE", help="Write the one file here; - is stdout.")
@click.option(
    "-d", "--folder", metavar="FOLDER", type=options.PATH, help="[default: the current one]"
)
@click.option("--replace", is_flag=True, help="Overwrite files that are already in the folder.")
def get(
    path: Path, patterns: tuple[str, ...], output: str | None, folder: Path | None, replace: bool
) -> None:
    """Copy files off the disk: each NAME, which may hold * and ?, or else all of them."""
    if output is not None and folder:
        raise click.UsageError("-o names a file and -d a folder; give one of them")
    if output and output != "-" and (output.endswith(("/", os.sep)) or Path(output).is_dir()):
        folder = Path(output)
        output = None
    disk = _open(path)
    entries = _matching(disk, patterns, _every_file(disk)) if patterns else _every_file(disk)
    missed = _unlisted_parts(disk)
    for error in missed:
        click.echo(error, err=True)
    if output is None:
        _exit_if_any(_extract(disk, path, entries, folder or Path(), replace))
        if missed and not patterns:
            raise click.exceptions.Exit(FINDING)
    elif len(entries) != 1:
        raise click.UsageError(f"-o takes one file, not {len(entries)}; name a folder with -d")
    elif output == "-":
        click.echo(disk.read(entries[0]), nl=False)
    else:
        require_distinct(Path(output), path)
        files.write(Path(output), disk.read(entries[0]))


@command.command("put")
@_disk_argument
@click.argument("sources", metavar="FILE...", nargs=-1, required=True, type=options.PATH)
@click.option("--name", metavar="NAME", help="What to call the one FILE on the disk.")
@click.option("--replace", is_flag=True, help="Replace a file of the same name.")
@click.option("--unlock", is_flag=True, help="With --replace: even if it is locked.")
def put(
    path: Path, sources: tuple[Path, ...], name: str | None, replace: bool, unlock: bool
) -> None:
    """Copy files onto the disk, byte for byte, each under the nearest 8.3 name.

    Either all of them are stored, or the image stays as it was.
    """
    if name is not None and len(sources) > 1:
        raise click.UsageError(f"--name takes one FILE, not {len(sources)}")
    named = name_files(sources) if name is None else {name.upper(): sources[0]}
    disk = _open(path)
    for target, source in named.items():
        old = next((entry for entry in disk.files() if entry.name == target), None)
        if old and not (replace and (unlock or not old.locked)):
            state, flags = (
                ("locked", "--replace --unlock") if old.locked else ("there", "--replace")
            )
            raise disk.image.error(target, f"a file of that name is {state}; {flags} overwrites it")
        disk.add(target, files.read(source), replace=replace, unlock=unlock)
    _save(path, disk)
    if name is None:
        report_renamed(named)


@command.command("rm")
@_disk_argument
@click.argument("patterns", metavar="NAME...", nargs=-1, required=True)
@click.option("--unlock", is_flag=True, help="Delete locked files too.")
def rm(path: Path, patterns: tuple[str, ...], unlock: bool) -> None:
    """Delete each NAME, which may hold * and ?.

    Either all of them go, or the image stays as it was.
    """
    disk = _open(path)
    for entry in _matching(disk, patterns, disk.files()):
        if entry.locked and not unlock:
            raise disk.image.error(entry.name, "the file is locked; --unlock deletes it even so")
        disk.remove(entry, unlock=unlock)
    _save(path, disk)


@command.command("check")
@_disk_argument
def check_(path: Path) -> None:
    """Find broken, looping and crossed chains, wrong counts, and faults in the bitmap."""
    findings = check(_open(path))
    click.echo("\n".join(findings) or f"{path}: sound")
    if findings:
        raise click.exceptions.Exit(FINDING)


def _open(path: Path) -> Disk:
    return Disk.from_bytes(files.read(path), str(path), partial=True)


def _save(path: Path, disk: Disk) -> None:
    if not os.access(path, os.W_OK):  # replacing the file would get round its write protection
        raise OSError(errno.EACCES, "the image is read-only", str(path))
    files.write(path, disk.to_bytes())


def _every_file(disk: Disk) -> list[Entry]:
    return disk.files() + faults.hidden_files(disk.image)


def _unlisted_parts(disk: Disk) -> list[DiskError]:
    """An error for each part of the disk that may hold files which we cannot list."""
    errors = [disk.image.cut_short] if disk.image.cut_short else []
    for entry in directory.entries(disk.image):
        if entry.flags & (directory.SUBDIRECTORY | directory.DELETED) == directory.SUBDIRECTORY:
            errors.append(disk.image.error(entry.name, "a MyDOS subdirectory, which is not read"))
    return errors


def _matching(disk: Disk, patterns: Iterable[str], entries: list[Entry]) -> list[Entry]:
    """The files that the patterns name. Raises `DiskError` for a pattern that matches none.

    A pattern that is exactly a file's name means that file, even if it holds * or ?.
    """
    found = []
    for pattern in patterns:
        matches = [] if pattern in (e.name for e in entries) else _wildcard(pattern, entries)
        found += matches or [disk.find(pattern)]
    return list(dict.fromkeys(found))


def _wildcard(pattern: str, entries: list[Entry]) -> list[Entry]:
    """As in DOS, ``*.*`` also matches a name with no extension."""
    if not {"*", "?"} & set(pattern):
        return []
    glob = pattern.upper().replace("[", "[[]")
    return [
        entry
        for entry in entries
        if fnmatchcase(name := entry.name.upper(), glob) or fnmatchcase(f"{name}.", glob)
    ]


def _extract(
    disk: Disk, path: Path, entries: list[Entry], folder: Path, replace: bool
) -> list[DiskError]:
    """Write the files that can be read into `folder`, and return the errors of the others."""
    chosen = names.host_names(entry.name for entry in entries)
    targets = {entry: folder / name for entry, name in zip(entries, chosen, strict=True)}
    for target in targets.values():
        require_distinct(target, path)
        if target.is_symlink() or (target.exists() and not target.is_file()):
            raise OSError(errno.EEXIST, "in the way, and not a plain file", str(target))
        if not replace:
            _require_absent(target)
    folder.mkdir(parents=True, exist_ok=True)
    errors = []
    for entry, target in targets.items():
        try:
            files.write(target, disk.read(entry))
        except DiskError as error:
            errors.append(error)
        else:
            if target.name != entry.name:
                click.echo(f"D:{entry.name} is {target}", err=True)
    return errors


def _require_absent(path: Path) -> None:
    if path.exists():
        raise OSError(errno.EEXIST, "exists already; --replace overwrites it", str(path))


def _exit_if_any(errors: list[DiskError]) -> None:
    for error in errors:
        click.echo(error, err=True)
    if errors:
        raise click.exceptions.Exit(FINDING)
