"""``pyatari disk``: read disks and tapes, and make, change and check DOS 2 disks."""

import errno
import os
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TypeVar

import click

from atari.disk import Disk, DiskError, Entry, check, filesystems, names
from atari.disk.image import DENSITIES, require_plain, unpacked
from atari.disk.tree import File
from atari.disk.volume import UNCLOSED, Volume, plain_path
from harness import files
from harness.cli import options
from harness.cli.common import counted, name_files, report_renamed, require_distinct
from harness.cli.status import FINDING

_Named = TypeVar("_Named", Entry, File)

_disk_argument = click.argument("path", metavar="DISK", type=options.PATH)


@click.group("disk")
def command() -> None:
    """Read disks and tapes. Make, change and check DOS 2 disks."""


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
    volume = Volume(files.read(path), str(path))
    errors = list(volume.errors)
    width = max([12, *(len(file.name) for file in volume.files())])
    for file in volume.files():
        if isinstance(file.content, DiskError):
            size = "?"
            errors.append(file.content)
        else:
            size = str(len(file.content))
        click.echo("  ".join([f"{file.name:{width}} {size:>6} {file.sectors:4}", *file.marks]))
    holders = {inner[:-1] for inner in (*volume.folders, *(file.path for file in volume.files()))}
    for folder in volume.folders:
        if folder not in holders:
            click.echo("/".join(folder) + "/")
    if not (volume.image and volume.image.cut_short):
        click.echo(_summary(volume))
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
    """Copy files off the disk: each NAME, which may hold * and ?, or else all of them.

    A file keeps its folders, and the NAME of a folder means all that is in it.
    """
    if output is not None and folder:
        raise click.UsageError("-o names a file and -d a folder; give one of them")
    if output and output != "-" and (output.endswith(("/", os.sep)) or Path(output).is_dir()):
        folder = Path(output)
        output = None
    volume = Volume(files.read(path), str(path))
    chosen = _chosen_files(volume, patterns) if patterns else volume.files()
    for error in volume.errors:
        click.echo(error, err=True)
    for file in chosen:
        if file.is_unclosed:
            click.echo(f"{path}: {file.name}: warning: {UNCLOSED}", err=True)
    if output is None:
        folders = _folders_of(chosen) if patterns else volume.folders
        _exit_if_any(_extract(chosen, folders, path, folder or Path(), replace))
        if volume.errors and (not patterns or _may_match_more(volume, patterns)):
            raise click.exceptions.Exit(FINDING)
    elif len(chosen) != 1:
        raise click.UsageError(f"-o takes one file, not {len(chosen)}; name a folder with -d")
    elif output == "-":
        click.echo(volume.read(chosen[0]), nl=False)
    else:
        require_distinct(Path(output), path)
        files.write(Path(output), volume.read(chosen[0]))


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
    disk = _open_to_write(path)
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
    disk = _open_to_write(path)
    for entry in _matching(patterns, disk.files(), disk.find):
        if entry.locked and not unlock:
            raise disk.image.error(entry.name, "the file is locked; --unlock deletes it even so")
        disk.remove(entry, unlock=unlock)
    _save(path, disk)


@command.command("check")
@_disk_argument
def check_(path: Path) -> None:
    """Find broken, looping and crossed chains, wrong counts, and faults in the bitmap."""
    data = unpacked(files.read(path), str(path))
    findings = check(Disk.from_bytes(data, str(path), partial=True))
    click.echo("\n".join(findings) or f"{path}: sound")
    if findings:
        raise click.exceptions.Exit(FINDING)


def _open_to_write(path: Path) -> Disk:
    data = files.read(path)
    require_plain(data, str(path))
    disk = Disk.from_bytes(data, str(path), partial=True)
    filesystems.require_writable(disk.image)
    return disk


def _save(path: Path, disk: Disk) -> None:
    if not os.access(path, os.W_OK):  # replacing the file would get round its write protection
        raise OSError(errno.EACCES, "the image is read-only", str(path))
    files.write(path, disk.to_bytes())


def _summary(volume: Volume) -> str:
    count = counted(len(volume.files()), "file")
    if volume.image is None:
        return f"{count}, a tape"
    free = "free space unknown"
    if volume.free_sectors is not None:
        free = f"{volume.free_sectors} sectors free"
    shape = f"{volume.image.density} density" if volume.image.density else "an unusual size"
    return ", ".join(filter(None, [count, free, shape, volume.system]))


def _chosen_files(volume: Volume, patterns: Iterable[str]) -> list[File]:
    """The files that the patterns name, and those in the folders that they name."""
    folders = {"/".join(folder).upper(): folder for folder in volume.folders}
    file_names = {file.name for file in volume.files()}
    found = []
    for pattern in patterns:
        if pattern not in file_names and (folder := folders.get(plain_path(pattern).upper())):
            found += [file for file in volume.files() if file.path[: len(folder)] == folder]
        else:
            found += _matching([pattern], volume.files(), volume.find)
    return list(dict.fromkeys(found))


def _may_match_more(volume: Volume, patterns: Iterable[str]) -> bool:
    """Whether a pattern is a wildcard or a folder, and so may reach into an unread folder."""
    file_names = {file.name.upper() for file in volume.files()}
    return bool(volume.folders) and any(
        plain_path(pattern).upper() not in file_names for pattern in patterns
    )


def _folders_of(chosen: list[File]) -> list[tuple[str, ...]]:
    """The folders that lead to these files, each before those inside it."""
    folders = (file.path[:depth] for file in chosen for depth in range(1, len(file.path)))
    return list(dict.fromkeys(folders))


def _matching(
    patterns: Iterable[str], entries: list[_Named], find: Callable[[str], _Named]
) -> list[_Named]:
    """The files that the patterns name. `find` raises `DiskError` for one that matches none.

    A pattern that is exactly a file's name means that file, even if it holds * or ?.
    """
    found = []
    for pattern in patterns:
        matches = [] if pattern in (e.name for e in entries) else _wildcard(pattern, entries)
        found += matches or [find(pattern)]
    return list(dict.fromkeys(found))


def _wildcard(pattern: str, entries: list[_Named]) -> list[_Named]:
    """As in DOS, ``*.*`` also matches a name with no extension."""
    if not {"*", "?"} & set(pattern):
        return []
    glob = plain_path(pattern).upper().replace("[", "[[]")
    return [
        entry
        for entry in entries
        if fnmatchcase(name := entry.name.upper(), glob) or fnmatchcase(f"{name}.", glob)
    ]


def _extract(
    chosen: list[File], folders: Sequence[tuple[str, ...]], disk: Path, root: Path, replace: bool
) -> list[DiskError]:
    """Write the files that can be read below `root`, and return the errors of the others."""
    safe_files, safe_folders = names.host_paths([file.path for file in chosen], folders)
    inner_folders = [root.joinpath(*path) for path in safe_folders]
    for folder in inner_folders:
        if folder.is_symlink() or (folder.exists() and not folder.is_dir()):
            raise OSError(errno.EEXIST, "in the way, and not a plain folder", str(folder))
    targets = [root.joinpath(*path) for path in safe_files]
    for target in targets:
        require_distinct(target, disk)
        if target.is_symlink() or (target.exists() and not target.is_file()):
            raise OSError(errno.EEXIST, "in the way, and not a plain file", str(target))
        if not replace:
            _require_absent(target)
    for folder in (root, *inner_folders):
        folder.mkdir(parents=True, exist_ok=True)
    errors = []
    for file, safe_path, target in zip(chosen, safe_files, targets, strict=True):
        if isinstance(file.content, DiskError):
            errors.append(file.content)
            continue
        files.write(target, file.content)
        if safe_path != file.path:
            click.echo(f"D:{file.name} is {target}", err=True)
    return errors


def _require_absent(path: Path) -> None:
    if path.exists():
        raise OSError(errno.EEXIST, "exists already; --replace overwrites it", str(path))


def _exit_if_any(errors: list[DiskError]) -> None:
    for error in errors:
        click.echo(error, err=True)
    if errors:
        raise click.exceptions.Exit(FINDING)
