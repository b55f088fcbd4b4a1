"""The committed records are of today's listing and today's model. `make proof` renews them."""

import hashlib
from functools import cache
from math import comb, perm
from pathlib import Path

import pytest

from harness import games, programs
from harness.verify import fingerprint
from harness.verify.record import Record, merge

PROOFS = Path(__file__).parents[1] / "proofs"

EVERY_HAND = {
    "Royal Flush": 4,
    "Straight Flush": 36,
    "Four of a Kind": 624,
    "Full House": 3_744,
    "Flush": 5_108,
    "Straight": 10_200,
    "Three of a Kind": 54_912,
    "Two Pair": 123_552,
    "Jacks or Better": 337_920,
    "Nothing": 2_062_860,
}
# Five different ranks have 120 orders, each played once as a flush and six times as none.
EVERY_ORDER = {
    "Royal Flush": 120,
    "Straight Flush": 9 * 120,
    "Four of a Kind": perm(13, 2) * 5,
    "Full House": perm(13, 2) * 10,
    "Flush": (comb(13, 5) - 10) * 120,
    "Straight": 10 * 120 * 6,
    "Three of a Kind": 13 * comb(12, 2) * 20,
    "Two Pair": comb(13, 2) * 11 * 30,
    "Jacks or Better": 4 * comb(12, 3) * 60,
    "Nothing": 9 * comb(12, 3) * 60 + (comb(13, 5) - 10) * 120 * 6,
}
BUILT_IN = ("AltirraOS", "Altirra BASIC")
ATARIS = ("Atari XL OS revision 2", "Atari BASIC revision C")


@cache
def todays_model():
    return fingerprint.of(games.binding("poker")().answers())


@pytest.mark.parametrize(
    ("name", "sweep", "roms", "tally"),
    [
        ("poker.json", "all", BUILT_IN, EVERY_HAND),
        ("poker-orders.json", "orders", BUILT_IN, EVERY_ORDER),
        ("poker-atari-roms.json", "all", ATARIS, EVERY_HAND),
    ],
)
def test_the_proof_is_of_this_listing_and_model_and_counts_every_hand(name, sweep, roms, tally):
    record = merge({name: Record.read(PROOFS / name)})
    subject = record.subject
    listing = hashlib.sha256(programs.load_bundled("poker").saved).hexdigest()
    assert subject.program_sha256 == listing, "the listing has changed: run make proof"
    assert subject.model_sha256 == todays_model(), "the model has changed: run make proof"
    assert (subject.game, subject.rules, subject.sweep) == ("poker", "standard", sweep)
    assert subject.os.startswith(roms[0])
    assert subject.basic.startswith(roms[1])
    assert (subject.machine, subject.strict) == ("xl NTSC", False)
    assert subject.cases == games.binding("poker")().sweeps()[sweep].size
    assert record.tally == tally
