"""The commands on disks and tapes that are only read."""

import gzip
from pathlib import Path

import pytest

from atari.basic import tokenize
from atari.disk import Disk, boot_disk
from tests.other_disks import litedos, mydos, spartados, tape

LISTING = '10 PRINT "HEL";"LO"\n'
HELLO = tokenize(LISTING).program.to_bytes()
FILES = {"TOP.BAS": HELLO, "GAMES": {"HELLO.BAS": HELLO, "OLD": {"N.DAT": b"n"}}, "NONE": {}}


def save(image, name="x.atr"):
    Path(name).write_bytes(image if isinstance(image, bytes) else image.to_bytes())


def files_below(folder):
    return sorted(path.as_posix() for path in Path(folder).rglob("*") if path.is_file())


def test_ls_shows_paths_and_empty_folders(cli):
    save(spartados(FILES))
    assert cli("disk", "ls", "x.atr").stdout.splitlines() == [
        f"TOP.BAS         {len(HELLO):6}    1",
        f"GAMES/HELLO.BAS {len(HELLO):6}    1",
        "GAMES/OLD/N.DAT      1    1",
        "NONE/",
        "3 files, 703 sectors free, single density, SpartaDOS",
    ]


@pytest.mark.parametrize(
    ("patterns", "expected"),
    [
        ([], ["GAMES/HELLO.BAS", "GAMES/OLD/N.DAT", "TOP.BAS"]),
        (["games/"], ["GAMES/HELLO.BAS", "GAMES/OLD/N.DAT"]),
        (["*.bas"], ["GAMES/HELLO.BAS", "TOP.BAS"]),
        (["GAMES>OLD>N.DAT"], ["GAMES/OLD/N.DAT"]),
    ],
)
def test_get_keeps_the_folders(cli, patterns, expected):
    save(mydos(FILES))
    assert cli("disk", "get", "x.atr", *patterns, "-d", "out").exit_code == 0
    assert files_below("out") == [f"out/{name}" for name in expected]


@pytest.mark.parametrize("make", [spartados, mydos])
def test_no_name_leads_out_of_the_target_folder(cli, make):
    save(make({"...": {"...": {"UP": b"1"}}, "/TMP": {"../../X.Y": b"2"}, "": {"A": b"3"}}))
    assert cli("disk", "get", "x.atr", "-d", "a/b/out").exit_code == 0
    inside = files_below("a/b/out")
    assert (len(inside), files_below(".")) == (3, [*inside, "x.atr"])


def test_get_does_not_follow_a_link_in_the_place_of_a_folder(cli):
    save(spartados(FILES))
    Path("elsewhere").mkdir()
    Path("GAMES").symlink_to("elsewhere")
    result = cli("disk", "get", "x.atr", "--replace")
    assert (result.exit_code > 0, "not a plain folder" in result.stderr) == (True, True)
    assert files_below("elsewhere") == []


@pytest.mark.parametrize(("patterns", "status"), [([], 1), (["A"], 1), (["*"], 1), (["A/F"], 0)])
def test_a_folder_that_contains_itself_ends_with_a_message(cli, patterns, status):
    save(spartados({"A": {"UP": (0x28, 4, 23), "F": b"f"}}))
    result = cli("disk", "get", "x.atr", *patterns)
    assert (result.exit_code, "A/UP: the folder contains itself" in result.stderr) == (status, True)
    assert Path("A/F").read_bytes() == b"f"


def test_a_program_in_a_folder_runs_beside_the_files_of_that_folder(cli):
    reader = b'10 DIM A$(9):OPEN #1,4,0,"D:N.DAT":INPUT #1,A$:PRINT A$\x9b'
    save(spartados({"N.DAT": b"OUTER\x9b", "G": {"R.LST": reader, "N.DAT": b"INNER\x9b"}}))
    assert "INNER" in cli("run", "x.atr:g/r.lst").stdout


@pytest.mark.parametrize("content", [HELLO, LISTING.encode().replace(b"\n", b"\x9b")])
def test_a_tape_that_starts_with_a_program_is_that_program(cli, content):
    save(tape(content), "x.cas")
    result = cli("list", "x.cas")
    assert (result.stdout, result.stderr) == (LISTING, "")
    assert "HELLO" in cli("run", "x.cas").stdout


def test_further_files_on_a_tape_are_named(cli):
    save(gzip.compress(tape(b"10 END\x9b", HELLO)), "x.cas.gz")
    assert (
        "only the first file is loaded, of FILE1.LST, FILE2.BAS" in cli("list", "x.cas.gz").stderr
    )
    assert cli("list", "x.cas.gz:FILE2.BAS").stdout == LISTING


def test_a_gzipped_disk_knows_its_program(cli):
    save(gzip.compress(boot_disk(HELLO, "HELLO.BAS")), "x.atz")
    assert cli("list", "x.atz").stdout == cli("list", "x.atz:HELLO.BAS").stdout == LISTING
    assert cli("disk", "check", "x.atz").exit_code == 0
    assert "this is a gzip archive" in cli("play", "x.atz", "--save").stderr


def test_an_unclosed_file_comes_with_a_warning(cli):
    disk = Disk.blank()
    disk.add("A.BAS", HELLO)
    disk.image.write(361, b"\x43")
    save(disk)
    assert cli("list", "x.atr:A.BAS").stdout == LISTING
    for command in ("list x.atr:A.BAS", "disk get x.atr", "disk get x.atr A.BAS -o -"):
        assert "warning: it was never closed" in cli(*command.split()).stderr


@pytest.mark.parametrize(
    ("make", "kind"),
    [
        (lambda: spartados(FILES), "SpartaDOS"),
        (lambda: mydos(FILES), "MyDOS"),
        (lambda: mydos(FILES, 2880), "MyDOS"),
        (lambda: litedos({"TOP.BAS": HELLO}), "LiteDOS"),
        (lambda: tape(HELLO), "CAS tape"),
        (lambda: gzip.compress(Disk.blank().to_bytes()), "gzip"),
    ],
)
def test_writing_is_refused_by_name(cli, make, kind):
    save(make())
    before = Path("x.atr").read_bytes()
    Path("new").write_bytes(b"new")
    for command in (["put", "x.atr", "new"], ["rm", "x.atr", "TOP.BAS"]):
        result = cli("disk", *command)
        assert (result.exit_code, kind in result.stderr) == (1, True)
        assert result.stderr.endswith("are written to\n")
    assert Path("x.atr").read_bytes() == before


def test_run_names_the_files_that_do_not_fit_the_new_disk(cli):
    save(spartados({"A.BAS": HELLO, "SMALL.DAT": b"s", "HUGE.DAT": bytes(200_000)}, 1000, 256))
    result = cli("run", "x.atr:A.BAS")
    assert (result.exit_code, "HELLO" in result.stdout) == (0, True)
    assert result.stderr.endswith("does not fit: HUGE.DAT\n")
