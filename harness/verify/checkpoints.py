"""Splitting a sweep into shards, and finding and resuming the record of one."""

import re
from dataclasses import replace
from pathlib import Path

from atari import FormatError
from harness.verify.record import Record, SweepSubject

Shard = tuple[int, int]
"""``(2, 5)`` is the second of five shares."""


def batches_of(shard: Shard, batches: range) -> range:
    """This shard's share of `batches`. It may be empty."""
    index, count = shard
    return batches[len(batches) * (index - 1) // count : len(batches) * index // count]


def default_path(subject: SweepSubject, shard: Shard | None) -> Path:
    """Where a record is kept unless the user names a file.

    The name changes with the subject. A record of version 1 is found by its old name.
    """
    part = f"-{shard[0]}of{shard[1]}" if shard else ""
    sweep = re.sub(r"[^\w-]", "_", subject.sweep)[:40]
    new, old = (
        Path(".pyatari", f"{subject.game}-{sweep}-{known.digest}{part}.json")
        for known in (subject, subject.as_version_1())
    )
    could_be_old = not subject.strict and subject.rnd is None
    return old if could_be_old and old.exists() and not new.exists() else new


def resume(path: Path, subject: SweepSubject, batches: range) -> Record:
    """The record at `path`. Raises `FormatError` if it is of another subject or other batches."""
    record = Record.read(path)
    record.subject.require_same(subject, str(path), "this run")
    if record.first_batch != batches.start or record.last_batch >= batches.stop:
        raise FormatError(f"{path}: it is the record of another shard")
    if not record.tally:  # it holds no work, so an old version need not hold this run back
        record.subject = subject
    record.subject = replace(record.subject, model_files=subject.model_files)  # they may have moved
    return record
