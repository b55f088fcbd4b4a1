"""A disk boots if atari800 boots it, and damage in one part hides no file that is whole."""

import gzip
import struct
from pathlib import Path

import pytest

from atari.basic import tokenize
from atari.disk import Disk, boot_disk

HELLO = tokenize(b'10 PRINT "HEL";"LO"').program.to_bytes()
BOOTS = boot_disk(HELLO, "HELLO.BAS", {"B.DAT": b"b" * 300})
SECTORS = [BOOTS[at : at + 128] for at in range(16, len(BOOTS), 128)]


def at(sector, offset=0):
    return 16 + (sector - 1) * 128 + offset


def patched(image, place, data):
    return image[:place] + data + image[place + len(data) :]


def as_atx():
    tracks = b""
    for track in range(40):
        start = 32 + 8 + 18 * 8
        body = struct.pack("<IB3x", 8 + 18 * 8, 1)
        for n in range(18):
            body += struct.pack("<BBHI", n + 1, 0, n * 1400, start + 128 * n)
        body += b"".join(SECTORS[track * 18 : track * 18 + 18])
        tracks += struct.pack("<IH2xBxH8xI8x", 32 + len(body), 0, track, 18, 32) + body
    return struct.pack("<4sHH20xII12x", b"AT8X", 1, 1, 48, 48 + len(tracks)) + tracks


def as_dcm():
    """One pass of whole sectors, each followed by the next."""
    return b"\xfa\x81\x01\x00" + b"".join(b"\xc7" + sector for sector in SECTORS) + b"\x45"


def as_pro():
    return b"\x02\xd0P2" + bytes(12) + b"".join(b"\x10\xff" + bytes(10) + s for s in SECTORS)


DAMAGED = {
    "rubbish in the size's high byte": (patched(BOOTS, 6, b"\x16"), "header"),
    "an overwritten table of contents": (patched(BOOTS, at(360), b"NOTE"), "sector 360"),
    "an erased table of contents": (patched(BOOTS, at(360), bytes(128)), "sector 360"),
    "a MyDOS flag on another file": (patched(BOOTS, at(361, 32), b"\x46"), "B.DAT"),
    "a lost end": (BOOTS[: at(400)], "header"),
}
RUINED = {
    "the size of a tiny disk": (patched(BOOTS, 2, b"\x80\x00"), "header"),
    "no magic number": (patched(BOOTS, 0, b"??"), "header"),
    "no sector size": (patched(BOOTS, 4, b"\x00\x00"), "header"),
    "an empty entry first": (patched(BOOTS, at(361), b"\x00"), "HELLO.BAS: hidden"),
}
UNREADABLE = {
    "x.atx": as_atx(),
    "x.dcm": as_dcm(),
    "x.pro": as_pro(),
}
BOOTABLE = UNREADABLE | {name: image for name, (image, _) in DAMAGED.items()}
BOOTABLE["x.atr.gz"] = gzip.compress(BOOTS)
BOOTABLE["x.xfd"] = patched(BOOTS, at(360), bytes(3))[16 : at(400)]


@pytest.mark.parametrize("name", BOOTABLE)
def test_what_atari800_boots_is_run(cli, name):
    Path(name).write_bytes(BOOTABLE[name])
    result = cli("run", name)
    assert (result.exit_code, "HELLO" in result.stdout) == (0, True)


@pytest.mark.parametrize("name", UNREADABLE)
def test_such_an_image_is_refused_if_cut_short_or_asked_for_its_files(cli, name):
    Path(name).write_bytes(UNREADABLE[name])
    assert "only ATR and XFD images are read" in cli("list", name).stderr
    Path(name).write_bytes(UNREADABLE[name][:1500])
    result = cli("run", name)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"{name}: ")


def test_a_header_that_atari800_refuses_is_refused(cli):
    Path("x.atr").write_bytes(RUINED["no sector size"][0])
    result = cli("run", "x.atr")
    assert (result.exit_code, "header: sectors of 0 bytes" in result.stderr) == (1, True)


@pytest.mark.parametrize("name", DAMAGED | RUINED)
def test_whole_files_are_given_and_check_names_the_damage(cli, name):
    image, place = (DAMAGED | RUINED)[name]
    Path("x.atr").write_bytes(image)
    cli("disk", "get", "x.atr", "-d", "out")
    assert Path("out/HELLO.BAS").read_bytes() == HELLO
    assert Path("out/B.DAT").read_bytes() == b"b" * 300
    assert "HELLO.BAS" in cli("disk", "ls", "x.atr").stdout
    assert cli("list", "x.atr:HELLO.BAS").stdout == '10 PRINT "HEL";"LO"\n'
    assert "HELLO" in cli("run", "x.atr:HELLO.BAS").stdout
    result = cli("disk", "check", "x.atr")
    assert (result.exit_code, f"x.atr: {place}" in result.stdout) == (1, True)

    harmless = name == "rubbish in the size's high byte"
    assert cli("disk", "rm", "x.atr", "B.DAT").exit_code == (0 if harmless else 1)
    assert (Path("x.atr").read_bytes() == image) != harmless


def test_a_header_of_720_sectors_on_a_body_of_1040(cli):
    disk, data = Disk.blank(density="enhanced"), bytes(range(250)) * 440
    disk.add("BIG.DAT", data)
    Path("x.atr").write_bytes(patched(disk.to_bytes(), 2, b"\x80\x16"))
    assert cli("disk", "get", "x.atr").exit_code == 0
    assert Path("BIG.DAT").read_bytes() == data
    findings = cli("disk", "check", "x.atr").stdout
    assert findings == "x.atr: header: gives 92160 bytes of sectors, but there are 133120\n"
    assert "not written to" in cli("disk", "rm", "x.atr", "BIG.DAT").stderr


def test_padding_after_an_image_is_no_fault(cli):
    Path("x.atr").write_bytes(BOOTS + b"\x1a" * 128)
    assert cli("disk", "check", "x.atr").exit_code == 0


def test_mydos_long_links_are_followed_and_an_empty_folder_is_made(cli):
    disk = Disk.blank(density="enhanced")
    disk.image.write(361, struct.pack("<BHH11s", 0x10, 8, 400, b"GAMES      "))
    disk.image.write(361, struct.pack("<BHH11s", 0x46, 2, 4, b"FAR        "), 16)
    disk.image.write(361, struct.pack("<BHH11s", 0x46, 1, 5, b"EMPTY      "), 32)
    disk.image.write(4, b"a" * 125 + struct.pack(">HB", 1030, 125))
    disk.image.write(1030, b"b" * 125 + struct.pack(">HB", 0, 2))
    Path("x.atr").write_bytes(disk.to_bytes())
    result = cli("disk", "get", "x.atr")
    assert Path("FAR").read_bytes() == b"a" * 125 + b"bb"
    assert (result.exit_code, list(Path("GAMES").iterdir())) == (0, [])

    disk.image.write(4, bytes(2), 125)
    Path("x.atr").write_bytes(disk.to_bytes())
    assert "but its chain has 1" in cli("disk", "get", "x.atr", "FAR", "-o", "-").stderr
