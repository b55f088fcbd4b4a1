from pathlib import Path

import pytest

from atari import AtariError, FormatError

READER = '10 OPEN #1,4,0,"D:LEVEL1.DAT":INPUT #1,N:? "LEVEL ";N\n'
COUNTER = """
    10 TRAP 20:OPEN #1,4,0,"D:RUNS":INPUT #1,N
    20 CLOSE #1:N=N+1:OPEN #1,8,0,"D:RUNS":? #1;N:CLOSE #1
"""


def test_files_are_given_by_name_or_by_path(atari, tmp_path):
    (path := tmp_path / "level-1.dat").write_bytes(b"7\x9b")
    for files in ({"LEVEL1.DAT": b"7\x9b"}, {"d:level1.dat": path}, [path], [str(path)]):
        atari.run(READER, files=files)
        assert "LEVEL 7" in atari.screen
    atari.load(READER, files=[path])
    assert atari.file("LEVEL1.DAT") == b"7\x9b"


def test_a_disk_as_bytes_keeps_what_the_last_run_wrote(atari):
    atari.run(COUNTER)
    atari.run(atari.disk)
    assert atari.vars["N"] == 2
    atari.run(atari.disk, files={"RUNS": b"40\x9b"})
    assert atari.vars["N"] == 41


def test_bytes_that_are_no_program_are_refused(atari):
    with pytest.raises(FormatError, match="<bytes>"):
        atari.run(b"\x96\x02 not a disk")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../A": b""}, "cannot be a name on a disk"),
        ({"A": "text"}, "'A' must be bytes or a Path, not str"),
        ({"A": b"", "a": b""}, "two of them would be A"),
        ({"PROGRAM.BAS": b""}, "PROGRAM.BAS"),
        ({"BIG": bytes(100_000)}, "BIG"),
        ("a.dat", "a list of paths"),
        (b"data", "a list of paths"),
    ],
)
def test_wrong_files_are_refused(atari, files, cause):
    for start in (atari.run, atari.load):
        with pytest.raises(AtariError, match=cause):
            start(READER, files=files)


def test_run_takes_further_files(cli, listing):
    program = listing(READER)
    Path("level-1.dat").write_bytes(b"7\x9b")
    result = cli("run", program, "--file", "level-1.dat", "--file", listing("1 REM", "more.lst"))
    assert "LEVEL 7" in result.stdout
    assert result.stderr == "level-1.dat is D:LEVEL1.DAT on the disk\n"


def test_run_refuses_a_missing_file_and_never_writes_over_one(cli, listing):
    program, data = listing(READER), listing("7", "a.dat")
    missing = cli("run", program, "--file", "none.dat")
    assert missing.exit_code == 2
    assert "none.dat" in missing.stderr
    assert cli("run", program, "--file", data, "--printer", data).exit_code == 2
    assert data.read_text() == "7"
