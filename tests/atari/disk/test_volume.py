"""Every file system that is only read gives its whole files, and says what it could not read."""

import gzip
import random
import struct

import pytest

from atari.basic import tokenize
from atari.disk import Disk, DiskError, tree
from atari.disk.image import MAX_SIZE
from atari.disk.names import host_paths
from atari.disk.volume import Volume
from tests.other_disks import chunk, litedos, mydos, record, spartados, tape

LONG = random.Random(1).randbytes(33_000)  # needs more than one map sector in either density
FILES = {"A.DAT": b"a" * 300, "GAMES": {"OLD": {"LONG.DAT": LONG}, "A.DAT": b"b"}, "EMPTY": b""}
FLAT = {"A.DAT": b"a" * 300, "GAMES/OLD/LONG.DAT": LONG, "GAMES/A.DAT": b"b", "EMPTY": b""}
SAVED = tokenize(b'10 PRINT "HELLO"').program.to_bytes()


def opened(image):
    return Volume(image if isinstance(image, bytes) else image.to_bytes(), "x")


def whole_files(volume):
    return {file.name: file.content for file in volume.files() if isinstance(file.content, bytes)}


def problems(volume):
    broken = [file.content for file in volume.files() if isinstance(file.content, DiskError)]
    return "\n".join(map(str, volume.errors + broken))


@pytest.mark.parametrize("shape", [(720, 128), (720, 256), (2880, 128), (2880, 256)])
@pytest.mark.parametrize(("make", "system"), [(spartados, "SpartaDOS"), (mydos, "MyDOS")])
def test_files_in_folders_are_read(make, system, shape):
    volume = opened(make(FILES, *shape))
    assert (whole_files(volume), problems(volume), volume.system) == (FLAT, "", system)
    for spelling in ("games/a.dat", "GAMES>A.DAT", "\\GAMES\\A.DAT"):
        assert volume.read(spelling) == b"b"


def test_an_empty_large_mydos_disk_has_no_files_and_states_its_free_space():
    volume = opened(mydos({}, 2880, 256))
    assert (volume.files(), volume.free_sectors) == ([], 123)


@pytest.mark.parametrize(
    ("layout", "count"),
    [
        ({}, 24),  # a full directory, with files right behind it
        ({"table": b"\x41\xd0\x02", "first": 2}, 24),
        (
            {"table": b"\x47\x5a\x00", "directory": [*range(361, 368), 352], "first": 368},
            60,
        ),
    ],
)
def test_a_litedos_directory_has_the_size_that_its_clusters_give(layout, count):
    files = {f"F{number}": bytes([number + 1]) * 200 for number in range(count)}
    volume = opened(litedos(files, **layout))
    assert (whole_files(volume), problems(volume), volume.system) == (files, "", "LiteDOS")


def test_spartados_flags_are_read():
    flags = {"LOCKED": 0x09, "HIDDEN": 0x0A, "GONE": 0x10, "OPEN": 0x88, "END": 0, "BEHIND": 8}
    volume = opened(spartados({name: (flag, 0, 0) for name, flag in flags.items()}))
    marks = {file.name: file.marks for file in volume.files()}
    assert marks == {"LOCKED": ("locked",), "HIDDEN": ("hidden",), "OPEN": ("unclosed",)}


@pytest.mark.parametrize(
    ("offset", "number", "cause"),
    [
        (0, 0, "LONG: its sector map ends after 7936 of 33000 bytes"),
        (0, 5, "LONG, sector 5: the file's sector map loops"),
        (6, 0, "LONG: has no sector for byte 128"),
        (6, 721, "LONG, sector 721: no file can lie there"),
    ],
)
def test_a_broken_sector_map_loses_only_its_file(offset, number, cause):
    image = spartados({"LONG": LONG, "B": b"b"})
    image.write(5, struct.pack("<H", number), offset)
    volume = opened(image)
    assert whole_files(volume) == {"B": b"b"}
    with pytest.raises(DiskError, match=cause):
        volume.read("LONG")


@pytest.mark.parametrize(
    ("make", "root", "first_folder"),
    [(spartados, (0x28, 4, 23), (0x28, 5, 23)), (mydos, (0x10, 8, 361), (0x10, 8, 369))],
)
def test_a_folder_that_is_reached_again_is_read_once(make, root, first_folder):
    volume = opened(make({"A": {"UP": root, "ME": first_folder, "F": b"f"}, "B": first_folder}))
    assert whole_files(volume) == {"A/F": b"f"}
    assert problems(volume).splitlines() == [
        "x: A/UP: the folder contains itself, so it is read only once",
        "x: A/ME: the folder contains itself, so it is read only once",
        "x: B: the same folder as A; it is read once",
    ]
    with pytest.raises(DiskError, match=r"no such file.*not all of it was read"):
        volume.read("B/F")


def test_folders_past_the_limit_of_depth_are_reported():
    files = {"F": b"f"}
    for _ in range(tree.MAX_DEPTH):
        files = {"D": files}
    assert len(opened(spartados(files)).files()) == 1
    assert "deeper than the limit of 32" in problems(opened(spartados({"D": files})))


def test_entries_past_the_limit_are_reported():
    files = {f"F{number}": (8, 0, 0) for number in range(tree.MAX_ENTRIES + 1)}
    volume = opened(spartados(files, 1440, 256))
    assert (len(volume.files()), "limit of 10,000" in problems(volume)) == (10_000, True)


def test_entries_that_share_one_file_cannot_multiply_it_without_end(monkeypatch):
    monkeypatch.setattr(tree, "MAX_READS", 2000)
    files = {"LONG": LONG} | {f"F{number}": (8, 5, len(LONG)) for number in range(50)}
    volume = opened(spartados(files))
    assert (len(whole_files(volume)), "the files overlap" in problems(volume)) == (7, True)


def test_a_tape_gives_its_files_in_order():
    listed, data = b'10 PRINT "A"\x9b', bytes(range(256))
    image = tape(SAVED, listed, data, b"") + chunk(b"data", b"\xff") + b"\x1a" * 5
    expected = {"FILE1.BAS": SAVED, "FILE2.LST": listed, "FILE3.DAT": data, "FILE4.DAT": b""}
    assert (whole_files(opened(image)), problems(opened(image))) == (expected, "")


def test_a_tape_may_stop_after_a_partial_record():
    assert opened(tape(SAVED).removesuffix(record(0xFE))).read("FILE1.BAS") == SAVED


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        (b"", "stops before the file's end record"),
        (record(0xFE)[:50], "cut short"),
        (record(0xFE)[:-1] + b"\0", "record 2: its checksum is wrong"),
        (record(0xFA, b"\xff" * 128), "record 2: claims 255 bytes"),
        (chunk(b"data", b"\x55" * 600) + record(0xFE), "record 2: not a standard record"),
        (chunk(b"fsk ", b"\1" * 900) + record(0xFE), "record 2: not a standard record"),
    ],
    ids=["no end", "cut", "checksum", "count", "own loader", "raw signal"],
)
def test_a_damaged_file_on_a_tape_is_never_given_as_whole(rest, cause):
    volume = opened(tape(SAVED) + record(0xFC) + rest)
    assert (whole_files(volume), cause in problems(volume)) == ({"FILE1.BAS": SAVED}, True)


def test_a_gzip_archive_is_read_whether_in_one_piece_or_two_or_padded():
    image = spartados(FILES).to_bytes()
    whole, halves = gzip.compress(image), gzip.compress(image[:999]) + gzip.compress(image[999:])
    for archive in (whole, halves, whole + b"\x1a" * 9):
        assert whole_files(opened(archive)) == FLAT


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: gzip.compress(bytes(1 << 20)) * (4 * MAX_SIZE >> 20), "limit of 16 MiB"),
        (lambda: gzip.compress(tape(SAVED))[:-9], "damaged or cut short"),
        (lambda: gzip.compress(b"10 END"), "not of a disk or a tape"),
        (lambda: gzip.compress(gzip.compress(tape(SAVED))), "not of a disk or a tape"),
    ],
)
def test_other_gzip_archives_are_refused(make, cause):
    with pytest.raises(DiskError, match=cause):
        opened(make())


def test_an_unclosed_file_is_given_only_if_its_chain_has_the_stated_length():
    disk = Disk.blank()
    disk.add("A", bytes(200))
    disk.image.write(361, b"\x43")
    (file,) = opened(disk).files()
    assert (file.content, file.is_unclosed) == (bytes(200), True)
    disk.image.write(361, b"\x43\x00")
    assert opened(disk).files() == []


SMALL = {"A.DAT": b"a" * 9, "D": {"E": {"F": bytes(300)}, "G": b"g"}, "H": b""}
SEEDS = {
    "SpartaDOS": lambda: spartados(SMALL, 40).to_bytes(),
    "MyDOS": lambda: mydos(SMALL, 400).to_bytes(),
    "large MyDOS": lambda: mydos(SMALL, 1100, 256).to_bytes(),
    "LiteDOS": lambda: litedos({"A": bytes(300), "B": b"b"}).to_bytes(),
    "tape": lambda: tape(SAVED, bytes(300)),
    "gzip": lambda: gzip.compress(spartados(SMALL, 40).to_bytes(), mtime=0),
}


@pytest.mark.parametrize("kind", SEEDS)
def test_a_damaged_image_gives_files_or_a_disk_error_and_only_safe_paths(kind):
    sound, chance = SEEDS[kind](), random.Random(kind)
    in_use = [at for at, byte in enumerate(sound[:-2]) if byte]
    outcomes = set()
    for _ in range(400):
        data = bytearray(sound)
        for at in chance.sample(in_use, chance.randint(1, 5)):
            data[at + chance.randrange(2)] = chance.choice(
                [*b"\0\4\x10./\xff", chance.getrandbits(8)]
            )
        if chance.random() < 0.2:
            del data[chance.choice(in_use) :]
        try:
            volume = opened(bytes(data))
        except DiskError:
            outcomes.add("refused")
            continue
        outcomes.add("damaged" if problems(volume) else "read")
        files, folders = host_paths([file.path for file in volume.files()], volume.folders)
        assert len({*files, *folders}) == len(files) + len(set(volume.folders))
        for name in (name for path in files + folders for name in path):
            assert name.strip(".")
            assert not set(name) & set("/\\:")
    assert len(outcomes) > 1
