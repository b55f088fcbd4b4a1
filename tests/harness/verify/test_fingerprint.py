"""A model is known by what it does: a changed rule changes the fingerprint, and nothing else."""

import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import pyatari
from harness import games
from harness.verify import fingerprint

FINGERPRINTS = {
    "blackjack": "b499d7ee25d8ce8dac39479059f4450990adba37dbc07d53970759ba6f78d482",
    "holdem": "c7a2d9a5b4e82b8f84d3be8cb803c05e5a1fb9071d036a252fcab91bdbbd630d",
    "nim": "c6eba11b4f598b9b9353a0b95c47594d512b8b701a5d2683cacc8254ed8ffcc9",
    "poker": "6d7aab2d89156aea06de40a57234ad113808b9ebb6759d00ae03b9817c3497be",
    "three-card": "5716e5bd4d4fa39d020c090beb9323914aa224e1147250bd378f3ac6e931d5e6",
}

# Prints the fingerprint, or that the answers have left those in a file: that is much quicker.
CHILD = """
import sys
from harness.verify import fingerprint
from harness import games
known = iter(open("answers").read().split())
def answers():
    for answer in games.binding(sys.argv[1])().answers():
        if fingerprint.of([answer]) != next(known, None):
            sys.exit("differs")
        yield answer
print(fingerprint.of(answers()))
"""


@cache
def answers(game):
    return list(games.binding(game)().answers())


@pytest.fixture
def models(tmp_path):
    """A copy of the models, which a Python started in `tmp_path` imports."""
    source = Path(pyatari.__file__).parent
    return shutil.copytree(source, tmp_path / "pyatari", ignore=shutil.ignore_patterns("*.pyc"))


def outcome(game, models):
    known = " ".join(fingerprint.of([answer]) for answer in answers(game))
    (models.parent / "answers").write_text(known)
    command = [sys.executable, "-c", CHILD, game]
    done = subprocess.run(command, cwd=models.parent, capture_output=True, text=True)
    return (done.stdout + done.stderr).strip()


@pytest.mark.parametrize("game", games.names())
def test_the_fingerprints_are_those_in_users_records(game):
    """Only a changed rule may change one. It voids every record of that game."""
    assert fingerprint.of(answers(game)) == FINGERPRINTS[game]


def test_renaming_and_moving_keep_the_fingerprint(models):
    (models / "poker/display.py").rename(models / "poker/drawing.py")
    for path in models.glob("poker/*.py"):
        text = path.read_text(encoding="utf-8").replace("poker.display", "poker.drawing")
        text = re.sub(r"\b(ROYAL_FLUSH|royal_from|_draw)\b", r"\1_renamed", text)
        path.write_text(f"\n\n{text}", encoding="utf-8")
    assert outcome("poker", models) == FINGERPRINTS["poker"]


@pytest.mark.parametrize(
    ("game", "file", "old", "new"),
    [
        ("poker", "poker/rules.py", "25, 9, 6", "25, 8, 6"),
        ("poker", "ranking.py", "_STRAIGHT_TOPS[ACE, FIVE, FOUR, THREE, TWO] = FIVE", ""),
        ("poker", "poker/rules.py", "royal_from: int = ACE", "royal_from: int = KING"),
        ("poker", "poker/display.py", "⟦[ENTER]⟧", "⟦[ENTER⟧]"),
        ("nim", "nim/rules.py", "in enumerate(piles):", "in reversed([*enumerate(piles)]):"),
        ("three-card", "three_card/rules.py", "if low == high:", "if low == high != 7:"),
        ("blackjack", "blackjack/rules.py", "MOST_HANDS = 4", "MOST_HANDS = 5"),
        ("holdem", "holdem/game.py", "3: 2}", "3: 1}"),
    ],
)
def test_a_changed_rule_changes_the_answers(models, game, file, old, new):
    text = (models / file).read_text(encoding="utf-8")
    assert text.count(old) == 1
    (models / file).write_text(text.replace(old, new), encoding="utf-8")
    assert outcome(game, models) == "differs"
