"""`check` against how short programs ended on the XL OS with revision C. | separates lines."""

import re
from pathlib import Path

from atari.basic import tokenize
from atari.basic.checks import Subject, check

ROWS = (Path(__file__).parents[1] / "data/dry_runs.tsv").read_text("utf-8").splitlines()[1:]


def predicted(text):
    """The errors that `check` names, as ``error 3 at line 10``."""
    listing = tokenize(text.replace("|", "\n"))
    return {
        f"error {code} at line {found[1]}"
        for finding in check(Subject(listing.program, "t.bas", listing))
        if not finding.warning
        and (found := re.match(r"line (\d+).*\(error (.*)\)", finding.message))
        for code in found[2].split(" or ")
    }


def test_check_names_the_error_and_line_that_ataris_roms_stop_with():
    assert len(ROWS) > 500
    wrong = []
    for text, outcome, verdict in (row.split("\t") for row in ROWS):
        found = predicted(text)
        if found if outcome == "no error" or verdict == "misses it" else outcome not in found:
            wrong.append((text, outcome, found))
    assert wrong == []


def test_a_fault_is_found_behind_a_loop_that_is_too_long_to_follow():
    assert predicted("10 FOR I=1 TO 1E9:A=I:NEXT I|20 POKE 1,256") == {"error 3 at line 20"}
