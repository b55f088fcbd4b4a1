"""The manual, the templates and the VS Code extension agree with each other and with pyatari."""

import dataclasses
import json
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from atari import keys
from atari.basic import dialects
from atari.basic.contest import CATEGORIES
from atari.listing import FORMS
from harness.editor.dap.launch import ARGUMENTS, Launch
from harness.editor.lsp import renumbering
from harness.editor.lsp.settings import Settings

ROOT = Path(__file__).parents[2]
EXTENSION = ROOT / "editors/vscode"
TEMPLATES = ROOT / "harness/editor/templates"
CONTRIBUTES = json.loads((EXTENSION / "package.json").read_text("utf-8"))["contributes"]

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")


def template(name):
    return (TEMPLATES / name).read_text("utf-8")


def javascript(code, **variables):
    """What `code` prints, as JSON."""
    command = [shutil.which("node"), "-e", code]
    result = subprocess.run(command, cwd=EXTENSION, env=variables, capture_output=True, text=True)
    assert result.stderr == ""
    return json.loads(result.stdout)


def test_the_manual_shows_each_template_as_it_is():
    page = (ROOT / "docs/guide/editor.md").read_text("utf-8")
    shown = re.findall(r"^```(?:json|lua|toml)\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    files = [
        file for editor in ("vscode", "nvim", "helix") for file in TEMPLATES.glob(f"{editor}*")
    ]
    assert sorted(shown) == sorted(file.read_text("utf-8") for file in files)


def test_the_extension_offers_the_adapters_launch_arguments():
    offered = CONTRIBUTES["debuggers"][0]["configurationAttributes"]["launch"]["properties"]
    types = {"string": str, "boolean": bool, "integer": int}
    vs_codes_own = {"noDebug": bool}
    assert {name: types[each["type"]] for name, each in offered.items()} | vs_codes_own == ARGUMENTS
    assert offered["dialect"]["enum"] == list(dialects.KEYS)


def test_the_extension_offers_the_servers_settings():
    offered = dict(CONTRIBUTES["configuration"]["properties"])
    del offered["pyatari.path"]
    assert set(offered) == {f"pyatari.{field.name}" for field in dataclasses.fields(Settings)}
    assert {name: each["enum"] for name, each in offered.items()} == {
        "pyatari.category": ["", *CATEGORIES],
        "pyatari.dialect": ["", *dialects.KEYS],
        "pyatari.form": ["", *FORMS],
    }


def test_the_extension_calls_the_servers_renumber_command():
    assert f'"{renumbering.COMMAND}"' in (EXTENSION / "src/renumber.js").read_text("utf-8")


def test_the_server_and_the_adapter_take_what_helix_sends():
    helix = tomllib.loads(template("helix.toml"))
    given = helix["language-server"]["pyatari"]["config"]
    assert Settings().updated(given) == (Settings(category="PUR-120"), [])
    assert Launch.of(helix["language"][0]["debugger"]["templates"][0]["args"]).stop_on_entry


def test_all_editors_take_the_same_suffixes():
    suffixes = [suffix.lstrip(".") for suffix in CONTRIBUTES["languages"][0]["extensions"]]
    assert tomllib.loads(template("helix.toml"))["language"][0]["file-types"] == suffixes
    assert re.findall(r'(\w+) = "ataribasic"', template("nvim.lua")) == suffixes


@needs_node
def test_the_screen_panel_sends_only_what_the_atari_has():
    typed, named, sticks = javascript(
        (EXTENSION / "panel/keys.js").read_text("utf-8")
        + """
        const characters = Array.from({ length: 256 }, (_, code) => String.fromCharCode(code));
        const sticks = [[], ["FIRE"], ["UP", "LEFT", "FIRE"], ["LEFT", "UP", "RIGHT"]];
        console.log(JSON.stringify([
          characters.map((key) => typedKey({ key })).join(""),
          Object.values(NAMED_KEYS),
          sticks.map(joystickName),
        ]));
        """
    )
    assert set(typed) == set(map(chr, range(0x20, 0x60))) | {"|"}
    assert [str(key) for key in keys.parse(typed + "".join(named))] == [*typed, *named]
    assert sticks[0] == ""
    assert [keys.controls(name) for name in sticks[1:]] == [
        {"FIRE0"},
        {"STICK0 UP", "STICK0 LEFT", "FIRE0"},
        {"STICK0 UP", "STICK0 RIGHT"},
    ]


@needs_node
def test_the_extension_takes_the_setting_then_the_venv_then_the_path(tmp_path):
    own, in_venv, on_path = (tmp_path / name / "pyatari" for name in ("a $b", ".venv/bin", "bin"))
    for program in own, in_venv, on_path:
        program.parent.mkdir(parents=True)
        program.touch(0o755)
    found = javascript(
        """
        const { findPyatari } = require("./src/find");
        const home = process.env.HOME;
        function find(setting, folders) {
          try { return findPyatari(setting, folders); } catch (error) { return error.message; }
        }
        const settings = [`${home}/a $b/pyatari`, "~/a $b/pyatari", "a $b/pyatari", ""];
        const found = [
          ...settings.map((setting) => find(setting, [home])),
          find("", []),
          find("pyatari", [home]),
          find("~/bin", [home]),
        ];
        process.env.PATH = "";
        console.log(JSON.stringify([...found, find("", [])]));
        """,
        HOME=str(tmp_path),
        PATH=str(on_path.parent),
    )
    assert found[:6] == [str(each) for each in (own, own, own, in_venv, on_path, on_path)]
    assert 'names "~/bin", which is not a program' in found[6]
    assert "Install it with its extra 'editor'" in found[7]


@needs_node
@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("read line; exit 0", None),
        ("echo needs pygls >&2; exit 3", "cannot start. needs pygls"),
        ("echo no such command >&2; exit 2", "has no command 'lsp'. Install a newer pyatari."),
    ],
)
def test_the_extension_passes_on_why_pyatari_cannot_serve(tmp_path, script, message):
    program = tmp_path / "pyatari"
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    said = javascript(
        """
        require("./src/find").checkCommand(process.env.PROGRAM, "lsp")
          .then(() => null, (error) => error.message)
          .then((said) => console.log(JSON.stringify(said)));
        """,
        PROGRAM=str(program),
    )
    assert said == (message and f"{program} {message}")


def test_the_build_says_that_it_needs_npm(tmp_path):
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    command = [shutil.which("sh"), ROOT / "scripts/make-vsix"]
    result = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert (result.returncode, "Install Node.js" in result.stderr) == (3, True)
