"""POINT to a place that a file no longer has, on the real emulator."""

import pytest

from atari.basic import tokenize
from atari.disk import Disk, boot_disk
from harness import BasicError

NOTED = '10 OPEN #1,8,0,"D:A":? #1;"OLD":CLOSE #1:OPEN #1,4,0,"D:A":NOTE #1,S,B:CLOSE #1'
REPLACE = 'OPEN #1,8,0,"D:A":? #1;"NEW":CLOSE #1'
OTHER = 'OPEN #1,8,0,"D:B":CLOSE #1:XIO 33,#1,0,0,"D:B"'


def pointing(between, mode=4):
    return (
        f'{NOTED}\n20 {between}\n30 DIM A$(9):OPEN #1,{mode},0,"D:A":POINT #1,S,B\n40 INPUT #1,A$'
    )


@pytest.mark.parametrize("mode", [4, 12])
@pytest.mark.parametrize("between", [REPLACE, f"{REPLACE}:{OTHER}"])
def test_a_place_in_a_replaced_file_is_error_164(atari, between, mode):
    with pytest.raises(BasicError) as raised:
        atari.run(pointing(between, mode))
    assert (raised.value.code, raised.value.line) == (164, 30)


@pytest.mark.parametrize("between", [OTHER, 'OPEN #1,9,0,"D:A":? #1;"MORE":CLOSE #1'])
def test_a_place_outlasts_other_changes_to_the_disk(atari, between):
    atari.run(pointing(between))
    assert atari.vars["A$"] == "OLD"


def test_a_place_holds_while_the_replacement_is_still_being_written(atari):
    atari.run(pointing('OPEN #2,8,0,"D:A":? #2;"NEW"'))
    assert atari.vars["A$"] == "OLD"


def test_the_check_outlasts_files_on_every_channel(atari):
    opens = ":".join(f'OPEN #{n},8,0,"D:F{n}"' for n in range(1, 8))
    closes = "FOR I=1 TO 7:PUT #I,I:CLOSE #I:NEXT I"
    with pytest.raises(BasicError, match="164"):
        atari.run(f"1 {opens}\n2 {closes}\n{pointing(REPLACE)}")
    assert [atari.file(f"F{n}") for n in range(1, 8)] == [bytes([n]) for n in range(1, 8)]


def saved(listing):
    return tokenize(listing.encode()).program.to_bytes()


@pytest.mark.parametrize(
    ("file", "checked"),
    [
        (saved("10 IF A THEN POINT #1,S,B"), True),
        (b"10 POINT #1,S,B\x9b", True),
        (saved('10 PRINT "POINT #1 ↑↑"'), False),
        (bytes(100), False),
    ],
)
def test_only_a_disk_with_point_on_it_gets_the_other_handler(file, checked):
    def handler(**files):
        return Disk.from_bytes(boot_disk(saved("10 END"), files=files)).read("PYATARI.SYS")

    assert (handler(MORE=file) != handler()) == checked
