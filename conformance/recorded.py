"""Atari's outcomes as test data, so that ``--strict`` can be checked without Atari's ROMs.

``recorded.jsonl`` starts with a line that says what it is. Each further line is a program, its
outcome on the XL, and under ``800`` the facts in which OS B departs from that (null for none).
"""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from conformance.cases import Case
from conformance.compare import differences
from conformance.outcome import Outcome
from harness import files

PATH = Path(__file__).with_name("recorded.jsonl")
_HEADER = {"version": 1, "xl": "Atari XL OS revision 2", "800": "OS B", "basic": "revision C"}


def read(machine: str, path: Path = PATH) -> Iterator[tuple[Case, Outcome]]:
    header, *entries = map(json.loads, path.read_text("utf-8").splitlines())
    if header != _HEADER:
        raise ValueError(f"{path}: not version {_HEADER['version']} of the recorded outcomes")
    for entry in entries:
        facts = entry["xl"] | entry.get("800", {}) if machine == "800" else entry["xl"]
        outcome = {name: value for name, value in facts.items() if value is not None}
        yield Case(entry["name"], entry["listing"], entry.get("keys", "")), outcome


def write(runs: Iterable[tuple[Case, Outcome, Outcome]], path: Path = PATH) -> None:
    """Each run is a program, its outcome on the XL, and that on the 800."""
    entries: list[object] = [_HEADER]
    for case, on_xl, on_800 in runs:
        departures = {name: on_800.get(name) for name in differences(on_xl, on_800)}
        entry = case._asdict() | {"xl": on_xl, "800": departures}
        entries.append({field: value for field, value in entry.items() if value})
    lines = (json.dumps(entry, ensure_ascii=False, separators=(",", ":")) for entry in entries)
    files.write(path, "".join(f"{line}\n" for line in lines).encode())
