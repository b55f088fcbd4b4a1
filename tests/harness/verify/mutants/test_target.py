import pytest

from atari import atascii
from atari.basic import Program, tokenize
from atari.basic.text import lister
from atari.disk import Disk, boot_disk
from harness import programs
from harness.verify.mutants.generate import mutants
from harness.verify.mutants.target import Target

LISTING = (
    '10 DIM A$(5):A$="⟦HI⟧"\n20 IF NOT X AND Y<=1.5 THEN ? A$;"♥\n30 DATA 9,A,,BC\n40 REM ♥♥\n'
)


def target_of(tmp_path, data, member=""):
    (tmp_path / "game").write_bytes(data)
    return Target(f"{tmp_path}/game{member}", lambda warning: None)


def changes(target):
    return {each.name: target.content_with(each) for each in mutants(target.program)}


@pytest.mark.parametrize(
    "data",
    [
        LISTING.encode(),
        LISTING.encode("utf-8-sig"),
        LISTING.encode("utf-16"),
        LISTING.replace("\n", "\r\n").encode(),
        b"".join(atascii.encode(line) + b"\x9b" for line in LISTING.splitlines()),
        LISTING.replace("⟦HI⟧", r"\C8\C9").replace("♥", r"\00").encode(),
        f"My game:\n\n```\n{LISTING.lower()}```\n".encode(),
        "".join(f"  {line[3:]}\n" for line in LISTING.splitlines()).encode(),
        tokenize(LISTING).program.to_bytes(),
        boot_disk(tokenize(LISTING).program.to_bytes(), "GAME.BAS"),
    ],
    ids="text mark utf-16 crlf atascii escaped prose free-form tokenized disk".split(),  # noqa: SIM905
)
def test_each_mutant_can_be_written_in_the_files_own_form(tmp_path, data):
    target = target_of(tmp_path, data)
    found = list(mutants(target.program))
    assert len(found) == 12
    for mutant in found:
        content = target.content_with(mutant)
        loaded = programs.from_bytes(content, "game", "game", lambda warning: None)
        assert lister.listed(loaded.program) == lister.listed(mutant.program)
        assert abs(len(content) - len(data)) <= 4


def test_only_the_token_changes_and_its_place_is_the_files(tmp_path):
    target = target_of(tmp_path, "; ♥ note\n10  pr. 007 ;  ab:rem 1\n20 c=c\n".encode())
    number, variable, *_ = mutants(target.program)
    assert [target.place(number), target.place(variable)] == [(2, 9), (2, 16)]
    assert target.content_with(number).decode() == "; ♥ note\n10  pr. 8 ;  ab:rem 1\n20 c=c\n"


def test_a_word_that_would_run_into_its_neighbour_gets_spaces(tmp_path):
    found = changes(target_of(tmp_path, b"10 ? 1ANDA\n"))
    assert tokenize(found["10.1 ? 1 OR A"]).program == tokenize("10 ? 1 OR A").program


def test_a_change_that_the_file_cannot_hold_gives_nothing(tmp_path):
    found = changes(target_of(tmp_path, b"10 A=A\n20 LET PRINTER=A\n"))
    assert found["10.1 PRINTER=A"] is None  # it would be a PRINT


def test_a_file_on_a_disk_changes_there(tmp_path):
    saved = tokenize("10 ? 1").program.to_bytes()
    image = boot_disk(saved, "MENU.BAS", {"GAME.BAS": saved})
    (content,) = changes(target_of(tmp_path, image, ":game.bas")).values()
    disk = Disk.from_bytes(content)
    assert lister.listed(Program.from_bytes(disk.read("GAME.BAS"))) == [b"10 ? 2"]
    assert disk.read("MENU.BAS") == saved


def test_each_mutant_of_turbo_basic_can_be_written(tmp_path):
    text = '10 #top\n20 a=$ffff mod %3&$0:? "A""";"""B":go# top\n30 proc show_it\n40 endproc\n'
    target = target_of(tmp_path, text.encode())
    found = list(mutants(target.program))
    assert {each.name.partition(" ")[2] for each in found} >= {
        "A=$00 MOD %3&$00",
        "A=$FFFF DIV %3&$00",
        "A=$FFFF MOD %0&$00",
        "A=$FFFF MOD %3!$00",
        '? "A";"""B"',
        '? "A""";""""',
        "GO# SHOW_IT",
    }
    for mutant in found:
        program = tokenize(target.content_with(mutant)).program
        assert lister.listed(program) == lister.listed(mutant.program)
