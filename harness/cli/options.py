"""The options that several subcommands have. Those of the machine are in `machine_options`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from atari.basic import dialects
from atari.basic.contest import CATEGORIES
from atari.listing import FORMS, NOTATIONS

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

PATH = click.Path(path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)

_DIALECT = "pyatari.dialect"

_form = click.option(
    "--from",
    "form",
    type=click.Choice(FORMS, case_sensitive=False),
    metavar="FORM",
    help=f"The form of a listing whose content leaves a doubt: {', '.join(FORMS)}.",
)
turbo = click.option(
    "--turbo",
    metavar="FILE",
    type=PATH,
    help="Run under this Turbo-BASIC XL: the executable, or a disk that holds it. For programs"
    " of that dialect, $PYATARI_TURBO will do.",
)
_dialect = click.option(
    "--dialect",
    type=click.Choice(dialects.KEYS, case_sensitive=False),
    expose_value=False,
    callback=lambda context, _, key: context.meta.update({_DIALECT: key}),
    help="Atari BASIC or Turbo-BASIC XL, where the content leaves a doubt.",
)
notation = click.option(
    "--notation",
    type=click.Choice(NOTATIONS, case_sensitive=False),
    default="unicode",
    show_default=True,
    help="How to write the Atari's characters.",
)


def form(command: Callable[..., Any]) -> Callable[..., Any]:
    """``--from``, which the command gets as `form`, and ``--dialect``, which `dialect` gives."""
    return _form(_dialect(command))


def dialect() -> str | None:
    """What ``--dialect`` says in the command that is running."""
    context = click.get_current_context(silent=True)
    return context.meta.get(_DIALECT) if context else None


def has_turbo() -> bool:
    """Whether the command that is running was given ``--turbo``."""
    context = click.get_current_context(silent=True)
    return bool(context and context.params.get("turbo"))


def category(help: str) -> Decorator:
    """``--category``: the name of a category of the ten-liner contest."""
    choices = click.Choice(list(CATEGORIES), case_sensitive=False)
    return click.option("--category", type=choices, help=help)


def output(
    help: str, type: click.Path = PATH, *, metavar: str | None = None, required: bool = False
) -> Decorator:
    """``-o``: the file to write."""
    return click.option("-o", "--output", type=type, metavar=metavar, required=required, help=help)


def validate_keys(text: str) -> None:
    """Raise a usage error unless `text` will do for ``--keys``."""
    from atari import keys  # the commands that only read files do without it

    try:
        keys.parse(text)
    except keys.KeysError as error:
        raise click.BadParameter(str(error), param_hint="--keys") from None
