"""The grammar's forms, linked into objects that the parser can walk quickly."""

from functools import cache

from atari.basic.dialects import revision_c as grammar

WORD, RULE, NAME, ARRAY, STRING_NAME, NUMBER, STRING, TEXT, STATEMENT = range(9)

_LETTERS = frozenset(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ")
_TERMINALS = {
    "NAME": (NAME, _LETTERS),
    "ARRAY": (ARRAY, _LETTERS),
    "NAME$": (STRING_NAME, _LETTERS),
    "NUMBER": (NUMBER, frozenset(b"0123456789.+-")),
    "STRING": (STRING, frozenset(b'"')),
    "TEXT": (TEXT, frozenset(range(128))),
    "STATEMENT": (STATEMENT, frozenset(range(128))),
}
_TOKENS = {word: token for token, word in reversed(grammar.OPERATORS.items())}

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
        "empty",
        "first",
        "kind",
        "name",
        "plans",
        "token",
        "word",
    )

    def __init__(self, kind: int, name: str, first: frozenset[int] = frozenset()) -> None:
        self.kind = kind
        self.name = name
        self.word, self.token = b"", 0
        self.alternatives: list[Chain] = []
        self.first = first
        """The bytes that it can start with."""
        self.empty = False
        """Whether it can match nothing."""
        self.depth = 0
        """How many levels of its stack revision C uses to find that none of them is there."""
        self.plans: dict[int, tuple[Choices, int]] = {}

    def plan(self, byte: int) -> tuple[Choices, int]:
        """The alternatives worth trying at `byte`, and the stack that revision C needs to start."""
        choices: Choices = None
        skipped = 0
        for chain in reversed(self.alternatives):
            if not chain or byte == ANY or byte in chain[0].first or chain[0].empty:
                choices, skipped = (chain, choices), 0
            else:
                skipped = max(skipped, chain[0].depth)
        self.plans[byte] = choices, skipped
        return choices, skipped


class _Linker:
    def __init__(self) -> None:
        self.items: dict[str, Item] = {}

    def item(self, name: str) -> Item:
        if name in self.items:
            return self.items[name]
        if name in grammar.RULES:
            return self.rule(name, grammar.RULES[name])
        if name in _TERMINALS:
            kind, first = _TERMINALS[name]
            item = Item(kind, name, first)
        else:
            _, word, token = name.split("'")
            item = Item(WORD, word, frozenset(word[:1].encode()))
            item.word, item.token = word.encode(), int(token, 16) if token else _TOKENS[word]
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

    def survey(self, rule: Item) -> None:
        """Work out how `rule` can start. No rule starts with itself, so this ends."""
        if rule.kind != RULE or rule.depth:
            return
        rule.depth = 1
        for chain in rule.alternatives:
            while chain:
                item, chain = chain
                self.survey(item)
                rule.first |= item.first
                rule.depth = max(rule.depth, item.depth + 1)
                if not item.empty:
                    break
            else:
                rule.empty = True


@cache
def statements() -> tuple[Item, ...]:
    """For each statement token, the rule for what follows the keyword."""
    linker = _Linker()
    rules = tuple(
        linker.items.get(f"<{form}>") or linker.rule(f"<{form}>", form)
        for _, form in grammar.STATEMENTS
    )
    for item in linker.items.values():
        linker.survey(item)
    return rules
