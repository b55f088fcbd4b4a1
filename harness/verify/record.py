"""The record of a sweep: a checkpoint while it runs, and its result once it is done.

Version 2 knows the model by its fingerprint and the ROMs by their checksums. Version 1 has neither,
so it cannot vouch for them. Nor can any record that holds some of its work: such a record stays at
version 1 when it is resumed or merged.
"""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from atari import FormatError
from harness import files
from harness.emulator import roms
from harness.stored import printable
from harness.verify import fingerprint
from harness.verify.binding import Binding
from harness.verify.sweep import BatchResult, Job

_FORMAT = "pyatari sweep"
_LIMIT = 1 << 16
_LARGEST_COUNT = 10**15

_RECORD_FIELDS = {"first_batch": int, "last_batch": int, "screens": int, "tally": dict}
_SUBJECT_FIELDS = {
    **dict.fromkeys(("game", "program_sha256", "rules", "sweep"), str),
    **dict.fromkeys(("cases", "batch_size", "seed"), int),
    **dict.fromkeys(("machine", "emulator", "os", "basic"), str),
}
_ADDED_IN_VERSION_2 = {"strict": bool, "os_sha256": str, "basic_sha256": str, "model_sha256": str}
_LEAST = {"cases": 1, "batch_size": 1, "first_batch": 1, "last_batch": 0, "screens": 0}
_MEANINGS = {
    "program_sha256": "the program",
    "os_sha256": "the OS ROM",
    "basic_sha256": "the BASIC ROM",
    "model_sha256": "what the model does",
}


@dataclass(frozen=True)
class SweepSubject:
    """What was swept. Work adds up only where all of this is the same."""

    game: str
    program_sha256: str
    rules: str
    sweep: str
    cases: int
    batch_size: int
    seed: int
    machine: str
    emulator: str
    os: str
    basic: str
    strict: bool = False
    os_sha256: str | None = None
    basic_sha256: str | None = None
    model_sha256: str | None = None
    """The model's fingerprint. Version 1 lacks this and the two checksums."""

    @classmethod
    def of(cls, job: Job, game: str, rules: str, sweep: str, *, kept: bool = True) -> Self:
        """Unless the record is to be `kept`, no time is spent on the model's fingerprint."""
        program = hashlib.sha256(job.program.saved or job.program.disk()).hexdigest()
        machine = f"{job.setup.machine} {'PAL' if job.setup.pal else 'NTSC'}"
        size, batch, using = job.sweep.size, job.sweep.batch, roms.in_use(job.setup)
        names = using["emulator"], using["os"], using["basic"]
        subject = cls(game, program, rules, sweep, size, batch, job.seed, machine, *names)
        if not kept or not isinstance(job.game, Binding):
            return replace(subject, strict=job.setup.strict)
        checksums = roms.checksums(job.setup)
        return replace(
            subject,
            strict=job.setup.strict,
            os_sha256=checksums["os"],
            basic_sha256=checksums["basic"],
            model_sha256=fingerprint.of(job.game.answers()),
        )

    @property
    def version(self) -> int:
        return 1 if self.model_sha256 is None else 2

    def as_version_1(self) -> Self:
        return replace(self, os_sha256=None, basic_sha256=None, model_sha256=None)

    @property
    def batches(self) -> int:
        return -(-self.cases // self.batch_size)

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self._stored()).encode()).hexdigest()[:8]

    def _stored(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _subject_fields(self.version)}

    def require_same(self, other: "SweepSubject", name: str, other_name: str) -> None:
        """As far as both can tell. A checksum goes before a ROM's name, which may be reworded."""
        mine, theirs = asdict(self), asdict(other)
        names = ("os", "basic") if self.version == other.version == 2 else ()
        for subject in (mine, theirs):
            subject["os"] = roms.FORMER_NAMES.get(subject["os"], subject["os"])
        for key in mine:
            if key in names or None in (mine[key], theirs[key]) or mine[key] == theirs[key]:
                continue
            message = f"{name}: its {key} is {mine[key]}, but {theirs[key]} in {other_name}"
            if key in _MEANINGS:
                message += f": {_MEANINGS[key]} is not the same"
            raise FormatError(printable(message))


def _subject_fields(version: int) -> Mapping[str, type]:
    return _SUBJECT_FIELDS if version == 1 else {**_SUBJECT_FIELDS, **_ADDED_IN_VERSION_2}


@dataclass
class Record:
    """The batches `first_batch` to `last_batch` have agreed with the model."""

    subject: SweepSubject
    first_batch: int
    last_batch: int
    screens: int = 0
    tally: dict[str, int] = field(default_factory=dict)

    def add(self, outcome: BatchResult) -> None:
        assert outcome.batch == self.last_batch + 1
        self.last_batch, self.screens = outcome.batch, self.screens + outcome.screens
        self.tally = dict((Counter(self.tally) + outcome.tally).most_common())

    def write(self, path: Path) -> None:
        stored = {"format": _FORMAT, "version": self.subject.version, **asdict(self)}
        stored["subject"] = self.subject._stored()
        files.write(path, f"{json.dumps(stored, indent=2)}\n".encode())

    @classmethod
    def read(cls, path: Path) -> Self:
        data = files.read(path)
        try:
            found = json.loads(data) if len(data) <= _LIMIT else None
        except (ValueError, RecursionError) as error:
            raise FormatError(f"{path}: not the record of a sweep: {error}") from None
        if not isinstance(found, dict) or found.get("format") != _FORMAT:
            raise FormatError(f"{path}: not the record of a sweep")
        version = found.get("version")
        if type(version) is not int or version not in (1, 2):
            raise FormatError(f"{path}: a record of version {version!r:.40} is not known")
        try:
            subject = SweepSubject(**_checked(found.get("subject"), _subject_fields(version)))
            record = cls(subject, **_checked(found, _RECORD_FIELDS))
            record._check_counts()
        except ValueError as error:
            raise FormatError(f"{path}: damaged: {error}") from None
        return record

    def _check_counts(self) -> None:
        subject = self.subject
        for name, count in self.tally.items():
            if type(count) is not int or count < 0:
                raise ValueError(f"its tally of {name!r:.40} is {count!r:.40}, which is no count")
        start = min((self.first_batch - 1) * subject.batch_size, subject.cases)
        cases = min(self.last_batch * subject.batch_size, subject.cases) - start
        in_order = self.first_batch <= self.last_batch + 1 <= subject.batches + 1
        if not in_order or sum(self.tally.values()) != cases:
            raise ValueError("its tally does not add up to its batches")
        if self.screens < cases or (self.screens and not cases):
            raise ValueError(f"{cases:,} cases cannot have shown {self.screens:,} screens")


def _checked(found: object, kinds: Mapping[str, type]) -> dict[str, Any]:
    """The named fields of a JSON object. Raises `ValueError` for the first that cannot be right."""
    values = found if isinstance(found, dict) else {}
    for name, kind in kinds.items():
        if type(values.get(name)) is not kind:
            raise ValueError(f"{name} is missing or of the wrong type")
        value = values[name]
        if name in _LEAST and not _LEAST[name] <= value <= _LARGEST_COUNT:
            raise ValueError(f"{name} cannot be {value!r:.40}")
        if name.endswith("_sha256") and not re.fullmatch("[0-9a-f]+", value):
            raise ValueError(f"{name} is not a SHA-256")
        if name == "machine" and not re.fullmatch("(xl|800) (NTSC|PAL)", value):
            raise ValueError(f"there is no machine {value!r:.40}")
    return {name: values[name] for name in kinds}


def merge(records: Mapping[str, Record]) -> Record:
    """Join the named shards into the whole sweep. Gaps and overlaps are refused."""
    ordered = sorted(records.items(), key=lambda item: (item[1].first_batch, item[1].last_batch))
    # Shards are held against the one that says most, or one of version 1 would hide a difference.
    fullest, reference = max(ordered, key=lambda item: item[1].subject.version)
    subject, previous = reference.subject, ordered[0][0]
    whole = Record(subject, 1, 0)
    for name, record in ordered:
        record.subject.require_same(subject, name, fullest)
        if record.first_batch <= whole.last_batch:
            raise FormatError(f"{name}: overlaps {previous}, from batch {record.first_batch}")
        _require_no_gap(whole.last_batch, record.first_batch, f"{name}: before it")
        whole.last_batch, whole.screens = record.last_batch, whole.screens + record.screens
        whole.tally = dict((Counter(whole.tally) + Counter(record.tally)).most_common())
        if record.subject.version == 1:
            whole.subject = record.subject
        previous = name
    _require_no_gap(whole.last_batch, subject.batches + 1, f"{previous}: after it")
    return whole


def _require_no_gap(last: int, following: int, place: str) -> None:
    if following > last + 1:
        gap = f"batches {last + 1} to {following - 1}"
        raise FormatError(f"{place} is a gap, {gap}: a shard is missing or unfinished")
