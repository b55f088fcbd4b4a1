"""Stopping at each statement, and the machine's own log, give the same counts and branches."""

import pytest

from atari.basic import tokenize
from atari.disk import boot_disk
from harness import Atari, BasicError, Coverage

KEYS = '1 OPEN #1,4,0,"K:"\n'
# PLA; LDA PORTB; ORA #2; STA PORTB; AND #$FD; STA PORTB; RTS
BASIC_OFF_AND_ON = "104,173,1,211,9,2,141,1,211,41,253,141,1,211,96"
# PLA; wait: LDA CH; CMP #255; BEQ wait; RTS
AWAIT_A_KEY = "104,173,252,2,201,255,240,249,96"


def counts(coverage):
    return [
        [
            (tally["count"], *(way["count"] for way in tally["branches"]))
            for tally in each["tallies"]
        ]
        for each in coverage.data()["programs"]
    ]


@pytest.fixture
def measure(atari_settings):
    """Play once in each way, and once with both at a time. Gives the counts, which must agree."""

    def measure(play, **settings):
        found = []
        for profiles in ([True], [False], [False, True, False]):
            coverages = [Coverage(profile=profile) for profile in profiles]
            with Atari(**{**atari_settings, "rnd": 1, **settings}) as atari:
                for coverage in coverages:
                    coverage.watch(atari)
                play(atari)
            found += map(counts, coverages)
        assert all(each == found[0] for each in found), found
        return found[0]

    return measure


def running(source):
    return lambda atari: atari.run(source)


@pytest.fixture
def disk(tmp_path):
    def make(first, **others):
        def content(name, text):
            if name.startswith("LST"):
                return text.replace("\n", "\x9b").encode("latin-1")
            return tokenize(text).program.to_bytes()

        files = {name: content(name, text) for name, text in others.items()}
        (path := tmp_path / "disk.atr").write_bytes(boot_disk(content("", first), "ONE", files))
        return path

    return make


@pytest.mark.parametrize("settings", [{}, {"machine": "800"}, {"strict": True}, {"pal": True}])
def test_a_run_longer_than_the_log(measure, settings):
    source = "10 FOR I=1 TO 400:IF I>100 THEN A=1\n20 REM\n30 DATA 1\n40 NEXT I\n"
    expected = [(1,), (400, 300, 100), (300,), (400,), (400,), (400,)]
    assert measure(running(source), **settings) == [expected]


def test_each_way_of_if_and_on(measure):
    (found,) = measure(
        running(
            "10 FOR I=0 TO 4:ON I GOSUB 70,80,70:IF I<2 THEN 30\n"
            "20 IF I=2 THEN IF 0 THEN GOTO 10\n"
            "30 ON I GOTO 40,50,45+I*5\n"
            "40 IF I THEN 50\n"
            "50 A=1\n60 NEXT I:END\n70 RETURN\n80 RETURN\n"
        )
    )
    forks = [each for each in found if len(each) > 1]
    assert forks == [(5, 2, 1, 2), (5, 2, 3), (3, 1, 2), (1, 0, 1), (5, 3, 1, 1), (3, 3)]


@pytest.mark.parametrize("last", ["IF I<3 THEN 10", "ON I<3 GOTO 10"])
def test_the_last_line_can_branch_to_the_end(measure, last):
    def play(atari):
        atari.run(f"10 I=I+1\n20 {last}\n")
        atari.enter("PRINT 1")

    assert measure(play) == [[(3,), (3, 2, 1)]]


def test_an_error_is_no_branch_and_is_still_raised(measure):
    def play(atari):
        with pytest.raises(BasicError, match="error 11 at line 30"):
            atari.run("10 TRAP 30:IF 1/0 THEN 10\n20 A=1\n30 IF 1/0 THEN 10\n")
        atari.enter("PRINT 1")

    assert measure(play) == [[(1,), (1, 0, 0), (0,), (1, 0, 0)]]


@pytest.mark.parametrize("profile", [True, False])
def test_break_is_no_branch(atari_settings, profile):
    coverage = Coverage(profile=profile)
    with Atari(**{**atari_settings, "seed": None}) as atari:
        coverage.watch(atari)
        atari.run("10 IF PEEK(764)=255 THEN 10\n")
        atari.run_frames(3)
        atari.press("BREAK")
        assert atari.state == "ready"
    [[(runs, true, false)]] = counts(coverage)
    assert (true, false) == (runs - 1, 0)


def test_chained_programs_of_one_size_are_counted_apart(measure, disk):
    text = '10 POKE 1536,PEEK(1536)+1:IF PEEK(1536)<5 THEN RUN "D:{}"\n'
    path = disk(text.format("TWO"), TWO=text.format("ONE"))
    assert measure(running(path)) == [[(3,), (3, 2, 1), (2,)], [(2,), (2, 2, 0), (2,)]]


def test_entered_lines_of_one_size_are_counted_apart(measure, disk):
    path = disk(
        '10 ENTER "D:LST1"\n20 A=0:IF A=1 THEN ENTER "D:LST2"\n',
        LST1='20 A=1:IF A=1 THEN ENTER "D:LST2"\nGOTO 20\n',
        LST2='20 A=2:IF A=1 THEN ENTER "D:LST2"\nGOTO 20\n',
    )
    assert measure(running(path)) == [
        [(1,), (0,), (0, 0, 0), (0,)],
        [(0,), (1,), (1, 1, 0), (1,)],
        [(0,), (1,), (1, 0, 1), (0,)],
    ]


def test_a_program_loaded_at_the_prompt_is_counted_apart(measure, disk):
    path = disk("10 A=1\n", TWO="10 A=2\n")

    def play(atari):
        atari.run(path)
        for command in ("GOTO 10", 'LOAD "D:TWO"', "GOTO 10", "GOTO 10", "GOTO 10"):
            atari.enter(command)

    assert measure(play) == [[(2,)], [(3,)]]


def test_a_program_that_types_a_line_into_itself(measure):
    source = (
        '10 ? CHR$(125):POSITION 2,4:? "30 A=1:A=2":? "CONT":POSITION 2,0:POKE 842,13:STOP\n'
        "20 POKE 842,12\n"
    )
    assert measure(running(source)) == [[(1,)] * 7 + [(0,)], [(0,)] * 7 + [(1,)] * 3]


def test_writing_into_itself_before_run_makes_no_other_program(measure):
    def play(atari):
        atari.run('10 POKE 1536,PEEK(1536)+1:POKE ADR("X"),PEEK(1536):IF PEEK(1536)<3 THEN RUN\n')
        atari.enter("RUN")

    # Altirra BASIC's own RUN, with no file, overwrites a byte of the line.
    assert measure(play, strict=True) == [[(4,), (4,), (4, 2, 2), (2,)]]


def test_a_new_variable_at_the_prompt_moves_the_lines(measure):
    def play(atari):
        atari.run("10 END\n20 IF A THEN B=1\n30 RETURN\n")
        atari.enter("LONGNAME=1:GOSUB 20:A=1:GOSUB 20")

    assert measure(play) == [[(1,), (2, 1, 1), (1,), (2,)]]


@pytest.mark.parametrize("fast", [False, True])
def test_a_restore_goes_on_in_the_snapshots_program(measure, disk, fast):
    path = disk(
        KEYS + '10 GET #1,K:IF K=65 THEN RUN "D:TWO"\n20 GOTO 10\n', TWO="10 A=1:A=2:A=3:A=4\n"
    )

    def play(atari):
        atari.run(path)
        snapshot = atari.snapshot()
        for keys in ("A", "BB", "A"):
            atari.restore(snapshot, fast=fast)
            atari.type(keys)

    assert measure(play) == [[(1,), (3,), (4, 2, 2), (2,), (2,)], [(2,)] * 4]


@pytest.mark.parametrize("fast", [False, True])
def test_the_branch_of_an_if_that_a_snapshot_cut_in_two(measure, fast):
    def play(atari):
        atari.run(
            f"10 FOR I=0 TO 8:READ B:POKE 1536+I,B:NEXT I:DATA {AWAIT_A_KEY}\n"
            "20 IF USR(1536)<0 THEN A=1\n30 END\n",
            wait=False,
        )
        atari.run_frames(400)
        snapshot = atari.snapshot()
        for _ in range(2):
            atari.restore(snapshot, fast=fast)
            atari.poke(764, 1)
            atari.run_frames(10)

    assert measure(play)[0][-3:] == [(1, 0, 2), (0,), (2,)]


def test_statements_after_a_bank_switch_are_counted(measure):
    def play(atari):
        with pytest.raises(BasicError, match="error 11"):
            atari.run(
                f"10 FOR I=0 TO 14:READ B:POKE 1536+I,B:NEXT I:DATA {BASIC_OFF_AND_ON}\n"
                "20 FOR I=1 TO 5:A=USR(1536):IF I>2 THEN B=1\n30 NEXT I:A=1/0\n"
            )

    assert measure(play, machine="xl")[0][5:] == [(1,), (5,), (5, 3, 2), (3,), (5,), (1,)]


def test_counting_goes_on_after_reset(measure):
    def play(atari):
        atari.run(KEYS + "10 GET #1,K\n")
        atari.press("RESET")
        atari.enter("RUN")

    assert measure(play) == [[(2,), (2,)]]


def test_the_poker(measure):
    def play(atari):
        atari.run("poker")
        atari.type("+{ENTER}13{ENTER}{ENTER}{ENTER}")

    assert sum(runs for runs, *_ in measure(play)[0]) > 1000


def test_a_seed_without_rnd_keeps_its_timing(atari_settings):
    def play(coverage):
        with Atari(**{**atari_settings, "seed": 7}) as atari:
            if coverage:
                coverage.watch(atari)
            atari.run("10 FOR I=1 TO 20:PRINT RND(0):NEXT I\n")
            return atari.frames, str(atari.screen)

    assert play(Coverage(profile=False)) == play(None)
