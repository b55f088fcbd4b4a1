import json
import re
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace

import pytest

from harness.editor import project
from tests.docs.tutorials import shell


def test_a_new_project_passes_its_workflow_and_its_tests_notice_a_bug(cli, tmp_path):
    assert cli("new", "my game", "--category", "pur-80").exit_code == 0
    folder = tmp_path / "my game"
    workflow = (folder / ".github/workflows/test.yml").read_text()
    steps = [step for step in re.findall(r"- run: (.*)", workflow) if "install" not in step]
    assert "pytest --atari-packed=PUR-80" in steps
    for step in steps:
        status, output = shell(step, folder)
        assert (status, "3 passed" in output) == (0, step.startswith("pytest")), output

    game = folder / "game.bas"
    game.write_bytes(game.read_bytes().replace(b"rand(9)", b"rand(8)"))
    status, output = shell("pytest", folder)
    assert (status, "1 failed" in output) == (1, True)


def test_the_name_and_the_category_are_filled_in(cli):
    cli("new", "games/pong", "--category", "EXTREME-256")
    assert Path("games/pong/README.md").read_text().startswith("# pong\n")
    for name in (".vscode/settings.json", ".nvim.lua", ".helix/languages.toml"):
        assert '"EXTREME-256"' in Path("games/pong", name).read_text()


def test_a_folder_that_exists_keeps_its_files(cli):
    Path("notes.txt").write_text("mine")
    assert cli("new", ".").exit_code == 0
    assert (Path("notes.txt").read_text(), Path("game.bas").is_file()) == ("mine", True)


@pytest.mark.parametrize("taken", ["a", "a/game.bas", "a/.helix", "a/.vscode/launch.json"])
def test_nothing_is_written_if_a_file_is_in_the_way(cli, taken):
    Path(taken).parent.mkdir(parents=True, exist_ok=True)
    Path(taken).write_text("mine")
    result = cli("new", "a")
    assert (result.exit_code, f"{taken} already exists" in result.stderr) == (2, True)
    assert [(str(p), p.read_text()) for p in Path().rglob("*") if p.is_file()] == [(taken, "mine")]


@pytest.mark.parametrize(
    ("record", "source"),
    [
        (None, None),
        ({"url": "file:///my%20code/pyatari", "dir_info": {}}, "/my code/pyatari"),
        (
            {"url": "https://example.org/p.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            "git+https://example.org/p.git@abc",
        ),
    ],
)
def test_the_wheel_comes_from_where_pyatari_did(monkeypatch, record, source):
    installed = SimpleNamespace(read_text=lambda _: record and json.dumps(record))
    monkeypatch.setattr(metadata, "distribution", lambda _: installed)
    assert project.installed_from() == source
