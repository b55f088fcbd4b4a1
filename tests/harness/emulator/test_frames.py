"""Every run ends at the frame that was asked for, whatever the program does to the machine."""

import json
import os
import signal
import threading

import pytest

from harness import Atari, Crash, EmulatorError, Hang
from harness.emulator import journal, pipes
from tests.support import machine_of


def machine_code(code, then="GOTO 30"):
    data = bytes.fromhex(code)
    numbers = ",".join(map(str, data))
    return (
        f"10 FOR I=0 TO {len(data) - 1}:READ B:POKE 1536+I,B:NEXT I:DATA {numbers}\n"
        f"20 X=USR(1536)\n30 {then}\n"
    )


# Counts frames by the beam, in $CB and $CC: wait for VCOUNT 0, then for VCOUNT 100.
COUNT = "AD 0B D4 D0 FB  AD 0B D4 C9 64 D0 F9  E6 CB D0 F0  E6 CC D0 EC"
NO_BLANK = "78  A9 00 8D 0E D4"
ROM_OFF, ROM_ON = "A9 FC 8D 01 D3", "A9 FD 8D 01 D3"
BLANK = "A9 40 8D 0E D4"
OWN_NMI = "A9 40 8D FF 06  A9 FF 8D FA FF  A9 06 8D FB FF"  # an RTI at $06FF
SILENCERS = {
    "the blank off": NO_BLANK,
    "an interrupt of its own under the ROM": NO_BLANK + ROM_OFF + OWN_NMI + BLANK,
    "banks switched and back": NO_BLANK + ROM_OFF + ROM_ON + BLANK,
    "our pages cleared": "A9 00 AA  9D 00 D6 9D 00 D7 E8 D0 F7",
}


@pytest.mark.parametrize("pal", [False, True])
@pytest.mark.parametrize("seed", [None, 1])
@pytest.mark.parametrize("silencer", SILENCERS.values(), ids=SILENCERS)
def test_the_frames_are_those_that_the_beam_shows(silencer, seed, pal):
    with Atari(seed=seed, pal=pal) as atari:

        def by_the_beam():
            return atari.peek(0xCB) + 256 * atari.peek(0xCC)

        atari.run(machine_code(silencer + COUNT), wait=False)
        atari.run_frames(120)
        start = by_the_beam()
        assert start > 0
        for frames in (1, 2, 300):
            atari.run_frames(frames)
        assert (atari.frames, by_the_beam() - start) == (423, 303)


def test_frames_without_the_blank_count_when_it_comes_back(atari):
    atari.run("10 INPUT A:POKE 54286,0:FOR I=1 TO 900:NEXT I:POKE 54286,64:INPUT A")
    frames, clock = atari.frames, atari.peek(20)
    atari.enter("1")
    assert atari.frames - frames > (atari.peek(20) - clock) % 256 + 10


@pytest.mark.parametrize("seed", [None, 5])
def test_taking_a_run_back_keeps_what_chance_had_decided(seed):
    with Atari(seed=seed) as atari:
        atari.run("10 A=RND(0):INPUT K:B=RND(0):INPUT K:POKE 54286,0\n20 GOTO 20")
        atari.enter("1")
        before, process = dict(atari.vars), machine_of(atari).monitor.process
        atari.type("1\n{WAIT 50}")
        assert machine_of(atari).monitor.process is not process
        assert dict(atari.vars) == before


def test_the_slow_way_gives_the_same_run(monkeypatch):
    def play():
        with Atari(seed=2) as atari:
            atari.run("10 INPUT K\n20 A=A+RND(0):IF STRIG(0) THEN 20\n30 INPUT K:B=RND(0)")
            atari.type("1\n{WAIT 40}{FIRE}2\n")
            return atari.frames, dict(atari.vars)

    fast = play()
    monkeypatch.setattr(journal, "_MOST_ENTRIES", 0)
    assert play() == fast


def test_a_key_request_after_a_long_quiet_time_is_seen_at_its_frame(atari):
    atari.run("10 POKE 54286,0:FOR I=1 TO 9000:NEXT I:INPUT A", wait=False)
    start = atari.snapshot()
    atari.wait()
    in_strides = atari.frames
    atari.restore(start)
    while atari.state == "running":
        atari.run_frames(1)
    assert atari.frames - 1 == in_strides > 100


def test_a_key_is_given_although_its_hook_was_wiped(atari):
    wipe = "68" + NO_BLANK + ROM_OFF + ROM_ON + BLANK + "58 60"
    atari.run(machine_code(wipe, 'CLOSE #1:OPEN #1,4,0,"K:":X=USR(1536):GET #1,K:T=T+K:GOTO 30'))
    atari.type("AB")
    assert (atari.vars["T"], atari.state) == (131, "waiting")


def test_a_snapshot_needs_no_vertical_blank(atari):
    atari.run("10 POKE 54286,0\n20 N=N+1:GOTO 20", wait=False)
    atari.run_frames(100)
    snapshot, count = atari.snapshot(), atari.vars["N"]
    atari.run_frames(20)
    assert atari.vars["N"] > count
    atari.restore(snapshot, fast=True)
    assert atari.vars["N"] == count


def test_the_command_stops_there_too(cli, listing):
    program = listing(machine_code(NO_BLANK + ROM_OFF + OWN_NMI + BLANK + COUNT))
    result = cli("run", program, "--frames", 300, "--json")
    assert (result.exit_code, json.loads(result.stdout)["frames"]) == (0, 300)


def test_a_brk_is_no_crash(atari):
    atari.run(machine_code("68 00 EA 60", '? "DONE"'))
    assert ("DONE" in atari.screen, atari.state) == (True, "ready")


def test_a_brk_reaches_the_programs_own_handler(atari):
    # It points VBREAK at INC $CB; PLA; RTI, and meets BRK 200 times.
    code = "68  A9 13 8D 06 02  A9 06 8D 07 02  A0 C8  00 EA 88 D0 FB  60  E6 CB 68 40"
    atari.run(machine_code(code, "N=PEEK(203):INPUT K"))
    assert (atari.vars["N"], atari.state) == (200, "waiting")


def test_endless_brks_are_a_hang():
    with Atari(limit=200) as atari:
        with pytest.raises(Hang):
            atari.run(machine_code("00 EA 4C 00 06"))
        assert atari.frames == 200


def test_a_jam_after_the_last_frame_is_no_crash(atari):
    atari.run("10 POKE 54286,0:FOR I=1 TO 4000:NEXT I:POKE 1536,2:A=USR(1536)", wait=False)
    atari.run_frames(80)
    assert (atari.frames, atari.state) == (80, "running")
    with pytest.raises(Crash, match="illegal instruction"):
        atari.wait()
    assert atari.vars["I"] > 3900


def test_a_paused_emulator_is_waited_for(atari):
    atari.run("10 INPUT A:FOR I=1 TO 500:NEXT I:? A*2")
    pid = machine_of(atari).monitor.process.child.pid
    os.kill(pid, signal.SIGSTOP)
    threading.Timer(1.5, os.kill, (pid, signal.SIGCONT)).start()
    atari.enter("21")
    assert "42" in atari.screen


def test_one_that_stays_paused_is_the_environments_fault(atari, monkeypatch):
    atari.run("10 INPUT A")
    monkeypatch.setattr(pipes, "_PATIENCE", 40)
    os.kill(machine_of(atari).monitor.process.child.pid, signal.SIGSTOP)
    with pytest.raises(EmulatorError, match="paused"):
        atari.press("1")
