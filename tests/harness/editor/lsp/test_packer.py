"""What the meter says of a long source."""

import pickle
import subprocess
import sys

import pytest

from atari.basic import tokenize
from harness.editor.lsp.packer import Job, describe

ENDLESS = """
import time
from harness.editor.lsp import packer

packer.describe = lambda job: print("packing", flush=True) or time.sleep(600)
packer._work()
"""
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


def test_the_packer_ends_when_its_pipe_closes_as_that_of_a_killed_server_does():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", ENDLESS], **pipes) as process:
        try:
            process.stdin.write(pickle.dumps((b"", "atari", None, False)))
            process.stdin.flush()
            assert process.stdout.readline() == b"packing\n"
            process.stdin.close()
            assert process.wait(60) == 1
        finally:
            process.kill()
