"""``pyatari new``: a project to start from."""

import os
import shlex
from pathlib import Path

import click

from harness import files
from harness.cli import options
from harness.editor import project


def _in_the_way(path: Path) -> Path | None:
    """What writing `path` would replace, or the file that stands where it needs a folder."""
    for folder in path.parents:
        if os.path.lexists(folder) and not folder.is_dir():
            return folder
    return path if os.path.lexists(path) else None


@click.command("new")
@click.argument("folder", metavar="NAME", type=options.PATH)
@options.category(
    f"The contest's category to measure against.  [default: {project.DEFAULT_CATEGORY}]"
)
def command(folder: Path, category: str | None) -> None:
    """Make the folder NAME, with a game, its test, a workflow and the editors' settings.

    The folder may exist, but no file in it is replaced.
    """
    contents = project.contents(folder.resolve().name, category or project.DEFAULT_CATEGORY)
    for name in contents:
        if taken := _in_the_way(folder / name):
            raise click.UsageError(f"{taken} already exists; nothing was written")
    for name, data in contents.items():
        files.write(folder / name, data)
    source = project.installed_from() or "path/to/pyatari"
    click.echo(
        f"{folder}: made {', '.join(contents)}\n"
        "Next:\n"
        f"    cd {shlex.quote(str(folder))}\n"
        "    pytest\n"
        "    pyatari watch game.bas --keys 5\n"
        "The workflow installs pyatari from vendor/. Put it there before you push:\n"
        f"    pip wheel --no-deps -w vendor {shlex.quote(source)}"
    )
