from harness import programs
from mutants import survivors
from mutants.generate import mutants
from mutants.trial import first_fault as objection

POKER = programs.load_bundled("poker").program
MUTANTS = {mutant.name: mutant.program for mutant in mutants(POKER)}


def test_the_table_names_mutants_of_this_listing():
    assert survivors.table()
    assert set(survivors.table()) <= set(MUTANTS)


def test_only_equivalent_mutants_are_left_out_of_the_score():
    report = survivors.review(["same", "other"], 99, {"same": True, "other": False})
    assert report == (1, ["other"], 0.99, [])


def test_an_unexplained_survivor_a_stale_entry_and_a_low_score_each_fail():
    new, stale, low = survivors.review(["new"], 9, {"old": True}).problems
    assert ("no reason" in new, new.endswith("new")) == (True, True)
    assert ("not a survivor" in stale, stale.endswith("old")) == (True, True)
    assert low.startswith("90.0%")


def test_a_mutant_that_hangs_is_caught_early():
    assert "within 600 frames" in objection(MUTANTS["9.8 FOR I=O TO T"], "tour")


def test_a_mutant_that_never_starts_is_caught():
    assert "BASIC error" in objection(MUTANTS["0.2 S=3"], "tour")
