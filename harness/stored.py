"""Validates the JSON that pyatari stores: records of sweeps, replays and coverage data.

Each format declares its fields as a `msgspec.Struct`. `validate` holds a JSON object against that
declaration, and puts msgspec's complaint into the words of our other errors. The caller adds the
name of the file, and checks what a type cannot say, such as that a tally adds up.

The text is parsed by the standard library. msgspec's own parser refuses files that have always
opened: those in UTF-16, with a byte order mark, or with half of a surrogate pair in a string.
"""

import json
import re
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

Schema = TypeVar("Schema", bound=msgspec.Struct)

_MISSING = re.compile(r"Object missing required field `(\w+)`")
_WRONG_TYPE = re.compile(r"Expected `[^`]+`, got ")
_MISSING_OR_WRONG = "is missing or of the wrong type"


def parse(data: bytes, format_name: str) -> dict[str, Any] | None:
    """The JSON object in `data`, or None unless it is one whose ``format`` is `format_name`.

    Raises `ValueError` if `data` is not JSON at all.
    """
    try:
        found = json.loads(data)
    except RecursionError as error:
        raise ValueError(str(error)) from None
    return found if isinstance(found, dict) and found.get("format") == format_name else None


def validate(found: object, schema: type[Schema]) -> Schema:
    """The fields of the JSON object `found` that `schema` declares. Any others are ignored.

    Raises `ValueError`, with the name of a field that is missing or wrong.
    """
    given = found if isinstance(found, Mapping) else {}
    fields = {name: given[name] for name in schema.__struct_fields__ if name in given}
    try:
        return msgspec.convert(fields, schema)
    except msgspec.ValidationError as error:
        raise ValueError(_reword(str(error), fields)) from None
    except UnicodeEncodeError:
        # Half of a surrogate pair, where no string belongs. msgspec does not say in which field.
        types = {field.name: field.type for field in msgspec.structs.fields(schema)}
        name = next(name for name, value in fields.items() if not is_valid(value, types[name]))
        raise ValueError(f"{name} {_MISSING_OR_WRONG}") from None


def is_valid(value: object, kind: Any) -> bool:
    """Whether one JSON value is of this type. As in `validate`, ``true`` and 1.0 are no `int`."""
    try:
        msgspec.convert(value, kind)
    except (msgspec.ValidationError, UnicodeEncodeError):
        return False
    return True


def _reword(complaint: str, fields: Mapping[str, object]) -> str:
    """msgspec writes the cause, and then the place if it is not the top: "... - at `$.a[0].b`"."""
    cause, _, path = complaint.partition(" - at `$.")
    place = path.removesuffix("`")
    if missing := _MISSING.match(cause):
        place = f"{place}.{missing[1]}" if place else missing[1]
    if missing or _WRONG_TYPE.match(cause):
        return f"{place} {_MISSING_OR_WRONG}"
    if place in fields:
        return f"{place} cannot be {fields[place]!r:.40}"
    return f"{place}: {cause}"


def printable(text: str) -> str:
    """Text from a file, with whatever a terminal would obey written out as an escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
