"""The two players of the benchmark, which must at least meet a fault that lies in their way."""

import pytest

from benchmarks import explore


@pytest.mark.parametrize("contender", [explore.searcher, explore.RandomPlayer])
def test_a_player_finds_a_shallow_fault(contender, tmp_path, monkeypatch):
    (tmp_path / "slots.bas").write_text("10 DIM A(5)\n20 INPUT N\n30 A(N)=1:GOTO 20\n")
    monkeypatch.setattr(explore, "FOLDER", tmp_path)
    monkeypatch.setitem(explore.FAULTS, "slots", {"kind": "error", "line": 30, "code": 9})
    outcome = explore.measure("slots", contender, seconds=600)
    assert (outcome.is_found, outcome.statements, outcome.covered >= 3) == (True, 4, True)
