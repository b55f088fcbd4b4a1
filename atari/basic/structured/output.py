"""From steps to numbered lines of text: legal names, and each statement spelled for its place."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from atari.basic.dialects import Dialect, keywords
from atari.basic.parse.parser import Parser
from atari.basic.source.numbering import Block, Piece
from atari.basic.statements import LINE_ROOM, Statement, size, variable
from atari.basic.structured.steps import HIDDEN, Anchor, Item, LineNumber, Step, is_name, shown
from atari.basic.text import lister
from atari.listing import Diagnostic, SourceLine


def legal_names(steps: Sequence[Step], dialect: Dialect) -> dict[bytes, bytes]:
    """For each name of the source, in the order of first use, one that `dialect` can read."""
    names = dict.fromkeys(o.value for s in steps for o in s.statement.operands if is_name(o))
    kept = {name for name in names if _is_legal(name, dialect)}
    taken, legal = set(kept), {}
    for name in names:
        legal[name] = name if name in kept else next(_substitutes(name, taken, dialect))
        taken.add(legal[name])
    return legal


def _substitutes(name: bytes, taken: set[bytes], dialect: Dialect) -> Iterator[bytes]:
    stem = re.sub(rb"[^A-Z0-9]", b"", name)
    suffix = name[-1:] if name.endswith((b"$", b"(", b"#")) else b""
    if not _is_legal(stem + suffix, dialect):
        stem = b"V" + stem
    for attempt in count(1):
        candidate = stem + (b"%d" % attempt if attempt > 1 else b"") + suffix
        if candidate not in taken and _is_legal(candidate, dialect):
            yield candidate


def _is_legal(name: bytes, dialect: Dialect) -> bool:
    """Whether an expression of this name alone is read as this name, and as nothing else."""
    if name.endswith(b"#"):
        return True
    text = name + b"0)" if name.endswith(b"(") else name
    names: dict[bytes, int] = {}
    parsed = _parser(text, names, dialect).operands(keywords.PRINT, 0)
    return parsed is not None and list(names) == [name] and parsed[0][0] == variable(0).token


def _parser(text: bytes, names: dict[bytes, int], dialect: Dialect) -> Parser:
    return Parser(SourceLine("", 0, text, text, "", ()), names, dialect)


def as_blocks(
    items: Sequence[Item], names: dict[bytes, bytes], dialect: Dialect, notes: list[Diagnostic]
) -> list[Block]:
    """The items as `numbering` takes them."""
    speller = _Speller(names, dialect)
    blocks: list[Block] = []
    anchors: list[int] = []
    for item in items:
        if isinstance(item, LineNumber):
            blocks.append(Block(item.number, item.source))
        elif isinstance(item, Anchor):
            anchors.append(item.number)
        elif anchors and item.statement.token == keywords.REM:
            continue  # a remark may be dropped, so nothing can jump to one
        elif piece := speller.piece(item, notes):
            if not blocks:
                blocks.append(Block(None, item.origin.source))
            if item.governed and blocks[-1].units:
                blocks[-1].units[-1].append(piece)
            else:
                blocks[-1].units.append([piece._replace(anchors=tuple(anchors))])
                anchors = []
    return blocks


class _Speller:
    def __init__(self, names: dict[bytes, bytes], dialect: Dialect) -> None:
        self._names, self._dialect = names, dialect
        self._indexes = {name: index for index, name in enumerate(names)}
        self._spelled = [name.decode() for name in names.values()]
        self._is_full = False

    def piece(self, step: Step, notes: list[Diagnostic]) -> Piece | None:
        """The step as a statement of the dialect with its text, or None after an error."""
        token, operands, text = step.statement
        dialect, own = self._dialect, [each.value for each in operands if is_name(each)]
        if extra := [name for name in own if self._indexes[name] >= dialect.max_variables]:
            if not self._is_full:
                notes.append(step.error(_too_many(extra[0], len(self._names), dialect)))
            self._is_full = True
            return None
        if token == keywords.IMPLIED_LET and self._names[own[0]].decode().startswith(
            dialect.all_keywords()
        ):
            token = keywords.LET
        statement = Statement(
            token,
            tuple(variable(self._indexes[o.value]) if is_name(o) else o for o in operands),
            text,
        )
        if token != keywords.REM and size(statement, dialect) > LINE_ROOM:
            cause = f"as {dialect.name}, this takes more than a line's {LINE_ROOM} bytes; split it"
            notes.append(step.error(cause))
            return None
        is_as_written = (token, operands, text) == step.origin.statement and dialect.mends_case
        if is_as_written and all(self._names[name] == name for name in own):
            return step.origin._replace(statement=statement)
        spelled = lister.text([statement], self._spelled, dialect)
        parser = _parser(spelled, {}, dialect)
        if parser.operands(*parser.keyword(0)) is None:
            cause = f"this form of {dialect.keyword(token)} has no translation into {dialect.name}"
            notes.append(step.error(cause))
            return None
        return Piece(
            statement, step.origin.source.standing_for(spelled, step.origin.start), 0, len(spelled)
        )


def _too_many(name: bytes, total: int, dialect: Dialect) -> str:
    what = "the variable that this needs" if name.startswith(HIDDEN) else shown(name)
    limit = f"{dialect.name} allows {dialect.max_variables}"
    return f"{what} is one variable too many: the program has {total}, and {limit}"
