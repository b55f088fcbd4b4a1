"""Turns a dialect's grammar from text into linked objects, which the parser can walk quickly.

Each rule and each terminal becomes an `Item`. For speed, a rule knows the bytes that it can start
with, so that the parser skips the alternatives that cannot match. The real BASIC does try those,
and uses up its stack on them. So each rule also knows how deep that would have gone.
"""

from functools import cache

from atari.basic.dialects import Dialect

WORD, SHADOWED_WORD, RULE, NUMBER, HEX, STRING, TEXT, STATEMENT = range(8)
NAME, ARRAY, NUMERIC, STRING_NAME, LABEL = range(8, 13)
"""The kinds of item. A shadowed word is one that a ``$`` turns into another, as TIME is."""

_ALL_BYTES = frozenset(range(128))

ANY = -1
"""In place of the next byte: rule out no alternative."""

Chain = tuple["Item", "Chain"] | None
"""The items of an alternative as a linked list, so that "the rest" costs nothing to keep."""
Choices = tuple[Chain, "Choices"] | None
"""The alternatives of a rule, likewise."""


class Item:
    """A rule or a terminal."""

    __slots__ = (
        "alternatives",
        "depth",
        "first",
        "kind",
        "may_be_empty",
        "name",
        "plans",
        "token",
        "word",
    )

    def __init__(self, kind: int, name: str, first: frozenset[int] = frozenset()) -> None:
        self.kind = kind
        self.name = name
        self.word, self.token = b"", 0
        """An operator's spelling and its token."""
        self.alternatives: list[Chain] = []
        self.first = first
        """The bytes that it can start with."""
        self.may_be_empty = False
        self.depth = 0
        """How many levels of its stack revision C uses to find that it does not start here."""
        self.plans: dict[int, tuple[Choices, int]] = {}
        """What `plan` has worked out so far, by byte."""

    def plan(self, byte: int) -> tuple[Choices, int]:
        """The alternatives worth trying at `byte`, and the stack that revision C needs to start."""
        choices: Choices = None
        skipped = 0
        for chain in reversed(self.alternatives):
            if not chain or byte == ANY or byte in chain[0].first or chain[0].may_be_empty:
                choices, skipped = (chain, choices), 0
            else:
                skipped = max(skipped, chain[0].depth)
        self.plans[byte] = choices, skipped
        return choices, skipped


class _Linker:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.items: dict[str, Item] = {}
        self.first_tokens = {word: token for token, word in reversed([*dialect.operators.items()])}
        letters = frozenset(b for b in _ALL_BYTES if dialect.variable_name.match(bytes([b])))
        self.terminals = {
            "NAME": (NAME, letters),
            "ARRAY": (ARRAY, letters),
            "NUMERIC": (NUMERIC, letters),
            "NAME$": (STRING_NAME, letters),
            "LABEL": (LABEL, letters),
            "HEX": (HEX, frozenset(b"$")),
            "NUMBER": (NUMBER, frozenset(b"0123456789.+-")),
            "STRING": (STRING, frozenset(b'"')),
            "TEXT": (TEXT, _ALL_BYTES),
            "STATEMENT": (STATEMENT, _ALL_BYTES),
        }
        """The kind of each terminal, and the bytes that it can start with."""

    def item(self, name: str) -> Item:
        if name in self.items:
            return self.items[name]
        if name in self.dialect.rules:
            return self.rule(name, self.dialect.rules[name])
        if name in self.terminals:
            kind, first = self.terminals[name]
            item = Item(kind, name, first)
        else:
            _, word, token_name = name.split("'")
            kind = SHADOWED_WORD if f"{word}$" in self.first_tokens else WORD
            item = Item(kind, word, frozenset(word[:1].encode()))
            item.word = word.encode()
            named_tokens = self.dialect.token_names
            item.token = named_tokens[token_name] if token_name else self.first_tokens[word]
        self.items[name] = item
        return item

    def rule(self, name: str, form: str) -> Item:
        rule = self.items[name] = Item(RULE, name)
        for alternative in form.split("|"):
            chain: Chain = None
            for part in reversed(alternative.split()):
                chain = self.item(part), chain
            rule.alternatives.append(chain)
        return rule

    def find_starts(self, rule: Item) -> None:
        """Work out how `rule` can start. No rule starts with itself, so this ends."""
        if rule.kind != RULE or rule.depth:
            return
        rule.depth = 1
        for chain in rule.alternatives:
            while chain:
                item, chain = chain
                self.find_starts(item)
                rule.first |= item.first
                rule.depth = max(rule.depth, item.depth + 1)
                if not item.may_be_empty:
                    break
            else:
                rule.may_be_empty = True


class Grammar:
    """A dialect as the parser needs it."""

    def __init__(self, dialect: Dialect) -> None:
        linker = _Linker(dialect)
        self.statements = {
            token: linker.items.get(f"<{form}>") or linker.rule(f"<{form}>", form)
            for token, (_, form) in dialect.statements.items()
        }
        """For each statement's token, the rule for what follows the keyword."""
        for item in linker.items.values():
            linker.find_starts(item)

        self.reserved_words = tuple(
            word.encode() for word in dialect.operators.values() if word[0].isalpha()
        )
        """The operators and functions that are spelled with letters."""
        self.keywords_by_start: dict[int, list[tuple[int, bytes]]] = {}
        """The keywords, with their tokens, that can match at a byte."""
        for token, (word, _) in dialect.statements.items():
            if word:
                for start in {ord(word[0]), ord(".")}:  # a lone dot abbreviates any keyword
                    self.keywords_by_start.setdefault(start, []).append((token, word.encode()))
        self.after_end = [
            (token, dialect.keyword(token).encode()) for token in sorted(dialect.longer_keywords)
        ]
        """The keywords that END gives way to, once all three of its letters have matched."""


@cache
def link(dialect: Dialect) -> Grammar:
    """The dialect's grammar, which is linked only once."""
    return Grammar(dialect)
