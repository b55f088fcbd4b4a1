"""Puts the items of DATA into the room that the code leaves at the ends of its lines.

READ takes the items in order wherever they stand, so they can go anywhere that keeps their order.
Only an item that a RESTORE leads to has to be the first of its line.
"""

from collections.abc import Iterator

from atari.basic.dialects import keywords
from atari.basic.pack.code import Code
from atari.basic.pack.origins import origin
from atari.basic.pack.ruler import PackedRow, Ruler, separable


def place_data(
    code: Code,
    rows: list[PackedRow],
    restores: set[int],
    numbers: Iterator[int],
    ruler: Ruler,
    gap: int,
) -> tuple[list[PackedRow], dict[int, int]]:
    """The rows with all DATA, in order, and the number that each RESTORE has to name now.

    Rows with less room than `gap` are passed over. Further rows take their numbers from `numbers`.
    """
    rows, moved, waiting, at = list(rows), {}, sorted(restores, reverse=True), 0
    for number, statements in code.items():
        if not statements or statements[-1].token != keywords.DATA:
            continue
        for item in _items(statements[-1].text):
            is_restore_target = bool(waiting) and waiting[-1] <= number
            while True:
                if at == len(rows):
                    rows.append(PackedRow(next(numbers), number))
                row, longer = rows[at], rows[at].with_data(item, origin(statements[-1]))
                may_join = (
                    min(ruler.room(row)) >= gap if row.data is None else not is_restore_target
                )
                if longer and (row.empty or (may_join and ruler.fits(longer))):
                    break
                at += 1
            rows[at] = longer
            while waiting and waiting[-1] <= number:
                moved[waiting.pop()] = longer.number
    return rows, moved | dict.fromkeys(waiting, next(numbers))


def _items(text: bytes) -> list[bytes]:
    """The items of a DATA statement. Those that cannot be parted stay together as one."""
    items = [b""]
    for count, item in enumerate(text.split(b",")):
        if separable(items[-1], item):
            items.append(item)
        elif count:
            items[-1] += b"," + item
        else:
            items[-1] += item
    return items
