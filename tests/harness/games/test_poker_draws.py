"""``--check draws``: the shuffle's exact shares of RND's range."""

import re
from pathlib import Path

import pytest

from harness import programs
from harness.games.poker.draws import shares

LISTING = programs.bundled()["poker"].read_text(encoding="utf-8")
DRAW = "INT(RND(I)*(53-I))"
CHECK = ("verify", "poker", "--check", "draws", "--jobs", 1)


def test_each_of_our_ten_draws_is_fair(cli):
    result = cli(*CHECK)
    assert result.exit_code == 0
    found = re.findall(r"draw (\d+): each of (\d+) cards has ([\d,]+)", result.stdout)
    assert found == [(f"{53 - n}", f"{n}", f"{1_000_000 // n:,}") for n in range(52, 42, -1)]


@pytest.mark.parametrize(
    ("wrong", "messages"),
    [
        ("INT(RND(I)*(52-I))", ["As has the least: 0\n"]),
        ("INT(RND(I)*(52-I)+0.5)", ["the least: 11,90", "the most: 23,810"]),
        ("INT(RND(I)*(53-I)*0.99999)", ["the least: 23,24"]),
        ("INT(RND(I)*RND(I)*(53-I))", ["drew 20 values of RND"]),
    ],
    ids=["never the last card", "rounded", "ten millionths off", "two draws a card"],
)
def test_a_biased_draw_fails(cli, wrong, messages):
    assert LISTING.count(DRAW) == 1
    Path("planted.bas").write_text(LISTING.replace(DRAW, wrong), encoding="utf-8")
    result = cli(*CHECK, "--program", "planted.bas", "--batch", 10)
    assert result.exit_code == 1
    assert [message for message in messages if message not in result.stdout] == []


def test_the_published_games_second_draw_is_unfair(cli, shared):
    result = cli(*CHECK, "--program", shared / "published/video-poker.lst")
    assert result.exit_code == 1
    assert "draw 2 is unfair: each of 51 cards is due 19,607 or 19,608" in result.stdout
    assert "the most: 19,231\n  19,231 move a card that an earlier draw" in result.stdout


def test_the_search_measures_runs_wherever_they_end():
    found = shares(lambda value: (sum(value >= edge for edge in (1, 499_999, 999_999)),), 4)
    assert found == {(0,): 1, (1,): 499_998, (2,): 500_000, (3,): 1}


@pytest.mark.atari(strict=True)
def test_a_real_rnds_65536_values_are_shared_as_evenly_as_they_can_be(atari):
    """They have ten digits, where a chosen value has six. So BASIC gets them as RND makes them."""

    def first(card, cards):
        return -(-card * 65536 // cards)

    draw = DRAW.replace("RND(I)", "V/65536")
    atari.run(
        f"10 FOR I=1 TO 10:FOR C=0 TO 52-I:READ V:A={draw}:READ V:B={draw}\n"
        "20 GOOD=GOOD+(A=C AND B=C):NEXT C:NEXT I\n"
        + "".join(
            f"{100 * (53 - n) + card} DATA {first(card, n)},{first(card + 1, n) - 1}\n"
            for n in range(52, 42, -1)
            for card in range(n)
        )
    )
    assert atari.vars["GOOD"] == sum(range(43, 53))
