"""Images, the DOS 2 file system and the boot record, as bytes. No emulator runs here."""

import contextlib
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import atari.disk
from atari.disk import Disk, DiskError, autorun_name, boot_disk, dos_name, is_disk
from atari.disk.image import Image
from atari.disk.names import is_legal

ASM = Path(atari.disk.__file__).with_name("asm")


def at(sector, offset=0):
    """The place of a byte in a single-density ATR file."""
    return 16 + (sector - 1) * 128 + offset


def holding(**files):
    disk = Disk.blank("x.atr")
    for name, data in files.items():
        disk.add(name, data)
    return disk


def patched(disk, place, data):
    image = disk.to_bytes()
    return Disk.from_bytes(image[:place] + data + image[place + len(data) :], "x.atr")


def test_the_source_assembles_to_the_committed_bytes(tmp_path):
    subprocess.run(["sh", ASM / "assemble.sh", tmp_path / "boot.bin"], check=True)
    for name in ("boot.bin", "point.bin", "turbo.bin", "executable.bin"):
        assert (tmp_path / name).read_bytes() == (ASM / name).read_bytes()


def test_a_blank_disk_is_laid_out_as_dos_formats_it():
    image = Disk.blank().to_bytes()
    assert len(image) == 92176
    assert image[:16] == bytes.fromhex("96 02 80 16 80 00") + bytes(10)
    counts = bytes.fromhex("02 C3 02 C3 02") + bytes(5)
    free = b"\x0f" + b"\xff" * 44 + b"\x00\x7f" + b"\xff" * 43
    assert image[at(360) : at(361)] == counts + free + bytes(28)


def test_entries_and_links_are_laid_out_as_dos_writes_them():
    image = holding(A=b"", B=b"x" * 125, C=b"y" * 126).to_bytes()
    assert image[at(361) : at(361, 49)] == (
        b"\x42\x01\x00\x04\x00A          "
        b"\x42\x01\x00\x05\x00B          "
        b"\x42\x02\x00\x06\x00C          \x00"
    )
    links = [image[at(sector, 125) : at(sector + 1)].hex() for sector in range(4, 8)]
    assert links == ["000000", "04007d", "08077d", "080001"]


@given(st.lists(st.integers(0, 12_000), max_size=6), st.binary(min_size=1, max_size=7))
def test_files_come_back_and_the_free_count_agrees_with_the_map(sizes, pattern):
    files = {f"F{n}.DAT": (pattern * size)[:size] for n, size in enumerate(sizes)}
    image = boot_disk(None, files=files)
    disk = Disk.from_bytes(image)
    assert {entry.name: disk.read(entry.name) for entry in disk.files()[1:]} == files
    free = 707 - sum(entry.sectors for entry in disk.files())
    assert int.from_bytes(image[at(360, 3) : at(360, 5)], "little") == free
    assert int.from_bytes(image[at(360, 10) : at(360, 100)]).bit_count() == free
    assert disk.to_bytes() == image


def test_a_file_can_fill_the_disk():
    data = (bytes(range(251)) * 353)[: 707 * 125]
    assert holding(ALL=data).read("all") == data


@pytest.mark.parametrize(
    ("name", "size", "message"),
    [
        ("BIG", 706 * 125 + 1, "x.atr: BIG: its 88251 bytes need 707 sectors, but 706 are free"),
        ("A", 1, "x.atr: A: the disk already has a file of that name"),
        *[(name, 1, "not a DOS 2 name") for name in ["", "b", "1B", "NINELONGS", "B.", "B\n", "É"]],
    ],
)
def test_a_refused_file_leaves_the_disk_as_it_was(name, size, message):
    disk = holding(A=b"a")
    before = disk.to_bytes()
    with pytest.raises(DiskError, match=message):
        disk.add(name, bytes(size))
    assert disk.to_bytes() == before


def test_the_directory_holds_64_files():
    disk = holding(**{f"F{n}": bytes([n]) for n in range(64)})
    assert disk.read("F63") == bytes([63])
    with pytest.raises(DiskError, match="MORE: the directory is full"):
        disk.add("MORE", b"")


@pytest.mark.parametrize(("flags", "names"), [(0x80, "B"), (0x43, "B"), (0x03, "AB"), (0, "")])
def test_flags_decide_what_is_a_file(flags, names):
    disk = patched(holding(A=b"a", B=b"b"), at(361), bytes([flags]))
    assert [entry.name for entry in disk.files()] == list(names)


@pytest.mark.parametrize(
    ("place", "data", "message"),
    [
        (0, b"AB", "header: not an ATR image"),
        (2, b"\x81", "header: promises 92176 bytes of sectors, but 92160 follow"),
        (4, b"\x00\x02", "header: sectors of 512 bytes"),
        (at(361, 3), b"\x00", "A, sector 0: no file can lie there"),
        (at(361, 5), b"\x1b", r"A: no such file; the disk holds \?"),
        (at(4, 125), b"\x03\xff", "A, sector 1023: no file can lie there"),
        (at(5, 126), b"\x04", "A, sector 4: the file's chain of sectors loops"),
        (at(5, 125), b"\x08", "A, sector 5: belongs to directory entry 2, not 0"),
        (at(5, 127), b"\x7e", "A, sector 5: claims 126 bytes"),
    ],
)
def test_damage_is_named_with_its_place(place, data, message):
    with pytest.raises(DiskError, match=f"^x.atr: {message}"):
        patched(holding(A=bytes(200)), place, data).read("A")


STRUCTURE = [*range(8), *range(at(4, 125), at(5)), at(360), *range(at(361), at(361, 32))]


@given(st.dictionaries(st.sampled_from(STRUCTURE), st.integers(0, 255)), st.integers(0, 200_000))
def test_any_damage_gives_a_result_or_a_disk_error(changes, length):
    image = bytearray(boot_disk(bytes(300)))
    for place, value in changes.items():
        image[place] = value
    for data in (image, image[:length]):
        with contextlib.suppress(DiskError):
            disk = Disk.from_bytes(bytes(data))
            assert autorun_name(disk) in ("PROGRAM.BAS", None)
            assert all(len(disk.read(entry.name)) < len(data) for entry in disk.files())


@pytest.mark.parametrize(
    "boot",
    [
        b"1" * 128 + b"2" * 128 + b"3" * 128,
        b"1" * 128 + b"2" * 128 + b"3" * 128 + bytes(384),
        b"".join(digit * 128 + bytes(128) for digit in (b"1", b"2", b"3")),
    ],
    ids=["short", "padded after all", "padded after each"],
)
def test_double_density_boot_sectors_in_each_layout(boot):
    body = boot + b"4" * 256
    image = Image(b"\x96\x02" + bytes([len(body) // 16, 0, 0, 1]) + bytes(10) + body, "x.atr")
    assert image.sectors == 4
    assert [image.read(n) for n in (1, 2, 3, 4)] == [b"1" * 128, b"2" * 128, b"3" * 128, b"4" * 256]


def test_a_boot_disk_holds_ordinary_files_and_says_which_it_runs():
    image = boot_disk(b"tokens", "EIGHTLET.BAS", {"NOTES": b"text"})
    disk = Disk.from_bytes(image)
    assert is_disk(image)
    assert image == boot_disk(b"tokens", "EIGHTLET.BAS", {"NOTES": b"text"})
    assert [(entry.name, entry.locked) for entry in disk.files()] == [
        ("PYATARI.SYS", True),
        ("EIGHTLET.BAS", False),
        ("NOTES", False),
    ]
    assert autorun_name(disk) == "EIGHTLET.BAS"
    assert disk.read("EIGHTLET.BAS") == b"tokens"


def test_other_disks_run_nothing():
    assert autorun_name(Disk.from_bytes(boot_disk(None))) is None
    assert autorun_name(patched(Disk.from_bytes(boot_disk(b"")), at(1, 9), b"X")) is None


@pytest.mark.parametrize(
    ("text", "extension", "name"),
    [
        ("three-card", "BAS", "THREECAR.BAS"),
        ("v1.2", ".bas", "V12.BAS"),
        ("10 liner", "BAS", "X10LINER.BAS"),
        ("Café.json", "", "CAFE.JSO"),
        ("README", "", "README"),
        (".hidden", "", "HIDDEN"),
        ("♥", "BAS", "X.BAS"),
    ],
)
def test_dos_name(text, extension, name):
    assert dos_name(text, extension) == name


@given(st.text(), st.text())
def test_dos_name_is_always_legal(text, extension):
    name = dos_name(text, extension)
    assert is_legal(name)
    assert dos_name(name) == name
