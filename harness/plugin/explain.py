"""What to show when an assertion about a screen fails."""

from atari import Screen, atascii
from atari.compare import side_by_side


def drawn(screen: Screen) -> list[str]:
    """Each row between bars, with inverse video marked."""
    return [f"|{atascii.decode(row)}|" for row in screen.rows]


def difference(left: Screen, right: Screen) -> str:
    """How two unequal screens differ, in a few words."""
    if (left.width, left.height) != (right.width, right.height):
        return f"one is {left.width}x{left.height} and the other {right.width}x{right.height}"
    count = sum(one != other for one, other in zip(left.cells, right.cells, strict=True))
    return f"they differ in {count} of {len(left.cells)} cells"


def explain(op: str, left: object, right: object) -> tuple[str, str] | None:
    """A headline and the screens, if this comparison is about screens."""
    match left, op, right:
        case Screen() as one, "==", Screen() as other:
            both = side_by_side(one, other, ("left", "right"), colour=False)
            return f"the screens are equal, but {difference(one, other)}", both
        case str(), "in" | "not in", Screen() as screen:
            shown = "\n".join(drawn(screen)) or "(this screen has no rows of text)"
            return f"{left!r} {op} the screen", shown
    return None
