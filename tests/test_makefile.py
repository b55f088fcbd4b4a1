"""The Makefile's own logic, in a copy where the set-up is skipped and pyatari only logs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PYATARI = """#!/bin/sh
printf '<%s>' "$@" >>log; echo >>log
case "$*" in verify*--rules*) ;; verify*) exit "$STATUS";; esac
"""


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "a checkout"
    (folder / ".venv/bin").mkdir(parents=True)
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return folder


def executable(path, text):
    path.write_text(text)
    path.chmod(0o755)


def make(checkout, *words, **variables):
    env = {"PATH": os.environ["PATH"], "HOME": str(checkout.parent)} | variables
    return subprocess.run(["make", *words], cwd=checkout, env=env, capture_output=True, text=True)


def published(checkout, readme, status):
    executable(checkout / ".venv/bin/pyatari", PYATARI)
    return make(checkout, "-o", "env", "published", f"README={readme}", STATUS=str(status))


def test_the_default_is_a_list_of_targets(checkout):
    targets = [line.split()[1] for line in make(checkout).stdout.splitlines()]
    assert targets == [
        "help",
        "run",
        "disk",
        "proof",
        "published",
        "entry",
        "test",
        "lint",
        "mutants",
        "conformance",
        "translation",
        "adapter",
        "bench",
        "boot",
        "vsix",
        "clean",
    ]


@pytest.mark.parametrize("name", ["read me.md", 'it\'s $5 (a copy) #2; "x".md'])
def test_the_readmes_path_arrives_whole(checkout, name):
    (checkout.parent / name).touch()
    assert published(checkout, f"~/{name}", status=1).returncode == 0
    log = (checkout / "log").read_text()
    assert f"<{checkout.parent / name}>" in log
    assert log.endswith("<--rules><published>\n")


@pytest.mark.parametrize("status", [0, 3])
def test_the_standard_rules_must_end_in_a_finding(checkout, status):
    assert published(checkout, "Makefile", status).returncode != 0
    assert (checkout / "log").read_text().endswith("<--program><build/published.atr>\n")


@pytest.mark.parametrize(("readme", "message"), [("", "README=path"), ("x y", "x y: no such file")])
def test_a_missing_readme_is_refused_before_any_work(checkout, readme, message):
    result = published(checkout, readme, status=1)
    assert result.returncode != 0
    assert message in result.stderr
    assert not (checkout / "log").exists()


def test_only_a_finished_set_up_counts(checkout):
    (checkout / ".venv/pyvenv.cfg").touch()
    executable(checkout / ".venv/bin/python", f'#!/bin/sh\nexec "{sys.executable}" "$@"')
    executable(checkout / "uv", '#!/bin/sh\necho "$1" >>log; exit "$STATUS"')

    def installs(target, status=0):
        (checkout / "log").write_text("")
        result = make(checkout, target, PATH=f"{checkout}:{os.environ['PATH']}", STATUS=str(status))
        assert bool(result.returncode) == bool(status)
        return (checkout / "log").read_text() == "pip\n"

    assert installs("env", status=1)
    assert installs("env")
    assert not installs("env")
    assert installs("dev-env")
    assert not installs("dev-env")
    (checkout / "pyproject.toml").write_text("# changed")
    assert installs("env")


def test_an_old_python_is_refused(checkout):
    result = make(checkout, "env", "PYTHON=false")
    assert result.returncode != 0
    assert "not Python 3.11 or later" in result.stderr


@pytest.mark.parametrize("start", ["~/", "../"])
def test_the_tests_get_the_whole_path_of_the_interpreter(checkout, start):
    (interpreter := checkout.parent / "it's $5.xex").touch()
    executable(checkout / ".venv/bin/pyatari", PYATARI)
    executable(checkout / ".venv/bin/pytest", '#!/bin/sh\nprintf %s "$PYATARI_TURBO"')
    result = make(checkout, "-s", "-o", "dev-tools", "test", f"TURBO={start}{interpreter.name}")
    assert Path(result.stdout).is_absolute()
    assert Path(result.stdout).samefile(interpreter)
    assert (checkout / "log").read_text() == "<doctor>\n"
