"""The errors for stored JSON name the field, whatever words msgspec has for them."""

import json
from typing import Annotated

import pytest
from msgspec import Meta, Struct

from harness import stored


class Item(Struct, forbid_unknown_fields=True):
    name: str


class Box(Struct):
    size: Annotated[int, Meta(ge=1)]
    items: list[Item]


@pytest.mark.parametrize(
    ("found", "message"),
    [
        ([], "size is missing or of the wrong type"),
        ({"size": True, "items": []}, "size is missing or of the wrong type"),
        ({"size": "\ud800", "items": []}, "size is missing or of the wrong type"),
        ({"size": 0, "items": []}, "size cannot be 0"),
        ({"size": 1, "items": [{}]}, "items[0].name is missing or of the wrong type"),
        ({"size": 1, "items": [{"name": 1}]}, "items[0].name is missing or of the wrong type"),
        ({"size": 1, "items": [{"name": "", "x": 1}]}, "items[0]: Object contains unknown field"),
    ],
)
def test_an_error_names_the_field(found, message):
    with pytest.raises(ValueError, match=r"size|items") as raised:
        stored.validate(found, Box)
    assert str(raised.value).startswith(message)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_in_any_unicode_encoding_and_with_further_fields(encoding):
    text = json.dumps({"format": "box", "size": 1, "items": [{"name": "\ud800"}], "\ud800": 0})
    found = stored.parse(text.encode(encoding), "box")
    assert stored.validate(found, Box) == Box(1, [Item("\ud800")])
