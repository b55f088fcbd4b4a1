"""An error is seen where BASIC raises it, whatever the screen shows."""

import json

import pytest

from harness import Atari, BasicError, Coverage, ProgramError

BASIC_OFF_AND_ON = "104,173,1,211,9,2,141,1,211,41,253,141,1,211,96"

HIDDEN = {
    "text after the message": (
        'POSITION 2,10:? "SCORE 0      LIVES 3       LEVEL 1":POSITION 5,9:A=1/0',
        11,
    ),
    "the cursor off the screen": ('POSITION 5,24:? "X"', 141),
    "a text window": ('GRAPHICS 2:? "A":? #6;"B":A=1/0', 11),
    "a narrow screen": ("POKE 82,10:POKE 83,12:GOTO 99", 12),
    "the screen moved": ("POKE 89,64:READ A:RETURN :DATA 1", 16),
    "a closed editor": ("POKE 838,166:POKE 839,228:A=1/0", 11),
    "a trap that leads nowhere": ("TRAP 99:A=1/0", 12),
    "no vertical blank": ("POKE 54286,0:A=1/0", 11),
}


@pytest.fixture(params=[False, True], ids=["plain", "observed"])
def session(request, atari):
    if request.param:
        Coverage().watch(atari)
    return atari


@pytest.mark.parametrize(("line", "code"), HIDDEN.values(), ids=HIDDEN)
def test_nothing_hides_an_error(session, line, code):
    with pytest.raises(BasicError) as caught:
        session.run(f"10 {line}")
    assert (caught.value.code, caught.value.line, session.state) == (code, 10, "error")


def test_switching_basic_off_and_on_does_not_hide_one(atari):
    with pytest.raises(BasicError, match="error 11 at line 20"):
        atari.run(
            f"10 FOR I=0 TO 14:READ B:POKE 1536+I,B:NEXT I:DATA {BASIC_OFF_AND_ON}\n"
            "20 A=USR(1536)/0"
        )


@pytest.mark.parametrize("ending", ["POKE 84,PEEK(84)-1", "END", "POSITION 2,0"])
def test_no_text_fakes_one(session, ending):
    session.run(f'10 ? "ERROR-   11 AT LINE 10":{ending}')
    assert (session.state, session.error) == ("ready", None)


def test_an_error_stands_until_the_next_command_and_is_raised_once(session):
    with pytest.raises(BasicError):
        session.run("10 A=1/0")
    session.type("? 7")
    assert session.error.code == 11
    with pytest.raises(BasicError, match="error 11 in a direct command"):
        session.type("/0\n")
    session.enter("? 7")
    assert (session.state, session.error) == ("ready", None)


def test_an_error_in_the_last_frame_is_not_lost(cli, listing):
    program = listing("10 FOR I=1 TO 200:NEXT I:N=1:A=1/0")
    with Atari(seed=1) as atari:
        with pytest.raises(BasicError):
            atari.run(program)
        prompt = atari.frames
    outcomes = []
    for frames in range(prompt - 8, prompt + 2):
        result = cli("run", program, "--frames", frames, "--seed", 1, "--json")
        report = json.loads(result.stdout)
        assert report["frames"] <= frames
        assert result.exit_code == ("error" in report) == (report["state"] == "error")
        if "error" in result.stdout.lower():
            assert result.exit_code == 1
        outcomes.append(result.exit_code)
    assert outcomes == sorted(outcomes)
    assert (outcomes[0], outcomes[-1]) == (0, 1)


def test_observing_does_not_change_rnd_after_an_error():
    def draw(*, observed):
        with Atari(seed=3) as atari:
            if observed:
                Coverage().watch(atari)
            with pytest.raises(BasicError):
                atari.run("10 POKE 731,1:A=1/0\n20 A=RND(0)")
            atari.enter("GOTO 20")
            return atari.vars["A"]

    assert draw(observed=True) == draw(observed=False)


@pytest.mark.parametrize("machine", ["xl", "800"])
@pytest.mark.parametrize("statement", ["BYE", "DOS"])
def test_leaving_basic_is_said(machine, statement):
    with (
        Atari(machine=machine) as atari,
        pytest.raises(ProgramError, match="left BASIC at line 20"),
    ):
        atari.run(f"10 A=1\n20 {statement}")


def test_a_line_that_enters_itself_asks_for_no_key(atari):
    atari.run(
        '10 GRAPHICS 0:POSITION 2,4:? "30 A=42":? "CONT":POSITION 2,0:POKE 842,13:STOP\n'
        "20 POKE 842,12"
    )
    assert (atari.vars["A"], atari.state) == (42, "ready")
