"""A sweep with a shortcut gives what it gives without: the same result, or the same divergence."""

from dataclasses import replace
from random import Random

import pytest

from atari import Screen
from harness import Game, programs
from harness.emulator.setup import Setup
from harness.games.poker import Poker, hands
from harness.verify.bulk import BulkLockstep
from harness.verify.quick import QuickLockstep
from harness.verify.sweep import BatchDivergence, Job, LastKey, Sweep
from pyatari import cards, poker, ranking

START = '10 GRAPHICS 0:POKE 752,1:? :DIM A$(3):A$="---":OPEN #1,4,0,"K:"\n'
SHOW = """20 GET #1,K:{extra}POSITION 0,0:? A$;:GOTO 20
30 CLR :DIM B$(9),A$(3):A$="MMM":POSITION 0,0:? A$;:GOTO 20"""
CASES = QuickLockstep.capacity + 10


class Shows(Game):
    """The program prints A$ after each key. A state is A$, and what is on the screen."""

    def start(self, atari):
        return "---", ""

    def impose(self, atari, state, text):
        atari.vars["A$"] = text
        return text, state[1]

    def step(self, state, key, chance):
        return state[0], state[0]

    def view(self, state):
        return Screen().put(0, 0, state[1])


def shortcut(state, text):
    return (text, state[1]), text.encode()


def last_digit(screen):
    return screen.lines[0][2]


def case(play, number, random):
    play.restart(random.choice(["", "X", "XY"]))
    play.impose(text=f"{number:03}")
    return LastKey("Z", last_digit)


def job_of(game=None, extra="", case=case, shortcut=shortcut):
    program = programs.from_text(START + SHOW.format(extra=extra), print)
    sweep = Sweep(CASES, case, imposed=True, shortcut=shortcut)
    return Job(game or Shows(), program, sweep, 1, Setup())


def poker_job(game, name, batch):
    sweep = game.sweeps()[name]._replace(batch=batch)
    return Job(game, programs.load_bundled("poker"), sweep, 1, Setup())


def ordinary(job):
    return replace(job, sweep=job.sweep._replace(shortcut=None))


def failure(job, batch=1):
    with pytest.raises(BatchDivergence) as caught:
        job.play(batch)
    return caught.value.seed, str(caught.value.divergence), caught.value.divergence.moves


@pytest.mark.parametrize("name", ["all", "classes", "orders"])
def test_the_poker_s_sweeps_are_quick_and_give_the_same_result(name, monkeypatch):
    job = poker_job(Poker(), name, 20)
    batch = job.batches[-2]
    expected = ordinary(job).play(batch)
    monkeypatch.delattr(BulkLockstep, "press_queued")
    assert job.play(batch) == expected


def test_cases_go_on_from_one_exchange_to_the_next(monkeypatch):
    expected = ordinary(job_of()).play(1)
    monkeypatch.delattr(BulkLockstep, "press_queued")
    assert job_of().play(1) == expected
    assert (expected.tally.total(), expected.screens) == (CASES, CASES + 3)


@pytest.mark.parametrize(
    "extra",
    [
        'POSITION 38,22:? CHR$(32+(A$="131"));:',
        'K=1/(A$<>"131"):',
        'ON A$="131" GOTO 20:',
        'POSITION 0,0:? A$;:POKE 89,PEEK(89)-4*(A$="131"):GOTO 20:',
    ],
    ids=["a far cell", "an error", "no answer", "the screen moves"],
)
def test_a_fault_in_one_case_is_reported_as_without_the_shortcut(extra):
    job = job_of(extra=extra)
    found = failure(job)
    assert found == failure(ordinary(job))
    assert found[2][-2:] == [{"text": "131"}, "Z"]


def test_a_fault_that_does_not_come_again_is_still_a_divergence():
    class WrongOnce(Shows):
        was_wrong = False

        def step(self, state, key, chance):
            if state[0] == "007" and not self.was_wrong:
                self.was_wrong = True
                return state[0], "BAD"
            return super().step(state, key, chance)

    with pytest.raises(BatchDivergence) as caught:
        job_of(WrongOnce()).play(1)
    found = caught.value.divergence
    assert (found.shown.lines[0].strip(), found.expected.lines[0].strip()) == ("007", "BAD")
    assert found.moves[-2:] == [{"text": "007"}, "Z"]


class ReadsChance(Shows):
    def chance(self, atari, state, key):
        return atari.vars["A$"]

    def step(self, state, key, chance):
        return state[0], chance


class ImposesMore(Shows):
    def impose(self, atari, state, text):
        return super().impose(atari, state, text[::-1])


def case_with_a_key(play, number, random):
    ending = case(play, number, random)
    play.press("Q")
    return ending


@pytest.mark.parametrize(
    "changes",
    [
        {"game": ReadsChance()},
        {"game": ImposesMore()},
        {"case": case_with_a_key},
        {"shortcut": lambda state, text: ((text, state[1]), b"???")},
        {"shortcut": lambda state, text: (state, text.encode())},
    ],
    ids=["chance", "another impose", "a further key", "wrong bytes", "a wrong state"],
)
def test_what_does_not_fit_the_shortcut_is_played_the_ordinary_way(changes):
    job = job_of(**changes)
    job = replace(job, sweep=job.sweep._replace(size=20))
    assert job.play(1) == ordinary(job).play(1)


def test_a_variable_that_one_opening_moves_is_no_divergence():
    def moved_in_the_second(play, number, random):
        play.restart("M" * number)
        play.impose(text=f"{number:03}")
        return LastKey("Z", last_digit)

    class Moves(Shows):
        def step(self, state, key, chance):
            return super().step(("MMM", "") if key == "M" else state, key, chance)

    job = job_of(Moves(), "ON K=77 GOTO 30:", moved_in_the_second)
    job = replace(job, sweep=job.sweep._replace(size=2))
    assert job.play(1).tally == {"0": 1, "1": 1}


class MisjudgesOneHand(Poker):
    def step(self, state, key, chance):
        after = super().step(state, key, chance)
        if after.result is not None and sorted(after.shown) == list(ranking.hand_at(13)):
            return replace(after, result=poker.Hand.FLUSH)
        return after


def test_a_model_that_differs_in_one_hand_is_noticed():
    job = poker_job(MisjudgesOneHand(), "all", 20)
    assert failure(job) == failure(ordinary(job))


def test_the_published_rules_are_noticed_at_a_king_high_straight_flush():
    job = poker_job(Poker("published"), "classes", 10)
    found = failure(job, job.batches[-1])
    assert "Royal Flush" in found[1]
    assert found == failure(ordinary(job), job.batches[-1])


def test_the_poker_s_shortcut_keeps_all_of_a_hold_prompt_but_its_deck():
    deck = Random(1).sample(cards.DECK, 52)
    state = poker.step(poker.step(poker.State(cash=70, bet=3), "\n", cards.DECK), "2")
    expected = replace(state, deck=tuple(deck)), cards.to_atascii(deck)
    assert hands.with_deck(state, deck) == expected


def test_the_cases_of_all_hands_are_all_the_hands(monkeypatch):
    monkeypatch.setattr(hands, "from_the_hold_prompt", lambda play, hand, random: hand)
    every = ranking.all_hands()
    for start in [*range(0, ranking.HANDS, 70_001), ranking.HANDS - 3000]:
        found = [list(hands.any_hand(None, n, None)) for n in range(start, start + 3000)]
        assert found == every[start : start + 3000].tolist()
