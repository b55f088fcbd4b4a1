"""A person's input: `send` and `hold`."""

import pytest

from harness import Atari


@pytest.fixture
def atari():
    with Atari() as session:
        yield session


def run(atari, frames):
    for _ in range(0, frames, 10):
        atari.debugger.resume(10)


def test_a_key_that_was_passed_is_still_given_later(atari):
    atari.run('10 IF STRIG(0) THEN 10\n20 INPUT X:? "GOT ";X:GOTO 20', wait=False)
    atari.debugger.send("42{ENTER}")
    atari.debugger.send("{FIRE}")
    run(atari, 300)
    assert "GOT 42" in atari.screen
    assert atari.keys_pressed == "{FIRE0}42{ENTER}"


def test_the_order_holds_while_the_program_only_takes_its_time(atari):
    text = "10 FOR I=1 TO 2000:NEXT I:INPUT X\n20 IF STRIG(0) THEN 20\n30 ? X*2"
    atari.run(text, wait=False)
    atari.debugger.send("42{ENTER}")
    atari.debugger.send("{FIRE}")
    assert atari.debugger.resume(1000)[:3] == ("end", None, "")
    assert "84" in atari.screen


def test_a_stick_that_is_let_go_during_a_queued_move_stays_let_go(atari):
    atari.run("10 S=STICK(0):T=STRIG(0):GOTO 10")
    atari.debugger.hold("STICK0 LEFT")
    atari.debugger.send("{FIRE 30}")
    run(atari, 10)
    assert atari.debugger.variables() == {"S": 11, "T": 0}
    atari.debugger.hold("STICK0 UP")
    run(atari, 50)
    assert atari.debugger.variables() == {"S": 14, "T": 1}


def test_machine_code_gets_a_key_that_it_was_not_seen_to_want(atari):
    wait_for_key = bytes.fromhex("68 adfc02 c9ff f0f9 85d4 60")
    pokes = ":".join(f"POKE {1536 + at},{byte}" for at, byte in enumerate(wait_for_key))
    atari.run(f"10 {pokes}\n20 K=USR(1536)-1536\n30 GOTO 30", wait=False)
    atari.debugger.send("A")
    atari.debugger.resume(700)
    assert atari.vars["K"] == 63
