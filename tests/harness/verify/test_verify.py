import shlex
from random import Random

import pytest

from atari import Screen
from harness import Divergence, Game, Lockstep, programs
from harness.emulator.setup import Setup
from harness.games.poker import Poker
from harness.verify.sweep import Job, LastKey, Sweep
from pyatari import poker

DIE = """10 GRAPHICS 0:POKE 752,1:OPEN #1,4,0,"K:"
20 POSITION 0,0:? T;:GET #1,K:R=1+INT(RND(0)*{sides}):T=T+R:GOTO 20"""


class Dice(Game):
    def __init__(self, program):
        self.program = program

    def start(self, atari):
        return 0

    def chance(self, atari, state, key):
        return atari.vars["R"]

    def step(self, state, key, chance):
        if not 1 <= chance <= 6:
            raise ValueError(f"a die has no {chance}")
        return state + chance

    def view(self, state):
        return Screen().put(0, 0, str(state))


def test_any_model_can_be_put_in_lockstep(atari, listing):
    play = Lockstep(atari, Dice(listing(DIE.format(sides=6))))
    play.type("X" * 50)
    assert (play.compared, play.state) == (51, atari.vars["T"])


def test_chance_outside_the_rules_is_a_divergence(atari, listing):
    play = Lockstep(atari, Dice(listing(DIE.format(sides=7))))
    with pytest.raises(Divergence, match="a die has no 7"):
        play.type("X" * 100)


def test_restart_puts_back_the_machine_and_the_model(atari):
    play = Lockstep(atari, Poker())
    play.restart("+\n1")
    screen, compared = atari.screen, play.compared
    play.press("\n")
    play.restart("+\n1")
    assert (atari.screen, play.moves, play.compared) == (screen, ["+", "\n", "1"], compared + 1)
    play.type("2\n\n")


def test_a_deck_with_a_card_twice_is_a_divergence(atari):
    play = Lockstep(atari, Poker())
    deck = atari.vars.raw("D$")
    atari.vars["D$"] = deck[2:4] + deck[2:]
    with pytest.raises(Divergence, match="not 52 different cards"):
        play.press("\n")


def test_the_tour_visits_every_rule(atari):
    seen = []

    class Watched(Poker):
        def step(self, state, key, chance):
            seen.append((state, key, super().step(state, key, chance)))
            return seen[-1][2]

    game = Watched()
    play, tour, random = Lockstep(atari, game), game.tour(), Random(1)
    for number in range(tour.size):
        tour.case(play, number, random)
    draws = [(old, new) for old, _, new in seen if old.holding and not new.holding]
    assert len({(new.result, new.bet) for _, new in draws}) == len(poker.Hand) * 5
    assert len({old.held for old, _ in draws}) == 32
    assert any(old.cash == 0 and key == "\n" and not old.holding for old, key, _ in seen)
    assert {old.holding for old, key, _ in seen if key == "A"} == {True, False}
    assert max(new.cash for _, _, new in seen) == 99_999


@pytest.mark.parametrize("options", [[], ["--machine", "800", "--pal", "--hands", 20]])
def test_our_poker_passes(cli, options):
    result = cli("verify", "poker", *options)
    assert (result.exit_code, "PASS" in result.stdout) == (0, True)


def test_the_printed_command_repeats_a_divergence_from_a_worker(cli, listing):
    text = programs.bundled()["poker"].read_text(encoding="utf-8")
    program = listing(text.replace("Full House", "Full Mouse"), "my poker.bas")
    first = cli("verify", "poker", "--program", program, "--hands", 600, "--jobs", 2)
    assert first.exit_code == 1
    command = first.stdout.rpartition("Repeat it with: pyatari ")[2].splitlines()[0]
    assert cli(*shlex.split(command)).stdout == first.stdout


def test_the_printed_commands_keep_the_form_of_the_listing(cli, listing):
    text = programs.bundled()["poker"].read_text(encoding="utf-8")
    program = listing(text.replace("Full House", "Full Mouse"))
    assert cli("list", program, "--notation", "escaped", "-o", "escaped.lst").exit_code == 0
    first = cli("verify", "poker", "--program", "escaped.lst", "--from", "escaped")
    for line in first.stdout.splitlines()[-2:]:
        words = shlex.split(line.partition(" it with: pyatari ")[2])
        assert "--from escaped" in line
        assert cli(*words).stdout.splitlines()[:20] == first.stdout.splitlines()[:20]


def test_the_published_readme_is_restored_and_its_royal_found(cli, shared):
    readme = shared / "published" / "video-poker-readme.txt"
    result = cli("verify", "poker", "--program", readme)
    assert (result.exit_code, "restored" in result.stderr) == (1, True)
    assert "Cards: 9s Ts Js Qs Ks" in result.stdout
    assert cli("verify", "poker", "--program", readme, "--rules", "published").exit_code == 0


@pytest.mark.parametrize("option", ["--hands=0", "--hands=some", "--rules=x", "--batch=9"])
def test_wrong_usage(cli, option):
    assert cli("verify", "poker", option).exit_code == 2


class Echo(Game):
    program = (
        '10 GRAPHICS 0:POKE 752,1:OPEN #1,4,0,"K:"\n20 POSITION 0,0:? K;"  ";:GET #1,K:GOTO 20'
    )

    def start(self, atari):
        return 0

    def step(self, state, key, chance):
        return {"A": 65, "a": 97, "⟦A⟧": 193, "\n": 155}[key]

    def view(self, state):
        return Screen().put(0, 0, str(state))


@pytest.mark.parametrize(
    ("last_keys", "tally"),
    [
        (["A", "a", "⟦A⟧", "ENTER"], {"65": 1, "97": 1, "193": 1, "155": 1}),
        (["a"], {"97": 1}),
        (["A", None], {"65": 1, "no key": 1}),
    ],
)
def test_a_case_may_end_with_any_key_or_none(last_keys, tally):
    def case(play, number, random):
        play.restart()
        key = last_keys[number]
        return LastKey(key, lambda screen: screen.lines[0].strip()) if key else "no key"

    program = programs.from_text(Echo.program, print)
    assert Job(Echo(), program, Sweep(len(last_keys), case), 1, Setup()).play(1).tally == tally


def test_an_empty_shard_does_not_pass_for_a_check(cli):
    result = cli("verify", "poker", "--shard", "1/9")
    assert (result.exit_code, "PASS" in result.stdout, "empty" in result.stdout) == (0, False, True)


def test_a_program_that_fails_at_once_is_named(cli, listing):
    result = cli("verify", "poker", "--program", listing("10 GOTO 99"))
    assert (result.exit_code, "test.bas: BASIC error 12" in result.stderr) == (1, True)
