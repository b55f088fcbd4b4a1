from itertools import groupby
from random import Random

import pytest

from atari.basic import tokenize
from harness import Atari, Coverage, Divergence, Lockstep, programs
from harness.games.three_card import GAME

LISTING = programs.bundled()["three-card"].read_text(encoding="utf-8")

BUGS = {
    "a straight may have a gap": ("ABS(B-C)=4", "ABS(B-C)<7"),
    "a pair may be a straight": ("S=N=0 AND ", "S="),
    "two cards make a flush": ("Y=Z:H", "Y=Y:H"),
    "a triple is a pair": ("(N>O)", "(N>3)"),
    "a split pair is named after the odd card": ("THEN T=A", "THEN T=B"),
    "a plural is misspelt": ("SIXES", "SIXS"),
    "the counts have no cap": ("<999999999", "<=999999999"),
    "CTRL-3 deals": ("TRAP 4:", "TRAP 5:"),
    "ESC deals": ("K=27", "K=28"),
    "the last note goes on": ("SOUND O,0,0,0", "SOUND O,0,0,O"),
}


@pytest.fixture
def verify_planted(cli, tmp_path):
    def verify(right, wrong):
        assert LISTING.count(right) == 1
        planted = LISTING.replace(right, wrong)
        tokenize(planted)  # Raises if the bug is a mere syntax error.
        (tmp_path / "planted.bas").write_text(planted, encoding="utf-8")
        return cli("verify", "three-card", "--program", "planted.bas")

    return verify


@pytest.mark.parametrize(
    ("options", "report"),
    [
        ((), "in 87 hands"),
        (("--hands", "20"), "in 20 hands"),
        (("--hands", "all", "--batch", "26"), "in 850 hands"),
        (("--hands", "shuffle"), "fair in 400 deals"),
        (("--hands", "sequences"), "sequences"),
    ],
    ids=["tour", "own deals", "a slice of all", "shuffle", "sequences"],
)
def test_verify_passes(cli, options, report):
    result = cli("verify", "three-card", "--jobs", "1", *options)
    assert result.exit_code == 0, result.output
    assert report in result.stdout


@pytest.mark.parametrize(("right", "wrong"), BUGS.values(), ids=BUGS)
def test_the_tour_catches_a_planted_bug(verify_planted, right, wrong):
    result = verify_planted(right, wrong)
    assert result.exit_code == 1
    assert result.stdout.startswith("Divergence: ")


def test_the_tour_catches_a_shuffle_that_loses_a_card(verify_planted):
    result = verify_planted("D$(J,J)=V$", "D$(J,J)=D$")
    assert result.exit_code == 1
    assert "the deck is not 52 different cards" in result.output


def test_a_shuffle_that_never_reaches_the_last_card_is_unfair():
    game = GAME()
    with Atari(seed=1) as atari:
        atari.run(LISTING.replace("53-I", "52-I"))
        with pytest.raises(Divergence, match="As is dealt: 0 times"):
            game.sweeps()["shuffle"].case(Lockstep(atari, game), 0, Random(1))


def test_the_tour_runs_every_statement():
    coverage, game = Coverage(), GAME()
    tour = game.tour()
    with Atari(seed=1) as atari:
        coverage.watch(atari)
        play = Lockstep(atari, game)
        # Watching is slow, so these few stand for it: a split pair, and the last, which quits.
        for number in (0, 24, tour.size - 1):
            tour.case(play, number, Random(1))
    assert coverage.missed() == []


def test_a_straight_flush_plays_six_rising_notes():
    with Atari(seed=1) as atari:
        atari.run("three-card")
        atari.vars["D$"] = bytes(sorted(range(52), key=lambda card: card % 4))
        atari.press(" ", wait=False)
        voices = []
        for _ in range(150):
            atari.run_frames(1)
            voices.append(atari.sound[1])
    pitches = [pitch for pitch, _ in groupby(voice.pitch for voice in voices if voice.volume)]
    assert len(pitches) == 6
    assert pitches == sorted(pitches, reverse=True)  # the lower the number, the higher the note


def test_the_listing_is_a_clean_ten_liner(cli):
    result = cli("check", "three-card", "--category", "EXTREME-256")
    assert result.exit_code == 0
    assert "10 lines, no errors, no warnings; fits EXTREME-256" in result.output
