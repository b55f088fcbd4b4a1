"""Reading the JSON that pyatari stores."""


def printable(text: str) -> str:
    """Text from a file, with whatever a terminal would obey written out as an escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
