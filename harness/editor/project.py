"""The files of a new project."""

import json
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

_TEMPLATES = Path(__file__).parent / "templates"
_FILES = {
    "game.bas": "game.bas",
    "test_game.py": "test_game.py",
    "pytest.ini": "pytest-settings.ini",
    "README.md": "readme.md",
    ".gitignore": "gitignore",
    ".github/workflows/test.yml": "workflow.yml",
    ".vscode/settings.json": "vscode-settings.json",
    ".vscode/launch.json": "vscode-launch.json",
    ".nvim.lua": "nvim.lua",
    ".helix/languages.toml": "helix.toml",
    ".helix/config.toml": "helix-config.toml",
}
"""Each file's template. None of those has a name that git, pytest or an editor would obey."""

DEFAULT_CATEGORY = "PUR-120"
"""The category that the templates are written for. `contents` replaces it."""


def contents(name: str, category: str) -> dict[str, bytes]:
    """Each file of the project `name`, by its path in that folder."""
    texts = {
        path: (_TEMPLATES / template).read_text("utf-8").replace(DEFAULT_CATEGORY, category)
        for path, template in _FILES.items()
    }
    texts["README.md"] = texts["README.md"].replace("NAME", name)
    return {path: text.encode(errors="replace") for path, text in texts.items()}


def installed_from() -> str | None:
    """The folder, wheel or URL that this pyatari came from, as pip takes it, if that is known."""
    record = metadata.distribution("pyatari").read_text("direct_url.json")
    if record is None:
        return None
    origin = json.loads(record)
    url: str = origin["url"]
    if repository := origin.get("vcs_info"):
        return f"{repository['vcs']}+{url}@{repository['commit_id']}"
    return url2pathname(urlsplit(url).path) if url.startswith("file:") else url
