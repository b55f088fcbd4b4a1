"""SpartaDOS, MyDOS and LiteDOS disks and CAS tapes, made from a dict. A dict in it is a folder."""

import struct
from itertools import count

from atari.disk import Image


def pieces(data, size):
    return [data[at : at + size] for at in range(0, len(data), size)]


def packed(name):
    stem, _, extension = name.rpartition(".") if "." in name else (name, "", "")
    return f"{stem:8}{extension:3}".encode()


def sparta_entry(flags, first_map, size, name):
    return struct.pack("<BH3s11s6x", flags, first_map, size.to_bytes(3, "little"), packed(name))


def spartados(files, sectors=720, sector_size=128):
    """A value that is a tuple gives an entry's flags, map and size. The root's map is sector 4."""
    image, free = Image.blank("x", sectors, sector_size), count(5)

    def store(data, first_map):
        numbers = []
        for piece in pieces(data, sector_size):
            numbers.append(next(free))
            image.write(numbers[-1], piece)
        rows = pieces(numbers, sector_size // 2 - 2) or [[]]
        maps = [0, first_map, *(next(free) for _ in rows[1:]), 0]
        for at, row in enumerate(rows, 1):
            image.write(
                maps[at], struct.pack(f"<{len(row) + 2}H", maps[at + 1], maps[at - 1], *row)
            )

    def store_folder(folder, own_map):
        rows = [sparta_entry(0x28, 0, 23 * (len(folder) + 1), "MAIN")]
        for name, value in folder.items():
            if isinstance(value, tuple):
                rows.append(sparta_entry(*value, name))
            elif isinstance(value, dict):
                store_folder(value, first_map := next(free))
                rows.append(sparta_entry(0x28, first_map, 23, name))
            else:
                store(value, first_map := next(free))
                rows.append(sparta_entry(0x08, first_map, len(value), name))
        store(b"".join(rows), own_map)

    store_folder(files, 4)
    image.write(1, struct.pack("<3sHHH", b"\x4c\x80\x30", 4, sectors, sectors - next(free) + 1), 6)
    image.write(1, b"\x20", 32)
    return image


def _store_directory(image, folder, directory, free, long_links):
    room = image.sector_size - 3
    for number, (name, value) in enumerate(folder.items()):
        if isinstance(value, tuple):
            fields = value
        elif isinstance(value, dict):
            own = [next(free) for _ in range(8)]
            _store_directory(image, value, own, free, long_links)
            fields = 0x10, 8, own[0]
        else:
            parts = pieces(value, room) or [b""]
            chain = [next(free) for _ in parts]
            for part, sector, following in zip(parts, chain, [*chain[1:], 0], strict=True):
                link = following if long_links else number << 10 | following
                image.write(sector, part.ljust(room, b"\0") + struct.pack(">HB", link, len(part)))
            fields = 0x46 if long_links else 0x42, len(chain), chain[0]
        entry = struct.pack("<BHH11s", *fields, packed(name))
        image.write(directory[number // 8], entry, number % 8 * 16)


def mydos(files, sectors=720, sector_size=128):
    """A value that is a tuple gives an entry's flags, length and first sector."""
    image, is_large = Image.blank("x", sectors, sector_size), sectors > 1023
    free = count(1020 if is_large else 369)
    _store_directory(image, files, range(361, 369), free, is_large)
    image.write(360, struct.pack("<BHH", 3 if is_large else 2, sectors - 12, 123))
    return image


def litedos(files, table=b"\x83\xff\x03LiteDOS", directory=(361, 362, 363), first=364):
    image = Image.blank("x", 720, 128)
    _store_directory(image, files, directory, count(first), long_links=False)
    image.write(360, table)
    return image


def chunk(kind, body):
    return struct.pack("<4sHH", kind, len(body), 250) + body


def record(kind, data=b""):
    body, checksum = b"\x55\x55" + bytes([kind]) + data.ljust(128, b"\0"), 0
    for byte in body:
        carry, checksum = divmod(checksum + byte, 256)
        checksum += carry
    return chunk(b"data", body + bytes([checksum]))


def tape(*files):
    chunks = [b"FUJI\x07\0\0\0A title", chunk(b"baud", b"")]
    for data in files:
        for piece in pieces(data, 128):
            partial = piece.ljust(127, b"\0") + bytes([len(piece)])
            chunks.append(record(0xFC, piece) if len(piece) == 128 else record(0xFA, partial))
        chunks.append(record(0xFE))
    return b"".join(chunks)
