"""Every public name, argument, flag and option of the release is still there.

More may be added, if a call that was valid stays valid and means the same.
"""

import dataclasses
import dis
import enum
import importlib
import inspect
import json
import re

import click
import pytest

from harness.cli import main

PACKAGES = [
    "atari",
    "atari.basic",
    "atari.basic.checks",
    "atari.basic.pack",
    "atari.disk",
    "atari.listing",
    "atari.picture",
    "harness",
    "pyatari",
    "pyatari.blackjack",
    "pyatari.holdem",
    "pyatari.nim",
    "pyatari.poker",
    "pyatari.three_card",
]
HANDED_OUT = {
    "Atari.vars": lambda atari: atari.vars,
    "Atari.sound": lambda atari: atari.sound[0],
}
PROTOCOLS = ["call", "contains", "enter", "exit", "getitem", "iter", "len", "setitem"]


def is_ours(thing):
    return getattr(thing, "__module__", "").partition(".")[0] in ("atari", "harness", "pyatari")


def default_of(parameter):
    """A default as text. That of one of our own classes may gain fields, so only its type is."""
    value = parameter.default
    if value is parameter.empty:
        return None
    if is_ours(type(value)) and not isinstance(value, enum.Enum):
        return type(value).__name__
    return re.sub(r" at 0x\w+", "", repr(value))


def arguments_of(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # an exception that takes whatever Exception takes
        return None
    return [[each.name, each.kind.name, default_of(each)] for each in parameters]


def members_of(cls):
    """Each public member's arguments, or None if it is not a method."""
    ours = [base for base in cls.__mro__ if is_ours(base)]
    names = {name for base in ours for name in [*vars(base), *inspect.get_annotations(base)]}
    for base in ours:
        if inspect.isfunction(init := vars(base).get("__init__")) and not dataclasses.is_dataclass(
            base
        ):
            names |= set(attributes_set_by(init))
    special = [f"__{name}__" for name in PROTOCOLS]
    found = {}
    for name in sorted(names):
        if not name.startswith("_") or name in special:
            member = getattr(cls, name, None)
            found[name] = (
                arguments_of(member) if callable(member) and inspect.isroutine(member) else None
            )
    return found


def attributes_set_by(function):
    return [op.argval for op in dis.get_instructions(function) if op.opname == "STORE_ATTR"]


def describe_package(package):
    module, found = importlib.import_module(package), {}
    for name in module.__all__:
        thing = getattr(module, name)
        is_enum = isinstance(thing, enum.EnumType)
        callable_ = inspect.isfunction(thing) or (inspect.isclass(thing) and not is_enum)
        found[name] = arguments_of(thing) if callable_ else None
        if inspect.isclass(thing):
            found |= {f"{name}.{member}": how for member, how in members_of(thing).items()}
    return found


def broken_calls(old, new):
    """Why a call that suited the `old` arguments may not suit the `new`."""
    if old is None:
        return []
    if new is None:
        return ["it is no longer a function"]
    faults, by_name = (
        [],
        {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)},
    )
    for place, (name, kind, default) in enumerate(old):
        if name not in by_name:
            faults.append(f"{name} is gone")
            continue
        new_place, new_kind, new_default = by_name.pop(name)
        if new_kind != kind and not (kind.endswith("ONLY") and new_kind == "POSITIONAL_OR_KEYWORD"):
            faults.append(f"{name} is now {new_kind}")
        elif kind.startswith("POSITIONAL") and new_place != place:
            faults.append(f"{name} has moved")
        if default is not None and new_default != default:
            faults.append(f"the default of {name} was {default}, and is {new_default}")
    for name, (_, kind, default) in by_name.items():
        if default is None and not kind.startswith("VAR"):
            faults.append(f"{name} is new, and has no default")
    return faults


def assert_still_there(old, new):
    assert old
    faults = {name: broken_calls(old[name], new[name]) if name in new else ["gone"] for name in old}
    assert not {name: found for name, found in faults.items() if found}


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_keeps_its_names_and_their_arguments(recorded, package):
    new = describe_package(package)
    assert_still_there(recorded("names.json", package, new), new)


def test_what_a_session_hands_out_keeps_its_members(atari, recorded):
    for name, get in HANDED_OUT.items():
        new = members_of(type(get(atari)))
        assert_still_there(recorded("names.json", name, new), new)


@pytest.mark.parametrize(
    "changed",
    [
        lambda a, *, c=2: None,
        lambda b=1, a=0, *, c=2: None,
        lambda a, b=5, *, c=2: None,
        lambda a, *, b=1, c=2: None,
        lambda a, b=1, *, c=2, d: None,
    ],
)
def test_a_change_that_breaks_a_call_is_noticed(changed):
    old = arguments_of(lambda a, b=1, *, c=2: None)
    assert broken_calls(old, arguments_of(changed))
    assert not broken_calls(old, arguments_of(lambda a, b=1, c=2, d=3: None))


def describe_command(command, path="pyatari"):
    """What can be typed, and what must be, as sets of phrases such as ``pyatari run --pal``."""
    context = click.Context(command)
    allowed, required = {path}, set()
    places = [each for each in command.params if isinstance(each, click.Argument)]
    for parameter in command.params:
        if parameter in places:
            many = "..." if parameter.nargs == -1 else ""
            words = [f"argument {places.index(parameter) + 1}{many}"]
        else:
            value = "" if parameter.is_flag else " VALUE"
            words = [flag + value for flag in parameter.opts + parameter.secondary_opts]
        for word in words:
            allowed.add(f"{path} {word}")
            allowed |= {f"{path} {word}={each}" for each in getattr(parameter.type, "choices", ())}
            if isinstance(parameter.default, str | int) and parameter.default is not False:
                allowed.add(f"{path} {word} is {parameter.default} by default")
        if parameter.required:
            required.add(f"{path} {words[-1]}")
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        more_allowed, more_required = describe_command(
            command.get_command(context, name), f"{path} {name}"
        )
        allowed |= more_allowed
        required |= more_required
    return allowed, required


def test_the_commands_keep_their_flags_choices_and_defaults(stored):
    allowed, required = describe_command(main)
    new = {"allowed": sorted(allowed), "required": sorted(required)}
    old = json.loads(
        stored("commands.json", lambda: json.dumps(new, indent=0).encode()).read_text()
    )
    assert not set(old["allowed"]) - allowed
    newly_required = required - set(old["required"])
    commands = {re.split(" -| argument", phrase)[0] for phrase in newly_required}
    assert not commands & set(old["allowed"]), newly_required


def test_the_plugin_keeps_its_options_and_its_marker(pytester, recorded):
    shown = pytester.runpytest("--help").stdout.str()
    new = set(re.findall(r"--atari-[a-z-]+=?|atari_[a-z_]+ \(\w+\)", shown))
    marker = re.search(r"mark\.atari\((.*?)\)", pytester.runpytest("--markers").stdout.str())
    new |= {f"atari({keyword})" for keyword in marker[1].split(", ")}
    assert not set(recorded("names.json", "the pytest plugin", sorted(new))) - new
