from pathlib import Path

import pytest

from atari import FormatError
from harness import programs
from harness.verify.mutants import survivors
from harness.verify.mutants.generate import mutants

POKER = {mutant.name for mutant in mutants(programs.load_bundled("poker").program)}
EXCUSES = survivors.read(Path(__file__).parents[4] / "proofs/poker-survivors.toml")


def test_the_pokers_list_names_mutants_of_this_listing():
    assert EXCUSES
    assert set(EXCUSES) <= POKER


def test_the_pokers_list_misses_at_most_a_twentieth_of_the_mutants_that_change_behaviour():
    equivalent = sum(excuse.equivalent for excuse in EXCUSES.values())
    assert (len(EXCUSES) - equivalent) / (len(POKER) - equivalent) <= 0.05


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[missed", "Expected"),
        ("[[missed]]\nmutants=['a']", r"missed\[0\].why is missing"),
        ("[[missed]]\nwhy=' '\nmutants=['a']", "why is empty"),
        ("[[mised]]\nwhy='b'\nmutants=['a']", "mised is neither"),
    ],
)
def test_a_faulty_list_is_refused(tmp_path, text, cause):
    (tmp_path / "list.toml").write_text(text)
    with pytest.raises(FormatError, match=f"list.toml: {cause}"):
        survivors.read(tmp_path / "list.toml")
