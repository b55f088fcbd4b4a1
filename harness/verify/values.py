"""Compares what `Game.expected_values` names with the machine: variables, sprites and the like."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from harness.errors import ModelError
from harness.session import Atari

_VARIABLE = re.compile(r"[A-Za-z][A-Za-z0-9]*(\$|\(\))?")
_PART = re.compile(r"(players|missiles|sound|colours)\[(\d{1,3})\](?:\.([a-z]\w*))?")
_LONGEST_SHOWN = 60


def differences(atari: Atari, expected: Mapping[str, Any]) -> Iterator[str]:
    """Yields a phrase for each value that is not as `expected`.

    Raises `ModelError` for a name that means nothing, and `VariableError` if the program lacks one.
    """
    parts: dict[str, Any] = {}
    for name, wanted in expected.items():
        if (found := _read(atari, name, parts)) != wanted:
            yield _describe(name, found, wanted)


def _read(atari: Atari, name: object, parts: dict[str, Any]) -> Any:
    """`parts` keeps what has been read, since asking the chips takes an exchange each time."""
    if isinstance(name, str) and _VARIABLE.fullmatch(name):
        return atari.vars[name]
    if not (match := isinstance(name, str) and _PART.fullmatch(name)):
        raise ModelError(
            f"expected_values: {name!r} is neither a variable, such as SCORE, N$ or A(), nor a part"
            " of the machine, such as players[0].x, missiles[1].y, sound[0].pitch or colours[704]"
        )
    group, index, field = match.groups()
    if group not in parts:
        parts[group] = getattr(atari, group)
    try:
        part = parts[group][int(index)]
    except LookupError:
        raise ModelError(f"expected_values: {name}: there is no {group}[{index}]") from None
    if field and not hasattr(part, field):
        raise ModelError(f"expected_values: {name}: {group}[{index}] has no {field}")
    return getattr(part, field) if field else part


def _describe(name: str, found: Any, wanted: Any) -> str:
    """Of an array or a long string, only the first place that differs is shown."""
    if isinstance(found, list) and isinstance(wanted, list) and len(found) == len(wanted):
        index = next(n for n, item in enumerate(found) if item != wanted[n])
        return _describe(f"{name}[{index}]", found[index], wanted[index])
    if isinstance(found, str) and isinstance(wanted, str) and len(found) > _LONGEST_SHOWN:
        pairs = enumerate(zip(found, wanted, strict=False))
        start = next((n for n, (a, b) in pairs if a != b), min(len(found), len(wanted)))
        name, found, wanted = f"{name}[{start}:]", found[start:], wanted[start:]
    return f"{name} is {_short(found)}, and the model's {_short(wanted)}"


def _short(value: object) -> str:
    text = repr(value)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"
