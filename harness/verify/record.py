"""The record of a sweep: a checkpoint while it runs, and its result once it is done.

A record has a subject, which says what was swept, and the batches that have agreed so far. Records
of one subject can be merged, which is how a sweep is shared among several computers.

Version 2 identifies the model by its fingerprint, and the ROMs by their checksums. Version 1 has
neither, so nobody can tell whether its work holds for today's model. A record that includes any
such work therefore stays at version 1 when it is resumed or merged.
"""

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct, structs

from atari import FormatError
from harness import files, stored
from harness.emulator import roms
from harness.verify.binding import Binding
from harness.verify.sweep import BatchResult, Job

_FORMAT = "pyatari sweep"
_MOST_BYTES = 1 << 16
_LARGEST_COUNT = 10**15

_FromZero = Annotated[int, Meta(ge=0, le=_LARGEST_COUNT)]
_FromOne = Annotated[int, Meta(ge=1, le=_LARGEST_COUNT)]


class _StoredSubject1(Struct):
    """A subject in a file of version 1. The order of the fields is part of its `digest`."""

    game: str
    program_sha256: str
    rules: str
    sweep: str
    cases: _FromOne
    batch_size: _FromOne
    seed: int
    machine: str
    emulator: str
    os: str
    basic: str


class _StoredSubject2(_StoredSubject1):
    strict: bool
    os_sha256: str
    basic_sha256: str
    model_sha256: str
    model_files: tuple[str, ...] | None = None
    rnd: int | None = None


class _StoredProgress(Struct):
    first_batch: _FromOne
    last_batch: _FromZero
    screens: _FromZero
    tally: dict[Any, Any]
    """`Record.read` checks each count, so that its error can name the label."""


_SUBJECT_SCHEMAS: dict[int, type[Struct]] = {1: _StoredSubject1, 2: _StoredSubject2}
_WHAT_A_CHECKSUM_IS_OF = {
    "program_sha256": "the program",
    "os_sha256": "the OS ROM",
    "basic_sha256": "the BASIC ROM",
    "model_sha256": "what the model does",
}


@dataclass(frozen=True)
class SweepSubject:
    """What was swept. Two records can be merged only if all of this is the same."""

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
    model_files: tuple[str, ...] | None = None
    """For a user's model, the files that the fingerprint is of, as seen from the current folder."""
    rnd: int | None = None

    @classmethod
    def of(cls, job: Job, game: str, rules: str, sweep: str, *, kept: bool = True) -> Self:
        """The subject of `job`, under the names that the command line has for its parts.

        The fingerprint takes time, so it is left out unless the record is to be `kept`.
        """
        program = hashlib.sha256(job.program.saved or job.program.disk()).hexdigest()
        machine = f"{job.setup.machine} {'PAL' if job.setup.pal else 'NTSC'}"
        size, batch, using = job.sweep.size, job.sweep.batch, roms.in_use(job.setup)
        turbo = job.program.under(job.setup.turbo).interpreter
        names = using["emulator"], using["os"], turbo.title if turbo else using["basic"]
        subject = cls(game, program, rules, sweep, size, batch, job.seed, machine, *names)
        subject = replace(subject, strict=job.setup.strict, rnd=job.setup.rnd)
        if not kept or not isinstance(job.game, Binding):
            return subject
        checksums = roms.checksums(job.setup)
        return replace(
            subject,
            os_sha256=checksums["os"],
            basic_sha256=turbo.sha256 if turbo else checksums["basic"],
            model_sha256=job.game.fingerprint(),
            model_files=tuple(map(os.path.relpath, job.game.files)) or None,
        )

    @property
    def version(self) -> int:
        return 1 if self.model_sha256 is None else 2

    def as_version_1(self) -> Self:
        """The same subject as version 1 knew it."""
        return replace(self, os_sha256=None, basic_sha256=None, model_sha256=None)

    @property
    def batches(self) -> int:
        return -(-self.cases // self.batch_size)

    @property
    def digest(self) -> str:
        """A short hash, for the name of a checkpoint."""
        return hashlib.sha256(json.dumps(self.to_json()).encode()).hexdigest()[:8]

    def to_json(self) -> dict[str, Any]:
        """The fields that a file of this version holds. An optional one is left out if unset."""
        names = _SUBJECT_SCHEMAS[self.version].__struct_fields__
        return {name: getattr(self, name) for name in names if getattr(self, name) is not None}

    def require_same(self, other: "SweepSubject", name: str, other_name: str) -> None:
        """Raise `FormatError` at the first field that both have, and that differs.

        `name` and `other_name` are for the message. Where both have the ROMs' checksums, the ROMs'
        names are ignored, since a later version may word them otherwise.
        """
        mine, theirs = asdict(self), asdict(other)
        ignored = ("os", "basic") if self.version == other.version == 2 else ()
        for subject in (mine, theirs):
            subject["rnd"] = "not set" if subject["rnd"] is None else subject["rnd"]
            subject["os"] = roms.FORMER_NAMES.get(subject["os"], subject["os"])
        for key in mine:
            if key == "model_files":  # the fingerprint says whether they are the same
                continue
            if key in ignored or None in (mine[key], theirs[key]) or mine[key] == theirs[key]:
                continue
            message = f"{name}: its {key} is {mine[key]}, but {theirs[key]} in {other_name}"
            if key in _WHAT_A_CHECKSUM_IS_OF:
                message += f": {_WHAT_A_CHECKSUM_IS_OF[key]} is not the same"
            raise FormatError(stored.printable(message))


@dataclass
class Record:
    """The batches `first_batch` to `last_batch` have agreed with the model."""

    subject: SweepSubject
    first_batch: int
    last_batch: int
    screens: int = 0
    tally: dict[str, int] = field(default_factory=dict)

    def add(self, outcome: BatchResult) -> None:
        """Count the batch that follows `last_batch`."""
        assert outcome.batch == self.last_batch + 1
        self.last_batch, self.screens = outcome.batch, self.screens + outcome.screens
        self.tally = dict((Counter(self.tally) + outcome.tally).most_common())

    def write(self, path: Path) -> None:
        """Replace the file in one step. Raises `FormatError` if it would be too large to read."""
        fields = {"format": _FORMAT, "version": self.subject.version, **asdict(self)}
        fields["subject"] = self.subject.to_json()
        data = f"{json.dumps(fields, indent=2)}\n".encode()
        if len(data) > _MOST_BYTES:
            raise FormatError(f"{path}: a record has no room for {len(self.tally):,} labels")
        files.write(path, data)

    @classmethod
    def read(cls, path: Path) -> Self:
        """Raises `FormatError`, with the file and the cause, if it is no record or is damaged."""
        data = files.read(path)
        try:
            found = stored.parse(data, _FORMAT) if len(data) <= _MOST_BYTES else None
        except ValueError as error:
            raise FormatError(f"{path}: not the record of a sweep: {error}") from None
        if found is None:
            raise FormatError(f"{path}: not the record of a sweep")
        version: Any = found.get("version")
        if not stored.is_valid(version, Literal[1, 2]):
            raise FormatError(f"{path}: a record of version {version!r:.40} is not known")
        try:
            subject = _read_subject(found.get("subject"), version)
            record = cls(subject, **structs.asdict(stored.validate(found, _StoredProgress)))
            record._check_counts()
        except ValueError as error:
            raise FormatError(f"{path}: damaged: {error}") from None
        return record

    def _check_counts(self) -> None:
        subject = self.subject
        for name, count in self.tally.items():
            if not stored.is_valid(count, int) or count < 0:
                raise ValueError(f"its tally of {name!r:.40} is {count!r:.40}, which is no count")
        start = min((self.first_batch - 1) * subject.batch_size, subject.cases)
        cases = min(self.last_batch * subject.batch_size, subject.cases) - start
        in_order = self.first_batch <= self.last_batch + 1 <= subject.batches + 1
        if not in_order or sum(self.tally.values()) != cases:
            raise ValueError("its tally does not add up to its batches")
        if self.screens < cases or (self.screens and not cases):
            raise ValueError(f"{cases:,} cases cannot have shown {self.screens:,} screens")


def _read_subject(found: object, version: int) -> SweepSubject:
    """Raises `ValueError` for a field that cannot be right."""
    fields = structs.asdict(stored.validate(found, _SUBJECT_SCHEMAS[version]))
    for name, value in fields.items():
        if name.endswith("_sha256") and not re.fullmatch("[0-9a-f]+", value):
            raise ValueError(f"{name} is not a SHA-256")
        if name == "machine" and not re.fullmatch("(xl|800) (NTSC|PAL)", value):
            raise ValueError(f"there is no machine {value!r:.40}")
    return SweepSubject(**fields)


def merge(records: Mapping[str, Record]) -> Record:
    """Join the shards, each under its name for messages, into the record of the whole sweep.

    Raises `FormatError` for a gap, an overlap, or shards of different subjects.
    """
    ordered = sorted(records.items(), key=lambda item: (item[1].first_batch, item[1].last_batch))
    # Compare each with a shard of the latest version. One of version 1 has no checksums, so it
    # would match two shards whose checksums differ.
    reference_name, reference = max(ordered, key=lambda item: item[1].subject.version)
    subject, previous = reference.subject, ordered[0][0]
    whole = Record(subject, 1, 0)
    for name, record in ordered:
        record.subject.require_same(subject, name, reference_name)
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
