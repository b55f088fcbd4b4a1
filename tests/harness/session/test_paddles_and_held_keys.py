import json
import shlex

import pytest

from atari import Screen, keys
from harness import Atari, Game, Hang, Lockstep
from tests.support import pace_searches, xex

MACHINES = [{}, {"machine": "800"}, {"roms": ""}, {"roms": "", "machine": "800", "strict": True}]
GETS = '10 OPEN #1,4,0,"K:"\n20 GET #1,K:N=N+1:GOTO 20'


@pytest.fixture(params=MACHINES, ids=str)
def each(request):
    with Atari(**request.param, limit=600) as atari:
        yield atari


def values(atari, names):
    return [atari.vars[name] for name in names]


# Paddles


def test_a_program_that_reads_only_a_paddle_polls(each):
    each.run("10 P=PADDLE(0):GOTO 10")
    assert (each.state, each.vars["P"]) == ("waiting", 228)
    for position in (114, 0, 228):
        each.type(f"{{PADDLE0 {position}}}")
        assert each.vars["P"] == position


def test_a_paddle_stays_and_is_seen_in_its_shadow_and_its_register(each):
    each.run("10 A=PADDLE(1):B=PEEK(625):C=PEEK(53761):D=PEEK(53760):E=PADDLE(2):GOTO 10")
    each.type("{PADDLE1 50}{PADDLE0 7}{WAIT 300}")
    assert values(each, "ABCDE") == [50, 50, 50, 7, 228]


def test_a_turned_paddle_leaves_the_sound_alone(each):
    each.run("10 P=PEEK(53760):SOUND 0,P,10,8:GOTO 10")
    each.type("{PADDLE0 100}{WAIT 10}{PTRIG0}{PADDLE0 101}{WAIT 10}")
    assert [note.pitch for note in each.played if note.pitch != 228][-2:] == [100, 101]


def test_the_register_holds_steady_during_a_tap(each):
    each.run("10 N=N+(PEEK(53760)<>9):T=T+(STRIG(0)=0):GOTO 10", wait=False)
    each.type("{PADDLE0 9}{FIRE}")
    assert each.vars["N"] == 0 < each.vars["T"]


def test_machine_code_that_loads_the_register_sees_the_paddle(atari):
    atari.run("""
        10 FOR I=0 TO 10:READ B:POKE 1536+I,B:NEXT I
        20 DATA 104,173,1,210,133,212,169,0,133,213,96
        30 S=STRIG(0):P=USR(1536):GOTO 30
    """)
    atari.type("{PADDLE1 77}{WAIT 5}")
    assert atari.vars["P"] == 77


def test_paddles_are_turned_together_and_each_position_of_one_is_seen(atari):
    atari.run('10 ? PADDLE(1);"/";PADDLE(0);" ";:GOTO 10', wait=False)
    atari.type("{PADDLE0 1}{PADDLE1 2}{PADDLE0 3}{PADDLE0 4}")
    assert atari.screen.lines[0].split()[:3] == ["2/1", "2/3", "2/4"]


def test_a_paddles_trigger_is_also_a_direction_of_the_joystick(each):
    each.run("10 A=PTRIG(0):B=PTRIG(3):S=STICK(0):T=STICK(1):P=PEEK(54016):GOTO 10")
    each.hold("PTRIG3")
    each.run_frames(10)
    assert values(each, "ABSTP") == [1, 0, 15, 7, 127]
    each.release("PTRIG3")
    each.type("{PTRIG0 10}")
    assert values(each, "ABSTP") == [0, 1, 11, 15, 251]


def test_each_tap_of_a_paddles_trigger_counts_once(each):
    each.run("10 IF PTRIG(1) THEN 10\n20 N=N+1\n30 IF PTRIG(1)=0 THEN 30\n40 GOTO 10")
    each.type("{PTRIG1}{PTRIG1}{PTRIG1}")
    assert each.vars["N"] == 3


def test_an_800_has_eight_paddles_and_an_xl_shows_its_four_twice():
    program = "10 A=PADDLE(7):B=PADDLE(3):C=PTRIG(7):GOTO 10"
    with Atari(machine="800") as atari:
        atari.run(program)
        atari.type("{PADDLE7 70}{PTRIG7 5}")
        assert values(atari, "ABC") == [70, 228, 0]
    with Atari() as atari:
        atari.run(program)
        atari.type("{PADDLE3 30}{PTRIG3 5}")
        assert values(atari, "ABC") == [30, 30, 0]
        for name in ("PADDLE4 1", "PTRIG4"):
            with pytest.raises(ValueError, match="an XL has only the paddles 0 to 3"):
                atari.press(name)


@pytest.mark.parametrize("seed", [None, 1])
def test_paddles_go_back_with_a_snapshot(seed):
    with Atari(seed=seed) as atari:
        atari.run("10 A=PEEK(53760):B=PADDLE(1):GOTO 10")
        atari.paddle(0, 10)
        saved = atari.snapshot()
        atari.type("{PADDLE0 20}{PADDLE1 30}{WAIT 5}")
        atari.restore(saved)
        atari.run_frames(5)
        assert values(atari, "AB") == [10, 228]
        assert atari.keys_pressed == "{PADDLE0 10}{WAIT 5}"


def test_a_program_with_other_input_too_is_not_called_hung_at_its_paddle(each):
    each.run('10 IF PTRIG(0) THEN 10\n20 ? "GO":INPUT A')
    each.press("PTRIG0")
    assert "GO" in each.screen


def test_a_program_that_reads_them_in_passing_is_not_stopped_there(each):
    reads = "A=PADDLE(0)+PTRIG(0)+PEEK(53775)+PEEK(754)"
    each.run(f"10 {reads}")
    assert each.state == "ready"
    each.run(f"10 FOR I=1 TO 150:{reads}:NEXT I:INPUT B")
    assert each.vars["I"] == 151


def test_explore_turns_paddles_and_run_repeats_what_it_finds(cli, listing, monkeypatch):
    pace_searches(monkeypatch)
    program = listing("10 IF PTRIG(1) THEN 10\n20 IF PADDLE(1)=93 THEN A=1/0\n30 GOTO 10\n")
    result = cli("explore", program, "--seconds", 3, "--jobs", 1, "--json")
    [finding] = json.loads(result.stdout)["findings"]
    assert "{PADDLE1 93}" in finding["repeat"]
    assert "error 11" in cli(*shlex.split(finding["repeat"])[1:]).stderr


def test_an_executable_sees_a_paddle_and_a_held_key(atari):
    copies = "lda $270 | sta $600 | lda $D201 | sta $601 | lda $D209 | sta $602 | lda $D20F"
    atari.run(xex(f"again: {copies} | sta $603 | jmp again"))
    atari.type("{PADDLE0 5}{PADDLE1 6}B")
    atari.hold("A")
    atari.restore(atari.snapshot())
    atari.run_frames(20)
    assert list(atari.read(0x600, 4)) == [5, 6, 63, 251]
    atari.release("A")
    atari.run_frames(1)
    assert atari.peek(0x603) == 255


# Keys that stay down


def test_a_held_key_reaches_a_programs_own_handler(atari):
    atari.run("""
        10 FOR I=0 TO 7:READ B:POKE 1536+I,B:NEXT I:POKE 520,0:POKE 521,6
        20 DATA 173,9,210,141,255,6,104,64
        30 S=STRIG(0):GOTO 30
    """)
    atari.type("{HOLD A 5}")
    assert (atari.peek(0x6FF), atari.peek(764)) == (63, 255)


def test_run_holds_a_key_for_a_program_that_reads_the_keyboards_registers(cli, listing):
    program = listing('10 IF PEEK(53775)=255 THEN 10\n20 ? "KEY ";PEEK(53769)\n')
    result = cli("run", program, "--keys", "{HOLD 1 30}")
    assert (result.exit_code, result.stdout.split("\n")[0].strip()) == (0, "KEY 31")


def test_a_held_key_shows_in_all_four_places_until_it_is_released(each):
    each.run("10 A=PEEK(764):B=PEEK(754):C=PEEK(53769):D=PEEK(53775):GOTO 10")
    for name, seen in [
        ("A", [63, 63, 63, 251]),
        ("?", [102, 102, 102, 243]),
        ("SHIFT", [102, 102, 102, 247]),
        ("SPACE", [33, 33, 33, 251]),
    ]:
        each.hold(name)
        each.run_frames(10)
        assert values(each, "ABCD") == seen
        each.release(name)
        each.run_frames(10)
        assert values(each, "ABCD") == [*seen[:3], 255]


def test_a_key_is_down_for_just_its_frames(each):
    each.run("""
        10 IF PEEK(53775)=255 THEN 10
        20 POKE 20,0
        30 IF PEEK(53775)<255 THEN 30
        40 T=PEEK(20)
    """)
    each.type("{HOLD X 20}{WAIT 5}")
    assert each.vars["T"] == pytest.approx(20, abs=1)


@pytest.mark.parametrize(
    "program", [GETS, "10 IF PEEK(764)=255 THEN 10\n20 K=65:POKE 764,255:N=N+1:GOTO 10"]
)
def test_a_held_key_repeats_after_48_frames_and_then_every_6(each, program):
    each.run(program)
    each.type("{HOLD A 40}{WAIT 60}")
    assert each.vars["N"] == 1
    each.type("{HOLD A 81}{WAIT 60}")
    assert values(each, "NK") == [1 + 1 + 6, 65]
    each.type("A")
    assert each.vars["N"] == 9


def test_a_held_key_goes_with_the_joystick_but_not_with_another_key(atari):
    atari.run("10 S=STICK(0):K=PEEK(53769):GOTO 10")
    atari.stick("up")
    atari.hold("q")
    atari.run_frames(5)
    assert values(atari, "SK") == [14, 47]
    with pytest.raises(ValueError, match="only one key at a time, so not W and q"):
        atari.hold("W")


def test_a_key_that_the_program_cannot_see_leads_to_advice(each):
    each.run("10 IF PEEK(53775)=255 THEN 10")
    with pytest.raises(Hang, match="HOLD A 30"):
        each.type("A")


class Bat(Game):
    program = """
        10 POKE 752,1:? CHR$(125);
        20 P=PADDLE(0):F=F+1-PTRIG(0):D=D+(PEEK(53775)=251):K=PEEK(53769):GOTO 20
    """

    def start(self, atari):
        atari.run(self.program, wait=False)
        atari.paddle(0, 228)
        atari.hold("SHIFT")
        atari.release("SHIFT")
        atari.wait()
        return {"P": 0, "F": 0, "D": 0, "K": 0}

    def reads_per_tick(self, state, key):
        return 4

    def step(self, state, key, chance):
        state = state | {"P": state["P"] or 228, "K": state["K"] or 255}
        if key.startswith("PADDLE0"):
            return state | {"P": int(key.split()[1])}
        if key == "HOLD A":
            return state | {"D": state["D"] + 1, "K": 63}
        return state | {"F": state["F"] + (key == "PTRIG0")}

    def view(self, state):
        return Screen()

    def expected_values(self, state):
        return state


def test_lockstep_follows_them_by_the_tick_and_restarts_wholly(each):
    play = Lockstep(each, Bat())
    play.type("{PADDLE0 9}{PTRIG0 3}{HOLD A 2}{WAIT 2}{PADDLE0 10}")
    assert play.state == {"P": 10, "F": 3, "D": 2, "K": 63}
    play.restart()
    play.type("{WAIT 20}")
    assert values(each, "PK") == [228, 255]


def test_a_key_that_is_held_for_reads_is_not_lost_on_a_get(atari):
    atari.run(GETS)
    atari.type("{HOLD A 3 READS}")
    assert values(atari, "NK") == [1, 65]


# The text of the steps


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("paddle 114", "PADDLE0 114"),
        ("ptrig", "PTRIG0"),
        ("PTRIG1 PTRIG0 3 READS", "PTRIG1 PTRIG0 3 READS"),
        ("hold a 30", "HOLD a 30"),
        ("HOLD return 2", "HOLD ENTER 2"),
        ("HOLD shift-space 2", "HOLD SHIFT-SPACE 2"),
        ("HOLD A 3 reads", "HOLD A 3 READS"),
        ("HOLD 2 2", "HOLD 2 2"),
        ("HOLD FIRE 2", "FIRE0 2"),
    ],
)
def test_a_step_has_a_name_that_reads_as_the_same(text, name):
    assert keys.step(text).name == name
    assert keys.step(name) == keys.step(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("PADDLE0 229", "from 0 to 228"),
        ("PADDLE0 -1", "from 0 to 228"),
        ("PADDLE0 1.5", "from 0 to 228"),
        ("PADDLE0", "as in {PADDLE0 114}"),
        ("PADDLE0 114 30", "as in {PADDLE0 114}"),
        ("PADDLE8 1", "numbered from 0 to 7"),
        ("PADDLE4 1", "only the paddles 0 to 3"),
        ("PTRIG8", "no joystick direction, trigger"),
        ("HOLD A", "as in {HOLD A 30}"),
        ("HOLD A -1", "as in {HOLD A 30}"),
        ("HOLD AB 3", "has no key 'AB'"),
        ("HOLD BREAK 3", "has no key 'BREAK'"),
    ],
)
def test_a_bad_step_is_wrong_usage(cli, listing, text, cause):
    result = cli("run", listing("10 P=PADDLE(0):GOTO 10\n"), "--keys", f"{{{text}}}")
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize("arguments", [(0, 229), (0, 1.5), (-1, 5), (0, None), (True, 5)])
def test_paddle_refuses_bad_values(atari, arguments):
    with pytest.raises(ValueError, match="paddle"):
        atari.paddle(*arguments)
