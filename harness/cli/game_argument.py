"""The GAME of ``pyatari verify``: from a bundled game's name or ``FILE.py:CLASS`` to a model."""

from pathlib import Path
from typing import Any

import click

from harness import games, programs
from harness.cli import common
from harness.verify.user_model import UserModel


class GameName(click.Choice[str]):
    """The choice of a bundled game, which also lets ``FILE.py:CLASS`` through."""

    def __init__(self) -> None:
        super().__init__(games.names())

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        file, _, name = value.rpartition(":")
        if value not in self.choices and not (file and name.isidentifier()):
            bundled = ", ".join(self.choices)
            self.fail(f"{value!r} is neither FILE.py:CLASS nor one of: {bundled}", param, ctx)
        return str(value)


def load_model(game: str, rules: str | None) -> tuple[str, games.Binding[Any]]:
    """The name that replays and records have for `game`, and its model.

    Without `rules`, it has its first. Raises `ModelError` if a user's model cannot be loaded.
    """
    file, _, name = game.rpartition(":")
    model: games.Binding[Any] = UserModel(Path(file), name) if file else games.binding(name)()
    if rules is None:
        return name, model
    if rules not in model.rule_sets:
        choices = ", ".join(model.rule_sets)
        raise click.BadParameter(f"{name} has these rules: {choices}", param_hint="--rules")
    return name, model.with_rules(rules)


def load_program(
    name: str, model: games.Binding[Any], program: str | None, form: str | None
) -> programs.Loaded:
    """The program of ``--program``, or else the model's own."""
    if program:
        return common.load(program, form)
    if not isinstance(model, UserModel):
        return programs.load_bundled(name)
    if not (own := str(model.program)):
        raise click.UsageError(f"{name} names no `program`, so give one with --program")
    if programs.is_listing(own):
        return programs.from_text(own, common.notify)
    return common.load(own, form)
