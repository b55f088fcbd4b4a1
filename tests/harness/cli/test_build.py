from pathlib import Path

import pytest

from atari.basic import tokenize
from atari.disk import Disk, autorun_name

LISTING = b'10 PRINT "HELLO"\n'


@pytest.fixture(autouse=True)
def listing(cli):
    Path("hello-world.bas").write_bytes(LISTING)


def test_it_stores_the_tokens_and_the_other_files(cli):
    Path("font.fnt").write_bytes(b"\x00\n\xff")
    Path("high scores.json").write_bytes(b"")
    result = cli("build", "hello-world.bas", "font.fnt", "high scores.json", "-o", "out/x.atr")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr == "high scores.json is D:HIGHSCOR.JSO on the disk\n"
    disk = Disk.from_bytes(Path("out/x.atr").read_bytes())
    assert autorun_name(disk) == "HELLOWOR.BAS"
    assert disk.read("HELLOWOR.BAS") == tokenize(LISTING).program.to_bytes()
    assert disk.read("FONT.FNT") == b"\x00\n\xff"
    assert disk.read("HIGHSCOR.JSO") == b""


@pytest.mark.parametrize(
    ("extras", "status", "message"),
    [
        ({"big.dat": 90_000}, 1, "BIG.DAT: its 90000 bytes need 720 sectors"),
        ({"pyatari.sys": 1}, 1, "PYATARI.SYS: the disk already has a file of that name"),
        ({"level-one1": 1, "level-one2": 1}, 2, "level-one1 and level-one2 would both be LEVELONE"),
    ],
)
def test_a_refusal_leaves_the_old_image(cli, extras, status, message):
    Path("x.atr").write_bytes(b"old")
    for name, size in extras.items():
        Path(name).write_bytes(bytes(size))
    result = cli("build", "hello-world.bas", *extras, "-o", "x.atr")
    assert result.exit_code == status
    assert message in result.stderr
    assert Path("x.atr").read_bytes() == b"old"


def test_a_missing_file_is_named(cli):
    result = cli("build", "hello-world.bas", "gone.dat", "-o", "x.atr")
    assert (result.exit_code, result.stderr) == (2, "gone.dat: No such file or directory\n")


def test_it_does_not_write_over_its_input(cli):
    assert cli("build", "hello-world.bas", "-o", "./hello-world.bas").exit_code == 2
    assert Path("hello-world.bas").read_bytes() == LISTING


def program_of(size):
    """A listing whose program takes exactly `size` bytes."""
    listing = '1 PRINT "LOADED":END\n' + "".join(f"{n} REM {'X' * 94}\n" for n in range(10, 332))
    listing += "999 REM X"
    return listing + "X" * (size - tokenize(listing.encode()).program.size)


def test_the_largest_program_builds_and_loads(cli):
    Path("big.bas").write_text(program_of(32_294))
    result = cli("build", "big.bas", "-o", "big.atr")
    assert (result.exit_code, result.stderr) == (0, "")
    assert "LOADED" in cli("run", "big.atr").stdout


def test_a_program_that_will_not_load_beside_our_handler_is_a_finding(cli, revision_c):
    Path("big.bas").write_text(program_of(32_296))
    result = cli("build", "big.bas", "-o", "big.atr")
    assert result.exit_code == 1
    assert "big.bas: it takes 32296 bytes, and only 32294 are free beside our D:" in result.stderr
    assert ("error 19 " if revision_c else "error 2 ") in cli("run", "big.atr").stderr

    assert cli("tokenize", "big.bas", "-o", "PART2.BAS").exit_code == 0
    result = cli("build", "hello-world.bas", "PART2.BAS", "-o", "two.atr")
    assert (result.exit_code, "PART2.BAS: warning: it takes" in result.stderr) == (0, True)
