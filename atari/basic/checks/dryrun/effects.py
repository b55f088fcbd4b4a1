"""What each statement that does not jump demands of its operands, and what it changes."""

from bisect import bisect_left
from collections.abc import Callable
from decimal import Decimal

from atari import memory_map
from atari.basic import numbers
from atari.basic.checks.dryrun import devices
from atari.basic.checks.dryrun.arithmetic import MAX_BYTE, MAX_WORD, Number
from atari.basic.checks.dryrun.expressions import Operands, leading_number
from atari.basic.checks.dryrun.facts import Facts
from atari.basic.checks.dryrun.knowledge import Failure, Knowledge, Size
from atari.basic.dialects import tokens
from atari.basic.statements import MAX_LINE_NUMBER

_LARGEST_ARRAY = 32767
_READ_POSITION = range(memory_map.DATAD, memory_map.DATALN + 2)
_ARGUMENTS = {
    "COLOR": (("the colour", MAX_WORD),),
    "SETCOLOR": (("the colour register", 4), ("the hue", MAX_WORD), ("the luminance", MAX_WORD)),
    **dict.fromkeys(
        ("SOUND", "DSOUND"),
        (
            ("the voice", 3),
            ("the pitch", MAX_WORD),
            ("the distortion", MAX_WORD),
            ("the volume", MAX_WORD),
        ),
    ),
    "PAUSE": (("the time", MAX_WORD),),
}
"""For statements that change nothing that we follow: each argument's name and greatest value."""


def apply(operands: Operands, known: Knowledge, facts: Facts) -> None:
    """Bring `known` past the statement. Raises `Failure` if that stops with an error."""
    keyword = operands.site.keyword
    if keyword in devices.STATEMENTS:
        devices.STATEMENTS[keyword](operands, known)
    elif keyword in _STATEMENTS:
        _STATEMENTS[keyword](operands, known, facts)
    for what, most in _ARGUMENTS.get(keyword, ()) if operands.has_more else ():
        operands.whole(what, most)


def assign(known: Knowledge, name: str, value: Number) -> None:
    if value is None:
        known.numbers.pop(name, None)
    else:
        known.numbers[name] = value


def line_number(operands: Operands) -> int | None:
    return operands.whole("the line number", MAX_LINE_NUMBER)


def _let(operands: Operands, known: Knowledge, _: Facts) -> None:
    target = operands.take()
    if not target.name.endswith("$"):
        if is_element := operands.is_element(target):
            operands.element(target)
        operands.take()
        value = operands.number()
        assign(known, target.name, None if is_element else value)
        return
    is_part = operands.next.token == tokens.SUBSTRING_OPEN
    if is_part:
        operands.substring(target, None)
    operands.take()
    length, size = operands.string().length, operands.limits(target)[0]
    if is_part or length is None or size is None:
        known.lengths.pop(target.name, None)
    else:
        known.lengths[target.name] = min(length, size)


def _dim(operands: Operands, known: Knowledge, _: Facts) -> None:
    site = operands.site
    free = site.dialect.free_memory
    while operands.has_more:
        word = operands.take()
        name, limits = word.name.rstrip("("), operands.subscripts(word)
        operands.take()
        if earlier := known.sizes.get(word.name):
            cause = f"{name} has been dimensioned already, in {earlier.where}"
            raise Failure(9, word.at, cause)
        if name.endswith("$"):
            if limits == [0]:
                raise Failure(9, word.at, f"{name} needs a length of 1 or more")
            known.lengths[name] = 0
        size = Size(tuple(limits), site.where)
        needed = _bytes(name, size)
        if needed > MAX_WORD and needed & MAX_WORD <= _LARGEST_ARRAY and not site.is_turbo:
            # Revision C does not notice that the size has overflowed.
            size = size._replace(limits=(None, None))
        elif needed > _LARGEST_ARRAY:
            cause = f"{name} would take {needed} bytes, and an array can have {_LARGEST_ARRAY}"
            raise Failure(9, word.at, cause)
        known.sizes[word.name] = size
        known.undimensioned -= {word.name}
        if (total := sum(_bytes(*each) for each in known.sizes.items())) > free:
            cause = f"with {name}, DIM has taken {total} bytes, and BASIC has at most {free}"
            raise Failure(2, word.at, cause)


def _bytes(name: str, size: Size) -> int:
    first, second = (*size.limits, 0)[:2]
    if name.endswith("$"):
        return first or 0
    return numbers.SIZE * ((first or 0) + 1) * ((second or 0) + 1)


def _clr(_: Operands, known: Knowledge, facts: Facts) -> None:
    known.numbers = dict.fromkeys(known.numbers, Decimal(0))
    known.lengths, known.sizes, known.next_item = {}, {}, 0
    known.undimensioned = facts.dimensioned


def _poke(operands: Operands, known: Knowledge, _: Facts) -> None:
    address = operands.whole("POKE's address")
    operands.whole("POKE's value", MAX_BYTE)
    _written(address, known)


def _dpoke(operands: Operands, known: Knowledge, _: Facts) -> None:
    address = operands.whole("DPOKE's address")
    operands.whole("DPOKE's value")
    _written(address, known)
    _written(address and address + 1, known)


def _move(operands: Operands, known: Knowledge, _: Facts) -> None:
    for what in ("the source", "the destination", "the length"):
        operands.whole(what)
    known.cursor = (None, None)


def _written(address: int | None, known: Knowledge) -> None:
    known.cursor = (None, None)
    if address == memory_map.DINDEX:
        known.modes = None
    elif address in _READ_POSITION:
        known.next_item = None
    elif address in memory_map.IOCBS:
        known.channels.clear()


def _read(operands: Operands, known: Knowledge, facts: Facts) -> None:
    while operands.has_more:
        word, value = operands.take(), None
        operands.take()
        if may_have_more := facts.gaps.may_have("DATA"):
            known.next_item = None
        if not (facts.items or facts.changes_itself or may_have_more):
            raise Failure(6, word.at, "READ finds no DATA in the program")
        if known.next_item == len(facts.items):
            raise Failure(6, word.at, "READ has no DATA left here")
        if word.name.endswith("$"):
            operands.limits(word)
            known.lengths.pop(word.name, None)
        elif known.next_item is not None:
            line, item = facts.items[known.next_item]
            value = leading_number(item)[1]
            if not numbers.CONSTANT.fullmatch(item.lstrip(b" ")):
                where = facts.data_places[line]
                cause = f"the item that {word.name} gets from the DATA of {where} is no number"
                raise Failure(8, word.at, cause)
        assign(known, word.name, value)
        if known.next_item is not None:
            known.next_item += 1


def _restore(operands: Operands, known: Knowledge, facts: Facts) -> None:
    if operands.next.token == tokens.HASH:
        label = facts.structure.label(operands.site.words[-1].name, "#")
        line = None if label is None else facts.structure.sites[label].line
    else:
        line = line_number(operands) if operands.has_more else 0
    known.next_item = None if line is None else bisect_left(facts.items, (line, b""))


def _trap(operands: Operands, known: Knowledge, _: Facts) -> None:
    if operands.next.token == tokens.HASH:
        known.trapped = True
        return
    line = operands.whole("TRAP's line number")
    known.trapped = None if line is None else line <= MAX_LINE_NUMBER


def _list(operands: Operands, known: Knowledge, _: Facts) -> None:
    """LIST, and the other statements that write or read a program."""
    if operands.at_string:
        devices.device(operands)
        operands.take()
    while operands.has_more:
        line_number(operands)
    known.channels.clear()
    known.modes, known.cursor = None, (None, None)


_STATEMENTS: dict[str, Callable[[Operands, Knowledge, Facts], None]] = {
    "LET": _let,
    **dict.fromkeys(("DIM", "COM"), _dim),
    "CLR": _clr,
    "POKE": _poke,
    "DPOKE": _dpoke,
    **dict.fromkeys(("MOVE", "-MOVE"), _move),
    "READ": _read,
    "RESTORE": _restore,
    "TRAP": _trap,
    **dict.fromkeys(("LIST", "SAVE", "CSAVE", "LOAD", "RUN", "ENTER", "BLOAD", "BRUN"), _list),
}
