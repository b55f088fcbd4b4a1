"""The manual's links, paths, command lines and Python examples are real."""

import re
import shlex
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
import pytest
from markdown_it import MarkdownIt

from harness.cli import main

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
MARKDOWN = MarkdownIt().enable("table")
PAGES = {
    page: MARKDOWN.parse(page.read_text(encoding="utf-8"))
    for page in [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(DOCS.rglob("*.md"))]
}
SOURCE_FOLDERS = "atari|basic_src|benchmarks|conformance|docs|examples|harness|pyatari|tests|\\.ci"
SOURCE_PATH = re.compile(rf"(?:{SOURCE_FOLDERS})/[\w./-]*")

GAME = '10 OPEN #1,4,0,"K:":GET #1,K\n20 IF K=65 THEN PRINT "A":END\n30 PRINT "B":END:REM DONE\n'
"""The game.bas of the page on coverage."""

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def inline(page):
    return [child for token in PAGES[page] for child in token.children or ()]


def blocks(page, *languages):
    return [
        token.content for token in PAGES[page] if token.type == "fence" and token.info in languages
    ]


def links(page):
    """The file and the anchor of each relative link or picture."""
    for token in inline(page):
        target = token.attrs.get("href") or token.attrs.get("src")
        if target and not (url := urlsplit(target)).scheme:
            yield (page.parent / unquote(url.path)).resolve() if url.path else page, url.fragment


def anchors(page):
    """The anchors that GitHub gives to the headings."""
    tokens = PAGES[page]
    headings = [tokens[n + 1] for n, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.content.lower()).replace(" ", "-") for title in headings}


def command_lines():
    for page in PAGES:
        for block in blocks(page, "sh"):
            yield from re.findall(r"^pyatari .*", block, flags=re.MULTILINE)
        if page.name == "README.md":
            spans = (token.content for token in inline(page) if token.type == "code_inline")
            yield from (span for span in spans if span.startswith("pyatari "))
        for block in blocks(page, "console", "yaml"):
            yield from re.findall(r"(?:\$|run:) (pyatari .*)", block)


def python_examples():
    """All but the tutorials', which have tests of their own."""
    for page in PAGES:
        if not page.name.endswith("tutorial.md"):
            for number, block in enumerate(blocks(page, "python"), 1):
                yield f"{page.stem}_{number}", block


def parse(arguments):
    """Check the arguments as the command would, without running it."""
    command = main
    while isinstance(command, click.Group):
        _, command, arguments = command.resolve_command(click.Context(command), arguments)
    command.make_context(command.name, arguments).close()


@each_page
def test_links_lead_to_files_and_headings(page):
    assert [file for file, _ in links(page) if not file.exists()] == []
    assert [(file, name) for file, name in links(page) if name and name not in anchors(file)] == []


def test_the_index_lists_every_page():
    index = DOCS / "README.md"
    assert set(DOCS.rglob("*.md")) - {file for file, _ in links(index)} == {index}


@each_page
def test_the_source_files_that_are_named_exist(page):
    spans = [token.content for token in inline(page) if token.type == "code_inline"]
    paths = [path for span in spans for path in span.split() if SOURCE_PATH.fullmatch(path)]
    assert [path for path in paths if not any(ROOT.glob(path.replace("NAME", "*")))] == []


def test_the_pages_that_the_source_names_exist():
    files = [ROOT / "Makefile"]
    for package in ("atari", "conformance", "harness", "pyatari"):
        files += [file for file in (ROOT / package).rglob("*") if file.suffix in {".py", ".s"}]
    text = "\n".join(file.read_text(encoding="utf-8") for file in files)
    assert {ROOT / name for name in re.findall(r"docs/[\w/-]+\.md", text)} <= set(PAGES)


@pytest.mark.parametrize("line", sorted(set(command_lines())))
def test_a_command_line_is_accepted(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    arguments = shlex.split(line, comments=True)[1:]
    for name in arguments:
        if re.fullmatch(r"[\w./-]+\.\w+|README", name):
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).touch()
    parse(arguments)


@pytest.mark.parametrize("line", ["rn poker", "run poker --key A", "run", "disk cp a b"])
def test_a_wrong_command_line_would_be_noticed(line):
    with pytest.raises(click.UsageError):
        parse(line.split())


@pytest.mark.parametrize(
    "script",
    [pytest.param(code, id=name) for name, code in python_examples() if "def test_" not in code],
)
def test_an_example_script_runs(script, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.bas").write_text(GAME, encoding="utf-8")
    exec(script, {})


def test_the_example_tests_pass(pytester):
    files = {f"test_{name}": code for name, code in python_examples() if "def test_" in code}
    pytester.makepyfile(**files)
    result = pytester.runpytest_subprocess("--atari-update")
    result.assert_outcomes(passed=sum(code.count("def test_") for code in files.values()))
