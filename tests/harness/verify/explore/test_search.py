"""The search, bounded by its effort and not by time, on the benchmark's programs."""

import tomllib
from pathlib import Path

import pytest

from harness.verify.explore import findings
from harness.verify.explore.endings import Fault
from harness.verify.explore.search import Harvest, Search

BENCHMARKS = Path(__file__).parents[4] / "benchmarks"
FAULTS = tomllib.loads((BENCHMARKS / "faults" / "faults.toml").read_text(encoding="utf-8"))
AMPLE_EFFORT = 1_000_000


def search(player, effort, until=lambda harvest: harvest.faults):
    searcher, harvest = Search(player, 1), Harvest()
    while player.effort < effort and not (until(harvest) or harvest.is_complete):
        searcher.episode()
        harvest.add(searcher.collect()[0])
    return harvest


@pytest.mark.parametrize("name", ["password", "raffle", "plates", "capitals"])
def test_a_deep_fault_is_found_and_confirmed(player_of, name):
    player, known = player_of(BENCHMARKS / "faults" / f"{name}.bas"), FAULTS[name]
    fault = Fault(known["kind"], known["line"], known["code"])
    harvest = search(player, AMPLE_EFFORT)
    assert list(harvest.faults) == [fault]
    assert findings.confirm(player, fault, harvest.faults[fault], effort=1000).fault == fault


@pytest.mark.parametrize("name", ["factorial", "trapped", "coins"])
def test_a_sound_program_gives_no_fault(player_of, name):
    player = player_of(BENCHMARKS / "sound" / f"{name}.bas")
    harvest = search(player, AMPLE_EFFORT, until=lambda harvest: harvest.moves >= 100)
    assert (harvest.faults, harvest.moves >= 100) == ({}, True)


def test_the_same_seed_makes_the_same_moves(player_of):
    players = [player_of(BENCHMARKS / "faults" / "safe.bas") for _ in range(2)]
    one, other = (search(each, AMPLE_EFFORT, lambda found: found.moves >= 60) for each in players)
    assert one == other
    assert players[0].route == players[1].route
