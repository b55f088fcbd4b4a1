"""``pyatari explore``: find input that breaks a program."""

import json
import sys
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import click

from atari import FormatError, Screen
from atari.compare import framed
from harness import files, programs
from harness.cli import common, machine_options, options, searching
from harness.cli.status import FINDING, INTERRUPTED
from harness.emulator.setup import Setup
from harness.explanation import open_calls_and_loops
from harness.programs import Loaded
from harness.session.statements import Located
from harness.verify.explore import as_tests, commands
from harness.verify.explore.commands import Budget, Exploration
from harness.verify.explore.findings import SHOWN_STACK, Finding, Scene
from harness.verify.explore.sites import Site, in_source

_LONGEST_VALUE = 60


class _Report:
    """Describes the findings in one program."""

    def __init__(self, program: Loaded, spec: str, form: str | None, folder: Path) -> None:
        self._program, self._spec, self._form, self._folder = program, spec, form, folder

    def _in_file(self, finding: Finding) -> Located | None:
        return in_source(self._program.source_map, finding.site)

    def statement(self, site: Site | None) -> dict[str, Any]:
        """What the JSON says of a statement. A packed program's ``line`` is that before packing."""
        source = self._program.source_map
        located = in_source(source, site)
        return {
            **(
                {"line": source.source_line(located.line, located.position)}
                if located and source.unpacked
                else {}
            ),
            "statement": located.text if located else site.text if site else None,
            **({"file": located.name} if located and located.name != self._program.name else {}),
            "file_line": located.row if located else None,
            "column": located.column if located else None,
        }

    def missed(self, site: Site) -> dict[str, Any]:
        """For the JSON. It has the place in the file only if the line's number will not do."""
        found = {"line": site.line, "position": site.position, **self.statement(site)}
        if self._program.source_map.source_has_numbers:
            del found["file_line"], found["column"]
        return found

    def _repeat(self, finding: Finding) -> str:
        limit = ["--max-stack", str(SHOWN_STACK)] if finding.fault.kind == "stack" else []
        more = limit if finding.seed is None else ["--seed", str(finding.seed)]
        return searching.run_command(self._spec, self._form, finding.setup, finding.keys, *more)

    def _save_picture(self, finding: Finding) -> str | None:
        path = self._folder / f"{self._program.stem}-{finding.name}.png"
        try:
            files.write(path, finding.scene.picture)
        except OSError as error:
            common.notify(f"{path}: the picture was not written: {error.strerror}")
            return None
        return str(path)

    def as_json(self, finding: Finding) -> dict[str, Any]:
        scene = finding.scene
        return {
            **finding.fault._asdict(),
            "repeat": self._repeat(finding),
            "message": finding.message,
            "keys": finding.keys,
            "rnd": finding.setup.rnd,
            **({} if finding.seed is None else {"seed": finding.seed}),
            **self.statement(finding.site),
            "variables": scene.variables,
            "text": scene.screen.lines,
            "picture": self._save_picture(finding),
        }

    def as_text(self, finding: Finding) -> str:
        located, site, place = self._in_file(finding), finding.site, self._program.name
        source, message = self._program.source_map, finding.message
        details = [f"{site.line} {site.text}"] if site else []
        if located and located.row:
            place = f"{located.name}:{located.row}:{located.column}"
            message = message.replace(f" at {place}", "", 1)
            line = source.source_line(located.line, located.position)
            details = [f"{line} {located.text}" if source.source_has_numbers else located.text]
        elif site and self._program.saved and not located:
            place += " (in lines that it has loaded)"
        details += [", ".join(_values(finding.scene))] if finding.scene.variables else []
        details += open_calls_and_loops(finding.scene.frames)
        details += _screen_lines(finding.scene.screen)
        if picture := self._save_picture(finding):
            details.append(f"Picture: {picture}")
        details.append(f"Repeat:  {self._repeat(finding)}")
        return "\n".join([f"{place}: {message}", *(f"    {line}" for line in details)])


def _values(scene: Scene) -> list[str]:
    shown = []
    for name, value in scene.variables.items():
        if isinstance(value, list):
            sizes = [len(value), *([len(value[0])] if value and isinstance(value[0], list) else [])]
            shown.append(f"DIM {name[:-1]}{','.join(str(size - 1) for size in sizes)})")
        elif isinstance(value, str):
            text = value if len(value) <= _LONGEST_VALUE else f"{value[:_LONGEST_VALUE]}…"
            shown.append(f'{name}="{text}" with DIM {name}({scene.rooms[name]})')
        else:
            shown.append(f"{name}={value:.10G}")
    return shown


def _screen_lines(screen: Screen) -> list[str]:
    """Its text, without the blank rows above and below."""
    used = [at for at, row in enumerate(screen.rows) if row.strip()]
    if not used:
        return []
    screen = Screen(b"".join(screen.rows[used[0] : used[-1] + 1]), screen.width)
    if sys.stdout.isatty():
        return framed(screen).splitlines()
    return [f"|{line}" for line in str(screen).splitlines()]


def _unconfirmed(result: Exploration) -> list[str]:
    return [
        f"Not confirmed: the search met {fault}, but a plain run with the same input does not."
        " It may depend on timing"
        for fault in result.unconfirmed
    ]


def _as_json(result: Exploration, report: _Report) -> str:
    extent = result.extent
    return json.dumps(
        {
            "findings": [report.as_json(finding) for finding in result.findings],
            "statements": len(extent.statements),
            "covered": extent.covered,
            "never_reached": [report.missed(site) for site in extent.missed],
            **({"screens": len(extent.harvest.screens)} if extent.harvest.screens else {}),
            "apart": dict(extent.harvest.excuses),
            "unconfirmed": [fault._asdict() for fault in result.unconfirmed],
            "moves": extent.harvest.moves,
            "seconds": round(extent.seconds, 1),
        },
        ensure_ascii=False,
        indent=1,
    )


def _as_text(result: Exploration, report: _Report, name: str) -> str:
    extent, count = result.extent, len(result.findings)
    found = common.counted(count, "finding") if count else "nothing found"
    lines = [f"{report.as_text(finding)}\n" for finding in result.findings]
    lines += _unconfirmed(result) + searching.set_apart(extent) + searching.never_reached(extent)
    return "\n".join([*lines, f"{name}: {found}; reached {searching.reach(extent)}"])


def _require_fit_for_tests(tests: Path, spec: str, program: Loaded) -> None:
    """Raise a usage error if `tests` is someone's own file, or would run another program."""
    common.protect_inputs(tests, spec)
    if tests.exists() and not as_tests.is_ours(files.read(tests)):
        raise click.UsageError(f"{tests} was not written by explore, so it is not overwritten")
    with suppress(FormatError):
        if programs.load(spec, lambda _: None).saved == program.saved:
            return
    raise click.UsageError(
        f"a test would not read {spec} as it is read here: tokenize it, and explore the result"
    )


def _chosen_roms(setup: Setup) -> dict[str, str]:
    """The ROMs and interpreter that an option chose, and that pytest would not find by itself."""
    keywords = {"--roms": "roms", "--os-rom": "os_rom", "--basic-rom": "basic_rom"}
    keywords["--turbo"] = "turbo"
    return {
        keywords[option]: path and str(Path(path).absolute())
        for option, path in pairwise(machine_options.arguments(setup))
        if option in keywords
    }


@click.command("explore")
@click.argument("program")
@searching.with_budget
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--tests", type=options.FILE, help="Also write the findings as pytest tests.")
@click.option(
    "--pictures",
    type=options.PATH,
    default=".pyatari",
    show_default=True,
    metavar="DIR",
    help="Where each finding's picture goes.",
)
@options.form
@machine_options.as_setup
@machine_options.with_packed
def command(
    program: str,
    budget: Budget,
    as_json: bool,
    tests: Path | None,
    pictures: Path,
    form: str | None,
    setup: Setup,
) -> None:
    """Search for input that breaks PROGRAM, and print the command that repeats each finding.

    It tries keys, typed lines, joysticks, paddles, console keys and RND, always with --strict.
    The exit status is 1 if it finds an error, a crash, an endless loop or a growing stack.
    """
    source = common.load(program, form)
    loaded = machine_options.matched(source, setup)
    if tests:
        _require_fit_for_tests(tests, program, source)
    common.require_basic(loaded, {"--rnd": setup.rnd})
    explore = commands.explore
    if loaded.executable:
        from harness.verify.explore.executable import commands as executable  # numpy is slow

        explore = executable.explore
    with searching.progress(budget.seconds) as show:
        result = explore(loaded, replace(setup, strict=True), budget, show)
    report = _Report(loaded, program, form, pictures)
    click.echo(_as_json(result, report) if as_json else _as_text(result, report, loaded.name))
    if tests and result.findings:
        text = as_tests.module(result.findings, program, tests.parent, _chosen_roms(setup))
        files.write(tests, text.encode())
    elif tests:
        common.notify(f"{tests}: not written, as there is no finding")
    if result.findings:
        raise click.exceptions.Exit(FINDING)
    if result.extent.was_interrupted:
        raise click.exceptions.Exit(INTERRUPTED)
