import json
import signal
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from atari import FormatError
from harness.verify.record import Record, merge
from harness.verify.record import SweepSubject as Subject

SUBJECT = Subject("g", "00", "standard", "all", 25, 10, 1, "xl NTSC", "5.0.0", "os", "basic")


def shard(first, last, count):
    return Record(SUBJECT, first, last, count, {"Nothing": count})


def test_shards_merge_in_any_order():
    assert merge({"b": shard(3, 3, 5), "a": shard(1, 2, 20)}) == shard(1, 3, 25)


@pytest.mark.parametrize(
    ("records", "message"),
    [
        ({"a": shard(1, 1, 10), "c": shard(3, 3, 5)}, "c: before it is a gap, batches 2 to 2"),
        ({"a": shard(1, 2, 20)}, "a: after it is a gap, batches 3 to 3"),
        ({"a": shard(1, 2, 20), "b": shard(2, 3, 15)}, "b: overlaps a, from batch 2"),
    ],
)
def test_gaps_and_overlaps_are_refused(records, message):
    with pytest.raises(FormatError, match=message):
        merge(records)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 3', "version 3 is not known"),
        ('"Nothing": 20', '"Nothing": 21', "does not add up"),
        ('"seed": 1', '"seed": "1"', "seed is missing or of the wrong type"),
        ("{", "[", "not the record of a sweep"),
    ],
)
def test_a_damaged_record_is_refused(tmp_path, old, new, message):
    path = tmp_path / "r.json"
    shard(1, 2, 20).write(path)
    assert Record.read(path) == shard(1, 2, 20)
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(FormatError, match=rf"r\.json: .*{message}"):
        Record.read(path)


NEW = replace(SUBJECT, os_sha256="0a", basic_sha256="0b", model_sha256="0c")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tally": {"Nothing": 21, "Flush": -1}}, "tally of 'Flush' is -1"),
        ({"tally": {"Nothing": 19, "Flush": True}}, "tally of 'Flush' is True"),
        ({"screens": -1}, "screens cannot be -1"),
        ({"screens": 19}, "20 cases cannot have shown 19 screens"),
        ({"first_batch": 0}, "first_batch cannot be 0"),
        ({"last_batch": 4}, "does not add up"),
        ({"cases": 0}, "cases cannot be 0"),
        ({"batch_size": -10}, "batch_size cannot be -10"),
        ({"machine": "c64"}, "no machine 'c64'"),
        ({"strict": 0}, "strict is missing or of the wrong type"),
        ({"model_sha256": None}, "model_sha256 is missing"),
        ({"os_sha256": "none"}, "os_sha256 is not a SHA-256"),
        ({"version": True}, "version True is not known"),
    ],
)
def test_a_field_that_cannot_be_right_is_refused(tmp_path, change, message):
    path, record = tmp_path / "r.json", replace(shard(1, 2, 20), subject=NEW)
    record.write(path)
    assert Record.read(path) == record
    stored = json.loads(path.read_text())
    (stored if change.keys() <= stored.keys() else stored["subject"]).update(change)
    path.write_text(json.dumps(stored))
    with pytest.raises(FormatError, match=rf"r\.json: .*{message}"):
        Record.read(path)


def test_an_old_shard_does_not_hide_that_two_new_ones_differ():
    second = replace(shard(2, 2, 10), subject=NEW)
    third = replace(shard(3, 3, 5), subject=replace(NEW, model_sha256="0d"))
    with pytest.raises(FormatError, match="c: its model_sha256 is 0d, but 0c in b"):
        merge({"a": shard(1, 1, 10), "b": second, "c": third})


def test_a_killed_shard_resumes_and_merges(cli, tmp_path):
    sweep = ["verify", "poker", "--hands=classes", "--jobs=1"]
    first = [*sweep, "--shard=1/2", "--record=1.json"]
    process = subprocess.Popen([sys.executable, "-m", "harness", *first], stderr=subprocess.DEVNULL)
    path = tmp_path / "1.json"
    while process.poll() is None and not (path.exists() and Record.read(path).last_batch):
        time.sleep(0.01)
    process.kill()
    assert process.wait() == -signal.SIGKILL

    assert "its seed is 1, but 2 in this run" in cli(*first, "--seed=2").stderr
    assert "of 4 batches are done" in cli(*first).stderr
    assert "a gap, batches 5 to 8" in cli("merge", "1.json").stderr
    assert cli(*sweep, "--shard=2/2").exit_code == 0
    assert cli("merge", *tmp_path.glob(".pyatari/*"), "1.json", "-o", "all.json").exit_code == 0
    tally = json.loads((tmp_path / "all.json").read_text())["tally"]
    assert (sum(tally.values()), tally["Flush"], tally["Four of a Kind"]) == (7462, 1277, 156)
