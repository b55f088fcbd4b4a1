"""Lockstep follows a program that polls, one pass of its loop at a time."""

import shlex
import sys
from pathlib import Path

import pytest

from atari import Screen
from atari.keys import KeysError
from harness import Divergence, Lockstep
from harness.errors import ModelError
from harness.verify import sequences

SHIP = """10 GRAPHICS 0:POKE 752,1:? CHR$(125);:DIM A(2),N$(80):X=100:POKE 53248,X:POKE 704,30
20 J=STICK(0):X=X+(J=7)-(J=11):POKE 53248,X:S=S+1-STRIG(0):T=T+1
30 GOTO 20
"""
MODEL = """from atari import Screen
from harness import Game


class Ship(Game):
    program = "ship.bas"

    def start(self, atari):
        return 100, 0, 0

    def reads_per_tick(self, state, key):
        return 2

    def step(self, state, key, chance):
        x, shots, ticks = state
        sideways = ("UP" not in key and "DOWN" not in key) * (("RIGHT" in key) - ("LEFT" in key))
        return x + sideways, shots + ("FIRE" in key), ticks + 1

    def view(self, state):
        return Screen()

    def expected_values(self, state):
        return {"players[0].x": state[0], "S": state[1], "T": state[2], "colours[704]": 30}
"""
exec(MODEL, model := {})
Ship = model["Ship"]


def playing(atari, program=SHIP, game=None):
    atari.run(program)
    return Lockstep(atari, game or Ship())


def expecting(values):
    class Expecting(Ship):
        def expected_values(self, state):
            return values

    return Expecting()


@pytest.mark.parametrize("delay", ["", "25 FOR I=1 TO 200:NEXT I"])
def test_a_step_is_one_pass_however_long_that_takes(atari, delay):
    play = playing(atari, SHIP + delay)
    play.type("{STICK0 LEFT 3}{WAIT 2}{STICK0 RIGHT FIRE}{FIRE}{WAIT 0}")
    assert (play.state, play.compared) == ((98, 2, 7), 8)


def test_the_model_is_told_what_is_held(atari):
    told = []

    class Listening(Ship):
        def step(self, state, key, chance):
            told.append(key)
            return super().step(state, key, chance)

    playing(atari, game=Listening()).type("{STICK0 FIRE LEFT-UP 2}{WAIT 1}{START}A")
    assert told == ["STICK0 UP LEFT FIRE0", "STICK0 UP LEFT FIRE0", "WAIT", "START", "A"]


def test_two_joysticks_can_be_pushed_the_same_way(atari):
    play = playing(atari, SHIP.replace("T=T+1", "T=T+1:K=STICK(1)"), expecting({}))
    play.game.reads_per_tick = lambda state, key: 3
    play.press("STICK0 LEFT STICK1 LEFT")
    assert (atari.vars["J"], atari.vars["K"]) == (11, 11)


def test_the_sessions_keys_repeat_the_ticks(atari):
    playing(atari).type("{STICK0 LEFT 2}{FIRE}")
    pressed = atari.keys_pressed
    atari.run(SHIP)
    atari.type(pressed)
    assert [atari.vars[name] for name in "XST"] == [98, 1, 3]


def test_restart_goes_back_to_the_first_tick(atari):
    play = playing(atari)
    play.type("{STICK0 LEFT 3}")
    play.restart()
    play.type("{STICK0 RIGHT}")
    assert play.state == (101, 0, 1)


def test_a_key_lasts_one_tick_of_a_loop_that_polls_the_keyboard(atari):
    program = SHIP.replace("S=S+1-STRIG(0)", "S=S+(PEEK(764)=63):POKE 764,255")

    class Keyboard(Ship):
        def step(self, state, key, chance):
            return super().step(state, "FIRE" if key == "A" else key, chance)

    play = playing(atari, program, Keyboard())
    play.type("AAB{STICK0 LEFT}A")
    assert play.state == (99, 3, 5)


def test_a_paddle_is_turned_in_one_tick_and_stays(atari):
    program = SHIP.replace("J=STICK(0):X=X+(J=7)-(J=11)", "X=PADDLE(0)").replace("STRIG", "PTRIG")

    class Bat(Ship):
        def start(self, atari):
            return 228, 0, atari.vars["T"]

        def step(self, state, key, chance):
            x = int(key.split()[1]) if key.startswith("PADDLE0") else state[0]
            return x, state[1] + (key == "PTRIG0"), state[2] + 1

    play = playing(atari, program, Bat())
    first = atari.vars["T"]
    play.type("{WAIT 1}{PADDLE0 50}{PADDLE0 60}{WAIT 2}{PTRIG0 2}")
    assert play.state == (60, 2, first + 7)


def test_a_game_may_wait_for_a_key_between_its_ticks(atari):
    class Pausing(Ship):
        def reads_per_tick(self, state, key):
            return 0 if state[2] == 2 else 2

    program = SHIP + '5 OPEN #1,4,0,"K:"\n25 IF T=2 THEN GET #1,K:T=T+1'
    play = playing(atari, program, Pausing())
    play.type("{WAIT 2}A{STICK0 LEFT}")
    assert play.state == (99, 0, 4)
    with pytest.raises(Divergence, match="tick 3: the program waits for a key, but by reads_per"):
        playing(atari, program).type("{WAIT 3}")


def test_the_report_names_all_that_differs(atari):
    play = playing(atari, SHIP + '25 IF T=4 THEN POKE 53248,7:S=9:? "A"')
    with pytest.raises(Divergence) as caught:
        play.type("{FIRE}{STICK0 LEFT 9}")
    assert caught.value.reason == (
        "after {STICK0 LEFT 1}, tick 4: 1 of 960 cells differ;"
        " players[0].x is 7, and the model's 97; S is 9, and the model's 1"
    )
    assert caught.value.notes == ["Last ticks: {FIRE0 1}{STICK0 LEFT 3}"]


@pytest.mark.parametrize(
    ("line", "values", "reason"),
    [
        ("A(0)=0:A(1)=5:A(2)=6", {"A()": [0, 4, 6]}, "A()[1] is 5, and the model's 4"),
        ('N$="A":N$(80)="A":N$(2)=N$', {"N$": "A" * 78 + "BA"}, "N$[78:] is 'AA', and the model's"),
        ("SOUND 1,50,10,8", {"sound[1].pitch": 51}, "sound[1].pitch is 50, and the model's 51"),
        ("POKE 53253,60", {"missiles[1].x": 0}, "missiles[1].x is 60, and the model's 0"),
        ("REM", {"LIVES": 3}, "the program has no variable LIVES"),
    ],
)
def test_each_kind_of_value_is_compared(atari, line, values, reason):
    with pytest.raises(Divergence) as caught:
        playing(atari, f"{SHIP}15 {line}", expecting(values))
    assert reason in caught.value.reason


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("player[0].x", "is neither a variable"),
        (704, "is neither a variable"),
        ("players[4].x", r"there is no players\[4\]"),
        ("players[0].left", "has no left"),
    ],
)
def test_a_name_that_means_nothing_is_the_models_fault(atari, name, cause):
    with pytest.raises(ModelError, match=cause):
        playing(atari, game=expecting({name: 0}))


def test_an_error_in_a_tick_is_a_divergence(atari):
    with pytest.raises(Divergence, match="tick 2: BASIC error 9 at line 25"):
        playing(atari, SHIP + "25 IF T=2 THEN Z(1)=0").type("{WAIT 5}")


def test_reads_are_not_counted_in_the_keys_too(atari):
    with pytest.raises(KeysError, match="counts ticks"):
        playing(atari).press("STICK0 LEFT 2 READS")


def test_a_model_without_ticks_gets_a_hold_as_one_key(atari):
    class Whole(Ship):
        def reads_per_tick(self, state, key):
            return 0

        def step(self, state, key, chance):
            assert key == "STICK0 LEFT 6 READS"
            return 97, 0, 3

    play = playing(atari, game=Whole())
    play.press("STICK0 LEFT 6 READS")
    assert (play.shown, play.compared) == (Screen(), 2)


@pytest.fixture
def verify(cli, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
    monkeypatch.setattr(sequences, "_SEQUENCES", 4)

    def run(program=SHIP, model=MODEL):
        Path("ship.bas").write_text(program)
        Path("ship.py").write_text(model)
        return cli("verify", "ship.py:Ship")

    return run


def test_verify_holds_the_controls_and_counts_a_sprite_as_a_change(verify):
    result = verify()
    assert result.exit_code == 0
    assert "joystick 0 and console keys are held" in result.stderr
    assert "on every cell and every expected value of" in result.stdout


def test_verify_shrinks_the_ticks_and_replays_them(verify, cli):
    result = verify(SHIP.replace("S=S+1-STRIG(0)", "S=S+(1-STRIG(0))*(S<2)"))
    assert result.exit_code == 1
    assert "tick 3: S is 2, and the model's 3" in result.stdout
    again = shlex.split(result.stdout.partition("Replay it with: pyatari ")[2])
    assert "tick 3: S is 2" in cli(*again).stdout
    Path("ship.bas").write_text(SHIP)
    assert "PASS: ship.bas agrees with the model in the 3 moves" in cli(*again).stdout


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("return 2", "return -1", "reads_per_tick gave -1, not 0 or more"),
        ("return 2", "pass", "reads_per_tick gave None, not 0 or more"),
        ("return {", "return [] and {", "the result of expected_values must be a dict, not list"),
        ("players[0].x", "ship.x", "'ship.x' is neither a variable"),
    ],
)
def test_verify_blames_a_wrong_model(verify, old, new, cause):
    result = verify(model=MODEL.replace(old, new))
    assert (result.exit_code, cause in result.stderr) == (2, True)
