import struct
import subprocess
from itertools import pairwise, product

import pytest

from harness.emulator import hooks, roms, strict
from harness.emulator.setup import Setup

SOURCES = strict.PATCHES.with_name("asm")
BASICS = sorted(path.stem for path in SOURCES.glob("basic/roms/*.s"))
SYSTEMS = sorted(path.stem for path in SOURCES.glob("system/roms/*.s"))
SUPPORTED = {
    "4.2.0": {"4d7c9a51", "fb12759a", "a33d1240"},
    "5.0.0": {"4d7c9a51", "7f2360ca", "c6b85b12"},
    "5.2.0 and 7.1.2": {"3b7eeadf", "db5d4910", "15cdd333"},
    "7.1.2, later builds": {"3a961990", "5890ae8e", "01554788"},
}
"""The CRC-32 of each atari800's BASIC, XL OS and 800 OS."""


def segments(crc):
    data, found = (strict.PATCHES / f"{crc}.bin").read_bytes(), []
    while data:
        first, last = struct.unpack_from("<HH", data)
        found.append(range(first, last + 1))
        assert 0 < len(found[-1]) <= len(data) - 4
        data = data[4 + len(found[-1]) :]
    return found


def addresses(crc):
    return {address for segment in segments(crc) for address in segment}


def test_the_sources_assemble_to_the_committed_files(tmp_path):
    subprocess.run(["sh", SOURCES / "assemble.sh", tmp_path], check=True)
    made = {path.stem: path.read_bytes() for path in tmp_path.iterdir()}
    assert made == {path.stem: path.read_bytes() for path in strict.PATCHES.iterdir()}


@pytest.mark.parametrize("version", SUPPORTED)
def test_each_rom_of_a_supported_version_has_a_patch(version):
    assert SUPPORTED[version] <= {*BASICS, *SYSTEMS}


@pytest.mark.parametrize("crc", BASICS + SYSTEMS)
def test_no_two_segments_overlap(crc):
    for below, above in pairwise(sorted(segments(crc), key=lambda segment: segment.start)):
        assert below.stop <= above.start, f"${below.start:04X} runs into ${above.start:04X}"


@pytest.mark.parametrize("crc", BASICS + SYSTEMS)
def test_a_patch_leaves_the_programs_ram_and_the_drivers_pages_alone(crc):
    assert min(addresses(crc)) >= 0xA000
    assert addresses(crc).isdisjoint(hooks.PAGES)


def test_any_basic_can_be_patched_beside_any_os():
    for basic, system in product(BASICS, SYSTEMS):
        assert addresses(basic).isdisjoint(addresses(system)), (basic, system)


@pytest.mark.parametrize(
    ("option", "image"), [("--os-rom", roms.os_image), ("--basic-rom", roms.basic_image)]
)
def test_an_unknown_rom_is_refused(cli, listing, tmp_path, option, image):
    changed = bytearray(image(Setup()))
    changed[0x700] ^= 1
    (tmp_path / "other.rom").write_bytes(changed)
    result = cli("run", listing("10 END\n"), "--strict", option, "other.rom")
    assert result.exit_code == 3
    assert "other.rom: --strict cannot make" in result.stderr
    assert "4.2.0, 5.0.0, 5.2.0 and 7.1.2" in result.stderr
