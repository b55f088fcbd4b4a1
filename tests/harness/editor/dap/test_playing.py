"""The program while it runs: its screen, its input, and a pause."""

import base64
import io

import pytest
from PIL import Image

ASKS = '10 DIM N$(9):? "NAME";\n20 INPUT N$\n30 ? "HELLO ";N$\n40 GOTO 20\n'
STICK = '10 S=STICK(0):IF S=L THEN 10\n20 L=S:? "<";S;">";\n30 GOTO 10\n'


def test_keys_come_from_the_launch_a_request_and_the_console(client, listing):
    client.launch(listing(ASKS), keys="ANN{ENTER}")
    client.see("HELLO ANN")
    client.ask("pyatari/keys", keys="⟦B⟧")
    client.evaluate("keys ob{ENTER}")
    client.see("HELLO ⟦B⟧ob")
    screen = client.evaluate("screen", context=None)
    assert "HELLO ANN" in screen
    assert screen.split("\n")[-1].strip()
    assert "has no key 'NOPE'" in client.refusal("pyatari/keys", keys="{NOPE}")
    assert "has no STICK3" in client.refusal("pyatari/keys", keys="{STICK3 UP}")


def test_each_stop_has_its_screen(client, listing):
    client.launch(listing('10 SETCOLOR 2,3,4:? "HI"\n20 X=1\n30 END'), 2)
    client.stop()
    client.screen = None
    client.stop("next")
    picture = Image.open(io.BytesIO(base64.b64decode(client.screen["png"])))
    assert picture.getpixel((168, 200)) == 0x34
    assert "  HI" in client.screen["text"]
    assert "  HI" in [row.rstrip() for row in client.values(client.scopes()["Screen"]).values()]


def test_a_step_over_an_input_waits_for_its_keys(client, listing):
    client.launch(listing(ASKS), 2)
    client.stop()
    client.ask("next", threadId=1)
    client.hear("waits for a key")
    client.evaluate("keys AL{ENTER}")
    assert client.stop() == ("step", 3)


def test_a_pause_in_the_middle_of_a_statement_leaves_no_later_stop(client, listing):
    client.launch(listing(ASKS))
    client.hear("waits for a key")
    assert client.evaluate("PEEK(20)") == client.evaluate("PEEK(20)")  # no frame is run meanwhile
    assert client.stop("pause") == ("pause", 2)
    client.evaluate("keys AL{ENTER}")
    client.ask("continue", threadId=1)
    client.see("HELLO AL")
    assert not [each for each in client.events if each["event"] == "stopped"]


def test_endless_machine_code_can_be_paused(client, listing):
    client.launch(listing("10 POKE 1536,76:POKE 1537,0:POKE 1538,6\n20 X=USR(1536)"), 2)
    client.stop()
    client.ask("next", threadId=1)
    assert client.stop("pause") == ("pause", 2)


def test_a_running_program_takes_breakpoints_and_a_pause(client, listing):
    program = listing('10 ? "GO"\n20 X=X+1\n30 GOTO 20\n')
    client.launch(program, fast=False)
    client.see("GO")
    assert "not stopped" in client.refusal("stackTrace", threadId=1)
    assert "pause the program" in client.refusal("evaluate", expression="X=0", context="repl")
    client.break_at(program, 3)
    assert client.stop() == ("breakpoint", 3)
    client.break_at(program)
    client.ask("continue", threadId=1)
    assert client.stop("pause")[0] == "pause"


def test_a_stray_key_holds_up_neither_the_joystick_nor_break(client, listing):
    client.launch(listing(STICK), keys="X")
    client.see("<15>")
    client.ask("pyatari/keys", keys="{STICK0 LEFT 10}")
    client.see("<15><11><15>")
    client.ask("pyatari/keys", hold="STICK0 UP")
    client.see("<11><15><14>")
    client.ask("pyatari/keys", hold="")
    client.see("<14><15>")
    client.ask("pyatari/keys", keys="{BREAK}")
    assert client.event("exited") == {"exitCode": 0}
    assert "ended with input left over: X\n" in client.console


@pytest.mark.parametrize(
    ("text", "cause"),
    [("10 BYE", "the program left BASIC"), ("10 POKE 1536,2:X=USR(1536)", "called from line 10")],
)
def test_a_program_that_crashes_or_leaves_basic_has_failed(client, listing, text, cause):
    client.launch(listing(text))
    assert client.event("exited") == {"exitCode": 1}
    assert cause in client.console
