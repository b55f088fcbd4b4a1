"""Which Atari a test gets: its marker overrides the command line, and that the ini file."""

import os
from pathlib import Path
from typing import Any

import pytest

_SETTINGS = {
    # name: what it takes, its default, and its help
    "seed": ("N", "1", "the seed of RND, or 'random' for a new one in each test (default: 1)"),
    "machine": ("NAME", "xl", "'xl' (the default) or '800'"),
    "roms": ("DIR", "", "a folder with Atari's own ROMs (default: $PYATARI_ROMS)"),
    "os_rom": ("FILE", "", "an OS ROM, in place of the built-in one"),
    "basic_rom": ("FILE", "", "a BASIC ROM, in place of the built-in one"),
    "failures": ("DIR", "atari-failures", "where failing tests leave their screens and keys"),
}
_MARKED = ("seed", "machine", "pal", "os_rom", "basic_rom", "limit", "roms", "strict")
_ROMS = ("roms", "os_rom", "basic_rom")

MARKER_HELP = f"atari({', '.join(_MARKED)}): settings of the atari fixture for this test."


def declare(parser: pytest.Parser) -> None:
    add = parser.getgroup("atari", "testing Atari BASIC programs").addoption
    for name, (metavar, default, text) in _SETTINGS.items():
        add(f"--atari-{name.replace('_', '-')}", metavar=metavar, help=text)
        parser.addini(f"atari_{name}", text, default=default)
    parser.addini("atari_pal", "a PAL machine", type="bool", default=False)
    add("--atari-pal", action="store_const", const=True, help="a PAL machine")
    add("--atari-ntsc", action="store_const", const=False, dest="atari_pal", help="an NTSC machine")
    strict = "make the built-in ROMs act as Atari's do"
    parser.addini("atari_strict", strict, type="bool", default=False)
    add("--atari-strict", action="store_const", const=True, help=strict)
    add("--atari-update", action="store_true", help="write golden screens that are new or differ")
    add("--atari-cov", action="store_true", help="show which BASIC statements the tests ran")


def _setting(config: pytest.Config, name: str) -> Any:
    given = config.getoption(f"atari_{name}")
    try:
        return config.getini(f"atari_{name}") if given is None else given
    except (TypeError, ValueError) as error:
        raise pytest.UsageError(f"atari_{name}: {error}") from None


def path(config: pytest.Config, name: str) -> Path | None:
    """A path starts where it was written: in the shell's folder, or in the project's."""
    typed = config.getoption(f"atari_{name}") is not None
    base = config.invocation_params.dir if typed else config.rootpath
    value = _setting(config, name)
    return base / Path(value).expanduser() if value else None


def _checked(settings: dict[str, Any]) -> dict[str, Any]:
    seed, machine = settings["seed"], settings["machine"]
    if seed == "random":
        seed = int.from_bytes(os.urandom(2))
    elif seed is not None and not str(seed).removeprefix("-").isdecimal():
        raise ValueError(f"the Atari's seed must be a whole number or 'random', not {seed!r}")
    if str(machine) not in ("xl", "800"):
        raise ValueError(f"the Atari's machine must be 'xl' or '800', not {machine!r}")
    return settings | {"seed": None if seed is None else int(seed), "machine": str(machine)}


def of_run(config: pytest.Config) -> dict[str, Any]:
    """The arguments of `Atari` for a test without a marker."""
    settings = {name: _setting(config, name) for name in ("seed", "machine", "pal", "strict")}
    settings |= {name: path(config, name) for name in _ROMS}
    if config.getoption("atari_roms") == "":
        settings["roms"] = ""  # the built-in ROMs, whatever PYATARI_ROMS says
    try:
        return _checked(settings)
    except ValueError as error:
        raise pytest.UsageError(str(error)) from None


def of_test(item: pytest.Item) -> dict[str, Any]:
    """The arguments of `Atari` for this test. The nearest marker has the last word."""
    settings = of_run(item.config)
    try:
        for marker in reversed(list(item.iter_markers("atari"))):
            if marker.args or marker.kwargs.keys() - _MARKED:
                raise ValueError(f"it takes only the keywords {', '.join(_MARKED)}")
            settings |= marker.kwargs
        roms = {name: item.config.rootpath / settings[name] for name in _ROMS if settings[name]}
        return _checked(settings | roms)
    except ValueError as error:
        raise pytest.fail.Exception(f"@pytest.mark.atari: {error}", pytrace=False) from None
