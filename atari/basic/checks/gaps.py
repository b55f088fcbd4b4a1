"""What a program may hold that the checks cannot see, because some of its lines are broken.

A broken line is left out, and `STAND_IN` takes its place. A check that rests on something being
absent, such as a DIM or an ENDIF, first asks here whether a broken line may have it.
"""

from dataclasses import dataclass

STAND_IN = "RAD"
"""A statement of every dialect that bears on no check. A real one is then taken for a gap too."""

NESTING_WORDS = (
    *("IF", "ELSE", "ENDIF", "WHILE", "WEND", "REPEAT", "UNTIL", "DO", "LOOP"),
    *("FOR", "NEXT", "PROC", "ENDPROC"),
)
FLOW_WORDS = (
    *NESTING_WORDS,
    *("THEN", "GOTO", "GO TO", "GO#", "GOSUB", "EXEC", "ON", "TRAP", "#", "*F"),
    *("RETURN", "POP", "EXIT", "STOP", "RUN", "NEW", "BYE", "DOS", "LOAD", "CLOAD", "BRUN", "CONT"),
)


@dataclass(frozen=True)
class Gaps:
    """All the broken lines of a program, taken together. `Gaps()` is a program that has none."""

    text: str = ""
    """What they say, in upper case."""
    keywords: frozenset[str] = frozenset()
    """The statements that they have, or may be meant to. An IF that has its THEN is a "THEN"."""
    hides_names: bool = False
    """Whether what is broken may be a DIM, a PROC or their like, whose name is yet to be typed."""
    hides_text: bool = False
    """Whether more is missing than they show, as when an include cannot be read."""
    numbers: tuple[range, ...] = ()
    """The numbers that the lines without one may be meant to have. These have no stand-in."""

    def __bool__(self) -> bool:
        return bool(self.text) or self.hides_text

    def __or__(self, other: "Gaps") -> "Gaps":
        return Gaps(
            self.text + other.text,
            self.keywords | other.keywords,
            self.hides_names or other.hides_names,
            self.hides_text or other.hides_text,
            self.numbers + other.numbers,
        )

    def may_have(self, *keywords: str) -> bool:
        """Whether a broken line may be meant to have one of these statements."""
        return self.hides_text or not self.keywords.isdisjoint(keywords)

    def may_name(self, name: str) -> bool:
        """Whether a broken line may use this variable or label. BASIC needs no space around it."""
        return self.hides_text or (bool(self.text) and name.rstrip("(#") in self.text)

    def may_declare(self, name: str) -> bool:
        """Whether a broken line may give this name a size, a place or a constant value."""
        return self.hides_names or self.may_name(name)

    def may_be_line(self, number: int) -> bool:
        return self.hides_text or any(number in numbers for numbers in self.numbers)
