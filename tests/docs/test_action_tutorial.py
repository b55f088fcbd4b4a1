"""docs/guide/action-tutorial.md, followed in a copy of the example outside the checkout."""

import shutil
import zipfile

import pytest

from tests.docs.tutorials import BLOCK, GUIDE, console_steps, follow

EXAMPLE = GUIDE.parents[1] / "examples" / "honey"
BLOCKS = BLOCK.findall((GUIDE / "action-tutorial.md").read_text(encoding="utf-8"))
STEPS = [step for _, kind, text in BLOCKS if kind == "console" for step in console_steps(text)]


def test_the_commands_print_what_the_page_shows_and_make_an_entry(tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "honey")
    assert len(STEPS) == 9
    for command, shown in STEPS:
        status, output = follow(command, folder)
        assert status == (1 if "--program bug.bas" in command else 0), f"{command}\n{output}"
        assert [line for line in shown if line not in output] == [], f"{command}\n{output}"

    assert len((folder / "honey.lst").read_text(encoding="utf-8").splitlines()) == 10
    with zipfile.ZipFile(folder / "honey.zip") as entry:
        assert {"honey.atr", "play.gif", "screenshot-2.png"} <= set(entry.namelist())


@pytest.mark.parametrize("code", [text for _, kind, text in BLOCKS if kind == "python"])
def test_the_code_on_the_page_is_the_examples_own(code):
    assert any(code in file.read_text(encoding="utf-8") for file in EXAMPLE.glob("*.py"))
