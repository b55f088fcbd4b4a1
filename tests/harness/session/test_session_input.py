"""Programs that poll, the controls, and BREAK and RESET."""

import json

import pytest

from harness import Atari, Hang

POLLS = """10 DIM A$(40):FOR I=1 TO 300:NEXT I:POKE 764,255
20 IF PEEK(764)=255 THEN 20
30 A$(LEN(A$)+1)=CHR$(PEEK(764)):POKE 764,255:GOTO 20"""


@pytest.fixture(params=["xl", "800"])
def either(request):
    with Atari(machine=request.param, seed=1) as session:
        yield session


def test_a_program_that_polls_gets_each_key_once(either):
    either.run(POLLS)
    assert either.state == "waiting"
    either.type("LLA")
    assert either.vars.raw("A$") == bytes([0, 0, 63])


def test_polling_and_then_get(atari):
    atari.run('10 OPEN #1,4,0,"K:"\n20 IF PEEK(764)<>255 THEN GET #1,K:T=T+K\n30 GOTO 20')
    atari.type("Aa")
    assert atari.vars["T"] == 65 + 97


def test_a_program_need_not_clear_764(atari):
    atari.run("10 K=PEEK(764):IF K<>L THEN N=N+1:L=K\n20 GOTO 10")
    atari.type("AB")
    assert (atari.vars["N"], atari.vars["L"]) == (2, 21)


def test_machine_code_that_polls_gets_its_key_unasked(atari):
    waits = "104,173,252,2,201,255,240,249,96"
    atari.run(
        f"10 FOR I=0 TO 8:READ B:POKE 1536+I,B:NEXT I:A=USR(1536):K=PEEK(764)\n20 DATA {waits}",
        wait=False,
    )
    atari.type("B")
    assert atari.vars["K"] == 21


def test_sticks_triggers_and_console_keys(either):
    either.run("10 S=STICK(0):T=STICK(1):F=STRIG(0):G=STRIG(1):C=PEEK(53279):GOTO 10")

    def seen():
        either.run_frames(5)
        return [either.vars[name] for name in "STFGC"]

    assert seen() == [15, 15, 1, 1, 7]
    either.stick("up-left")
    either.stick("down", port=1)
    either.hold("FIRE1")
    either.hold("select")
    assert seen() == [10, 13, 1, 0, 5]
    either.stick("center")
    either.release("FIRE1")
    assert seen() == [15, 13, 1, 1, 5]


@pytest.mark.parametrize("test", ["STICK(0)=15", "STRIG(0)", "PEEK(53279)=7", "PEEK(632)=15"])
def test_run_returns_at_the_first_poll(atari, test):
    atari.run(f"10 IF {test} THEN 10\n20 ? 6*7")
    assert atari.state == "waiting"
    atari.press("STICK0 LEFT FIRE START")
    assert ("42" in atari.screen, atari.state) == (True, "ready")


def test_a_tap_outlasts_a_slow_loop(atari):
    atari.run("10 S=STICK(0):FOR I=1 TO 400:NEXT I:IF STRIG(0) THEN 10")
    atari.type("{FIRE}")
    assert atari.state == "ready"


def test_controls_from_the_command_line(cli, listing):
    program = listing(
        "10 X=X+(STICK(0)=11):IF PEEK(53279)=7 THEN 10\n20 ? X>20:GOTO 30\n30 GOTO 30"
    )
    keys = "{STICK0 LEFT 30}{WAIT 5}{START}"
    report = json.loads(cli("run", program, "--keys", keys, "--frames", 400, "--json").stdout)
    assert (report["state"], report["frames"], report["text"][0].strip()) == ("running", 400, "1")


def test_an_xl_has_two_ports(atari):
    with pytest.raises(ValueError, match="only the joystick ports 0 and 1"):
        atari.stick("up", port=2)


def test_break_and_reset(either):
    either.run("10 N=N+1:GOTO 10", wait=False)
    either.type("{BREAK}")
    assert (either.state, either.vars["N"] > 0) == ("ready", True)
    either.type("CONT\n{RESET}? 6*7\n")
    assert "42" in either.screen


def test_break_stops_get_unless_it_is_switched_off(atari):
    atari.run('10 OPEN #1,4,0,"K:":GET #1,K:POKE 16,64:POKE 53774,64:GET #1,K')
    atari.type("A{BREAK}")
    assert atari.state == "waiting"
    atari.run("poker")
    atari.press("BREAK")
    assert atari.state == "ready"


def test_waiting_for_text(atari):
    atari.run('10 FOR I=1 TO 999:NEXT I:? "GO"\n20 GOTO 20', wait=False)
    atari.wait_for("GO")
    with pytest.raises(Hang, match="'STOP' did not appear within 50 frames; it is at line 20"):
        atari.wait_for("STOP", 50)
    atari.run("10 INPUT A")
    with pytest.raises(Hang, match="waits for a key"):
        atari.wait_for("GO")


def test_the_log_of_keys_plays_again(atari):
    atari.run("poker")
    atari.type("+\n{WAIT 7}{STICK1 UP FIRE 2}1\n\n")
    screen, keys = atari.screen, atari.keys_pressed
    atari.run("poker")
    atari.type(keys)
    assert atari.screen == screen


@pytest.mark.parametrize("loop", [250, 1500])
@pytest.mark.parametrize(
    ("control", "idle"),
    [("FIRE", "STRIG(0)"), ("FIRE", "STICK(0)*STRIG(0)"), ("START", "PEEK(53279)=7")],
)
def test_a_tap_is_seen_once(atari, control, idle, loop):
    atari.run(f"20 IF {idle} THEN 20\n30 N=N+1:FOR I=1 TO {loop}:NEXT I:GOTO 20")
    atari.press(control)
    atari.run_frames(400)
    assert atari.vars["N"] == 1


@pytest.mark.parametrize("text", ['? "NAME?:"', "REM ?:", "DATA ?:"])
def test_text_is_not_taken_for_machine_code(atari, text):
    atari.run(
        f"10 {text}\n20 POKE 19,0\n30 IF PEEK(19)<4 THEN 30\n"
        '40 POKE 764,255:OPEN #1,4,0,"K:":GET #1,K',
        wait=False,
    )
    atari.type("A")
    assert atari.vars["K"] == 65


def test_an_xls_memory_control_is_no_joystick(atari):
    atari.run('10 A=PEEK(54017):? "DONE"')
    assert ("DONE" in atari.screen, atari.state) == (True, "ready")


def test_a_peek_into_our_own_pages_does_not_cut_a_run_short(atari):
    atari.run("10 A=PEEK(55040):GOTO 10", wait=False)
    atari.run_frames(40)
    assert (atari.frames, atari.state) == (40, "running")


DEBOUNCED = "10 IF STRIG(0) THEN 10\n20 IF STRIG(0)=0 THEN 20\n30 N=N+1:A=1/(N-4):GOTO 10"


def test_a_program_that_waits_for_the_release_sees_each_tap(atari):
    atari.run(DEBOUNCED)
    atari.press("FIRE")
    atari.type("{FIRE}{FIRE}{WAIT 5}")
    assert atari.vars["N"] == 3


def test_a_program_that_waits_for_the_release_sees_taps_of_different_console_keys(atari):
    atari.run("10 C=PEEK(53279):IF C=7 THEN 10\n20 IF PEEK(53279)<>7 THEN 20\n30 N=N*10+C:GOTO 10")
    atari.type("{SELECT}{OPTION}{START}{WAIT 5}")
    assert atari.vars["N"] == 536


def test_run_shows_it_the_last_release_too(cli, listing):
    result = cli("run", listing(DEBOUNCED), "--keys", "{FIRE}" * 4)
    assert (result.exit_code, "error 11 at line 30" in result.stderr) == (1, True)


def test_run_says_when_the_keys_end_before_the_program_does(cli, listing):
    program = listing("10 IF STRIG(0) THEN 10\n20 FOR I=1 TO 900:NEXT I:? 1/0")
    assert "still running" in cli("run", program, "--keys", "{FIRE 5}").stderr
    assert cli("run", program, "--keys", "{FIRE 5}", "--frames", 900).exit_code == 1
