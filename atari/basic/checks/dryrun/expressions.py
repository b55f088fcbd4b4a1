"""Reads a statement's operands from left to right, and works out the values that are known."""

from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from atari.basic import numbers
from atari.basic.checks.dryrun import arithmetic
from atari.basic.checks.dryrun.arithmetic import MAX_POSITIVE, MAX_WORD, Number
from atari.basic.checks.dryrun.knowledge import Failure, Knowledge
from atari.basic.checks.subject import Site, Word
from atari.basic.dialects import tokens, turbo_tokens

_END = Word(tokens.END_OF_LINE, b"", 0)
_BARE_STRINGS = (turbo_tokens.INKEY, turbo_tokens.TIME_TEXT)
_STRING_CALLS = (*tokens.STRING_FUNCTIONS, turbo_tokens.HEX)
_STRINGS = (tokens.STRING, *_STRING_CALLS, *_BARE_STRINGS)


class Text(NamedTuple):
    """What is known of a string."""

    length: int | None = None
    content: bytes | None = None


@lru_cache(maxsize=4096)
def _constant(value: bytes) -> Number:
    return arithmetic.exact(Decimal(numbers.listed(value)))


def leading_number(text: bytes) -> tuple[bool, Number]:
    """Whether `text` starts with a number, and its value if that is all of the text."""
    text = text.lstrip(b" ")
    found = numbers.CONSTANT.match(text)
    if not found:
        return False, None
    return True, arithmetic.exact(Decimal(text.decode())) if found[0] == text else None


class Operands:
    """A cursor in a statement's operands.

    Each method that reads moves past what it reads, gives None for what is not known, and raises
    `Failure` if BASIC surely stops there with an error.
    """

    def __init__(self, site: Site, known: Knowledge, limits: dict[str, tuple[int | None, ...]]):
        """`limits` has the size of each array and string that only one DIM can have given."""
        self.site, self._known, self._limits = site, known, limits
        self._rest = iter(site.words)
        self.next = next(self._rest, _END)
        """The operand that `take` will give."""

    @property
    def has_more(self) -> bool:
        return self.next is not _END

    @property
    def at_string(self) -> bool:
        word = self.next
        return word.token in _STRINGS or word.name.endswith("$")

    def take(self) -> Word:
        word, self.next = self.next, next(self._rest, _END)
        return word

    def whole(self, what: str, most: int = MAX_WORD) -> int | None:
        """The next argument as a whole number. Passes over the comma that follows."""
        at = self.next.at
        value = arithmetic.whole(self.number(), at, what, most)
        self.take()
        return value

    def number(self, least_rank: int = 1, first: Text | None = None) -> Number:
        """Read a numeric expression, up to an operator that binds less tightly than `least_rank`.

        `first` is a string that has been read already, and starts a comparison.
        """
        value = self._comparison() if first else self._term()
        while (rank := self.site.dialect.precedence.get(self.next.token, 0)) >= least_rank:
            sign = self.take()
            right = self.number(rank + 1)
            value = arithmetic.binary(
                self.site.dialect.operators[sign.token], value, right, sign.at
            )
        return value

    def item(self) -> Text:
        """An item of PRINT. Of a number, all that matters is that it prints a digit."""
        text = self.string() if self.at_string else None
        if text and self.next.token not in tokens.STRING_COMPARISONS:
            return text
        self.number(first=text)
        return Text(1, b"0")

    def _comparison(self) -> Number:
        self.take()
        self.string()
        return None

    def _term(self) -> Number:
        if self.at_string:
            self.string()
            return self._comparison()
        word = self.take()
        if word.token in self.site.dialect.number_tokens:
            return _constant(word.value)
        if word.token in turbo_tokens.SMALL_CONSTANTS:
            return Decimal(turbo_tokens.SMALL_CONSTANTS.index(word.token))
        if self.is_element(word):
            self.element(word)
            return None
        if word.name:
            return self._known.numbers.get(word.name)
        if word.token in tokens.UNARY:
            is_not = word.token == tokens.NOT
            value = self.number(self.site.dialect.not_precedence + 1) if is_not else self._term()
            if value is not None and is_not:
                return Decimal(not value)
            return -value if value and word.token == tokens.UNARY_MINUS else value
        if word.token == tokens.OPEN:
            value = self.number()
            self.take()
            return value
        # If it is no call, it is a word such as TIME, or a variable of the wrong type.
        is_call = word.token in tokens.FUNCTIONS or self.next.token == tokens.FUNCTION_OPEN
        return self._call(word) if is_call else None

    def is_element(self, word: Word) -> bool:
        """Whether subscripts follow `word`, which has just been taken."""
        return word.name.endswith("(") or self.next.token == tokens.ARRAY_OPEN

    def _call(self, function: Word) -> Number:
        name = self.site.dialect.operators[function.token]
        self.take()
        at = self.next.at
        if name == "USR":
            for place, value in self._list():
                arithmetic.whole(value, place, "an argument of USR")
            return None
        if name in ("INSTR", "UINSTR"):
            self.string()
            self.take()
            self.string()
            if self.take().token == tokens.INNER_COMMA:
                self._list()
            return None
        if name not in ("ASC", "VAL", "LEN", "ADR", "DEC"):
            value = self.number()
            self.take()
            return arithmetic.function(name, value, at)
        length, content = self.string()
        self.take()
        if name == "LEN" and length is not None:
            return Decimal(length)
        if name == "ASC" and content:
            return Decimal(content[0])
        if name == "VAL" and content is not None:
            found, value = leading_number(content)
            if not found:
                raise Failure(18, at, "VAL's string does not start with a number")
            return value
        return None

    def _list(self) -> list[tuple[int, Number]]:
        """Places and values up to the closing parenthesis."""
        values = [(self.next.at, self.number())]
        while self.take().token == tokens.INNER_COMMA:
            values.append((self.next.at, self.number()))
        return values

    def subscripts(self, variable: Word) -> list[int | None]:
        self.take()
        what = f"a subscript of {variable.name.rstrip('(')}"
        values = [arithmetic.whole(value, at, what) for at, value in self._list()]
        if any(value and value > MAX_POSITIVE for value in values):
            is_substring = variable.name.endswith("$") and self.site.keyword not in ("DIM", "COM")
            code = 5 if is_substring else 9
            raise Failure(code, variable.at, f"{what} is above {MAX_POSITIVE}")
        return values

    def limits(self, variable: Word, code: int = 9) -> tuple[int | None, ...]:
        """What DIM gave `variable`. If its DIM has not run yet, that is the error `code`."""
        name = variable.name
        if name in self._known.undimensioned:
            raise Failure(code, variable.at, f"{name.rstrip('(')} is used before its DIM has run")
        size = self._known.sizes.get(name)
        return size.limits if size else self._limits.get(name, (None, None))

    def element(self, array: Word) -> None:
        """Read the subscripts of `array`, and check them against its DIM."""
        subscripts = self.subscripts(array)
        limits = (*self.limits(array), 0)
        for subscript, limit in zip(subscripts, limits, strict=False):
            if subscript is not None and limit is not None and subscript > limit:
                cause = (
                    f"the subscript of {array.name.rstrip('(')} is {subscript}, and its DIM allows"
                )
                raise Failure(9, array.at, f"{cause} at most {limit}")

    def string(self) -> Text:
        word = self.take()
        if word.token == tokens.STRING:
            return Text(len(word.value), word.value)
        if word.token in _BARE_STRINGS:
            return Text()
        if word.token in _STRING_CALLS:
            self.take()
            if word.token == turbo_tokens.HEX:
                self.whole("the number for HEX$")
                return Text()
            if word.token == tokens.CHR:
                self.whole("the code for CHR$")
                return Text(1)
            self._list()
            return Text()
        length = self._known.lengths.get(word.name)
        if self.next.token != tokens.SUBSTRING_OPEN:
            self.limits(word)
            return Text(length)
        first, last = self.substring(word, length)
        return Text(None if first is None or last is None else last - first + 1)

    def substring(self, string: Word, length: int | None) -> tuple[int | None, int | None]:
        """The first and last position. For a string that is written to, give no `length`."""
        positions = self.subscripts(string)
        size = self.limits(string, 5)[0]
        for position in positions:
            cause = f"{string.name} has no position {position}"
            if position == 0:
                raise Failure(5, string.at, f"{cause}: a string starts at 1")
            if position is not None and size is not None and position > size:
                raise Failure(5, string.at, f"{cause}: its DIM is {size}")
            if position is not None and length is not None and position > length:
                raise Failure(5, string.at, f"{cause}: its length is {length} here")
        first, last = (*positions, length)[:2]
        if first is not None and last is not None and last < first:
            raise Failure(5, string.at, f"{string.name}({first},{last}) ends before it starts")
        return first, last
