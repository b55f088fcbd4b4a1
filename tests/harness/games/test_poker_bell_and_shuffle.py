"""The bell, the flash and the shuffle, and the three faults of the published game."""

from pathlib import Path
from random import Random

import pytest

from harness import programs
from harness.games.poker import shuffle

LISTING = programs.bundled()["poker"].read_text(encoding="utf-8")
LISTING += "10 SOUND 1,29,10,8:SOUND 1,0,0,0:GOTO 4\n"  # a beep that only a bug reaches

BELL_BUGS = {
    "another pitch": ("O,29,10", "O,30,10", "pitch 29"),
    "no bell": ("29,10,J", "29,10,0", "volumes []"),
    "no fading": ("STEP -S", "STEP -12", "volumes [12]"),
    "it never ends": ("TO 0 STEP", "TO S STEP", "still sounds"),
    "no flash": ("242+J", "114", "backgrounds []"),
    "the flash stays": ("POKE 710,114:NEXT I", "NEXT I", "background is 242"),
    "one ring too many": ("NEXT I:GOTO 4:DATA Royal", "NEXT I:GOTO 10:DATA Royal", "2, where 1"),
    "no counting up": ("? P*I;:GOSUB", "? P*B;:GOSUB", "counted so far"),
    "a loss rings": ("GOTO 4:RESTORE", "GOTO 10:RESTORE", "1, where 0"),
    "dim text": ("709,15", "709,12", "brightness"),
}


def verify_planted(cli, hands, right, wrong):
    assert LISTING.count(right) == 1
    Path("planted.bas").write_text(LISTING.replace(right, wrong), encoding="utf-8")
    return cli("verify", "poker", "--program", "planted.bas", "--hands", hands)


@pytest.mark.parametrize("hands", ["bell", "shuffle"])
def test_our_poker_passes(cli, hands):
    assert cli("verify", "poker", "--hands", hands).exit_code == 0


@pytest.mark.parametrize(("right", "wrong", "message"), BELL_BUGS.values(), ids=BELL_BUGS)
def test_a_planted_bug_in_the_bell_is_caught(cli, right, wrong, message):
    result = verify_planted(cli, "bell", right, wrong)
    assert result.exit_code == 1
    assert message in result.stdout.splitlines()[0]
    assert "Replay it" not in result.stdout  # the keys alone would pass


def test_a_shuffle_that_never_reaches_the_last_card_is_caught(cli):
    result = verify_planted(cli, "shuffle", "53-I", "52-I")
    assert result.exit_code == 1
    assert "the card from place 52 among the first ten: 0.000" in result.stdout


def deals(swaps, partner, seed=0):
    random, deck, found = Random(seed), list(range(52)), []
    for _ in range(shuffle.DEALS):
        before = deck.copy()
        for place in range(swaps):
            other = random.choice(partner(place))
            deck[place], deck[other] = deck[other], deck[place]
        found.append((before, deck.copy()))
    return found


@pytest.mark.parametrize(
    ("swaps", "partner", "message"),
    [
        (10, lambda place: range(52), "previous first ten"),
        (10, lambda place: range(place + 1, 52), "keeps its place"),
        (10, lambda place: range(place, 52, 2), "in place"),
        (9, lambda place: range(place, 52), "from place 10 in place 10"),
    ],
    ids=["any of the 52", "never itself", "every other card", "one swap short"],
)
def test_the_counts_tell_a_biased_shuffle(swaps, partner, message):
    assert any(message in count.what for count in shuffle.unfair(deals(swaps, partner)))


def test_the_counts_of_a_fair_shuffle_follow_their_distributions():
    runs = [list(shuffle.counts(deals(10, lambda at: range(at, 52), seed))) for seed in range(20)]
    chances = [count.chance(shuffle.DEALS) for run in runs for count in run]
    assert 0.001 < sum(chance < 0.01 for chance in chances) / len(chances) <= 0.01
    assert min(chances) > shuffle.FALSE_ALARMS / len(runs[0])
    assert all(sum(count.fair) == pytest.approx(1) for count in runs[0])


@pytest.mark.parametrize(
    ("options", "status", "messages"),
    [
        ([], 1, ['atari800 "Royal Flush ', 'model "Straight Flush ', "Cards: 9"]),
        (["--hands", "cash"], 1, ["Cash:$1007", 'row 23, column 1: atari800 "Full House']),
        (["--hands", "shuffle"], 1, ["previous first ten: 1.4", "where 0.962 is fair"]),
        (["--hands", "bell"], 0, ["5 of 5 dollars rung"]),
    ],
    ids=["royal", "cash", "shuffle", "bell"],
)
def test_the_published_game(cli, shared, options, status, messages):
    result = cli("verify", "poker", "--program", shared / "published/video-poker.lst", *options)
    assert result.exit_code == status
    assert all(message in result.stdout for message in messages)
