"""A private copy of apt's sources, with the component that holds atari800 switched on.

Debian keeps atari800 in ``contrib`` and Ubuntu in ``multiverse``, and either may be off. apt is
pointed at a temporary folder, so that the system's own lists stay as they are.
"""

import re
from collections.abc import Mapping
from pathlib import Path

ETC = Path("/etc/apt")

_COMPONENTS = {"ubuntu": ("universe", "multiverse"), "debian": ("contrib",)}
_MOVING_SUITES = {"oldoldstable", "oldstable", "stable", "testing", "unstable", "sid"}
_OWN_FILES = {"sources", "debian", "ubuntu", "raspbian", "system", "official-package-repositories"}
_OWN_KEY = re.compile(r"/(debian|ubuntu|raspbian)-archive-keyring\.\w+")
_ONE_LINE = re.compile(r"deb\s+(?:\[(?P<options>[^]]*)\]\s*)?(?!cdrom:)\S+\s+(\S+)\s+(.+)")
_FIELD = re.compile(r"^([\w-]+):(.*(?:\n[ \t].*)*)", re.MULTILINE)


def private_sources(release: Mapping[str, str], etc: Path = ETC) -> dict[str, str]:
    """The distribution's own entries with more components, by file name.

    `release` holds the fields of ``os-release``.
    """
    family = f"{release.get('ID', '')} {release.get('ID_LIKE', '')}".split()
    extra = _COMPONENTS["ubuntu" if "ubuntu" in family else "debian"]
    releases = _MOVING_SUITES | {name for key, name in release.items() if key.endswith("CODENAME")}

    def is_distributions(path: Path, suites: list[str], components: list[str], key: str) -> bool:
        # A third party's entry can have the same suite and component, so the key decides.
        # If the entry names no key, the name of its file does.
        return (
            any(suite.partition("-")[0] in releases for suite in suites)
            and "main" in components
            and (bool(_OWN_KEY.search(key)) if key else path.stem in _OWN_FILES)
        )

    def with_extra(components: list[str]) -> str:
        return " ".join(dict.fromkeys([*components, *extra]))

    def copy_line(path: Path, line: str) -> str:
        if not (entry := _ONE_LINE.fullmatch(line := line.partition("#")[0].strip())):
            return ""
        options, suite, components = entry[1] or "", entry[2], entry[3].split()
        if not is_distributions(path, [suite], components, options.partition("signed-by=")[2]):
            return ""
        return f"{line[: entry.start(3)]}{with_extra(components)}\n"

    def copy_stanza(path: Path, stanza: str) -> str:
        fields = {name.title(): value.strip() for name, value in _FIELD.findall(stanza)}
        suites, components = fields.get("Suites", "").split(), fields.get("Components", "").split()
        if (
            fields.get("Enabled", "yes").lower() in {"no", "false"}
            or "deb" not in fields.get("Types", "").split()
            or not is_distributions(path, suites, components, fields.get("Signed-By", ""))
        ):
            return ""
        fields |= {"Types": "deb", "Components": with_extra(components)}
        return "".join(f"{name}: {value}\n" for name, value in fields.items()) + "\n"

    sources = {}
    for number, path in enumerate([etc / "sources.list", *sorted(etc.glob("sources.list.d/*"))]):
        if path.suffix not in {".list", ".sources"}:
            continue
        try:
            text = re.sub(r"(?m)^#.*\n?", "", path.read_text("utf-8", errors="replace"))
        except OSError:  # absent, or readable only by root
            continue
        if path.suffix == ".list":
            kept = "".join(copy_line(path, line) for line in text.splitlines())
        else:
            kept = "".join(copy_stanza(path, stanza) for stanza in re.split(r"\n\s*\n", text))
        if kept:
            sources[f"{number}{path.suffix}"] = kept
    return sources


def prepare(folder: Path, sources: Mapping[str, str]) -> list[str]:
    """Lay out `folder` for apt, and give the options that make apt use it."""
    folder.chmod(0o755)  # apt downloads as a user of its own
    (folder / "sources").mkdir(0o700)  # an address may hold a password
    for name, text in sources.items():
        (folder / "sources" / name).write_text(text, "utf-8")
    for partial in ("lists/partial", "cache/archives/partial"):
        (folder / partial).mkdir(parents=True)
    return [
        "-oDir::Etc::SourceList=/dev/null",
        f"-oDir::Etc::SourceParts={folder / 'sources'}",
        f"-oDir::State::Lists={folder / 'lists'}",
        f"-oDir::Cache={folder / 'cache'}",
    ]
