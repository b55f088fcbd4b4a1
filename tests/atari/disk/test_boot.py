"""The boot code, on the real emulator."""

import pytest

from atari import Screen
from atari.basic import tokenize
from atari.disk import Disk, boot_disk
from harness import Atari
from harness.emulator.machine import Machine
from harness.emulator.setup import Setup

MACHINES = [("xl", False), ("xl", True), ("800", False), ("800", True)]
HATABS, MEMLO, WARM_START = 0x31A, 0x2E7, 0xE474


def saved(listing):
    return tokenize(listing.encode()).program.to_bytes()


def shown(atari):
    return [line.strip() for line in atari.screen.lines if line.strip()]


@pytest.fixture
def boot(tmp_path):
    """Boot an image, or a listing with files beside it, and give the machine."""
    machines = []

    def boot(source, files=(), **setup):
        if isinstance(source, str):
            source = boot_disk(saved(source), files=dict(files))
        (tmp_path / "test.atr").write_bytes(source)
        machines.append(Atari(**setup))
        machines[-1].run(tmp_path / "test.atr")
        return machines[-1]

    yield boot
    for atari in machines:
        atari.close()


@pytest.mark.parametrize(("machine", "pal"), MACHINES)
def test_it_boots_and_shows_only_the_programs_output(boot, machine, pal, ready, revision_c):
    atari = boot('10 PRINT "HELLO"', machine=machine, pal=pal)
    assert shown(atari) == ["HELLO", ready]
    assert atari.screen.lines[0].startswith("  HELLO")
    assert atari.frames <= (20 if revision_c else 10)
    assert int.from_bytes(atari.read(MEMLO, 2), "little") <= 7420


def test_the_editor_is_itself_again_when_the_program_starts(boot, ready):
    untouched = boot(boot_disk(None))
    atari = boot("10 INPUT A:PRINT A*2")
    assert atari.state == "waiting"
    assert atari.read(HATABS, 33) == untouched.read(HATABS, 33)
    atari.enter("21")
    assert shown(atari) == ["?21", "42", ready]


@pytest.mark.parametrize("machine", ["xl", "800"])
def test_reset_keeps_the_handler_and_does_not_run_the_program(boot, machine, ready):
    atari = boot('10 PRINT "HELLO"', machine=machine)
    memlo = atari.read(MEMLO, 2)
    atari.enter(f"A=USR({WARM_START})")
    assert shown(atari) == [ready]
    assert atari.read(MEMLO, 2) == memlo
    atari.enter('RUN "D:PROGRAM.BAS"')
    assert "HELLO" in atari.screen


def test_a_disk_without_a_program_can_enter_a_listing(boot, ready):
    atari = boot(boot_disk(None, files={"A.LST": b"10 PRINT 6*7\x9b"}))
    assert atari.state == "ready"
    atari.enter('ENTER "D:A.LST"')
    atari.enter("RUN")
    assert shown(atari)[-2:] == ["42", ready]


def test_seven_files_are_read_at_once(boot):
    files = {f"F{n}": bytes((at * n + n) % 256 for at in range(260)) for n in range(1, 8)}
    atari = boot(
        '10 DIM F$(4):F$="D:F":FOR N=1 TO 7:F$(4)=STR$(N):OPEN #N,4,0,F$:NEXT N\n'
        "20 FOR I=0 TO 259:FOR N=1 TO 7:GET #N,B:POKE 20000+N*260+I,B:NEXT N:NEXT I",
        files,
    )
    assert atari.read(20260, 7 * 260) == b"".join(files.values())


@pytest.mark.parametrize("size", [1, 124, 125, 126, 250])
def test_the_last_byte_has_status_3_and_then_comes_error_136(boot, size):
    atari = boot(
        '10 OPEN #1,4,0,"D:F":TRAP 30\n'
        "20 GET #1,B:N=N+1:S=S+PEEK(851):GOTO 20\n"
        '30 PRINT N;" ";S-N;" ";PEEK(195)',
        {"F": bytes(size)},
    )
    assert shown(atari)[0] == f"{size} 2 136"


@pytest.mark.parametrize(
    ("skip", "length", "status"),
    [(0, 1, 1), (0, 125, 1), (0, 126, 1), (124, 2, 1), (3, 256, 1), (7, 593, 3), (7, 700, 136)],
)
def test_a_block_read_moves_exactly_what_was_asked_for(boot, skip, length, status, ready):
    data = bytes(1 + at % 251 for at in range(600))
    call_cio = "104,162,16,76,86,228"  # PLA, LDX #$10, JMP CIOV
    atari = boot(
        f"10 FOR I=0 TO 5:READ B:POKE 1536+I,B:NEXT I:DATA {call_cio}\n"
        f'20 OPEN #1,4,0,"D:F":IF {skip} THEN FOR I=1 TO {skip}:GET #1,B:NEXT I\n'
        f"30 POKE 850,7:POKE 852,200:POKE 853,80:POKE 856,{length % 256}:POKE 857,{length // 256}\n"
        "40 B=USR(1536):PRINT PEEK(851):PRINT PEEK(856)+256*PEEK(857):TRAP 50:GET #1,B:PRINT B\n"
        "50 END",
        {"F": data},
    )
    block, following = data[skip:][:length], data[skip + length :][:1]
    assert atari.read(80 * 256 + 199, len(block) + 2) == b"\0" + block + b"\0"
    assert shown(atari) == [*map(str, [status, len(block), *following]), ready]


def test_the_last_entry_and_the_far_sectors_are_reached(boot, ready):
    files = {f"F{n}": bytes(1375) for n in range(61)} | {"LAST": saved('10 PRINT "FAR"')}
    atari = boot('10 TRAP 20:RUN "D:NONE"\n20 PRINT PEEK(195):RUN "D:LAST"', files)
    assert shown(atari) == ["170", "FAR", ready]


@pytest.mark.parametrize(
    ("statements", "result"),
    [
        ('OPEN #1,4,0,"D1:EIGHTLET.DAT":GET #1,B', "BYTE 65"),
        ('OPEN #1,4,0,"D:E?GHT*.D*":GET #1,B', "BYTE 65"),
        ('OPEN #1,4,0,"D:EIGHTLETTERS.DATA":GET #1,B', "BYTE 65"),
        ('OPEN #1,4,0,"D:EIGHTLET.DAT":STATUS #1,B', "BYTE 1"),
        ('XIO 13,#1,0,0,"D:EMPTY"', "BYTE 0"),
        ('XIO 13,#1,0,0,"D:PYATARI.SYS"', "FAULT 167"),
        ('XIO 13,#1,0,0,"D:NONE"', "FAULT 170"),
        ('OPEN #1,4,0,"D:EMPTY":GET #1,B', "FAULT 136"),
        ('OPEN #1,4,0,"D:EIGHTLET"', "FAULT 170"),
        ('OPEN #1,4,0,"D:"', "FAULT 165"),
        ('OPEN #1,4,0,"D:empty"', "FAULT 165"),
        ('OPEN #1,4,0,"D2:EMPTY"', "FAULT 138"),
        ('OPEN #1,4,0,"D9:EMPTY"', "FAULT 160"),
        ('OPEN #1,4,0,"D:EMPTY":PUT #1,0', "FAULT 135"),
    ],
)
def test_names_and_statuses(boot, statements, result):
    atari = boot(
        f'10 TRAP 20:{statements}:PRINT "BYTE ";B:END\n20 PRINT "FAULT ";PEEK(195)',
        {"EIGHTLET.DAT": b"A", "EMPTY": b""},
    )
    assert shown(atari)[0] == result


@pytest.mark.parametrize(
    ("damage", "error"),
    [
        (lambda image, entry: image.write(entry.first + 1, b"\xfc", 125), "164"),
        (lambda image, entry: image.write(361, b"\x80", 16 * entry.number), "170"),
        (lambda image, entry: image.write(361, b"\x43", 16 * entry.number), "170"),
    ],
    ids=["crossed", "deleted", "never closed"],
)
def test_a_damaged_file_is_an_error(boot, damage, error):
    program = saved('10 TRAP 30:OPEN #1,4,0,"D:F"\n20 GET #1,B:GOTO 20\n30 PRINT PEEK(195)')
    disk = Disk.from_bytes(boot_disk(program, files={"F": bytes(200)}))
    damage(disk.image, disk.files()[-1])
    assert shown(boot(disk.to_bytes()))[0] == error


@pytest.mark.parametrize(
    ("sector", "offset", "data"),
    [(361, 0, b"\x80"), (5, 126, b"\x00"), (5, 125, b"\x04")],
    ids=["deleted", "cut short", "crossed"],
)
def test_a_damaged_system_file_is_not_run(boot, sector, offset, data):
    disk = Disk.from_bytes(boot_disk(None))
    disk.image.write(sector, data, offset)
    assert shown(boot(disk.to_bytes())) == ["Cannot read PYATARI.SYS."]


class WithoutBasic(Setup):
    def prepare(self, *images, **choices):
        options, contents = super().prepare(*images, **choices)
        return ["-nobasic" if option == "-basic" else option for option in options], contents


@pytest.mark.parametrize("model", ["xl", "800"])
def test_it_says_when_basic_is_absent(model):
    machine = Machine(WithoutBasic(model), boot_disk(saved("10 END")), None)
    try:
        machine.run(100)
        screen = Screen.from_memory(bytes(machine.monitor.memory[machine.word(88) :][:960]))
    finally:
        machine.monitor.close()
    assert "This disk needs BASIC." in screen
