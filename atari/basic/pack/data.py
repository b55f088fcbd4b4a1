"""Pouring DATA into the room that the code leaves at the ends of its lines."""

from collections.abc import Iterator

from atari.basic.pack.code import Code
from atari.basic.pack.ruler import Row, Ruler, separable
from atari.basic.statements import DATA


def pour(
    code: Code, rows: list[Row], restores: set[int], numbers: Iterator[int], ruler: Ruler, gap: int
) -> tuple[list[Row], dict[int, int]]:
    """The rows with all DATA, in order, and the number that each RESTORE has to name now.

    Rows with less room than `gap` are passed over. Further rows take their numbers from `numbers`.
    """
    rows, moved, waiting, at = list(rows), {}, sorted(restores, reverse=True), 0
    for number, statements in code.items():
        if not statements or statements[-1].token != DATA:
            continue
        for item in _items(statements[-1].text):
            restored = bool(waiting) and waiting[-1] <= number
            while True:
                if at == len(rows):
                    rows.append(Row(next(numbers), number))
                row, longer = rows[at], rows[at].with_data(item)
                welcome = min(ruler.room(row)) >= gap if row.data is None else not restored
                if longer and (row.empty or (welcome and ruler.fits(longer))):
                    break
                at += 1
            rows[at] = longer
            while waiting and waiting[-1] <= number:
                moved[waiting.pop()] = longer.number
    return rows, moved | dict.fromkeys(waiting, next(numbers))


def _items(text: bytes) -> list[bytes]:
    items = [b""]
    for count, item in enumerate(text.split(b",")):
        if separable(items[-1], item):
            items.append(item)
        else:
            items[-1] += b"," * bool(count) + item
    return items
