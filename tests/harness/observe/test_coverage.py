import json

import pytest

from atari.basic import tokenize
from atari.disk import boot_disk
from harness import Atari, EmulatorError
from harness.emulator import roms
from harness.emulator.setup import Setup
from harness.observe.coverage import Coverage

CHOICE = """\
10 OPEN #1,4,0,"K:":GET #1,K
20 IF K=65 THEN PRINT "A":END
30 PRINT "B":END:REM DONE
40 DATA 1
"""
FRAME = 262 * 114


@pytest.fixture
def coverage(atari):
    coverage = Coverage()
    coverage.watch(atari)
    return coverage


def column(coverage, name, program=0):
    return [tally[name] for tally in coverage.data()["programs"][program]["tallies"]]


def test_each_kind_of_jump_is_counted(atari, coverage, listing):
    atari.run(
        listing(
            "10 FOR I=1 TO 3:ON I GOSUB 50,60:IF I=2 THEN A=1\n"
            "20 NEXT I:TRAP 30:A=1/0:A=2\n30 IF A THEN 45\n40 A=3\n45 END\n50 RETURN\n60 RETURN\n"
        )
    )
    assert column(coverage, "count") == [1, 3, 3, 1, 3, 1, 1, 0, 1, 0, 1, 1, 1]


def test_runs_add_up(atari, coverage, listing):
    path = listing(CHOICE)
    atari.run(path)
    atari.press("A")
    assert coverage.missed() == [(str(path), 30, 0, 'PRINT "B"'), (str(path), 30, 1, "END")]
    assert coverage.report().splitlines()[1:] == [
        '     20 IF K=65 THEN PRINT "A":END',
        '!    30 PRINT "B":END:REM DONE',
        "        ^^^^^^^^^ ^^^",
        "     40 DATA 1",
        "",
        f'{path}:3:4: line 30: never ran: PRINT "B"',
        f"{path}:3:14: line 30: never ran: END",
        f"{path}: 5 of 7 statements ran (71%)",
    ]
    assert '\x1b[31mPRINT "B"' in coverage.report(colour=True)
    atari.run(path)
    atari.press("B")
    assert (coverage.missed(), column(coverage, "count")[:3]) == ([], [2, 2, 2])


def test_data_survives_json_and_merges(atari, coverage, listing):
    atari.run(listing(CHOICE))
    total = Coverage()
    for _ in range(2):
        total.merge(json.loads(json.dumps(coverage.data())))
    for name in ("count", "cycles"):
        assert column(total, name) == [2 * value for value in column(coverage, name)]
    assert total.missed() == coverage.missed()


@pytest.mark.parametrize("data", [{}, {"version": 2}, {"version": 1, "programs": [{"name": ""}]}])
def test_other_data_is_refused(data):
    with pytest.raises(ValueError, match="coverage data"):
        Coverage().merge(data)


def test_waiting_and_direct_commands_are_not_the_programs_time(atari, coverage, listing):
    atari.run(listing(CHOICE))
    atari.run_frames(100)
    atari.press("A")
    atari.run_frames(100)
    before = coverage.data()
    assert max(column(coverage, "cycles")) < 5 * FRAME
    atari.enter("FOR I=1 TO 50:NEXT I")
    assert coverage.data() == before


def test_the_time_adds_up_to_the_frames_and_goes_to_the_slow_statement(atari, coverage, listing):
    atari.run(listing('10 OPEN #1,4,0,"K:":GET #1,K\n20 FOR I=1 TO 9:A=ATN(I):NEXT I:GET #1,K\n'))
    frames, cycles = atari.frames, sum(column(coverage, "cycles"))
    atari.press("A")
    spent = sum(column(coverage, "cycles")) - cycles
    assert spent / FRAME == pytest.approx(atari.frames - frames, abs=1.5)
    rows = coverage.profile().splitlines()
    assert rows[rows.index("") + 2].endswith(":2:17: line 20: A=ATN(I)")


def test_a_restore_takes_none_of_the_programs_time(atari, coverage, listing):
    atari.run(listing('10 OPEN #1,4,0,"K:":GET #1,K\n20 GOTO 20\n'))
    early = atari.snapshot()
    atari.run_frames(200)
    atari.press("A", wait=False)
    atari.run_frames(3)
    late = atari.snapshot()
    for snapshot in (early, late):
        atari.restore(snapshot)
        atari.run_frames(2)
    assert 2 * FRAME < sum(column(coverage, "cycles")) < 15 * FRAME


def test_a_chained_program_is_counted_apart(atari, coverage, tmp_path):
    first, second = (
        tokenize(text).program.to_bytes()
        for text in ('10 A=1:RUN "D:TWO.BAS"\n', '10 A=1:IF A=2 THEN PRINT "NO"\n')
    )
    path = tmp_path / "both.atr"
    path.write_bytes(boot_disk(first, "ONE.BAS", {"TWO.BAS": second}))
    atari.run(path)
    assert column(coverage, "count") == [1, 1]
    assert coverage.missed() == [(f"{path}:TWO.BAS", 10, 2, 'PRINT "NO"')]


def test_a_program_that_writes_into_itself_stays_one(atari, coverage, listing):
    atari.run(listing('10 A=ADR("X"):FOR I=1 TO 3:POKE A,I:NEXT I\n'))
    assert len(coverage.data()["programs"]) == 1
    assert column(coverage, "count") == [1, 1, 3, 3]


def test_a_long_line_is_folded_with_its_marks(atari, coverage, listing):
    atari.run(listing(f'10 END:PRINT "{"X" * 200}":A=1:A=2\n'))
    rows = coverage.report().split("\n\n")[0].splitlines()
    assert max(map(len, rows)) <= 88
    assert "".join(rows).count("^") == len('PRINT ""A=1A=2') + 200


@pytest.mark.parametrize("machine", ["xl", "800"])
def test_measuring_changes_nothing(listing, machine):
    path = listing(
        '10 OPEN #1,4,0,"K:"\n20 FOR I=1 TO 20:PRINT RND(0);PEEK(54283):NEXT I:GET #1,K:GOTO 20\n'
    )

    def play(coverage):
        with Atari(seed=7, machine=machine) as atari:
            if coverage:
                coverage.watch(atari)
            atari.run(path)
            atari.run_frames(5)
            atari.type("AB")
            return atari.frames, str(atari.screen), atari.read(0, 0xA000)

    coverage = Coverage()
    assert play(coverage) == play(None)
    assert column(coverage, "count")[2] == 60


def test_an_unknown_basic_is_refused(tmp_path, listing):
    rom = tmp_path / "other.rom"
    rom.write_bytes(roms.basic_image(Setup()).replace(b"Altirra", b"Another"))
    with Atari(basic_rom=rom) as atari:
        Coverage().watch(atari)
        with pytest.raises(EmulatorError, match=r"other.rom: coverage .* is unknown \(CRC-32"):
            atari.run(listing("10 END"))
