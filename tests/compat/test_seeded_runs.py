"""Users' golden screens and replays rest on what a seed does, so that must not change.

RND follows the clock: one cycle more in the boot code, the D: handler or a hook shows here.
Each scenario drives the machine in one way, and yields what it saw along the way.
"""

import json

import pytest

from atari import Screen
from harness import BasicError, Game, Lockstep

pytestmark = pytest.mark.usefixtures("same_emulator")

KEYBOARD = 'OPEN #1,4,0,"K:"'
ROLLS = f"10 {KEYBOARD}\n20 R=RND(0):GET #1,K:GOTO 20\n100 R=RND(0)+K:RETURN"


def seen(atari):
    """The last random number, which every program here keeps in R, and the frame."""
    return [atari.vars["R"], atari.frames]


def get_and_wait(atari):
    atari.run(ROLLS)
    yield seen(atari)
    for keys in ("A", "bC{ESC}", "{WAIT 10}D", "{WAIT 300}{CTRL-A}"):
        atari.type(keys)
        yield seen(atari)


def input_lines(atari):
    atari.run('10 DIM A$(20)\n20 R=RND(0):? "NAME";:INPUT A$:INPUT N:GOTO 20')
    atari.type("ANN{ENTER}12{ENTER}")
    yield seen(atari)
    atari.enter("BOB")
    atari.enter("3")
    yield seen(atari)


def peek_without_polling(atari):
    atari.run(
        f"10 {KEYBOARD}\n20 FOR I=1 TO 50:P=PEEK(20)+PEEK(88):NEXT I:R=RND(0):GET #1,K:GOTO 20"
    )
    yield seen(atari)
    atari.type("A")
    yield seen(atari)


POLLS_KEYS = "10 R=RND(0)\n20 IF PEEK(764)=255 THEN 20\n30 POKE 764,255:GOTO 10"


def peek_polling(atari):
    atari.run(POLLS_KEYS)
    for keys in ("A", "BC", "{WAIT 7}D"):
        atari.type(keys)
        yield seen(atari)


def peek_polling_by_frames(atari):
    atari.run(POLLS_KEYS, wait=False)
    atari.run_frames(400)
    for key in "AB":
        atari.press(key, wait=False)
        atari.run_frames(9)
        yield seen(atari)


def console_polling(atari):
    atari.run("10 R=RND(0)\n20 IF PEEK(53279)=7 THEN 20\n30 IF PEEK(53279)<7 THEN 30\n40 GOTO 10")
    for keys in ("{START}", "{SELECT 5}{WAIT 3}"):
        atari.type(keys)
        yield seen(atari)


POLLS_STICK = "10 R=RND(0)\n20 IF STICK(0)=15 AND STRIG(0) THEN 20\n30 GOTO 10"


def stick_polling(atari):
    atari.run(POLLS_STICK)
    for keys in ("{STICK0 LEFT 5}", "{FIRE}", "{STICK0 UP-RIGHT FIRE 3}{WAIT 4}"):
        atari.type(keys)
        yield seen(atari)


def held_controls(atari):
    atari.run(POLLS_STICK, wait=False)
    atari.run_frames(400)
    atari.stick("down")
    atari.run_frames(6)
    yield seen(atari)
    atari.stick("center")
    atari.hold("FIRE")
    atari.run_frames(4)
    atari.release("FIRE")
    atari.run_frames(4)
    yield seen(atari)


def break_key(atari):
    atari.run(ROLLS)
    atari.type("A{BREAK}")
    atari.enter("GOTO 20")
    yield seen(atari)


def break_in_a_loop(atari):
    atari.run(f"10 {KEYBOARD}:GET #1,K\n20 R=RND(0):GOTO 20")
    atari.type("A{BREAK}")
    yield seen(atari)


def reset_key(atari):
    atari.run(ROLLS)
    atari.type("A{RESET}")
    atari.enter("R=RND(0)")
    yield seen(atari)


def trapped_errors(atari):
    atari.run(f"""
        10 {KEYBOARD}
        20 TRAP 30:A=1/0
        30 TRAP 40:OPEN #2,4,0,"D:NONE"
        40 CLOSE #2:R=RND(0):GET #1,K:GOTO 20
    """)
    yield seen(atari)
    atari.type("A")
    yield seen(atari)


def going_on_after_an_error(atari):
    atari.run(f"10 {KEYBOARD}\n20 GET #1,K:R=RND(0):A=1/0")
    for _ in range(2):
        with pytest.raises(BasicError) as raised:
            atari.type("A")
        yield [*seen(atari), raised.value.code, raised.value.line]
        atari.enter("R=RND(0)")
        yield seen(atari)
        atari.enter("GOTO 20")


def end_and_run_again(atari):
    atari.run('10 R=RND(0):? "DONE":END')
    yield seen(atari)
    atari.enter("RUN")
    yield seen(atari)


def snapshots(atari):
    atari.run(ROLLS)
    atari.type("A")
    snapshot = atari.snapshot()
    atari.type("B")
    yield seen(atari)
    for keys, fast in (("BC", False), ("B", True)):
        atari.restore(snapshot, fast=fast)
        atari.type(keys)
        yield seen(atari)


def evaluating(atari):
    atari.run(ROLLS)
    yield atari.eval("RND(0)")
    atari.type("A")
    yield seen(atari)


def calling(atari):
    atari.load(ROLLS)
    for number in (1, 2):
        atari.call(100, K=number)
        yield seen(atari)


class Rolls(Game):
    program = f'10 {KEYBOARD}:GRAPHICS 0:POKE 752,1:? "";\n20 R=RND(0):GET #1,K:GOTO 20'

    def start(self, atari):
        self.screen = atari.screen
        return atari.vars["R"]

    def chance(self, atari, state, key):
        return atari.vars["R"]

    def step(self, state, key, chance):
        return chance

    def view(self, state) -> Screen:
        return self.screen


def lockstep_with_restart(atari):
    play = Lockstep(atari, Rolls())
    for opening in ("", "", "AB", "AB", "A"):
        play.restart(opening)
        play.type("CD")
        yield [play.state, atari.frames]


def disk_files(atari):
    atari.run(f"""
        10 DIM A$(40):{KEYBOARD}
        20 OPEN #2,8,0,"D:F":FOR I=1 TO 40:? #2;"RECORD ";I:NEXT I:CLOSE #2:GOSUB 100
        30 OPEN #2,4,0,"D:F":FOR I=1 TO 20:INPUT #2,A$:NEXT I:NOTE #2,S,B:GOSUB 100
        40 FOR I=1 TO 15:INPUT #2,A$:NEXT I:POINT #2,S,B:INPUT #2,A$:CLOSE #2:GOSUB 100
        50 OPEN #2,12,0,"D:F":POINT #2,S,B:PUT #2,65:POINT #2,S,Z:GET #2,C:CLOSE #2:GOSUB 100
        60 OPEN #2,9,0,"D:F":? #2;"MORE":NOTE #2,T,C:CLOSE #2:GOSUB 100
        70 OPEN #2,8,0,"D:F":? #2;"ANEW":CLOSE #2:OPEN #2,6,0,"D:*.*":INPUT #2,A$:CLOSE #2:GOSUB 100
        80 XIO 32,#2,0,0,"D:F,G":XIO 35,#2,0,0,"D:G":XIO 36,#2,0,0,"D:G":XIO 33,#2,0,0,"D:G"
        90 SAVE "D:COPY":GOSUB 100:END
        100 R=RND(0):GET #1,K:RETURN
    """)
    for _ in range(7):
        yield seen(atari)
        atari.type("A")


def pointing_in_a_replaced_file(atari):
    atari.run("""
        10 DIM A$(40):FOR J=1 TO 3:OPEN #2,8,0,"D:F":FOR I=1 TO 30:? #2;"RECORD ";I:NEXT I:CLOSE #2
        20 OPEN #2,4,0,"D:F":FOR I=1 TO 20:INPUT #2,A$:NEXT I:NOTE #2,S,B:CLOSE #2
        30 OPEN #2,4,0,"D:F":POINT #2,S,B:INPUT #2,A$:CLOSE #2:NEXT J:R=RND(0)
    """)
    yield [*seen(atari), atari.vars["A$"], atari.vars["S"]]


def pointing_after_load(atari):
    """Far into the disk, where sector numbers take two bytes, and from a direct RUN."""
    atari.load("""
        10 OPEN #2,8,0,"D:F":? #2;"A":CLOSE #2:DIM A$(17000):A$(17000)="X"
        20 OPEN #2,8,0,"D:G":? #2;A$;A$:NOTE #2,S,B:? #2;"END":CLOSE #2
        30 OPEN #3,4,0,"D:G":POINT #3,S,B:GET #3,C:CLOSE #3
        40 OPEN #7,12,0,"D:G":POINT #7,S,B:GET #7,C:CLOSE #7:R=RND(0)
    """)
    atari.enter("RUN")
    yield [*seen(atari), atari.vars["S"], atari.vars["C"]]


def machine_code(atari):
    """PLA, then a loop of 256 turns, then RTS."""
    atari.run(f"""
        10 {KEYBOARD}:FOR I=0 TO 6:READ B:POKE 1536+I,B:NEXT I:DATA 104,162,0,202,208,253,96
        20 A=USR(1536):R=RND(0):GET #1,K:GOTO 20
    """)
    yield seen(atari)
    atari.type("AB")
    yield seen(atari)


def vertical_blank_off_for_a_moment(atari):
    """The release did not count the frames that passed meanwhile, so only RND is kept."""
    atari.run(f"""
        10 {KEYBOARD}
        20 POKE 54286,0:FOR I=1 TO 100:NEXT I:POKE 54286,64:R=RND(0):GET #1,K:GOTO 20
    """)
    for keys in ("A", "{WAIT 5}B"):
        yield atari.vars["R"]
        atari.type(keys)
    yield atari.vars["R"]


def graphics_and_sound(atari):
    atari.run(f"""
        10 {KEYBOARD}:GRAPHICS 7:COLOR 1
        20 SOUND 0,99,10,8:DRAWTO RND(0)*159,RND(0)*79:? "LINE":R=RND(0):GET #1,K:GOTO 20
    """)
    atari.type("AB")
    yield seen(atari)


SCENARIOS = [
    get_and_wait,
    input_lines,
    peek_without_polling,
    peek_polling,
    peek_polling_by_frames,
    console_polling,
    stick_polling,
    held_controls,
    break_key,
    break_in_a_loop,
    reset_key,
    trapped_errors,
    going_on_after_an_error,
    end_and_run_again,
    snapshots,
    evaluating,
    calling,
    lockstep_with_restart,
    disk_files,
    pointing_in_a_replaced_file,
    pointing_after_load,
    machine_code,
    vertical_blank_off_for_a_moment,
    graphics_and_sound,
]
NOT_ON_REVISION_C = [peek_polling, console_polling, calling]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_seed_gives_what_it_gave(atari, machine, scenario, recorded):
    if "revc" in machine and scenario in NOT_ON_REVISION_C:
        pytest.skip("the release could not do this on revision C")
    got = json.loads(json.dumps(list(scenario(atari))))
    assert got == recorded(f"seeded/{machine}.json", scenario.__name__, got)


@pytest.mark.atari(seed=1, machine="xl", pal=False)
def test_a_seed_gives_the_numbers_that_it_always_gave(atari):
    atari.run(f"10 {KEYBOARD}:A=RND(0):S=STICK(0):GET #1,K:P=PEEK(764):B=RND(0):GET #1,K")
    atari.type("A{WAIT 10}")
    assert (atari.vars["A"], atari.vars["B"]) == (0.7830331718, 0.9821970567)
