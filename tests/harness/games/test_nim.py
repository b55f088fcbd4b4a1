from itertools import groupby
from random import Random

import pytest

from harness import Coverage, programs
from harness.games.nim import Nim
from harness.verify.lockstep import Lockstep
from pyatari import nim

LISTING = programs.bundled()["nim"].read_text(encoding="utf-8")

BUGS = {
    "one entry of the xor table is wrong": ("76543210", "76543211"),
    "the nim sum leaves out the first pile": ("F=Z:FOR I=O", "F=Z:FOR I=2"),
    "the search leaves out the first pile": ("C=Z:J=Z", "C=O:J=Z"),
    "a whole pile cannot be taken": ("T>P(C)", "T>=P(C)"),
    "0 is a move": ("T<O OR", "T<Z OR"),
    "RETURN leaves": ("K>159", "K>127"),
    "the marker passes the last pile": ("C<N", "C<=N"),
    "repeat deals new piles": ("Q(C*(R=Z))", "Q(C)"),
    "the wrong winner": ("W=2", "W=O"),
    "a lost computer always takes one": ("RND(Z)*P(C+O)", "RND(Z)"),
    "ESC leaves the screen as it is": ("GRAPHICS Z:END", "END"),
}


@pytest.mark.parametrize(("right", "wrong"), BUGS.values(), ids=BUGS)
def test_verify_catches_a_planted_bug(verdict_on_bug, right, wrong):
    assert verdict_on_bug("nim", right, wrong) == (1, "Divergence")


@pytest.mark.parametrize(
    ("options", "report"),
    [
        ("", "6 trials"),
        ("--hands 4", "4 games"),
        ("--hands sequences", "sequences"),
        ("--hands all --batch 64", "511 positions"),  # It ends with five full piles.
    ],
)
def test_verify_passes(cli, options, report):
    result = cli("verify", "nim", *options.split())
    assert result.exit_code == 0
    assert report in result.stdout


def test_the_tour_runs_every_statement(atari):
    coverage, game = Coverage(), Nim()
    coverage.watch(atari)
    play, tour = Lockstep(atari, game), game.tour()
    for number in (0, 1, tour.size - 1):  # keys, endings, leaving
        tour.case(play, number, Random(1))
    assert coverage.missed() == []


def test_it_is_a_ten_liner_without_machine_code(cli):
    result = cli("check", "nim", "--category", "EXTREME-256")
    assert "10 lines, no errors, no warnings; fits EXTREME-256" in result.output
    assert "USR" not in LISTING


def with_pauses(atari, piles):
    play = Lockstep(atari, Nim())
    play.impose(piles=piles)
    atari.vars["D"] = 60
    return play


def test_the_reply_is_named_a_second_before_it_is_made_and_early_keys_are_dropped(atari):
    play = with_pauses(atari, [2, 3, 5, 1, 1])
    atari.press("1", wait=False)
    atari.wait_for("I take 3 from pile 3.")
    began = atari.frames
    atari.run_frames(30)
    assert "⟦1⟧  ⟦3⟧  ⟦5⟧  ⟦1⟧  ⟦1⟧" in atari.screen
    assert "Your move" not in atari.screen

    atari.press("1", wait=False)
    atari.wait()

    assert 55 <= atari.frames - began <= 75
    assert atari.screen == nim.view(nim.step(play.state, "1"))
    assert atari.sound[0].volume == 0


def test_a_game_ends_with_two_beeps(atari):
    with_pauses(atari, [1, 0, 0, 0, 0])
    atari.press("1", wait=False)
    volumes = []
    for _ in range(60):
        atari.run_frames(1)
        volumes.append(atari.sound[0].volume)
    assert [loud for loud, _ in groupby(volume > 5 for volume in volumes)].count(True) == 2
    assert volumes[-1] == 0
