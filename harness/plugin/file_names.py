"""File names for tests, whose own names may hold anything."""

import hashlib
import re

import pytest

_LONGEST = 80


def safe(name: str) -> str:
    """A valid file name that no other `name` gets, even on a file system that ignores case."""
    if len(name) <= _LONGEST and re.fullmatch("[a-z0-9_]+", name):
        return name
    digest = hashlib.sha256(name.encode(errors="backslashreplace")).hexdigest()[:8]
    return "-".join([*re.findall("[A-Za-z0-9_]+", name[:_LONGEST]), digest])


def file_stem(item: pytest.Item) -> str:
    """A file name for the test and its classes. Not the node id, to which xdist adds its groups."""
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    return safe("::".join([*classes, item.name]))
