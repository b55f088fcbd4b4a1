"""Building on someone else's DOS. None can be shipped, so a few bytes of 6502 stand in for it."""

import subprocess
from pathlib import Path

import pytest

import atari.disk
from atari.basic import tokenize
from atari.disk import Disk, DiskError, autorun_name, boot_disk, check
from atari.disk.base_disk import on_base
from harness import Atari

SOURCE = Path(atari.disk.__file__).with_name("autorun")


def dos(*names):
    disk = Disk.blank("dos.atr")
    disk.image.write(1, b"\x00\x03")
    for name in names:
        disk.add(name, b"theirs")
    return disk


def test_the_source_assembles_to_the_committed_bytes(tmp_path):
    subprocess.run(["sh", SOURCE / "assemble.sh", tmp_path], check=True)
    assert (tmp_path / "autorun.bin").read_bytes() == (SOURCE / "autorun.bin").read_bytes()


def test_a_built_disk_can_be_the_next_base():
    base = dos("DOS.SYS")
    first = on_base(base, b"one", "EIGHTLET.BAS")
    second = on_base(first, b"two", "B.BAS", {"FONT": b"font"})
    assert [autorun_name(disk) for disk in (base, first, second)] == [None, "EIGHTLET.BAS", "B.BAS"]
    contents = [second.read(name) for name in ("DOS.SYS", "B.BAS", "FONT")]
    assert (contents, check(second)) == ([b"theirs", b"two", b"font"], [])


@pytest.mark.parametrize(
    ("present", "extra", "message"),
    [
        ([], "X", "DOS.SYS: not on this disk"),
        (["DOS.SYS", "AUTORUN.SYS"], "X", "AUTORUN.SYS: the base has one already"),
        (["DOS.SYS"], "AUTORUN.SYS", "AUTORUN.SYS: the disk needs that name"),
        (["DOS.SYS"], "A.BAS", "A.BAS: the disk needs that name"),
    ],
)
def test_refusals(present, extra, message):
    with pytest.raises(DiskError, match=f"^dos.atr: {message}"):
        on_base(dos(*present), b"tokens", "A.BAS", {extra: b""})


def test_a_dos_that_would_ignore_autorun_sys_is_refused():
    base = dos()
    base.add("DOS.SYS", b"D1:*AR0\x9b")
    with pytest.raises(DiskError, match="this is a MyDOS"):
        on_base(base, b"tokens", "A.BAS")


@pytest.mark.parametrize("machine", ["xl", "800"])
def test_autorun_sys_runs_the_program_and_gives_the_editor_back(machine, tmp_path):
    program = tokenize(b'10 INPUT N:PRINT "TWICE IS ";2*N\n').program.to_bytes()
    binary = on_base(dos("DOS.SYS"), program, "EIGHTLET.BAS").read("AUTORUN.SYS")
    start, run = (int.from_bytes(field, "little") for field in (binary[2:4], binary[-2:]))
    (tmp_path / "x.atr").write_bytes(boot_disk(None, files={"EIGHTLET.BAS": program}))
    with Atari(machine=machine) as atari:
        atari.run(tmp_path / "x.atr")
        # Revision C parses a line where the installer goes, so the line comes first, and waits.
        atari.enter("INPUT A:X=USR(1536)")
        # Load it as DOS would, and call it through PLA and JMP, since USR pushes a count.
        for address, byte in enumerate(binary[6:-6], start):
            atari.poke(address, byte)
        for address, byte in enumerate(b"\x68\x4c" + run.to_bytes(2, "little"), 1536):
            atari.poke(address, byte)
        atari.type("0\n21\n")
        assert "TWICE IS 42" in atari.screen
