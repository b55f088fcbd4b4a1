"""`Lockstep` and ``verify`` when RND is controlled."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from atari import Screen
from harness import Game, Lockstep
from harness.verify import sequences

PROGRAM = """10 GRAPHICS 0:POKE 752,1:OPEN #1,4,0,"K:"
20 POSITION 0,0:? D;" ";:GET #1,K:D=INT(RND(0)*100):GOTO 20
"""
MODEL = """from atari import Screen
from harness import Game, Sweep
from harness.verify.sweep import LastKey


class Dice(Game):
    program = "dice.bas"
    keys = "R"

    def start(self, atari):
        return 0

    def chance(self, atari, state, key):
        return int(atari.drawn[-1] * 100)

    def step(self, state, key, chance):
        return chance

    def view(self, state):
        return Screen().put(0, 0, str(state))

    def sweeps(self):
        def rolls(play, number, random):
            play.restart("R")
            play.press("R")
            return str(play.state)

        def bulk(play, number, random):
            play.restart()
            return LastKey("R", lambda screen: screen.lines[0].strip())

        return {"rolls": Sweep(60, rolls, batch=30), "bulk": Sweep(30, bulk, imposed=True),
                "firsts": Sweep(4, rolls, batch=1)}
"""
VERIFY = ("verify", "model.py:Dice", "--jobs=1")


class Dice(Game):
    program = PROGRAM

    def start(self, atari):
        return 0

    def chance(self, atari, state, key):
        return int(atari.drawn[-1] * 100)

    def step(self, state, key, chance):
        return chance

    def view(self, state):
        return Screen().put(0, 0, str(state))


@pytest.fixture(autouse=True)
def folder(cli, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
    monkeypatch.setattr(sequences, "_SEQUENCES", 4)
    Path("dice.bas").write_text(PROGRAM)
    Path("model.py").write_text(MODEL)


def plant(condition):
    Path("dice.bas").write_text(PROGRAM.replace(":GOTO", f":D=D+({condition}):GOTO"))


def command_after(words, result):
    return shlex.split(result.stdout.partition(words)[2].splitlines()[0])[1:]


def tally(cli, check, rnd):
    Path("r.json").unlink(missing_ok=True)
    assert cli(*VERIFY, "--check", check, "--rnd", rnd, "--record", "r.json").exit_code == 0
    return json.loads(Path("r.json").read_text())["tally"]


@pytest.mark.atari(rnd=1, seed=None)
def test_each_restart_brings_other_values_and_a_new_session_the_same(atari):
    def games():
        atari.run(PROGRAM)
        play, found = Lockstep(atari, Dice()), []
        for _ in range(3):
            play.restart("R")
            play.type("RR")
            found.append(atari.drawn)
        return found

    first = games()
    assert len({game[0] for game in first}) == 1  # the opening's
    assert len({value for game in first for value in game[1:]}) == 6
    assert games() == first


def test_a_chosen_value_is_a_move_that_the_model_does_not_get(atari):
    play = Lockstep(atari, Dice())
    play.type("{RND 0.42}R")
    assert (play.state, play.moves, play.compared) == (42, ["RND 0.42", "R"], 2)


@pytest.mark.atari(rnd=1)
def test_a_deal_before_the_first_key_is_still_noticed(atari):
    atari.run("5 C=RND(0)\n" + PROGRAM)
    with pytest.warns(UserWarning, match="uses chance before its first key"):
        Lockstep(atari, Dice()).restart()


@pytest.mark.parametrize("check", ["rolls", "sequences"])
def test_a_divergence_repeats_and_its_replay_does_on_an_edited_program(cli, check):
    plant("D>94")
    found = cli(*VERIFY, "--check", check, "--rnd", 3)
    assert found.exit_code == 1
    screens = found.stdout.partition("Rep")[0]
    if check == "rolls":
        assert cli(*command_after("Repeat it with: ", found)).stdout == found.stdout
    replay = command_after("Replay it with: ", found)
    plant("D>94 AND D=D")
    assert (cli(*replay).stdout, cli(*replay[:4]).stdout) == (screens, screens)
    plant("0")
    assert cli(*replay).exit_code == 0

    refused = cli(*replay[:4], "--rnd", 77)
    assert refused.exit_code == 2
    assert "--rnd would change what" in refused.stderr


def test_batches_differ_from_each_other_and_follow_rnd(cli):
    first = tally(cli, "firsts", 1)
    assert len(first) > 2
    assert tally(cli, "firsts", 1) == first != tally(cli, "firsts", 2)


def test_keys_that_would_go_in_bulk_still_get_controlled_values(cli):
    assert len(tally(cli, "bulk", 1)) > 15


def test_a_sweep_with_a_shortcut_gives_the_same_tally(cli):
    sweep = ("verify", "poker", "--check=classes", "--batch=8")
    plain, controlled = (cli(*sweep, *more).stdout.splitlines() for more in ([], ["--rnd=1"]))
    assert controlled[-1].startswith("PASS")
    assert [line for line in plain[24:-1] if line not in controlled] == []


@pytest.mark.atari(rnd=1)
def test_the_machine_refuses_to_run_in_bulk(atari):
    atari.run(PROGRAM)
    machine = atari.engine.machine
    with pytest.raises(ValueError, match="while RND is controlled"):
        list(machine.answer_each([(machine.mark(), 0)]))


@pytest.mark.parametrize("other", [[], ["--rnd", "2"]])
def test_a_record_is_of_one_rnd(cli, other):
    tally(cli, "firsts", 1)
    refused = cli(*VERIFY, "--check=firsts", "--record=r.json", *other)
    assert refused.exit_code == 1
    assert "its rnd is 1, but" in refused.stderr
