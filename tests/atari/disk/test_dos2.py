"""Every density and container, changing a disk, and what `check` finds. No emulator runs here."""

import contextlib
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from atari.disk import Disk, DiskError, autorun_name, check, is_disk
from atari.disk.image import MAX_SIZE, Image
from atari.disk.names import host_names

SHAPES = [(density, xfd) for density in ("single", "enhanced", "double") for xfd in (False, True)]


def two_files(density="single", xfd=False):
    """In single density, A has sectors 4 to 6 and B has 7 and 8."""
    disk = Disk.blank("x", density, xfd=xfd)
    disk.add("A", b"a" * 300)
    disk.add("B", b"b" * 200)
    return disk


@pytest.mark.parametrize(
    ("density", "size", "header", "free"),
    [("enhanced", 133_136, "80208000", 1010), ("double", 183_952, "e82c0001", 707)],
)
def test_blank_disks_have_the_sizes_that_dos_gives(density, size, header, free):
    disk = Disk.blank("x", density)
    image = disk.to_bytes()
    assert (len(image), image[2:6].hex(), disk.free_sectors()) == (size, header, free)


def test_the_second_table_is_laid_out_as_dos_2_5_formats_it():
    image = Disk.blank("x", "enhanced").image
    assert image.read(360)[:5] == bytes.fromhex("02 F2 03 C3 02")
    upper = b"\x7f" + b"\xff" * 37 + (303).to_bytes(2, "little") + bytes(4)
    assert image.read(1024) == image.read(360)[16:100] + upper


def test_a_file_past_sector_719_is_read_and_is_hidden_from_dos_2_0s():
    disk, data = Disk.blank("x", "enhanced"), bytes(range(250)) * 151
    disk.add("LOW", bytes(707 * 125))
    disk.add("HIGH", data)
    assert [(e.flags, e.first) for e in disk.files()] == [(0x42, 4), (0x03, 721)]
    assert (disk.read("HIGH"), disk.free_sectors(), check(disk)) == (data, 1, [])


@given(
    st.sampled_from(SHAPES),
    st.lists(st.tuples(st.sampled_from("ABCD"), st.none() | st.integers(0, 100_000)), max_size=7),
)
def test_a_disk_behaves_like_a_dict_and_stays_sound(shape, steps):
    disk, model = Disk.blank("x", shape[0], xfd=shape[1]), {}
    room, total = disk.image.sector_size - 3, disk.free_sectors()
    for step, (name, size) in enumerate(steps):
        before, wanted = disk.to_bytes(), {k: v for k, v in model.items() if k != name}
        if size is None:
            possible = name in model
        else:
            wanted[name] = bytes([step]) * size
            possible = sum(max(1, -(-len(v) // room)) for v in wanted.values()) <= total
        with contextlib.nullcontext() if possible else pytest.raises(DiskError):
            disk.remove(name) if size is None else disk.add(name, wanted[name], replace=True)
        assert possible or disk.to_bytes() == before
        model = wanted if possible else model
    disk = Disk.from_bytes(disk.to_bytes())
    assert {entry.name: disk.read(entry) for entry in disk.files()} == model
    assert check(disk) == []


@pytest.mark.parametrize("step", [128, 256], ids=["padded after all", "padded after each"])
def test_writing_keeps_the_padding_of_a_double_density_image(step):
    boot = b"".join((digit * 128).ljust(step, b"\0") for digit in (b"1", b"2", b"3"))
    start = bytes.fromhex("9602 002D 0001") + bytes(10) + boot.ljust(768, b"\0")
    disk = Disk.from_bytes(start + two_files("double").to_bytes()[16 + 384 :])
    disk.add("C", b"c" * 1000)
    assert disk.to_bytes().startswith(start)
    assert [disk.read(name) for name in "AC"] == [b"a" * 300, b"c" * 1000]
    assert (len(disk.to_bytes()), check(disk)) == (184_336, [])


@pytest.mark.parametrize("density", ["single", "enhanced", "double"])
def test_an_xfd_is_an_atr_without_the_header(density):
    atr = two_files(density).to_bytes()
    assert is_disk(atr[16:])
    assert Disk.from_bytes(atr[16:]).image.to_atr() == atr
    assert Disk.from_bytes(atr).image.to_xfd() == two_files(density, xfd=True).to_bytes()


def test_a_double_density_xfd_pads_each_boot_sector():
    image = Disk.blank("x", "double", xfd=True).image
    image.write(2, b"2")
    assert image.to_bytes()[256:257] == Image(image.to_bytes(), "x").read(2)[:1] == b"2"


def test_a_listing_with_the_size_of_an_xfd_is_no_disk():
    assert not is_disk(b"10 REM 16 BYTES\n" * 5760)


def test_a_locked_file_gives_way_only_when_unlocked():
    disk = Disk.blank()
    disk.add("A", b"old", locked=True)
    with pytest.raises(DiskError, match="A: the file is locked"):
        disk.remove("A")
    with pytest.raises(DiskError, match="A: the file is locked"):
        disk.add("A", b"new", replace=True)
    disk.add("A", b"new", replace=True, unlock=True)
    assert disk.read("A") == b"new"


def test_the_boot_record_follows_dos_sys():
    disk = two_files()
    disk.image.write(1, bytes.fromhex("00 03 0007 4015 4C1407 0000000000 00 0000 7D"))
    disk.add("DOS.SYS", b"code")
    assert disk.image.read(1)[14:17] == b"\x01\x09\x00"
    disk.remove("DOS.SYS")
    assert disk.image.read(1)[14] == 0


DANGEROUS = [
    (5, 125, b"\x03\xff", "A, sector 1023: no file can lie there"),
    (5, 125, b"\x01\x69", "A, sector 361: no file can lie there"),
    (6, 126, b"\x04", "A, sector 4: the file's chain of sectors loops"),
    (5, 126, b"\x08", "A, sector 8: the chain is crossed with that of B"),
    (361, 19, b"\x04", "B, sector 4: the chain is crossed with that of A"),
    (5, 125, b"\x24", "A, sector 5: belongs to directory entry 9"),
    (5, 127, b"\xff", "A, sector 5: claims 255 bytes"),
    (360, 10, b"\x06", "A: in use, but free in the bitmap: sectors 5-6"),
    (360, 1, b"\x00", "sector 360: gives a total of 512 sectors, not 707"),
    (361, 0, b"\x00", "B: hidden from DOS by an empty directory entry"),
]
HARMLESS = [
    (361, 1, b"\x09", "A: the directory counts 9 sectors, but its chain has 3"),
    (361, 21, b"A", "A: an earlier file has the same name"),
    (361, 16, b"\x43", "B: was never closed"),
    (360, 3, b"\x00", "sector 360: the free count is 512, but the bitmap has 702"),
    (360, 12, b"\x3e", "sector 360: taken in the bitmap, but in no file: sectors 16-17, 23"),
    (360, 55, b"\x40", "sector 360: reserved, but free in the bitmap: sector 361"),
]


@pytest.mark.parametrize(("sector", "offset", "data", "finding"), DANGEROUS)
def test_damage_is_found_and_the_disk_is_not_written_to(sector, offset, data, finding):
    disk = two_files()
    disk.image.write(sector, data, offset)
    before = disk.to_bytes()
    assert any(line.startswith(f"x: {finding}") for line in check(disk))
    for change in (lambda: disk.add("C", b"c"), lambda: disk.remove("B")):
        with pytest.raises(DiskError, match="a damaged disk is not written to"):
            change()
    assert disk.to_bytes() == before


@pytest.mark.parametrize(("sector", "offset", "data", "finding"), HARMLESS)
def test_a_harmless_fault_is_found_and_writing_adds_none(sector, offset, data, finding):
    disk = two_files()
    disk.image.write(sector, data, offset)
    findings = check(disk)
    assert any(line.startswith(f"x: {finding}") for line in findings)
    disk.add("C", b"c" * 60_000)
    assert set(check(disk)) <= set(findings)
    assert (disk.read("A"), disk.read("C")) == (b"a" * 300, b"c" * 60_000)


def test_the_second_free_count_is_checked():
    disk = two_files("enhanced")
    disk.image.write(1024, b"\x00", 122)
    assert check(disk) == [
        "x: sector 1024: the free count is 256, but the bitmap has 303 free sectors"
    ]


def test_a_disk_that_uses_sector_720_keeps_it():
    disk = Disk.blank()
    disk.image.write(360, bytes.fromhex("C402 C402"), 1)
    disk.image.write(360, b"\x80", 100)
    disk.add("A", b"a")
    assert (disk.image.read(360)[1:5].hex(), check(disk)) == ("c402c302", [])


@pytest.mark.parametrize(
    ("sectors", "writes", "name"),
    [
        (720, [(1, b"\x4c\x80\x30", 6), (1, b"\x20", 32)], "SpartaDOS"),
        (20, [(1, bytes.fromhex("00 03 0007 1407 4C1407"), 0)], "KBoot"),
        (1040, [(16, b"\x57\xa5", 14)], "DOS 3"),
        (720, [(360, b"\x01\xc5\x02", 0)], "DOS 1"),
        (1440, [(360, b"\x03\x93\x05", 0)], "large MyDOS"),
        (720, [(360, b"\x02\xc4\x02", 0), (361, b"\x10", 0)], "MyDOS subdirectory"),
        (720, [(360, b"\x02\xc4\x02", 0), (361, b"\x46", 0)], "MyDOS file"),
        (720, [(1, b"\x00\x20\x00\x30", 0)], "boot-only"),
        (720, [], "unformatted"),
    ],
)
def test_other_file_systems_are_named_and_refused(sectors, writes, name):
    disk = Disk(Image.blank("x", sectors, 128))
    for write in writes:
        disk.image.write(*write)
    for action in (disk.files, lambda: disk.add("A", b""), lambda: check(disk)):
        with pytest.raises(DiskError, match=f"not a DOS 2 disk.*{name}"):
            action()
    assert autorun_name(disk) is None


@pytest.mark.parametrize(
    ("start", "name"),
    [
        (b"AT8X", "ATX"),
        (b"\xfa\x81\x01\x00", "DCM"),
        (b"\x02\xd0P2", "PRO"),
        (b"\x1f\x8b\x08", "gzip"),
    ],
)
def test_other_containers_are_named_and_refused(start, name):
    assert is_disk(start + bytes(100))
    with pytest.raises(DiskError, match=f"this is an? {name}"):
        Disk.from_bytes(start + bytes(100))


def test_an_image_past_the_limit_is_refused():
    with pytest.raises(DiskError, match="limit of 16 MiB"):
        Disk.from_bytes(Disk.blank().to_bytes().ljust(MAX_SIZE + 1))


def readable(disk):
    found = {}
    for entry in disk.files():
        with contextlib.suppress(DiskError):
            found[entry] = disk.read(entry)
    return found


# Where damage matters: the links of the first sectors, both tables, and the directory.
PLACES = st.one_of(
    st.tuples(st.integers(4, 9), st.integers(-3, -1)),
    st.tuples(st.sampled_from([360, 361]), st.integers(0, 40)),
    st.tuples(st.sampled_from([1, 16, 360, 1024]), st.integers(0, 127)),
)
BYTES = st.integers(0, 9) | st.integers(0, 255)


@given(
    st.sampled_from(SHAPES),
    st.dictionaries(PLACES, BYTES, max_size=4),
    st.just({}) | st.dictionaries(st.integers(0, 6), BYTES, max_size=2),
    st.none() | st.integers(0, 190_000),
)
def test_a_damaged_image_gives_a_result_or_an_error_and_loses_nothing(shape, changes, head, length):
    image = two_files(*shape).image
    for (sector, offset), value in changes.items():
        if image.has(sector):
            image.write(sector, bytes([value]), offset % len(image.read(sector)))
    data = bytearray(image.to_bytes())
    for place, value in head.items():
        data[place] = value
    try:
        disk = Disk.from_bytes(bytes(data[:length]), partial=True)
        files, findings = readable(disk), check(disk)
    except DiskError:
        return
    assert findings or len(files) == len(disk.files())
    try:
        disk.add("NEW", bytes(2000))
    except DiskError:
        assert findings
        assert disk.to_bytes() == data[:length]
    else:
        assert readable(disk) == {**files, disk.find("NEW"): bytes(2000)}
        disk.remove("NEW")
        assert readable(disk) == files
        assert len(check(disk)) <= len(findings)


@given(st.binary(max_size=20), st.binary(min_size=1, max_size=300), st.integers(0, 800))
def test_noise_gives_a_result_or_a_disk_error(header, pattern, sectors):
    body = (pattern * (sectors * 128 // len(pattern) + 1))[: sectors * 128]
    for data in (
        header + body,
        b"\x96\x02" + header + body,
        Disk.blank().to_bytes()[:45_973] + body,
    ):
        with contextlib.suppress(DiskError):
            disk = Disk.from_bytes(data, partial=True)
            assert check(disk) or len(readable(disk)) == len(disk.files())


@given(st.lists(st.text([chr(code) for code in range(32, 127)], max_size=12)))
@example(["..", ".", "", "../X", "/ETC", "C:\\X", "a", "A", "A", "A~2", "NUL.TXT", "-RF"])
def test_host_names_are_plain_and_distinct(names):
    chosen = host_names(names)
    assert len({name.upper() for name in chosen}) == len(names)
    assert all(re.fullmatch(r"\w[\w~-]*(\.[\w-]+)?", name) for name in chosen)
    assert "NUL.TXT" not in chosen
