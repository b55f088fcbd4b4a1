"""``--strict`` against what Atari's ROMs did. ``python -m conformance`` runs all of the data."""

import pytest

from conformance import generate, machines, recorded
from conformance.cases import Case
from conformance.report import grouped
from conformance.runner import Runner
from conformance.trial import trial


def verdicts(machine, every, *, strict):
    """`every` must share no factor with the number of families, which take turns in the data."""
    known = list(recorded.read(machine))[::every]
    assert {case.name.partition("-")[0] for case, _ in known} == set(generate.FAMILIES)
    with Runner(machines.setup(machine, "built-in", "built-in", strict=strict)) as runner:
        return trial(known, runner.run)


@pytest.mark.parametrize(("machine", "every"), [("xl", 4), ("800", 11)])
def test_strict_ends_programs_as_ataris_roms_did(machine, every):
    found = verdicts(machine, every, strict=True)
    assert not found["different"], "\n".join(grouped(found["different"], examples=2))
    assert len(found["last digit"]) < len(found["same"]) / 100


def test_without_strict_many_end_otherwise():
    found = verdicts("xl", 29, strict=False)
    assert len(found["different"]) > len(found["same"]) / 10


def test_the_800s_outcome_is_kept_as_its_departures_from_the_xls(tmp_path):
    case, path = Case("name", "10 INPUT A", "⟦1⟧"), tmp_path / "recorded.jsonl"
    on_xl, on_800 = {"end": "ready", "var A": "1"}, {"end": "waiting", "row 0": "?"}
    recorded.write([(case, on_xl, on_800)], path)
    assert list(recorded.read("xl", path)) == [(case, on_xl)]
    assert list(recorded.read("800", path)) == [(case, on_800)]
