import re
import shutil
import zlib
from pathlib import Path

import pytest

from harness import EmulatorError
from harness.emulator import rom_folder, roms
from harness.emulator.monitor import Monitor
from harness.emulator.setup import Setup
from harness.install import find_emulator


def with_crc(size, crc):
    """Zeros, and four bytes that bring the CRC-32 to `crc`."""
    body, register = bytes(size - 4), crc ^ 0xFFFFFFFF
    for _ in range(32):
        register = (register ^ 0xEDB88320) << 1 | 1 if register >> 31 else register << 1
    return body + (register ^ zlib.crc32(body) ^ 0xFFFFFFFF).to_bytes(4, "little")


@pytest.mark.parametrize("machine", ["xl", "800"])
def test_the_built_in_roms_are_named(machine):
    found = roms.in_use(Setup(machine))
    assert re.fullmatch(r"\d+\.\d+\.\d+", found["emulator"])
    assert re.fullmatch(r"AltirraOS 3\.\d\d", found["os"])
    assert re.fullmatch(r"Altirra BASIC 1\.\d\d", found["basic"])


def test_a_users_roms_are_named_by_checksum(tmp_path):
    (tmp_path / "os").write_bytes(with_crc(16384, 0x0BADF00D))
    (tmp_path / "basic").write_bytes(with_crc(8192, 0x7D684184))
    found = roms.in_use(Setup(os_rom=tmp_path / "os", basic_rom=tmp_path / "basic"))
    assert (found["os"], found["basic"]) == ("unknown (CRC-32 0BADF00D)", "Atari BASIC revision C")


def test_a_missing_rom_is_reported(tmp_path):
    with pytest.raises(EmulatorError, match="absent: cannot read a BASIC ROM"):
        roms.in_use(Setup(basic_rom=tmp_path / "absent"))


def test_a_rom_beside_the_emulator_is_not_preferred_to_the_users(tmp_path, monkeypatch):
    own, folder = roms.basic_image(Setup()), tmp_path / "bin"
    (tmp_path / "own").write_bytes(own)
    folder.mkdir()
    (folder / "stray.rom").write_bytes(with_crc(8192, 0x7D684184))
    monkeypatch.setenv("ATARI800", shutil.copy(find_emulator(), folder / "atari800").as_posix())
    before = folder.stat().st_mtime_ns
    monitor = Monitor(*Setup("800", basic_rom=tmp_path / "own").prepare())
    monitor.close()
    assert monitor.memory[0xA000:0xC000] == own
    assert folder.stat().st_mtime_ns == before


def test_doctor_names_them(cli):
    found, said = roms.in_use(Setup()), cli("doctor", "--roms", "").stdout
    assert f"OS        built in {found['os']}\nBASIC     built in {found['basic']}\n" in said


XL_OS, OS_B, REVISION_C = (16384, 0x1F9CD270), (10240, 0x0E86D61D), (8192, 0x7D684184)


@pytest.fixture
def folder(tmp_path):
    """Make a folder of files that have the checksums of these ROMs, under unhelpful names."""

    def make(*images):
        path = tmp_path / "my roms"
        (path / "a folder").mkdir(parents=True)
        (path / "notes.txt").write_text("mine")
        for number, image in enumerate(images):
            (path / f"{number}.bin").write_bytes(with_crc(*image))
        return path

    return make


def test_roms_are_found_by_checksum_for_each_machine(folder):
    path = folder(REVISION_C, OS_B, XL_OS, (8192, 0x4BEC4DE2))
    xl = rom_folder.complete(Setup(), path)
    older = rom_folder.on_machine(xl, "800", pal=False)
    assert (xl.os_rom.name, older.os_rom.name) == ("2.bin", "1.bin")
    assert xl.basic_rom == older.basic_rom == path / "0.bin"


def test_the_variable_names_the_folder_unless_the_option_does(folder, monkeypatch, tmp_path):
    monkeypatch.setenv("PYATARI_ROMS", str(folder(REVISION_C, XL_OS)))
    assert rom_folder.complete(Setup(), None).os_rom.name == "1.bin"
    assert rom_folder.complete(Setup(), "") == Setup()
    own = rom_folder.complete(Setup(os_rom=tmp_path / "own"), None)
    assert (own.os_rom.name, own.basic_rom.name) == ("own", "0.bin")


def test_a_folder_without_roms_is_refused(cli, folder):
    result = cli("run", "poker", "--roms", folder())
    assert (result.exit_code, "my roms: no file here has the checksum" in result.stderr) == (
        3,
        True,
    )
    result = cli("run", "poker", "--roms", "absent")
    assert (result.exit_code, "absent: cannot read the folder" in result.stderr) == (3, True)


def test_a_rom_that_stands_in_is_named(folder):
    setup = rom_folder.complete(Setup("800"), folder(REVISION_C, XL_OS))
    assert "Atari's OS for the 800 is not here" in rom_folder.stand_in(setup)


def test_doctor_names_those_of_a_folder(cli, folder):
    path = folder(REVISION_C, XL_OS, OS_B)
    said = cli("doctor", "--roms", path).stdout
    assert f"OS        yours    Atari XL OS revision 2, {path / '1.bin'}\n" in said
    assert f"BASIC     yours    Atari BASIC revision C, {path / '0.bin'}\n" in said
    assert f"800 OS    yours    Atari 400/800 OS revision B, {path / '2.bin'}\n" in said


@pytest.mark.parametrize("bad", ["os", "basic"])
@pytest.mark.parametrize("filling", [b"\0", b"\xff"])
def test_of_two_roms_the_bad_one_is_named(cli, tmp_path, bad, filling):
    for name, image in (("os", roms.os_image(Setup())), ("basic", roms.basic_image(Setup()))):
        (tmp_path / name).write_bytes(filling * len(image) if name == bad else image)
    result = cli("run", "poker", "--os-rom", tmp_path / "os", "--basic-rom", tmp_path / "basic")
    assert (result.exit_code, result.stderr.partition(":")[0]) == (3, str(tmp_path / bad))


def test_doctor_names_an_emulator_without_breakpoints(cli, tmp_path, monkeypatch):
    """Such a build does not know BBRK, as this one does not know XBRK."""
    image = Path(find_emulator()).read_bytes()
    (tmp_path / "atari800").write_bytes(image.replace(b"BBRK\0", b"XBRK\0"))
    (tmp_path / "atari800").chmod(0o755)
    monkeypatch.setenv("ATARI800", str(tmp_path / "atari800"))
    result = cli("doctor")
    assert (result.exit_code, "built without breakpoints" in result.stderr) == (3, True)
