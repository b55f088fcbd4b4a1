"""Sessions under the user's Turbo-BASIC XL."""

import pytest

from harness import Atari, BasicError, Coverage, EmulatorError, ProgramError, turbo_file
from harness.session import stack
from tests.support import machine_of


@pytest.fixture(params=[False, True], ids=["plain", "strict"])
def atari(request, turbo):
    with Atari(turbo=turbo, dialect="turbo", strict=request.param, limit=1200) as session:
        yield session


def test_each_key_is_given_when_it_is_asked_for(atari):
    atari.run('10 DIM N$(9):GET K:INPUT "NAME",N$:? N$;K')
    assert atari.state == "waiting"
    atari.type("AJO{ENTER}")
    assert "JO65" in atari.screen
    assert atari.state == "ready"


@pytest.mark.parametrize(
    ("test", "step"),
    [
        ('INKEY$="A"', "A"),
        ("PEEK(764)=63", "A"),
        ("STICK(0)=11", "{STICK0 LEFT}"),
        ("DPEEK(632)=$0F0B", "{STICK0 LEFT}"),
        ("STRIG(0)=0", "{FIRE}"),
        ("PADDLE(1)=50", "{PADDLE1 50}"),
    ],
)
def test_a_poll_counts_as_a_wish_for_input(atari, test, step):
    atari.run(f"10 FOR I=1 TO 300:NEXT I:REPEAT:UNTIL {test}:SEEN=1")
    assert (atari.state, atari.vars["I"], atari.vars["SEEN"]) == ("waiting", 301, 0)
    atari.type(step)
    assert (atari.state, atari.vars["SEEN"]) == ("ready", 1)


def test_frames_are_counted_in_a_busy_loop_and_in_the_os(atari):
    atari.run('10 GET K:DO:FOR I=1 TO 50:NEXT I:? "X";:LOOP')
    atari.type("A{WAIT 5}")
    frames, clock = atari.frames, atari.peek(19) * 256 + atari.peek(20)
    atari.run_frames(700)
    assert atari.frames - frames == atari.peek(19) * 256 + atari.peek(20) - clock == 700


@pytest.mark.parametrize("measured", [False, True])
def test_an_error_in_the_first_statement_is_raised(atari, measured):
    if measured:
        Coverage().watch(atari)
    with pytest.raises(BasicError) as raised:
        atari.run("10 ENDPROC")
    assert (raised.value.code, raised.value.line, atari.state) == (28, 10, "error")
    assert "EXEC" in str(raised.value)


@pytest.mark.parametrize(
    ("statement", "word"),
    [
        ("IF 0", "block"),
        ("UNTIL 1", "UNTIL"),
        ("WEND", "WEND"),
        ("LOOP", "LOOP"),
        ("EXIT", "EXIT"),
        ("PROC P", "ran into"),
        ("EXEC P", "no such PROC"),
        ("GO# L", "no such label"),
    ],
)
def test_its_own_errors_are_put_in_words(turbo, statement, word):
    with Atari(turbo=turbo, dialect="turbo") as atari, pytest.raises(BasicError, match=word):
        atari.run(f"10 {statement}")


def test_a_trapped_error_and_a_stop_are_no_faults(atari):
    atari.run("10 TRAP #OOPS:A=1/0\n20 # OOPS:E=ERR:STOP")
    assert (atari.state, atari.vars["E"]) == ("ready", 11)


def test_leaving_the_interpreter_is_a_fault(atari):
    with pytest.raises(ProgramError, match="left BASIC"):
        atari.run("10 BYE")


def test_labels_hide_no_numbers_and_arrays_keep_their_shape(atari):
    atari.run("10 A=7:DIM M(1,2):M(0,2)=2:M(1,0)=3:EXEC A:END\n20 PROC A:ENDPROC")
    assert dict(atari.vars) == {"A": 7, "M()": [[0, 0, 2], [3, 0, 0]]}
    atari.vars["M"] = [[1, 2, 3], [4, 5, 6]]
    assert atari.eval("M(1,0) MOD 3+$10") == 17


def test_variables_past_the_128th_are_read(atari):
    atari.run("\n".join(f"{n + 1} V{n}={n}" for n in range(140)))
    assert atari.vars["V139"] == 139


def test_a_line_and_a_procedure_can_be_called(atari):
    atari.load("10 END\n20 PROC TWICE:B=A*2:ENDPROC\n30 B=A+1:RETURN")
    assert atari.call("twice", A=4)["B"] == 8
    assert atari.call(30, A=4)["B"] == 5
    with pytest.raises(ValueError, match="no PROC THRICE; it has TWICE"):
        atari.call("THRICE")


def test_the_stack_has_each_kind_of_entry(atari):
    atari.run(
        "10 GOSUB 20\n20 FOR I=1 TO 2\n30 WHILE 1\n40 EXEC P\n50 PROC P:DO\n60 ON 1 EXEC Q\n"
        "70 PROC Q:REPEAT:GET K"
    )
    kinds = ["loop", "call", "loop", "call", "loop", "for", "call"]
    assert stack.entries(machine_of(atari)) == list(zip(kinds, range(70, 0, -10), strict=True))


@pytest.mark.parametrize("fast", [False, True])
def test_a_snapshot_keeps_the_hooks(atari, fast):
    atari.run("10 DO:GET K:N=N+1:A=1/(K-66):LOOP")
    snapshot = atari.snapshot()
    atari.type("AAA")
    atari.restore(snapshot, fast=fast)
    with pytest.raises(BasicError):
        atari.type("AB")
    assert atari.vars["N"] == 2


def test_a_mark_goes_back_to_its_bank(atari):
    atari.run("10 GET K:REPEAT:UNTIL STRIG(0)=0:GET K")
    driver = atari.engine.driver
    asking = driver.bookmark()
    atari.press("A")
    polling = driver.bookmark()
    driver.go_back(asking)
    atari.press("B")
    assert atari.vars["K"] == 66
    atari.press("FIRE")
    driver.go_back(polling)
    atari.type("{FIRE}C")
    assert (atari.state, atari.vars["K"]) == ("ready", 67)


def test_reset_leads_to_the_prompt_with_the_hooks_whole(atari):
    atari.run("10 GET K")
    atari.press("RESET")
    assert atari.state == "ready"
    with pytest.raises(BasicError):
        atari.enter("? 1/0")


def test_a_cold_start_is_followed(atari):
    atari.run("10 GET K:IF K=65 THEN X=USR($E477)\n20 A=1/0")
    atari.press("A")
    assert (atari.state, atari.vars["K"]) == ("waiting", 0)
    with pytest.raises(BasicError):
        atari.press("B")


def test_the_printer_answers(atari):
    atari.run('10 LPRINT HEX$(255):LPRINT "B"')
    assert atari.printed == "FF\nB\n"


def test_rnd_gives_what_it_gives_in_atari_basic(turbo):
    source = "10 DIM A(40):FOR I=0 TO 40:A(I)=RND(0):NEXT I:P=PEEK(53770)"
    seen = []
    for interpreter in (None, turbo):
        with Atari(rnd=5, turbo=interpreter) as atari:
            atari.run(source)
            seen.append(dict(atari.vars))
    assert seen[0] == seen[1]


def test_each_kind_of_rnd_can_be_chosen(atari):
    atari.next_rnd(0.25, 0.5, 0.75)
    atari.run("10 A=RND:B=RAND(10):C=DPEEK(53770)&255")
    assert dict(atari.vars) == {"A": 0.25, "B": 5, "C": 192}


def test_a_seeded_run_is_the_same_while_it_is_profiled(turbo):
    seen = []
    for measured in (False, False, True):
        with Atari(seed=3, turbo=turbo, dialect="turbo") as atari:
            if measured:
                Coverage().watch(atari)
            atari.run("10 A=RND:GET K:B=RND")
            atari.press("A")
            seen.append((dict(atari.vars), atari.frames))
    assert seen[0] == seen[1] == seen[2]


BLOCKS = """
10 FOR I=1 TO 3
20   IF I=1
30     EXEC P
40   ELSE
50     ON I-1 EXEC Q,P,Q
60   ENDIF
70 NEXT I
80 IF I=0:? "NEVER":ENDIF
90 END
100 PROC P:ENDPROC
110 PROC Q:ENDPROC
"""


@pytest.mark.parametrize("profile", [False, True])
def test_coverage_follows_blocks_and_procedures(atari, profile):
    coverage = Coverage(profile=profile)
    coverage.watch(atari)
    atari.run(BLOCKS)
    assert [(each.line, each.text) for each in coverage.missed()] == [(80, '? "NEVER"')]
    (program,) = coverage.data()["programs"]
    ways = {
        tally["line"]: {way["label"]: way["count"] for way in tally["branches"]}
        for tally in program["tallies"]
        if tally["branches"]
    }
    assert ways == {
        20: {"true": 1, "false": 2},
        50: {"went to Q": 1, "went to P": 1, "fell through": 0},
        80: {"true": 0, "false": 1},
    }


def test_a_profile_gives_a_pause_its_time(atari):
    coverage = Coverage()
    coverage.watch(atari)
    atari.run("10 A=1:PAUSE 20:B=2")
    cycles = [tally["cycles"] for tally in coverage.data()["programs"][0]["tallies"]]
    assert cycles[1] // (262 * 114) in (20, 21)
    assert 0 < cycles[0] < 5000


@pytest.fixture
def stranger(turbo, tmp_path):
    """A copy whose RND and whose fetch of a statement do the same with other code."""
    data = turbo_file.read(turbo).data
    for old, new in [
        ("A9 3F 85 D4 A2 05", "A2 05 A9 3F 85 D4"),
        ("85 A7 C8 B1 8A C8 84 A8 20", "C8 85 A7 B1 8A C8 84 A8 20"),
    ]:
        assert data.count(bytes.fromhex(old)) == 1
        data = data.replace(bytes.fromhex(old), bytes.fromhex(new))
    (path := tmp_path / "other.xex").write_bytes(data)
    return path


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_an_unknown_variant_runs_and_says_what_it_lacks(stranger):
    with Atari(turbo=stranger, dialect="turbo") as atari:
        with pytest.warns(UserWarning, match="cannot be seen: statements, RND"):
            atari.run("10 GET K:A=1/0")
        with pytest.raises(EmulatorError, match="cannot find RND in this version"):
            atari.next_rnd(0.5)
        with pytest.raises(BasicError):
            atari.press("A")
        Coverage().watch(atari)
        with pytest.raises(EmulatorError, match="cannot see statements"):
            atari.run("10 END")


def test_the_command_line_says_so_in_one_line(cli, stranger, tmp_path):
    (tmp_path / "end.bas").write_text("10 END\n")
    result = cli("run", "end.bas", "--turbo", stranger)
    assert result.exit_code == 0
    assert result.stderr.splitlines()[-1].startswith("warning: pyatari does not know this version")


def test_a_program_that_is_given_the_interpreter_is_read_in_its_dialect(turbo):
    with Atari(turbo=turbo) as atari:
        atari.run("10 A=DPEEK(88)")
        assert atari.vars["A"] == atari.peek(88) + 256 * atari.peek(89)
        atari.run("10 DONE=1")  # only Atari BASIC takes this text
        assert atari.vars["DONE"] == 1
