"""The pytest plugin's entry point: its options, its fixtures and its hooks.

pytest imports this module in every project where pyatari is installed, and such a project may
have a `harness` or an `atari` of its own. So this module has a name that nobody else has, and it
imports nothing of ours until a test asks for `atari` or `golden_screen`, an assertion about a
`Screen` fails, or ``--atari-cov`` is given. The work is then done in `harness.plugin`.

A test's settings come in layers, and each overrides those before it: the ini file, the command
line, the `atari_settings` fixture, and the `atari` markers from the farthest to the nearest.
"""

from __future__ import annotations

import importlib.util
import os
import sys
from collections.abc import Generator, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from harness.plugin.golden import GoldenScreens
    from harness.session import Atari

_TEXT_OPTIONS = {
    # name: what it takes, its default, and its help
    "seed": ("N", "1", "the seed of RND, or 'random' for a new one in each test (default: 1)"),
    "rnd": ("N", "", "make RND follow N alone, or 'random' for a new N in each test"),
    "machine": ("NAME", "xl", "'xl' (the default) or '800'"),
    "roms": ("DIR", "", "a folder with Atari's own ROMs (default: $PYATARI_ROMS)"),
    "os_rom": ("FILE", "", "an OS ROM, in place of the built-in one"),
    "basic_rom": ("FILE", "", "a BASIC ROM, in place of the built-in one"),
    "dialect": ("KEY", "", "atari or turbo, for programs whose content leaves a doubt"),
    "turbo": ("FILE", "", "run every BASIC program under this Turbo-BASIC XL"),
    "packed": ("CATEGORY", "", "run every program packed for this category, such as PUR-120"),
    "failures": ("DIR", "atari-failures", "where failing tests leave their screens and keys"),
}
_KEYWORDS = (
    "seed",
    "machine",
    "pal",
    "os_rom",
    "basic_rom",
    "limit",
    "roms",
    "strict",
    "rnd",
    "printer",
    "turbo",
    "dialect",
    "packed",
)
"""The arguments of `Atari`, which the marker and `atari_settings` may set."""
_PATH_KEYWORDS = ("roms", "os_rom", "basic_rom", "turbo")
_NUMBER_KEYWORDS = ("seed", "rnd")
_CATEGORIES = ("PUR-80", "PUR-120", "EXTREME-256", "SCHAU", "PLUS")

_COVERAGE_PLUGIN = "atari-cov"
_COVERAGE_OPTIONS = [f"atari_cov{end}" for end in ("", "_branch", "_lcov", "_html", "_fail_under")]
_SESSION: pytest.StashKey[Atari] = pytest.StashKey()
_COMPARISON: pytest.StashKey[tuple[str, str]] = pytest.StashKey()
"""The headline of the last failed comparison of screens, and the screens themselves."""


# Fixtures


@pytest.fixture(scope="session")
def atari_settings(pytestconfig: pytest.Config) -> dict[str, Any]:
    """The arguments of `Atari`, as the ini file and the command line give them.

    Override it in a conftest.py to change them for the tests in that folder. A test's marker
    still has the last word::

        @pytest.fixture
        def atari_settings(atari_settings):
            return {**atari_settings, "pal": True}
    """
    return _settings_of_run(pytestconfig)


@pytest.fixture
def atari(request: pytest.FixtureRequest, atari_settings: dict[str, Any]) -> Iterator[Atari]:
    """An emulated Atari of this test's own, seeded so that RND repeats."""
    _require_our_packages("the atari fixture")
    from harness.plugin import failures
    from harness.session import Atari

    failures.stop_without_emulator(request.session)
    failures.remove_old_files(request.node, _path_option(request.config, "failures"))
    with Atari(**_settings_of_test(request.node, atari_settings)) as session:
        if coverage := request.config.pluginmanager.get_plugin(_COVERAGE_PLUGIN):
            coverage.watch(session, request)
        request.node.stash[_SESSION] = session
        yield session
        del request.node.stash[_SESSION]


@pytest.fixture
def golden_screen(request: pytest.FixtureRequest) -> GoldenScreens:
    """Call it with a screen or a picture, to compare with a file that --atari-update writes."""
    _require_our_packages("the golden_screen fixture")
    from harness.plugin.golden import GoldenScreens

    return GoldenScreens(request.node, _path_option(request.config, "failures"))


# Hooks


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("atari", "testing Atari BASIC programs").addoption
    for name, (metavar, default, text) in _TEXT_OPTIONS.items():
        add(f"--atari-{name.replace('_', '-')}", metavar=metavar, help=text)
        parser.addini(f"atari_{name}", text, default=default)
    parser.addini("atari_pal", "a PAL machine", type="bool", default=False)
    add("--atari-pal", action="store_const", const=True, help="a PAL machine")
    add("--atari-ntsc", action="store_const", const=False, dest="atari_pal", help="an NTSC machine")
    strict = "make the built-in ROMs act as Atari's do"
    parser.addini("atari_strict", strict, type="bool", default=False)
    add("--atari-strict", action="store_const", const=True, help=strict)
    no_printer = "attach no printer, so that P: gives error 138"
    parser.addini("atari_no_printer", no_printer, type="bool", default=False)
    add("--atari-no-printer", action="store_const", const=True, help=no_printer)
    add("--atari-update", action="store_true", help="write golden screens that are new or differ")
    add("--atari-cov", action="store_true", help="show which BASIC statements the tests ran")
    add("--atari-cov-branch", action="store_true", help="and the ways an IF or ON never went")
    add("--atari-cov-lcov", metavar="FILE", help="write the coverage to this LCOV file")
    add("--atari-cov-html", metavar="FILE", help="write the coverage to this web page")
    add("--atari-cov-fail-under", metavar="PERCENT", help="fail if the coverage is lower")


def pytest_configure(config: pytest.Config) -> None:
    marker = f"atari({', '.join(_KEYWORDS)}): settings of the atari fixture for this test."
    config.addinivalue_line("markers", marker)
    _settings_of_run(config)  # a wrong setting is a usage error, before any test runs
    if any(config.getoption(name) not in (None, False) for name in _COVERAGE_OPTIONS):
        if clash := _name_clash():
            raise pytest.UsageError(f"--atari-cov {clash}")
        from harness.plugin.coverage import CoveragePlugin

        config.pluginmanager.register(CoveragePlugin(config), _COVERAGE_PLUGIN)


def pytest_assertrepr_compare(
    config: pytest.Config, op: str, left: object, right: object
) -> list[str] | None:
    # Each comparison that we explain has a screen on its right.
    is_screen = any(cls.__module__ == "atari.screen" for cls in type(right).__mro__)
    if not is_screen or _name_clash():
        return None
    from harness.plugin.explain import explain

    if not (explanation := explain(op, left, right)):
        return None
    # pytest cuts what is returned here to eight lines, so the screens join the exception later.
    config.stash[_COMPARISON] = explanation
    return [explanation[0]]


# Outermost, so that an expected failure has already been told from a real one.
@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    session = item.stash.get(_SESSION, None)
    if _COMPARISON in item.config.stash:
        headline, screens = item.config.stash[_COMPARISON]
        del item.config.stash[_COMPARISON]
        if call.excinfo and headline in str(call.excinfo.value):
            call.excinfo.value.add_note(screens)
    if session is None:
        return (yield)
    from harness.plugin import failures

    if call.excinfo and not item.config.getoption("fulltrace"):
        failures.hide_our_frames(call.excinfo)
    report = yield
    if report.failed:
        failures.record(item, session, report, _path_option(item.config, "failures"))
    return report


# A project's own modules under our names


def _require_our_packages(needed_by: str) -> None:
    if clash := _name_clash():
        pytest.fail(f"{needed_by} {clash}", pytrace=False)


def _name_clash() -> str | None:
    """The end of a message, if importing `atari` or `harness` would give someone else's module."""
    for name in ("atari", "harness"):
        if (place := _place_of(name)) and not _is_our_package(place):
            return (
                f"needs pyatari's package {name!r}, but {place} has that name and is in the way."
                " Rename it, or keep it off sys.path when these tests run."
            )
    return None


def _place_of(name: str) -> Path | None:
    """The file or folder that ``import name`` would give, found without importing it."""
    if name in sys.modules:
        module = sys.modules[name]
        file, folders = getattr(module, "__file__", None), getattr(module, "__path__", ())
    elif spec := importlib.util.find_spec(name):
        file, folders = spec.origin, spec.submodule_search_locations or ()
    else:
        return None
    return Path(next(iter(folders), file or f"<sys.modules[{name!r}]>"))


def _is_our_package(place: Path) -> bool:
    """Ours are folders beside this module, in an installation and in a checkout alike."""
    return place.is_dir() and place.with_name(f"{__name__}.py").is_file()


# Settings


class _RandomSeed(int):
    """A number that was drawn for ``random``. The `atari` fixture draws another for each test."""


def _settings_of_run(config: pytest.Config) -> dict[str, Any]:
    settings = {name: _option(config, name) for name in ("seed", "machine", "pal", "strict")}
    settings |= {name: _option(config, name) or None for name in ("rnd", "dialect", "packed")}
    settings["printer"] = not _option(config, "no_printer")
    settings |= {name: _path_option(config, name) for name in _PATH_KEYWORDS}
    if config.getoption("atari_roms") == "":
        settings["roms"] = ""  # the built-in ROMs, whatever PYATARI_ROMS says
    try:
        checked = _validated(settings)
    except ValueError as error:
        raise pytest.UsageError(str(error)) from None
    for name in _NUMBER_KEYWORDS:
        if settings[name] == "random":
            checked[name] = _RandomSeed(checked[name])
    return checked


def _settings_of_test(item: pytest.Item, from_fixture: object) -> dict[str, Any]:
    """What an overriding `atari_settings` leaves out stays as the options give it."""
    try:
        if not isinstance(from_fixture, Mapping) or from_fixture.keys() - _KEYWORDS:
            raise ValueError(f"it must give a dict with only the keys {', '.join(_KEYWORDS)}")
        settings = _validated({**_settings_of_run(item.config), **from_fixture})
    except ValueError as error:
        raise pytest.fail.Exception(f"atari_settings: {error}", pytrace=False) from None
    try:
        for marker in reversed(list(item.iter_markers("atari"))):
            if marker.args or marker.kwargs.keys() - _KEYWORDS:
                raise ValueError(f"it takes only the keywords {', '.join(_KEYWORDS)}")
            settings |= marker.kwargs
        settings = _validated(settings)
    except ValueError as error:
        raise pytest.fail.Exception(f"@pytest.mark.atari: {error}", pytrace=False) from None
    root = item.config.rootpath
    return settings | {name: root / settings[name] for name in _PATH_KEYWORDS if settings[name]}


def _validated(settings: dict[str, Any]) -> dict[str, Any]:
    """`settings` with the numbers and the machine as `Atari` takes them. Raises `ValueError`."""
    numbers = {name: _number(name, settings[name]) for name in _NUMBER_KEYWORDS}
    machine = settings["machine"]
    if str(machine) not in ("xl", "800"):
        raise ValueError(f"the Atari's machine must be 'xl' or '800', not {machine!r}")
    if (packed := settings["packed"]) and str(packed).upper() not in _CATEGORIES:
        raise ValueError(f"packed must be one of {', '.join(_CATEGORIES)}, not {packed!r}")
    return settings | numbers | {"machine": str(machine)}


def _number(name: str, value: Any) -> int | None:
    if value == "random" or isinstance(value, _RandomSeed):
        return int.from_bytes(os.urandom(2))
    if value is not None and not str(value).removeprefix("-").isdecimal():
        raise ValueError(f"the Atari's {name} must be a whole number or 'random', not {value!r}")
    return None if value is None else int(value)


def _option(config: pytest.Config, name: str) -> Any:
    """The value on the command line, or else the one in the ini file."""
    given = config.getoption(f"atari_{name}")
    try:
        return config.getini(f"atari_{name}") if given is None else given
    except (TypeError, ValueError) as error:
        raise pytest.UsageError(f"atari_{name}: {error}") from None


def _path_option(config: pytest.Config, name: str) -> Path | None:
    """A relative path starts at the shell's folder if it was typed, or else at the project's."""
    typed = config.getoption(f"atari_{name}") is not None
    base = config.invocation_params.dir if typed else config.rootpath
    value = _option(config, name)
    return base / Path(value).expanduser() if value else None
