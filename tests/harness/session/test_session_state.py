"""Expressions, subroutines, screens in other modes, registers, snapshots and faults."""

import pytest

from atari.basic import tokenize
from atari.disk import boot_disk
from harness import Atari, BasicError, Crash, EmulatorError, Hang
from harness.emulator import machine
from harness.errors import VariableError
from harness.session import driver
from tests.support import machine_of

ROLLS = '10 OPEN #1,4,0,"K:"\n20 GET #1,K:R=RND(0):N=N+1:GOTO 20'


def test_eval_leaves_the_program_as_it_was(atari):
    atari.run("poker")
    atari.type("+")
    screen = atari.screen
    assert (atari.eval("b*2+m"), atari.eval("CHR$(193)"), atari.eval('"A"<"B"')) == (29, "⟦A⟧", 1)
    with pytest.raises(BasicError, match="error 11"):
        atari.eval("1/0")
    for wrong in ("1+", "1:NEW"):
        with pytest.raises(ValueError, match="not a BASIC expression"):
            atari.eval(wrong)
    assert atari.screen == screen
    atari.type("+")
    assert "Bet:$3" in atari.screen


def test_call_runs_one_subroutine_on_the_programs_own_screen(atari):
    atari.run("""
        10 DIM N$(9):GRAPHICS 18:? #6;"TITLE"
        20 IF STRIG(0) THEN 20
        100 S=A+B:? #6;N$:RETURN
    """)
    assert atari.call(100, {"N$": "ANN"}, A=2, B=3)["S"] == 5
    assert atari.call(100, {"N$": "BOB"}, A=4)["S"] == 7
    assert str(atari.screen).split() == ["TITLE", "ANN", "BOB"]


def test_load_does_not_run(atari):
    atari.load("10 X=1:END\n100 Y=1/A:RETURN")
    assert (atari.call(100, A=4)["Y"], atari.vars["X"]) == (0.25, 0)
    with pytest.raises(BasicError, match="error 11 at line 100"):
        atari.call(100, A=0)


@pytest.mark.parametrize(
    ("mode", "size"), [(1, (40, 24)), (2, (40, 14)), (17, (20, 24)), (18, (20, 12))]
)
def test_large_text(atari, mode, size):
    atari.run(f'10 GRAPHICS {mode}:POSITION 2,1:? #6;"Hi⟦!⟧"\n20 IF STRIG(0) THEN 20')
    assert (atari.screen.width, atari.screen.height) == size
    assert str(atari.screen.region(2, 1, 3)) == "HI!"


@pytest.mark.parametrize("mode", [*range(3, 12), 14, 15, 19, 24])
def test_pixels_agree_with_locate(atari, mode):
    atari.run(f"10 GRAPHICS {mode}:COLOR 7:PLOT 37,19:LOCATE 37,19,C\n20 IF STRIG(0) THEN 20")
    assert atari.pixel(37, 19) == atari.pixels.sum() == atari.vars["C"] > 0


def test_the_text_window_and_the_registers(atari):
    atari.run('10 GRAPHICS 7:SETCOLOR 1,3,4:SOUND 2,121,10,8:? "HELLO":INPUT A')
    assert atari.screen == atari.text_window
    assert (atari.screen.height, "HELLO" in atari.screen) == (4, True)
    assert (atari.colours[709], atari.sound[2], atari.sound[0].volume) == (52, (121, 10, 8), 0)
    atari.poke(53760, 33)
    assert (atari.sound[0].pitch, atari.peek(53279)) == (33, 7)


def test_a_seeded_restore_repeats_rnd_in_any_session(atari):
    atari.run(ROLLS)
    snapshot = atari.snapshot()

    def rolls(session):
        session.type("AB")
        return session.vars["R"], session.vars["N"]

    first = rolls(atari)
    atari.restore(snapshot)
    with Atari(seed=1) as other:
        other.restore(snapshot)
        assert rolls(atari) == rolls(other) == first
    atari.restore(snapshot, fast=True)
    assert rolls(atari)[1] == 2


@pytest.mark.parametrize("fast", [True, False])
def test_a_snapshot_holds_the_disk_and_the_chips(atari, fast):
    atari.run('10 INPUT A:SOUND 0,A,10,8:OPEN #1,8,0,"D:F":? #1;A:CLOSE #1:GOTO 10')
    atari.enter("1")
    snapshot = atari.snapshot()
    for _ in range(10):
        atari.enter("2")
        atari.restore(snapshot, fast=fast)
    assert (atari.file("F"), atari.sound[0].pitch, atari.vars["A"]) == (b"1\x9b", 1, 1)


def test_a_long_run_goes_on_in_a_new_process(atari, monkeypatch):
    monkeypatch.setattr(driver, "_KEYS_A_PROCESS", 5)
    monkeypatch.setattr(machine, "PLAYBACK_FRAMES", 500)
    atari.run(ROLLS)
    processes = {machine_of(atari).monitor.process.folder}
    for step in ("ABCDEFG", "{WAIT 600}H"):
        atari.type(step)
        processes.add(machine_of(atari).monitor.process.folder)
    assert (len(processes), atari.vars["N"]) == (3, 8)


def test_a_jammed_cpu_is_a_crash_and_a_snapshot_brings_it_back(atari):
    atari.run("10 INPUT A:POKE 1536,2:A=USR(1536)")
    snapshot = atari.snapshot()
    folder = machine_of(atari).monitor.process.folder
    with pytest.raises(Crash, match="illegal instruction"):
        atari.enter("1")
    assert not folder.exists()
    atari.restore(snapshot, fast=True)
    assert atari.state == "waiting"


def test_a_loop_without_the_vertical_blank_is_a_hang(atari):
    atari.limit = 900
    with pytest.raises(Hang, match="at line 20"):
        atari.run("10 POKE 54286,0\n20 GOTO 20")


@pytest.mark.parametrize(("option", "size"), [("--os-rom", 16384), ("--basic-rom", 8192)])
@pytest.mark.parametrize("fill", [b"\0", b"\xff"])
def test_a_rom_that_does_not_work(cli, tmp_path, option, size, fill):
    (tmp_path / "wrong.rom").write_bytes(fill * size)
    result = cli("run", "poker", option, "wrong.rom")
    assert (result.exit_code, "wrong.rom" in result.stderr) == (3, True)


def test_a_missing_rom(tmp_path):
    with pytest.raises(EmulatorError, match=r"gone\.rom: cannot read a BASIC ROM"):
        Atari(basic_rom=tmp_path / "gone.rom").run("poker")


def test_a_file_on_a_disk_runs_beside_its_neighbours_and_the_disk_is_kept(atari, tmp_path):
    text = '10 OPEN #1,4,0,"D:N.DAT":GET #1,K:OPEN #2,8,0,"D:OUT":PUT #2,K+1:END'
    image = boot_disk(None, files={"P.BAS": tokenize(text).program.to_bytes(), "N.DAT": b"A"})
    (tmp_path / "d.atr").write_bytes(image)
    atari.run(f"{tmp_path}/d.atr:P.BAS")
    assert (atari.file("OUT"), (tmp_path / "d.atr").read_bytes()) == (b"B", image)


ECHO = '10 OPEN #1,4,0,"K:"\n20 GET #1,K:GOTO 20'


def test_an_error_is_raised_once_and_the_prompt_then_takes_commands(atari):
    with pytest.raises(BasicError, match="at line 10"):
        atari.run("10 A=21:GOTO 99")
    atari.enter("? A*2")
    assert ("42" in atari.screen, atari.state) == (True, "ready")
    for _ in range(2):
        with pytest.raises(BasicError, match="at line 10"):
            atari.enter("RUN")


@pytest.mark.parametrize(("left", "right"), [(10, 15), (0, 10), (2, 23), (20, 5)])
def test_an_error_is_seen_between_any_margins(atari, left, right):
    with pytest.raises(BasicError, match="error 12 at line 10"):
        atari.run(f"10 POKE 82,{left}:POKE 83,{right}:GOTO 99")
    atari.press("ENTER")
    assert atari.state == "ready"


@pytest.mark.parametrize("detour", ["eval", "fast", "afresh"])
def test_a_lower_case_key_under_way_leaves_no_lock_behind(atari, detour):
    atari.run(ECHO)
    atari.press("a", wait=False)
    if detour == "eval":
        atari.eval("1")
    else:
        atari.restore(atari.snapshot(), fast=detour == "fast")
    atari.type("B")
    assert atari.vars["K"] == ord("B")


def test_eval_works_with_the_inverse_lock_on(atari):
    atari.run("5 POKE 694,128:A=2\n" + ECHO)
    assert (atari.eval("A+1"), atari.peek(694)) == (3, 128)


def test_break_does_not_wait_for_a_key_that_a_restore_undid(atari):
    atari.run("10 GOTO 10", wait=False)
    atari.run_frames(200)
    snapshot = atari.snapshot()
    atari.run_frames(300)
    atari.press("A", wait=False)
    atari.restore(snapshot, fast=True)
    start = atari.frames
    atari.press("BREAK")
    assert atari.frames - start < 70


def test_every_address_can_be_poked(atari):
    atari.run("10 INPUT A")
    atari.poke(0, 7)
    atari.poke(65535, atari.peek(65535))
    atari.poke(65535, 9)
    atari.sound  # noqa: B018 (asks the emulator, and so fetches memory anew)
    assert (atari.peek(0), atari.peek(65535)) == (7, 9)


def test_variables_without_a_value_are_left_out_of_a_dict(atari):
    atari.run("10 DIM S$(1):N=1:END :DIM T$(1),V(1)")
    assert (dict(atari.vars), len(atari.vars)) == ({"S$": "", "N": 1}, 2)


def test_a_poke_just_before_a_snapshot_is_in_it(atari):
    atari.run("10 INPUT A")
    atari.run_frames(1)
    atari.poke(1536, 7)
    atari.restore(atari.snapshot())
    assert atari.peek(1536) == 7


@pytest.mark.parametrize("machine", ["xl", "800"])
def test_a_split_screen_is_read_right_in_the_middle_of_printing(machine):
    with Atari(machine=machine) as atari:
        atari.run('10 GRAPHICS 2:? #6;"BIG":POKE 752,1:INPUT A\n20 POKE 656,0:? "SMALL":GOTO 20')
        assert "BIG" in atari.screen
        atari.type("1\n{WAIT 20}")
        for _ in range(300):
            atari.run_frames(1)
            assert (atari.screen.lines[0].strip(), "SMALL" in atari.text_window) == ("BIG", True)


def test_call_sets_its_variables_after_the_program_has_stopped(atari):
    atari.run("10 A=PEEK(764):GOTO 10\n100 B=A:RETURN")
    assert atari.call(100, A=5)["B"] == 5


def test_variables_that_are_held_follow_a_seeded_snapshot(atari):
    atari.run("10 A=1:INPUT K:? A*6")
    held = atari.vars
    atari.snapshot()
    held["A"] = 7
    atari.enter("0")
    assert "42" in atari.screen


def test_a_poke_that_switches_banks_leaves_the_ram_beneath_alone(atari):
    atari.run("10 INPUT K")
    banks = atari.peek(54017)
    atari.poke(54017, banks | 2)
    atari.poke(1536, 0)
    atari.poke(49152, atari.peek(49152))
    atari.peek(54017)
    assert atari.read(40960, 256) == bytes(256)


def test_a_string_has_the_room_of_its_dim(atari):
    atari.run('10 DIM A$(12):A$="HI":N=1')
    assert atari.vars.room("A$") == 12
    with pytest.raises(VariableError, match="not a string"):
        atari.vars.room("N")
