"""The editor's settings for pyatari. They stand for the options of ``pyatari check``."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from atari.basic import dialects
from atari.basic.contest import CATEGORIES, ContestCategory
from atari.listing import FORMS

SECTION = "pyatari"

_CHOICES = {"category": tuple(CATEGORIES), "dialect": dialects.KEYS, "form": FORMS}
_NOT_SET = (None, "", "auto", "none")


@dataclass(frozen=True)
class Settings:
    """None leaves a matter to the content of the file, as a missing option does."""

    category: str | None = None
    """``--category``: a key of `CATEGORIES`."""
    dialect: str | None = None
    """``--dialect``."""
    form: str | None = None
    """``--from``."""

    @property
    def rules(self) -> ContestCategory | None:
        """The contest's rules for `category`."""
        return CATEGORIES[self.category] if self.category else None

    def updated(self, given: object) -> tuple[Self, list[str]]:
        """These settings with what a client sent, and a complaint for each value that is wrong.

        Clients send the section with its name around it, or without.
        """
        if isinstance(given, Mapping):
            given = given.get(SECTION, given)
        if not isinstance(given, Mapping):
            return self, []
        changes: dict[str, Any] = {}
        complaints = []
        for key, choices in _CHOICES.items():
            value = given.get(key)
            if value in _NOT_SET:
                continue
            if chosen := [choice for choice in choices if choice.lower() == str(value).lower()]:
                changes[key] = chosen[0]
            else:
                complaints.append(
                    f"{SECTION}.{key} is ignored: {value!r} is not one of {', '.join(choices)}"
                )
        return replace(self, **changes), complaints
