from atari.basic import tokenize
from atari.disk import boot_disk
from harness import programs
from harness.session.statements import locate


def located(data):
    return locate(programs.from_bytes(data, "game.bas", "game", lambda warning: None))


def rows(text):
    return [(each.text, each.row) for each in located(text.encode()).values()]


def test_a_listing_out_of_order_is_located_by_the_lines_that_count():
    found = located(b'20 END\n10 A=0\n\n10 IF A THEN ? "X":GOTO 20\n')
    assert {key: (each.text, each.place) for key, each in found.items()} == {
        (10, 0): ("IF A THEN", "game.bas:4"),
        (10, 1): ('? "X"', "game.bas:4"),
        (10, 2): ("GOTO 20", "game.bas:4"),
        (20, 0): ("END", "game.bas:1"),
    }


def test_free_form_source_is_located_by_its_rows():
    assert rows("A=1\n\nB=2:C=3\nPRINT A\n") == [("A=1", 1), ("B=2", 3), ("C=3", 3), ("PRINT A", 4)]


def test_prose_around_a_listing_keeps_its_rows():
    text = "Type this in, please.\n\n```\n10 A=1\n20 END\n```\n"
    assert rows(text) == [("A=1", 4), ("END", 5)]


def test_a_tokenized_file_and_a_disk_have_only_line_numbers():
    saved = tokenize("420 A=1:END\n").program.to_bytes()
    for data in (saved, boot_disk(saved)):
        end = located(data)[420, 1]
        assert (end.text, end.row, end.place) == ("END", None, "game.bas: line 420")


def test_a_disk_of_unknown_program_has_no_statements():
    assert located(boot_disk(None)) == {}
