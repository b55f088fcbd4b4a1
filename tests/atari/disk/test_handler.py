"""Writing through the D: handler, on the real emulator. Every disk it leaves must pass `check`."""

import random

import pytest

from atari.basic import tokenize
from atari.disk import Disk, boot_disk, check
from harness import Atari
from harness.emulator.machine import Observer
from tests.support import machine_of

DATA, RESULTS, ERRORS = 26_000, 35_000, 1600
"""Free memory: the bytes that programs write, those that they read, and their error numbers."""

PATTERN = bytes((7 * at + at // 251) % 256 for at in range(9000))
OLD = b"old " * 50
GET_BYTES, PUT_BYTES = 7, 11
DSKINV = 0xE453

# Line 1 sets up PLA, LDX #$10, JMP CIOV. Line 2 waits while the test fills memory.
PROGRAM = """\
1 FOR I=0 TO 5:READ B:POKE 1536+I,B:NEXT I:DATA 104,162,16,76,86,228
2 DIM A$(40):OPEN #5,4,0,"K:":GET #5,B:CLOSE #5
{steps}
8000 PRINT "DONE":INPUT A$:END
9000 POKE {errors}+E,PEEK(195):E=E+1:GOTO PEEK(186)+256*PEEK(187)+1
"""


def saved(listing):
    return tokenize(listing.encode()).program.to_bytes()


def block(command, address, length):
    """BASIC for one call of CIO on channel 1. It raises no error; the status is at 851."""
    values = zip((850, 852, 853, 856, 857), (command, *split(address), *split(length)), strict=True)
    return ":".join(f"POKE {at},{value}" for at, value in values) + ":B=USR(1536)"


def split(word):
    return word.to_bytes(2, "little")


def write(name, size, mode=8, start=0):
    """Steps that put a piece of PATTERN in a file."""
    data = [block(PUT_BYTES, DATA + start, size)] if size else []
    return [f'OPEN #1,{mode},0,"D:{name}"', *data, "CLOSE #1"]


def puts(size, channel=1, start=0):
    return f"FOR I={start} TO {start + size - 1}:PUT #{channel},PEEK({DATA}+I):NEXT I"


class Bench:
    """Runs steps of BASIC, a line each, and goes on after an error."""

    def __init__(self, folder):
        self.path, self.atari = folder / "test.atr", Atari()

    def run(self, steps, files=(), prepare=bytes, **setup):
        """The error of each step that had one, in order."""
        lines = [f"{10 + n} TRAP 9000:{step}" for n, step in enumerate([*steps, "REM"])]
        program = PROGRAM.format(steps="\n".join(lines), errors=ERRORS)
        self.path.write_bytes(prepare(boot_disk(saved(program), files=dict(files))))
        self.atari.close()
        self.atari = atari = Atari(**setup)
        atari.run(self.path)
        self.before = atari.disk
        machine_of(atari).monitor.write(DATA, PATTERN)
        atari.press("SPACE")
        return list(atari.read(ERRORS, int(atari.vars["E"])))

    @property
    def files(self):
        disk = Disk.from_bytes(self.atari.disk)
        assert check(disk) == []
        names = {entry.name for entry in disk.files()} - {"PYATARI.SYS", "PROGRAM.BAS"}
        return {name: disk.read(name) for name in names}

    @property
    def shown(self):
        lines = [line[2:].rstrip() for line in self.atari.screen.lines]
        return lines[: lines.index("DONE")]


@pytest.fixture
def bench(tmp_path):
    bench = Bench(tmp_path)
    yield bench
    bench.atari.close()


def leaving(sectors):
    """Fill a disk until so many sectors are free."""

    def prepare(image):
        disk = Disk.from_bytes(image)
        disk.add("FILLER", bytes(125 * (free(image) - sectors)))
        return disk.to_bytes()

    return prepare


def free(image):
    return int.from_bytes(Disk.from_bytes(image).image.read(360)[3:5], "little")


def damaged(sector, offset, data):
    """Overwrite part of a sector, counted from the first of the disk's last file."""

    def prepare(image):
        disk = Disk.from_bytes(image)
        entry = disk.files()[-1]
        disk.image.write(entry.first + sector, data(entry), offset)
        return disk.to_bytes()

    return prepare


@pytest.mark.parametrize("machine", ["xl", "800"])
def test_files_of_every_size_are_written(bench, machine):
    sizes = [0, 1, 124, 125, 126, 250, 9000]
    steps = [step for size in sizes for step in write(f"F{size}.DAT", size)]
    assert bench.run(steps, machine=machine) == []
    assert bench.files == {f"F{size}.DAT": PATTERN[:size] for size in sizes}
    assert free(bench.before) - free(bench.atari.disk) == 1 + 1 + 1 + 1 + 2 + 2 + 72


def test_a_large_file_steps_over_the_directory(bench):
    steps = ['OPEN #1,8,0,"D:BIG"', *[block(PUT_BYTES, DATA, 9000)] * 8, "CLOSE #1"]
    assert bench.run(steps) == []
    assert bench.files == {"BIG": PATTERN * 8}


def test_appending_fills_the_last_sector_first(bench):
    cases = [(old, new) for old in (0, 100, 125, 260) for new in (0, 1, 25, 26, 300)]
    files = {f"F{old}X{new}": b"x" * old for old, new in cases}
    steps = [step for old, new in cases for step in write(f"F{old}X{new}", new, mode=9)]
    assert bench.run(steps, files) == []
    assert bench.files == {f"F{old}X{new}": b"x" * old + PATTERN[:new] for old, new in cases}
    for entry in Disk.from_bytes(bench.atari.disk).files()[2:]:
        assert entry.sectors == max(1, -(-len(bench.atari.file(entry.name)) // 125))


def test_a_program_writes_a_file_and_the_next_one_reads_it(bench):
    second = saved('10 DIM A$(20):OPEN #1,4,0,"D:SCORE":INPUT #1,A$:INPUT #1,S:PRINT A$;S*2')
    first = saved('10 OPEN #1,8,0,"D:SCORE":PRINT #1;"ADA":PRINT #1;21:CLOSE #1:RUN "D:TWO.BAS"')
    bench.path.write_bytes(boot_disk(first, files={"TWO.BAS": second}))
    bench.atari.run(bench.path)
    assert "ADA42" in bench.atari.screen
    assert bench.files["SCORE"] == b"ADA\x9b21\x9b"


def test_save_load_list_and_enter(bench):
    atari = bench.atari
    for command in ("10 PRINT 6*7", 'SAVE "D:A.BAS"', 'LIST "D:A.LST"', "NEW", 'ENTER "D:A.LST"'):
        atari.enter(command)
    atari.enter("RUN")
    assert "42" in atari.screen
    for command in ("10 PRINT 7*8", 'SAVE "D:A.BAS"', "NEW", 'LOAD "D:A.BAS"', "RUN"):
        atari.enter(command)
    assert "56" in atari.screen
    assert sorted(bench.files) == ["A.BAS", "A.LST"]
    assert bench.files["A.LST"].strip(b"\x9b") == b"10 PRINT 6*7"


def test_seven_files_are_written_at_once_and_closed_in_any_order(bench):
    steps = [f'OPEN #{n},{9 if n == 2 else 8},0,"D:F{n}"' for n in range(1, 8)]
    steps += [f"FOR I=0 TO 299:FOR N=1 TO 7:PUT #N,PEEK({DATA}+I+N):NEXT N:NEXT I"]
    steps += ["CLOSE #7:CLOSE #1", puts(200, 3, 303), "FOR N=2 TO 6:CLOSE #N:NEXT N"]
    assert bench.run(steps, {"F1": OLD, "F2": OLD}) == []
    expected = {f"F{n}": PATTERN[n : n + 300] for n in range(1, 8)}
    assert bench.files == expected | {"F2": OLD + PATTERN[2:302], "F3": PATTERN[3:503]}


def test_a_file_can_be_read_while_its_replacement_is_written(bench):
    copy = "FOR I=1 TO 200:GET #1,B:PUT #2,B:PUT #2,B:NEXT I"
    steps = ['OPEN #1,4,0,"D:F":OPEN #2,8,0,"D:F"', copy, "CLOSE #2:CLOSE #1"]
    assert bench.run(steps, {"F": OLD}) == []
    assert bench.files == {"F": bytes(byte for byte in OLD for _ in range(2))}


def test_the_directory_reads_as_in_dos_2(bench):
    steps = [
        'XIO 35,#1,0,0,"D:B.DAT":OPEN #1,6,0,"D:*.D?T":OPEN #2,6,0,"D:C*"',
        "FOR I=1 TO 9:INPUT #1,A$:PRINT A$:IF I<3 THEN INPUT #2,A$:PRINT A$:NEXT I",
        "INPUT #1,A$",
    ]
    assert bench.run(steps, {"EIGHTLET.DOT": bytes(15_300), "C": b"", "B.DAT": OLD}) == [136]
    total = f"{free(bench.before):03} FREE SECTORS"
    lines = ["  EIGHTLETDOT 123", "  C           001", "* B       DAT 002", total, total]
    assert bench.shown == lines


def test_delete_rename_and_lock_take_wildcards(bench):
    files = {f"A{n}.TMP": OLD for n in range(10)} | {"B1.X": b"1", "B2.X": b"2", "C": b"3"}
    steps = [
        'XIO 33,#1,0,0,"D:*.TMP"',
        'XIO 32,#1,0,0,"D:B?.X,Q*.NEW"',
        'XIO 35,#1,0,0,"D:*.*"',
        'XIO 36,#1,0,0,"D:Q*.*"',
    ]
    assert bench.run(steps, files) == []
    assert bench.files == {"Q1.NEW": b"1", "Q2.NEW": b"2", "C": b"3"}
    entries = Disk.from_bytes(bench.atari.disk).files()
    assert [entry.name for entry in entries if not entry.locked] == ["Q1.NEW", "Q2.NEW"]


def test_a_command_on_an_open_channel_leaves_its_file_alone(bench):
    steps = ['OPEN #1,8,0,"D:NEW"', puts(130), 'XIO 33,#1,8,0,"D:F"', puts(200, 1, 130), "CLOSE #1"]
    assert bench.run(steps, {"F": OLD}) == []
    assert bench.files == {"NEW": PATTERN[:330]}


def test_update_mode_with_note_and_point(bench):
    steps = [
        f'OPEN #1,8,0,"D:F":{puts(120)}:NOTE #1,S,P:{puts(280, 1, 120)}:CLOSE #1',
        'OPEN #1,12,0,"D:F":NOTE #1,S0,P0:POINT #1,S,P:FOR I=1 TO 10:PUT #1,33:NEXT I',
        "GET #1,B:PRINT B:POINT #1,S0,P0:PUT #1,63:CLOSE #1",
        'OPEN #1,4,0,"D:F":POINT #1,S,P:GET #1,B:PRINT B',
    ]
    assert bench.run(steps) == []
    assert bench.files == {"F": b"?" + PATTERN[1:120] + b"!" * 10 + PATTERN[130:400]}
    assert bench.shown == [str(PATTERN[130]), "33"]


REFUSALS = [
    ('OPEN #1,8,0,"D:PYATARI.SYS"', 167),
    ('OPEN #1,9,0,"D:PYATARI.SYS"', 167),
    ('OPEN #1,12,0,"D:PYATARI.SYS"', 167),
    ('XIO 33,#1,0,0,"D:PYATARI.SYS"', 167),
    ('XIO 32,#1,0,0,"D:PYATARI.SYS,X"', 167),
    ('OPEN #1,8,0,"D:F":OPEN #2,9,0,"D:F"', 167),
    ('OPEN #1,8,0,"D:F":XIO 33,#2,0,0,"D:F"', 167),
    ('OPEN #1,8,0,"D:F":XIO 35,#2,0,0,"D:F"', 167),
    ('OPEN #1,8,0,"D:NEW":OPEN #2,8,0,"D:NEW"', 167),
    ('OPEN #1,8,0,"D:NEW":XIO 32,#2,0,0,"D:F,NEW"', 167),
    ('OPEN #1,8,0,"D:NEW":OPEN #2,4,0,"D:NEW"', 170),
    ('OPEN #1,9,0,"D:NONE"', 170),
    ('XIO 33,#1,0,0,"D:NONE"', 170),
    ('XIO 36,#1,0,0,"D:NONE"', 170),
    ('OPEN #1,8,0,"D:"', 165),
    ('OPEN #1,8,0,"D:F*"', 165),
    ('XIO 32,#1,0,0,"D:F"', 165),
    ('XIO 32,#1,0,0,"D:F,PROGRAM.BAS"', 165),
    ('XIO 32,#1,0,0,"D:F,D:G"', 165),
    ('XIO 32,#1,0,0,"D:F,??X"', 165),
    ('OPEN #1,8,0,"D9:F"', 160),
    ('OPEN #1,8,0,"D2:F"', 138),
    ('OPEN #1,8,0,"D:F":GET #1,B', 131),
    ('OPEN #1,6,0,"D:F":PRINT #1;"X"', 135),
    ('OPEN #1,12,0,"D:F":FOR I=1 TO 200:GET #1,B:NEXT I:PUT #1,0', 136),
    ('OPEN #1,4,0,"D:F":NOTE #1,S,P:P=126:POINT #1,S,P', 166),
    ('OPEN #1,12,0,"D:F":S=361:POINT #1,S,E', 166),
    ('OPEN #1,12,0,"D:F":S=4:POINT #1,S,E', 164),
    ('OPEN #1,12,0,"D:F":S=700:POINT #1,S,E', 164),
    ('OPEN #1,8,0,"D:F":NOTE #1,S,P:POINT #1,S,P', 146),
    ('OPEN #1,13,0,"D:F"', 146),
    ('XIO 254,#1,0,0,"D:"', 146),
]


@pytest.mark.parametrize(("statements", "error"), REFUSALS)
def test_a_refusal_has_its_number_and_changes_no_file(bench, statements, error):
    assert bench.run([statements], {"F": OLD}) == [error]
    assert bench.files == {"F": OLD}


def test_reading_stops_when_the_file_is_deleted(bench):
    steps = ['OPEN #1,4,0,"D:F":XIO 33,#2,0,0,"D:F"', "FOR I=1 TO 200:GET #1,B:NEXT I"]
    assert bench.run(steps, {"F": OLD}) == [170]


@pytest.mark.parametrize(("name", "mode"), [("F", 8), ("F", 9), ("NEW", 8)])
def test_a_full_disk_loses_nothing(bench, name, mode):
    steps = [f'OPEN #1,{mode},0,"D:{name}"', puts(500), "PUT #1,0", "CLOSE #1", *write("FITS", 375)]
    steps += ['OPEN #1,8,0,"D:MORE"']
    assert bench.run(steps, {"F": OLD}, leaving(3)) == [162, 162, 162]
    files = bench.files
    assert not any(files.pop("FILLER"))
    assert files == {"F": OLD, "FITS": PATTERN[:375]}


def test_a_full_directory_takes_no_new_name(bench):
    files = {f"F{n}": b"" for n in range(62)}
    steps = ['SAVE "D:NEW"', *write("F61", 9), 'XIO 33,#1,0,0,"D:F5"', *write("NEW", 7)]
    assert bench.run(steps, files) == [169]
    del files["F5"]
    assert bench.files == files | {"F61": PATTERN[:9], "NEW": PATTERN[:7]}


def test_a_write_protected_disk_is_error_144(bench):
    steps = [f'CLOSE #1:OPEN #1,{mode},0,"D:F"' for mode in (8, 9, 12)]
    steps += [f'XIO {command},#2,0,0,"D:F,G"' for command in (32, 33, 35)]
    assert bench.run(steps, {"F": OLD}, lambda atr: atr[:15] + b"\1" + atr[16:]) == [144] * 6
    assert bench.atari.disk == bench.before


@pytest.mark.parametrize(
    "damage",
    [
        damaged(1, 125, lambda entry: b"\xfc"),
        damaged(1, 125, lambda entry: (entry.number << 10 | entry.first).to_bytes(2)),
        damaged(0, 125, lambda entry: (entry.number << 10 | 361).to_bytes(2)),
    ],
    ids=["crossed", "looping", "into the directory"],
)
def test_a_broken_chain_is_error_164_and_frees_nothing(bench, damage):
    steps = ['XIO 33,#1,0,0,"D:F"', 'OPEN #2,9,0,"D:F"', *write("F", 0)]
    assert bench.run(steps, {"F": OLD}, damage) == [164] * 3
    before, after = (Disk.from_bytes(image).image for image in (bench.before, bench.atari.disk))
    assert all(after.read(sector) == before.read(sector) for sector in range(360, 369))


@pytest.mark.parametrize("machine", ["xl", "800"])
def test_reset_drops_what_was_not_closed(bench, machine):
    steps = ['OPEN #1,8,0,"D:F":OPEN #2,9,0,"D:G":OPEN #3,8,0,"D:NEW"']
    steps += [puts(300, channel) for channel in (1, 2, 3)]
    assert bench.run(steps, {"F": OLD, "G": OLD}, machine=machine) == []
    assert bench.files == {"F": OLD, "G": OLD}
    bench.atari.press("RESET")
    bench.atari.enter('OPEN #2,8,0,"D:NEW":PUT #2,65:CLOSE #2:XIO 33,#1,0,0,"D:G"')
    assert bench.files == {"F": OLD, "NEW": b"A"}


@pytest.mark.parametrize(
    ("mode", "new"), [(8, PATTERN[:300]), (9, OLD + PATTERN[:300])], ids=["write", "append"]
)
def test_reset_at_any_sector_of_a_close_leaves_the_old_file_or_the_new(bench, mode, new):
    outcomes = []
    while not outcomes or outcomes[-1] != "closed":
        steps = [*write("F", 300, mode)[:-1], 'OPEN #5,4,0,"K:":GET #5,B:CLOSE #1:STOP']
        bench.run(steps, {"F": OLD})
        machine = machine_of(bench.atari)
        bench.atari.press("SPACE", wait=False)
        if not run_to_disk_call(machine, len(outcomes) + 1):
            outcomes.append("closed")
            continue
        bench.atari.press("RESET", wait=False)
        bench.atari.wait()
        outcomes.append({OLD: "old", new: "new"}[bench.files["F"]])
    assert outcomes.count("old") >= 3
    assert outcomes.count("new") >= 3


def run_to_disk_call(machine, number):
    """Stop at the start of the nth call of DSKINV. False if the program ends sooner."""

    class Counter(Observer):
        calls = 0

        def attach(self, machine, program):
            return DSKINV

        def stopped(self, machine):
            self.calls += 1
            if self.calls == number:
                raise InterruptedError

    machine.observe(Counter(), None)
    try:
        machine.run(60)
    except InterruptedError:
        return True
    return False


def test_an_enhanced_density_disk_keeps_both_maps_right(bench):
    def enhanced(image):
        ours, disk = Disk.from_bytes(image), Disk.blank(density="enhanced")
        for sector in (1, 2, 3):
            disk.image.write(sector, ours.image.read(sector))
        for entry in ours.files():
            disk.add(entry.name, ours.read(entry.name))
        for name, sectors in (("LOW", 640), ("ACROSS", 90), ("HIGH", 3), ("TOP", 3)):
            disk.add(name, b"x" * (125 * sectors - 5))
        return disk.to_bytes()

    steps = ['XIO 33,#1,0,0,"D:ACROSS"', *write("HIGH", 300, 9), *write("TOP", 9), *write("N", 200)]
    assert bench.run(steps, prepare=enhanced) == []
    assert bench.files == {
        "LOW": b"x" * 79_995,
        "HIGH": b"x" * 370 + PATTERN[:300],
        "TOP": PATTERN[:9],
        "N": PATTERN[:200],
    }


@pytest.mark.parametrize("seed", range(3))
def test_random_operations_agree_with_a_dict(bench, seed):
    choose = random.Random(seed)
    files, locked, steps, errors = {}, set(), [], []
    for _ in range(60):
        name, other = choose.sample("ABCDE", 2)
        verb = choose.choice(["write"] * 3 + ["append"] * 3 + ["delete", "rename", "lock"])
        size, start = choose.choice([0, 1, 124, 125, 126, choose.randrange(900)]), len(steps)
        error = 170 if name not in files and verb != "write" else 0
        if name in locked and verb != "lock":
            error = 167
        if verb in ("write", "append"):
            steps += write(name, size, 8 if verb == "write" else 9, start)
            if not error:
                files[name] = (files[name] if verb == "append" else b"") + PATTERN[start:][:size]
        elif verb == "delete":
            steps.append(f'XIO 33,#1,0,0,"D:{name}"')
            if not error:
                del files[name]
        elif verb == "rename":
            steps.append(f'XIO 32,#1,0,0,"D:{name},{other}"')
            error = error or (165 if other in files else 0)
            if not error:
                files[other] = files.pop(name)
        else:
            steps.append(f'XIO {36 if name in locked else 35},#1,0,0,"D:{name}"')
            if not error:
                locked ^= {name}
        errors += [error] if error else []
    name = max(files, key=lambda name: len(files[name]))
    steps += [f'OPEN #1,4,0,"D:{name}"', block(GET_BYTES, RESULTS, len(files[name]))]
    assert bench.run(steps) == errors
    assert bench.files == files
    assert bench.atari.read(RESULTS, len(files[name])) == files[name]
