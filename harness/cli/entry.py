"""``pyatari entry``: the ZIP for the ten-liner contest."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from atari import FormatError
from atari.basic import REVISION_C, checks
from atari.basic.contest import CATEGORIES, ContestCategory, exclusion, of_any_size, tightest
from atari.basic.pack import DoesNotFit
from harness import files, programs, turbo_file
from harness.cli import common, machine_options, options
from harness.emulator import roms
from harness.emulator.setup import Setup
from harness.errors import Hang, ProgramError, in_program

if TYPE_CHECKING:
    from harness.entry.compiled import Compiled

_DOCUMENTS = (".html", ".md", ".pdf")
"""A description of one of these kinds keeps its extension."""


def _loaded(
    program: str, form: str | None, setup: Setup, category: ContestCategory | None
) -> programs.Loaded:
    """The program, read in the BASIC that its disk will run it in."""
    loaded = common.load(program, form)
    if loaded.saved:
        if loaded.program.dialect is REVISION_C and loaded.under(setup.turbo).interpreter:
            loaded = programs.load(program, lambda _: None, form, "turbo")
        if category and (cause := exclusion(category, loaded.program.dialect)):
            raise ProgramError(f"{loaded.name}: {cause}; no ZIP made")
    return machine_options.matched(loaded, setup)


def _require_fit(subject: checks.Subject, category: ContestCategory) -> None:
    """Show all findings, and refuse a program that breaks the rules."""
    shown = set(subject.listing.warnings if subject.listing else ())  # `load` printed these
    for finding in checks.check(subject, category):
        if finding not in shown:
            common.notify(str(finding))
    if not subject.typed:
        raise FormatError(f"{subject.name}: the program has no lines")
    if not all(breach.warning for breach in checks.breaches(subject, category)):
        raise ProgramError(f"{subject.name}: it breaks the rules of {category.name}; no ZIP made")


def _fitted(
    source: checks.Subject, category: ContestCategory | None, pack: bool | None
) -> tuple[checks.Subject, ContestCategory]:
    """The program as it is handed in, and its category. Findings point into the source."""
    from harness.entry import packing

    if not (source.is_long if pack is None else pack):
        rules = category or checks.tightest(source)
        _require_fit(source, rules)
        return source, rules
    _require_fit(source, of_any_size(category or checks.tightest(source)))
    try:
        subject, rules = packing.packed(source, category)
    except DoesNotFit as error:
        raise ProgramError(f"{error}\nno ZIP made") from None
    common.notify(
        f"{source.name}: packed into {common.counted(len(subject.typed), 'line')} for {rules.name}"
    )
    return subject, rules


def _compiled(
    loaded: programs.Loaded,
    listing: Path | None,
    form: str | None,
    category: ContestCategory | None,
) -> tuple["Compiled", ContestCategory]:
    """An XEX with its listing, and the category that this fits."""
    from harness.entry.compiled import Compiled, read_lines

    if not loaded.executable:
        raise click.UsageError(f"--listing is for an executable (XEX), and {loaded.name} is none")
    if listing is None:
        raise click.UsageError(f"{loaded.name} is an executable (XEX): give its --listing FILE too")
    lines = read_lines(files.read(listing), str(listing), form)
    subject = Compiled(loaded.name, loaded.executable, lines)
    rules = category or tightest(subject.typed.values())
    if breaches := list(subject.breaches(rules)):
        for breach in breaches:
            common.notify(str(breach))
        raise ProgramError(f"{listing}: it breaks the rules of {rules.name}; no ZIP made")
    common.notify(
        f"{listing}: only its size is checked: not the other rules, whether {rules.name} allows"
        f" its BASIC, or whether {loaded.name} was made from it"
    )
    return subject, rules


def _one_line(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is not None and not (text.strip() and text.isprintable()):
        raise click.BadParameter("give one line of text")
    return text and text.strip()


def _strict_if_possible(setup: Setup) -> Setup:
    """The judges run an entry on Atari's ROMs, so it must not pass only on the built-in ones."""
    strict = replace(setup, strict=True)
    if setup.strict or roms.can_be_strict(setup):
        return strict
    common.notify(
        "warning: these ROMs cannot be made strict, so the program may still stop on a real Atari"
    )
    return setup


def _description(program: str, path: Path | None) -> dict[str, bytes]:
    """The author's file under its name in the ZIP. A bundled game brings its own."""
    if path is None and program in programs.bundled() and not Path(program).is_file():
        path = programs.bundled()[program].with_suffix(".txt")
        if not path.exists():
            return {}
    if path is None:
        return {}
    if not (text := files.read(path)).strip():
        raise FormatError(f"{path}: the description is empty")
    suffix = path.suffix.lower()
    return {f"description{suffix if suffix in _DOCUMENTS else '.txt'}": text}


@click.command("entry")
@click.argument("program")
@options.output("The ZIP to write.", required=True, metavar="X.zip")
@options.category("By default, the tightest that fits.")
@click.option(
    "--pack/--no-pack",
    default=None,
    help="By default, free-form source and more than ten lines are packed.",
)
@click.option("--listing", type=options.PATH, help="The source of PROGRAM, if that is an XEX.")
@click.option("--title", callback=_one_line, help="The program's name, in place of its file's.")
@click.option("--author", callback=_one_line, help="Your name.")
@click.option(
    "--description", type=options.PATH, help="Your text about the program and how to play it."
)
@click.option(
    "--keys",
    "key_scripts",
    multiple=True,
    help="Type this, as in '+{ENTER}', and take one more screenshot. May be repeated."
    " Without it, pyatari plays by itself.",
)
@click.option("--seed", default=1, show_default=True, help="Decides what RND gives.")
@click.option(
    "--frames",
    type=click.IntRange(1),
    default=1800,
    show_default=True,
    help="Take a screenshot after this many frames if no key is asked for.",
)
@options.form
@machine_options.as_setup
def command(
    program: str,
    output: Path,
    category: str | None,
    pack: bool | None,
    listing: Path | None,
    title: str | None,
    author: str | None,
    description: Path | None,
    key_scripts: tuple[str, ...],
    seed: int,
    frames: int,
    form: str | None,
    setup: Setup,
) -> None:
    """Make the ten-liner contest's ZIP for PROGRAM.

    A long source is packed first. The ZIP holds the disk, the description, how to start it, the
    proof of the line lengths, screenshots, and GIFs of the listing and of play.
    """
    from harness.entry import ContestEntry, archive  # numpy and Pillow are slow to import

    for script in key_scripts:
        options.validate_keys(script)
    machine_files = setup.os_rom, setup.basic_rom, turbo_file.named(setup.turbo)
    common.protect_inputs(output, program, description, listing, *machine_files)

    wanted = CATEGORIES[category] if category else None
    loaded = _loaded(program, form, setup, wanted)
    described = _description(program, description)
    common.require_basic(loaded, {"--pack": pack, "--rnd": setup.rnd})
    subject: checks.Subject | Compiled
    if loaded.executable or listing:
        subject, rules = _compiled(loaded, listing, form, wanted)
    else:
        source = checks.Subject(loaded.program, loaded.name, loaded.listing)
        subject, rules = _fitted(source, wanted, pack)
    setup = _strict_if_possible(setup)
    entry = ContestEntry(subject, loaded.stem, rules, setup, title, author, loaded.interpreter)
    try:
        contents = entry.files(key_scripts, frames, seed, common.notify)
    except ProgramError as error:
        advice = " (raise --frames, or leave out --keys)" if isinstance(error, Hang) else ""
        raise ProgramError(in_program(subject.name, error, f"{advice}; no ZIP made")) from None
    if not described:
        common.notify(
            "warning: the contest asks for a description with instructions, and this ZIP has only"
            " the program's name and category; give --description FILE"
        )
        described = {"description.txt": entry.bare_description().encode(errors="replace")}
    if loaded.interpreter:
        common.notify(
            f"the disk holds your copy of Turbo-BASIC XL, from {loaded.interpreter.name};"
            " the rules allow that BASIC in every category but PUR-80"
        )
    contents = described | contents
    files.write(output, archive(contents))
    click.echo(f"{output}: an entry for {rules.name}, with {', '.join(contents)}")
