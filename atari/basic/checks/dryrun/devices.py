"""The statements that use the screen or a channel, and what Atari's OS refuses of them."""

from collections.abc import Callable

from atari.atascii import EOL
from atari.basic.checks.dryrun.arithmetic import MAX_BYTE, MAX_POSITIVE, MAX_WORD
from atari.basic.checks.dryrun.expressions import Operands, Text
from atari.basic.checks.dryrun.knowledge import CLOSED, UNUSED, Channel, Failure, Knowledge
from atari.basic.checks.subject import Site
from atari.basic.dialects import tokens

_READ, _WRITE = 4, 8
"""Bits of OPEN's mode."""
_SCREEN, _PRINTER, _CHANNELS = 6, 7, 8
"""The channels that GRAPHICS and LPRINT use, and how many there are."""
_ALIASES = 16
"""BASIC keeps four bits of a channel's number, so that 16 is the editor's channel 0."""
_FULL_SCREEN = 16
"""Added to a graphics mode, this takes away the text window."""
_DRAW, _FILL, _FIRST_COMMAND, _FIRST_SPECIAL = 17, 18, 3, 14
"""Commands of XIO. From the first special one on, each device has its own."""
# fmt: off
_SCREENS = (
    (40, 24), (20, 24), (20, 12), (40, 24), (80, 48), (80, 48), (160, 96), (160, 96),
    (320, 192), (80, 192), (80, 192), (80, 192), (40, 24), (40, 12), (160, 192), (160, 192),
)
# fmt: on
"""Columns and rows by mode. The OS also allows the rows that a text window hides."""
_WINDOWLESS = frozenset((9, 10, 11, *range(_FULL_SCREEN, 2 * _FULL_SCREEN)))
_DEVICES = b"CDEHKNPRS"
_UNKNOWN = (None, None)
_CLEAR, _LINE_END = b"}", Text(1, bytes([EOL]))


def _argument(operands: Operands, what: str) -> int | None:
    return operands.whole(what, MAX_WORD if operands.site.is_turbo else MAX_POSITIVE)


def channel(operands: Operands) -> int | None:
    """Read ``#n`` and its comma. Gives None if the channel is unknown or is the editor's."""
    operands.take()
    at = operands.next.at
    number = _argument(operands, "the channel")
    if operands.site.is_turbo and number is not None and not number % _ALIASES:
        return None
    if number is None or (
        not number & MAX_BYTE and operands.site.keyword in ("INPUT", "PRINT", "?")
    ):
        return None
    if not number & MAX_BYTE or number % _ALIASES >= _CHANNELS:
        raise Failure(20, at, f"the channel is {number}, and must be from 1 to {_CHANNELS - 1}")
    return number % _ALIASES or None


def device(operands: Operands) -> bytes | None:
    """Read a file name, and give its device's letter if that is known."""
    at = operands.next.at
    name = operands.string().content
    if name is None:
        return None
    letter = name[:1]
    # A handler for any letter may have been loaded, but then the name would have its colon.
    if not letter.isupper() or (letter not in _DEVICES and b":" not in name):
        raise Failure(130, at, "the name does not start with a device, such as D: or K:")
    return letter


def _require(known: Knowledge, number: int | None, access: int, at: int) -> None:
    """Raise `Failure` if the channel surely cannot be read, or written, as `access` asks."""
    state = known.channels.get(number) if number else None
    if state is None:
        return
    if not state.is_open:
        hint = ": GRAPHICS opens it" if number == _SCREEN else ""
        raise Failure("131 or 133" if access == _READ else 133, at, f"#{number} is not open{hint}")
    if access == _WRITE and state.device == b"K":
        raise Failure(146, at, f"#{number} is the keyboard, which cannot be written to")
    if access == _READ and state.mode is not None and not state.mode & _READ:
        raise Failure(131, at, f"#{number} is not open for reading")
    if access == _WRITE and state.device == b"D" and state.mode == _READ:
        raise Failure(135, at, f"#{number} is open for reading only")


def _require_printable(known: Knowledge, number: int | None, site: Site) -> None:
    try:
        _require(known, number, _WRITE, site.at)
    except Failure as failure:
        if site.is_turbo:  # it looks at the channel's mode itself, before the OS does
            failure.code = 135
        raise


def _on_screen(known: Knowledge, at: int, what: str) -> None:
    """Raise `Failure` if the cursor is off the screen in every mode that it may be in."""
    column, row = known.cursor
    if not known.modes:
        return
    screens = [_SCREENS[mode % len(_SCREENS)] for mode in known.modes]
    if all((column or 0) >= columns or (row or 0) >= rows for columns, rows in screens):
        columns, rows = max(screens)
        off = f"column {column}" if (column or 0) >= columns else f"row {row}"
        cause = f"{what} {off}, off a screen of {columns} columns and {rows} rows"
        raise Failure(141, at, cause)


def _use_editor(known: Knowledge) -> None:
    """Text that has no window to go to brings back GRAPHICS 0."""
    if known.modes and known.modes & _WINDOWLESS:
        known.modes |= {0}
    known.cursor = _UNKNOWN


def _graphics(operands: Operands, known: Knowledge) -> None:
    mode = operands.whole("the graphics mode")
    known.modes = None if mode is None else frozenset({mode % (2 * _FULL_SCREEN)})
    known.channels[_SCREEN], known.cursor = Channel(b"S", None), _UNKNOWN


def _position(operands: Operands, known: Knowledge) -> None:
    known.cursor = operands.whole("the column"), operands.whole("the row", MAX_BYTE)


def _draw(operands: Operands, known: Knowledge) -> None:
    site, at = operands.site, operands.next.at
    _position(operands, known)
    _on_screen(known, at, f"{site.keyword} names")
    if site.keyword == "DRAWTO":
        if known.channels.get(_SCREEN) == UNUSED:
            raise Failure(130, site.at, f"#{_SCREEN} is not open: GRAPHICS opens it")
    else:
        _require(known, _SCREEN, _READ if site.keyword == "LOCATE" else _WRITE, site.at)
    known.cursor = _UNKNOWN
    known.numbers.pop(operands.next.name, None)


def _print(operands: Operands, known: Knowledge) -> None:
    site = operands.site
    number = channel(operands) if operands.next.token == tokens.HASH else 0
    texts = []
    while operands.has_more:
        if operands.next.token in (tokens.COMMA, tokens.SEMICOLON):
            operands.take()
        else:
            texts.append(operands.item())
    if site.keyword == "LPRINT":
        known.channels.pop(_PRINTER, None)
        return
    if not site.words or site.words[-1].token not in (tokens.COMMA, tokens.SEMICOLON):
        texts.append(_LINE_END)
    if any(text.length for text in texts):
        _require_printable(known, number, site)
    on_display = number == _SCREEN and known.channels.get(_SCREEN, CLOSED).device == b"S"
    in_editor = number == 0 and known.modes is not None and known.modes <= {0, _FULL_SCREEN}
    # On channel 6, the character that clears the screen is carried out wherever the cursor is.
    start = texts[0].content if texts else None
    draws = on_display and start and not start.startswith(_CLEAR)
    if draws or (in_editor and any(text.length for text in texts)):
        _on_screen(known, site.at, "POSITION has put the cursor in")
    _use_editor(known)


def _open(operands: Operands, known: Knowledge) -> None:
    at = operands.next.at
    number = channel(operands)
    mode = _argument(operands, "OPEN's mode")
    _argument(operands, "OPEN's third argument")
    if number and known.channels.get(number, CLOSED).is_open:
        raise Failure(129, at, f"#{number} is open already; CLOSE it first")
    letter = device(operands)
    if letter in (None, b"S", b"E"):
        known.modes = None
    known.cursor = _UNKNOWN
    if number is None:
        known.channels.clear()
    else:
        known.channels[number] = Channel(letter, mode)


def _close(operands: Operands, known: Knowledge) -> None:
    if not operands.has_more:
        known.channels = dict.fromkeys(range(1, _CHANNELS), CLOSED)
    elif (number := channel(operands)) is None:
        known.channels.clear()
    else:
        known.channels[number] = CLOSED


def _read(operands: Operands, known: Knowledge) -> None:
    """GET, %GET and INPUT."""
    if operands.next.token == tokens.HASH:
        _require(known, channel(operands), _READ, operands.site.at)
    elif operands.site.keyword != "INPUT":  # it borrows a channel for the keyboard
        known.channels.pop(_PRINTER, None)
    _store(operands, known)
    _use_editor(known)


def _ask(operands: Operands, known: Knowledge) -> None:
    """STATUS, NOTE and POINT."""
    channel(operands)
    _store(operands, known)


def _store(operands: Operands, known: Knowledge) -> None:
    """Pass over the variables that the statement stores into, and forget their values."""
    while operands.has_more:
        word = operands.take()
        if word.name.endswith("("):
            operands.element(word)
        elif word.name.endswith("$"):
            operands.limits(word)
        known.numbers.pop(word.name, None)
        known.lengths.pop(word.name, None)


def _put(operands: Operands, known: Knowledge) -> None:
    number = channel(operands) if operands.next.token == tokens.HASH else None
    while operands.has_more:
        operands.whole("PUT's byte")
    # Turbo-BASIC XL lets a PUT to the keyboard pass.
    if not (
        operands.site.is_turbo and number and known.channels.get(number, CLOSED).device == b"K"
    ):
        _require(known, number, _WRITE, operands.site.at)
    _use_editor(known)


def _transfer(operands: Operands, known: Knowledge) -> None:
    """BGET, BPUT and %PUT, which may move the cursor."""
    channel(operands)
    _use_editor(known)


def _unmodelled(_: Operands, known: Knowledge) -> None:
    """Statements that may print, draw, or borrow a channel, and are not judged."""
    known.channels.pop(_PRINTER, None)
    _use_editor(known)


def _xio(operands: Operands, known: Knowledge) -> None:
    at = operands.next.at
    command = _argument(operands, "XIO's command")
    number = channel(operands)
    _argument(operands, "XIO's third argument")
    _argument(operands, "XIO's fourth argument")
    state = known.channels.get(number) if number else None
    letter = state.device if state else None
    if command is not None and command < _FIRST_COMMAND:
        raise Failure(132, at, f"XIO has no command {command}")
    if letter == b"" and command is not None and command >= _FIRST_SPECIAL:
        letter = device(operands)
    if letter in (b"K", b"E") and command is not None and _FIRST_SPECIAL <= command <= MAX_BYTE:
        raise Failure(146, at, f"{letter.decode()}: has no command {command}")
    if letter == b"S" and command in (_DRAW, _FILL):
        _on_screen(known, at, f"XIO {command} ends in")
    elif letter == b"S" and command is not None and _FIRST_SPECIAL <= command <= MAX_BYTE:
        raise Failure(132, at, f"the screen has no command {command}")
    if command is None or not _FIRST_SPECIAL <= command <= MAX_BYTE:  # it may open or close
        known.channels.clear()
        known.modes = None
    for each, state in known.channels.items():
        if state.is_open and number in (each, None):
            known.channels[each] = state._replace(mode=None)  # XIO overwrites it
    known.cursor = _UNKNOWN


STATEMENTS: dict[str, Callable[[Operands, Knowledge], None]] = {
    "GRAPHICS": _graphics,
    "POSITION": _position,
    **dict.fromkeys(("PLOT", "DRAWTO", "LOCATE"), _draw),
    **dict.fromkeys(("PRINT", "?", "LPRINT"), _print),
    "OPEN": _open,
    "CLOSE": _close,
    **dict.fromkeys(("GET", "%GET", "INPUT"), _read),
    **dict.fromkeys(("STATUS", "NOTE", "POINT"), _ask),
    "PUT": _put,
    "XIO": _xio,
    **dict.fromkeys(("BGET", "BPUT", "%PUT"), _transfer),
    **dict.fromkeys(("CLS", "CIRCLE", "FILLTO", "PAINT", "TEXT", "TRACE", "DUMP"), _unmodelled),
    **dict.fromkeys(("DIR", "LOCK", "UNLOCK", "RENAME", "DELETE"), _unmodelled),
}
