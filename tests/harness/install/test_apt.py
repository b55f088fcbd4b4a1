import pytest

from harness.install.apt import private_sources

DEBIAN = {"ID": "debian", "VERSION_CODENAME": "bookworm"}
MINT = {
    "ID": "linuxmint",
    "ID_LIKE": "ubuntu debian",
    "VERSION_CODENAME": "wilma",
    "UBUNTU_CODENAME": "noble",
}
KEY = "/usr/share/keyrings/debian-archive-keyring.gpg"
URL = "http://mirror.example/debian"


@pytest.fixture
def sources(tmp_path):
    def copy(name, text, release=DEBIAN):
        (tmp_path / "sources.list.d").mkdir()
        path = tmp_path / name if name == "sources.list" else tmp_path / "sources.list.d" / name
        path.write_text(text)
        copied = private_sources(release, tmp_path)
        assert path.read_text() == text
        assert all(copy.endswith(path.suffix) for copy in copied)
        return "".join(copied.values())

    return copy


@pytest.mark.parametrize(
    ("name", "entry"),
    [
        ("sources.list", f"deb {URL} bookworm main"),
        ("sources.list", f"deb\t{URL} bookworm-updates main non-free"),
        ("sources.list", f"deb [ arch=amd64 ] {URL} stable main"),
        ("any.list", f"deb [signed-by={KEY}] {URL} bookworm main"),
    ],
)
def test_a_line_gains_contrib(sources, name, entry):
    assert sources(name, f"# Debian\n{entry} # a note\n") == f"{entry} contrib\n"


def test_a_component_is_not_named_twice(sources):
    entry = f"deb {URL} bookworm contrib main\n"
    assert sources("sources.list", entry) == entry


def test_ubuntu_and_its_children_gain_multiverse(sources):
    entry = "deb http://mirror.example/ubuntu noble main"
    copied = sources("official-package-repositories.list", entry, MINT)
    assert copied == f"{entry} universe multiverse\n"


def test_stanzas_are_judged_one_by_one(sources):
    own = f"URIs: {URL}\nSuites: bookworm\n bookworm-updates\nSigned-By: {KEY}\nComponents: main"
    text = f"Types: deb deb-src\n# a note\n{own}\n\nTypes: deb\nEnabled: no\n{own}\n"
    assert sources("any.sources", text).lower() == f"Types: deb\n{own} contrib\n\n".lower()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("sources.list", f"#deb {URL} bookworm main"),
        ("sources.list", f"deb-src {URL} bookworm main"),
        ("sources.list", "deb cdrom:[Debian]/ bookworm main"),
        ("sources.list", f"deb {URL} trixie main"),
        ("sources.list", f"deb {URL} bookworm stable"),
        ("sources.list", f"deb [signed-by=/keys/vendor.gpg] {URL} bookworm main"),
        ("vendor.list", f"deb {URL} bookworm main"),
        ("debian.list.save", f"deb {URL} bookworm main"),
        ("vendor.sources", f"Types: deb\nURIs: {URL}\nSuites: stable\nComponents: main"),
        ("debian.sources", f"Types: deb-src\nURIs: {URL}\nSuites: stable\nComponents: main"),
    ],
)
def test_other_entries_are_left_out(sources, name, text):
    assert sources(name, text) == ""
