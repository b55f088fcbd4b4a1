"""What the meter says of a long source."""

import pytest

from atari.basic import tokenize
from harness.editor.lsp.packer import Job, describe

TWELVE = "".join(f'{n} ? "{chr(64 + n) * 70}"\n' for n in range(1, 13))


@pytest.mark.parametrize(
    ("text", "category", "label"),
    [
        (TWELVE, None, "packs into 12 lines of 120"),
        (TWELVE, "PUR-80", "packs into 12 lines, 2 too many for PUR-80"),
        (TWELVE, "EXTREME-256", "packs into 4 of EXTREME-256's 10 lines"),
        (f'1 ? "{"A" * 200}";X', "PUR-80", "cannot be packed; pyatari pack says why"),
        (
            "1 DO:LOOP",
            "PUR-80",
            "not packed: PUR-80 allows only the built-in BASIC, and this is Turbo-BASIC XL",
        ),
    ],
)
def test_the_label_gives_the_lines_or_why_there_are_none(text, category, label):
    program = tokenize(text).program
    assert describe(Job(program.to_bytes(), program.dialect.key, category, False)) == label
