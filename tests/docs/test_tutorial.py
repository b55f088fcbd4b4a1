"""docs/guide/tutorial.md, followed as it is written, but for the installation."""

import re

import pytest

from tests.docs.tutorials import BLOCK, GUIDE, console_steps, follow, shell

PAGE = GUIDE / "tutorial.md"


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    """The reader's folder, and each command with what the page shows and what came of it."""
    folder, steps = tmp_path_factory.mktemp("tutorial"), []
    for name, language, text in BLOCK.findall(PAGE.read_text(encoding="utf-8")):
        if name:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        else:
            assert language == "console" or "pip install" in text, f"nothing tests:\n{text}"
        if language == "console":
            for command, shown in console_steps(text):
                steps.append((command, shown, *follow(command, folder)))
        for command in re.findall(r"- run: (.*)", text):
            if "install" not in command:
                steps.append((command, [], *shell(command, folder)))
    return folder, steps


def test_the_commands_print_what_the_page_shows_and_a_planted_bug_is_found(followed):
    folder, steps = followed
    assert len(steps) == 15
    for command, shown, status, output in steps:
        finds_a_bug = any(line.endswith(("1 finding", "1 failed")) for line in shown)
        assert status == (1 if finds_a_bug else 0), f"{command}\n{output}"
        assert [line for line in shown if line not in output] == [], f"{command}\n{output}"

    game = folder / "pig.bas"
    game.write_bytes(game.read_bytes().replace(b"*6", b"*7"))
    status, output = shell("pytest test_model.py", folder)
    assert (status, "a die has no 7" in output) == (1, True)
    status, output = shell("pyatari verify pig_checks.py:CheckedPig", folder)
    assert (status, "a die has no 7" in output) == (1, True)
    status, output = shell(output.partition("Replay it with: ")[2], folder)
    assert (status, "a die has no 7" in output) == (1, True)
