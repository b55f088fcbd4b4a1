"""Bringing Turbo-BASIC XL and starting it. Where the real one is not needed, a stand-in does."""

import json
import math
import zipfile
from pathlib import Path

import pytest

from atari import FormatError
from atari.basic import tokenize
from atari.disk import Disk, boot_disk, check
from atari.executable import Executable, Segment
from atari.memory_map import INITAD
from atari.turbo_basic import KEYWORDS
from harness import Atari, EmulatorError, turbo_file
from harness.emulator import roms
from harness.emulator.setup import Setup
from tests.support import assembled

PLAIN = '10 PRINT "HELLO"\n'
TURBO = "10 DPOKE 1536,7\n"
UNKNOWN = "has not been tried with this variant"

READS_ON = """
        ldx #$10 | lda #7 | sta $342,x
        lda #$00 | sta $344,x | sta $349,x | lda #$06 | sta $345,x | lda #8 | sta $348,x
        jsr $E456
        print "STAND-IN"
wait:   get_key | jmp wait
"""
"""Like the real one, it reads the rest of its file from IOCB 1. That goes to page 6."""


def stand_in(startup=b"D:AUTORUN.BAS"):
    code = assembled(READS_ON, 0x6000)
    table = Segment(0x2080, b"".join(KEYWORDS) + startup)
    last = Segment(0xC000, b"REST")
    return Executable((table, code, Segment.of_word(INITAD, code.start), last)).to_bytes()


def disk_with(files, *, boots=True):
    disk = Disk.blank()
    disk.image.write(1, b"\x00\x03" if boots else b"")
    for name, data in files.items():
        disk.add(name, data)
    return disk.to_bytes()


def saved(text):
    return tokenize(text).program.to_bytes()


def contents(path):
    disk = Disk.from_bytes(Path(path).read_bytes())
    assert check(disk) == []
    return {entry.name: disk.read(entry) for entry in disk.files() if entry.name != "PYATARI.SYS"}


@pytest.fixture
def folder(cli, monkeypatch):
    """The working folder has a plain program and the stand-in, and PYATARI_TURBO is not set."""
    monkeypatch.delenv(turbo_file.VARIABLE, raising=False)
    Path("plain.bas").write_text(PLAIN)
    Path("tb.xex").write_bytes(stand_in())


def test_the_loader_leaves_the_rest_of_the_file_to_the_interpreter(folder):
    with Atari(turbo="tb.xex") as atari:
        with pytest.warns(UserWarning, match=UNKNOWN):
            atari.run(PLAIN)
        assert "STAND-IN" in atari.screen
        assert atari.read(0x600, 8) == b"\x00\xc0\x03\xc0REST"


def test_a_disk_that_has_lost_its_interpreter_says_so(cli, folder):
    cli("build", "plain.bas", "--turbo", "tb.xex", "-o", "a.atr")
    cli("disk", "rm", "a.atr", "AUTORUN.SYS")
    assert "Cannot start AUTORUN.SYS." in cli("run", "a.atr").stdout


@pytest.mark.parametrize("holder", ["tb.xex", "tools.atr"])
def test_build_puts_the_interpreter_and_the_program_on_the_disk(cli, folder, holder):
    Path("tools.atr").write_bytes(disk_with({"NOTES": b"text", "TB.COM": stand_in()}))
    result = cli("build", "plain.bas", "--turbo", holder, "-o", "a.atr")
    assert (result.exit_code, UNKNOWN in result.stderr) == (0, True)
    assert contents("a.atr") == {"AUTORUN.SYS": stand_in(), "AUTORUN.BAS": saved(PLAIN)}
    assert cli("list", "a.atr").stdout == PLAIN


def test_the_program_gets_the_name_that_the_variant_runs(cli, folder):
    Path("tb.xex").write_bytes(stand_in(b"D:*.*\x9bD:GO*****.TB"))
    cli("build", "plain.bas", "--turbo", "tb.xex", "-o", "a.atr")
    assert contents("a.atr")["GO.TB"] == saved(PLAIN)
    assert cli("list", "a.atr").stdout == PLAIN


def test_a_variant_that_would_not_run_the_program_is_refused(cli, folder):
    Path("tb.xex").write_bytes(stand_in(b""))
    result = cli("build", "plain.bas", "--turbo", "tb.xex", "-o", "a.atr")
    assert result.exit_code != 0
    assert "tb.xex: this variant runs no program" in result.stderr


def test_a_full_disk_gets_enhanced_density(cli, folder):
    Path("big.dat").write_bytes(bytes(700 * 125))
    cli("build", "plain.bas", "big.dat", "--turbo", "tb.xex", "-o", "a.atr")
    assert len(contents("a.atr")["BIG.DAT"]) == 700 * 125


def test_a_base_disk_keeps_its_dos_and_can_be_used_again(cli, folder):
    Path("dos.atr").write_bytes(disk_with({"DOS.SYS": b"theirs"}))
    cli("build", "plain.bas", "--turbo", "tb.xex", "--base", "dos.atr", "-o", "a.atr")
    Path("next.bas").write_text("10 END\n")
    result = cli("build", "next.bas", "--turbo", "a.atr", "--base", "a.atr", "-o", "b.atr")
    assert "AUTORUN.BAS replaces" in result.stderr
    expected = {"DOS.SYS": b"theirs", "AUTORUN.SYS": stand_in(), "AUTORUN.BAS": saved("10 END")}
    assert contents("b.atr") == expected


@pytest.mark.parametrize("words", ["build t.bas -o a.atr", "run t.bas", "explore t.bas"])
def test_without_the_interpreter_the_message_says_what_is_needed(cli, folder, words):
    Path("t.bas").write_text(TURBO)
    result = cli(*words.split())
    assert (result.exit_code, "--turbo FILE or PYATARI_TURBO" in result.stderr) == (3, True)


def test_a_turbo_program_takes_its_own_disks_interpreter_or_else_the_variables(
    cli, folder, monkeypatch
):
    own = stand_in(b"D:OWN.BAS")
    Path("t.bas").write_text(TURBO)
    Path("theirs.atr").write_bytes(disk_with({"TB.COM": own, "GAME.TB": saved(TURBO)}))
    monkeypatch.setenv(turbo_file.VARIABLE, "tb.xex")
    cli("build", "t.bas", "-o", "a.atr")
    cli("build", "theirs.atr:GAME.TB", "-o", "b.atr")
    assert [contents(name)["AUTORUN.SYS"] for name in ("a.atr", "b.atr")] == [stand_in(), own]


def test_the_plugin_has_the_option(folder, pytester):
    interpreter = pytester.path / "mine.xex"
    interpreter.write_bytes(stand_in())
    pytester.makepyfile(f'def test(atari): atari.run({PLAIN!r}); assert "STAND-IN" in atari.screen')
    pytester.runpytest("--atari-turbo=mine.xex").assert_outcomes(passed=1)


def test_the_variable_alone_changes_nothing_for_atari_basic(cli, folder, monkeypatch):
    monkeypatch.setenv(turbo_file.VARIABLE, "no such file")
    assert cli("build", "plain.bas", "-o", "a.atr").exit_code == 0
    assert Path("a.atr").read_bytes() == boot_disk(saved(PLAIN), "PLAIN.BAS")


@pytest.mark.parametrize(
    ("name", "is_started"), [("AUTORUN.SYS", True), ("TBASIC.AR0", True), ("TB.COM", False)]
)
def test_a_disks_program_is_known_if_it_starts_the_interpreter(cli, folder, name, is_started):
    Path("theirs.atr").write_bytes(disk_with({name: stand_in(), "AUTORUN.BAS": saved(PLAIN)}))
    assert cli("list", "theirs.atr").stdout == (PLAIN if is_started else "")


def test_an_atari_basic_disk_with_a_damaged_program_is_taken_as_it_is(cli, folder):
    Path("a.atr").write_bytes(image := boot_disk(saved(PLAIN)[:-3]))
    cli("build", "a.atr", "-o", "b.atr")
    assert Path("b.atr").read_bytes() == image


def test_an_atari_basic_disk_is_built_anew_and_never_saved_over(cli, folder):
    Path("a.atr").write_bytes(boot_disk(saved(PLAIN), "GAME.BAS", {"FONT": b"font"}))
    cli("build", "a.atr", "--turbo", "tb.xex", "-o", "b.atr")
    assert {"AUTORUN.SYS", "AUTORUN.BAS", "FONT"} <= contents("b.atr").keys()
    assert "--save needs" in cli("play", "a.atr", "--turbo", "tb.xex", "--save").stderr


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (None, "bad: cannot read Turbo-BASIC XL"),
        (b"", "bad: this is not Turbo-BASIC XL"),
        (b"\xff\xff\x00\x20\x00\x20\x60", "bad: this is not Turbo-BASIC XL"),
        (b"\xff\xff\x00\x20\x00\x30" + b"".join(KEYWORDS), "is damaged"),
        (disk_with({"NOTES": b"".join(KEYWORDS)}), "bad: no file on this disk is Turbo-BASIC XL"),
    ],
    ids=["absent", "empty", "another executable", "cut short", "a disk without it"],
)
def test_a_file_that_is_not_the_interpreter_is_refused(cli, folder, data, message):
    if data is not None:
        Path("bad").write_bytes(data)
    result = cli("build", "plain.bas", "--turbo", "bad", "-o", "a.atr")
    assert (result.exit_code, Path("a.atr").exists()) == (3, False)
    assert message in result.stderr
    with Atari(turbo="bad") as atari, pytest.raises(EmulatorError, match=message):
        atari.run(PLAIN)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("run plain.bas --machine 800", "needs an XL"),
        ("build plain.bas -o tb.xex", "would overwrite the input"),
        ("build plain.bas autorun.bas -o a.atr", "needs that name"),
        ("run game.xex", "--turbo needs BASIC"),
        ("pack plain.bas", "give --verify too"),
    ],
)
def test_what_cannot_work_is_refused(cli, folder, words, message):
    Path("autorun.bas").write_text(PLAIN)
    Path("game.xex").write_bytes(b"\xff\xff\x00\x20\x00\x20\x60")
    result = cli(*words.split(), "--turbo", "tb.xex")
    assert result.exit_code != 0
    assert message in result.stderr


def test_doctor_reports_the_interpreter(cli, folder, monkeypatch):
    assert "Turbo     not set" in cli("doctor").stdout
    assert "Turbo-BASIC XL of unknown variant" in cli("doctor", "--turbo", "tb.xex").stdout
    monkeypatch.setenv(turbo_file.VARIABLE, "plain.bas")
    result = cli("doctor")
    assert (result.exit_code, "plain.bas (from PYATARI_TURBO)" in result.stderr) == (3, True)


def test_build_names_the_line_that_needs_ataris_tables(cli, folder):
    Path("log.bas").write_text('10 PRINT "LOG(2)"\n20 PRINT LOG(2)\n')
    assert "line 20: note" in cli("build", "log.bas", "--turbo", "tb.xex", "-o", "a.atr").stderr
    assert "LOG" not in cli("build", "plain.bas", "--turbo", "tb.xex", "-o", "a.atr").stderr


@pytest.mark.filterwarnings(f"ignore:.*{UNKNOWN}")
@pytest.mark.parametrize("strict", [False, True])
def test_the_built_in_os_gets_the_tables(folder, strict):
    with Atari(turbo="tb.xex", roms="", strict=strict) as atari:
        atari.run(PLAIN)
        assert atari.read(0xDE89, 6).hex() == "3f4342944819"  # the logarithm of e
        assert atari.read(0xDF66, 6).hex() == "400316227766"  # the root of 10


@pytest.mark.filterwarnings(f"ignore:.*{UNKNOWN}")
def test_an_os_that_cannot_get_the_tables_is_named(folder):
    image = bytearray(roms.os_image(Setup()))
    image[0xDE89 - 0xC000] ^= 1
    Path("os.rom").write_bytes(image)
    warned = pytest.warns(UserWarning, match=r"os\.rom: warning: .* will be wrong")
    with Atari(turbo="tb.xex", os_rom="os.rom") as atari, warned:
        atari.run(PLAIN, wait=False)


# With the real interpreter


@pytest.mark.parametrize("strict", [False, True])
def test_logarithms_and_powers_are_right(turbo, strict):
    expected = {f"LOG({x})": math.log(x) for x in (1e-30, 0.3, 2, 9.9, 12345, 1e60)}
    expected |= {f"CLOG({x})": math.log10(x) for x in (0.02, 7, 100)}
    expected |= {f"EXP({x})": math.exp(x) for x in (-50, -0.7, 0.01, 1, 2.29, 100)}
    expected |= {f"{x}^{y}": x**y for x, y in ((2, 0.5), (2, -1.5), (0.3, 2.7), (10, -3))}
    text = "".join(f"{n} ? {each.upper()}\n" for n, each in enumerate(expected, 1))
    with Atari(turbo=turbo, strict=strict) as atari:
        atari.run(text + '99 OPEN #1,4,0,"K:":GET #1,K')
        shown = [float(line) for line in atari.screen.lines[: len(expected)]]
    assert shown == pytest.approx(list(expected.values()), rel=1e-6, abs=0)


def test_the_program_has_our_disk_handler(turbo):
    with Atari(turbo=turbo) as atari:
        text = '10 FOR C=1 TO 5:OPEN #C,4,0,"D:IN":GET #C,A:T=T+A:NEXT C\n'
        atari.run(text + '20 CLOSE #1:OPEN #1,8,0,"D:OUT":PUT #1,T:CLOSE #1', files={"IN": b"\x03"})
        assert atari.file("OUT") == b"\x0f"


def test_a_built_disk_needs_no_option_and_names_its_interpreter(cli, turbo, monkeypatch):
    Path("a.bas").write_text("10 PRINT NOT 0+1\n")  # Atari BASIC gives 2
    cli("build", "a.bas", "--turbo", turbo, "-o", "a.atr")
    monkeypatch.delenv(turbo_file.VARIABLE)
    report = json.loads(cli("run", "a.atr", "--json").stdout)
    assert report["text"][0].strip() == "0"
    assert report["basic"].startswith("Turbo-BASIC XL")


def test_an_entry_takes_the_interpreter_of_its_disk_and_says_how_to_start(cli, turbo, monkeypatch):
    Path("a.bas").write_text("10 DO:GET K:PRINT K:LOOP\n")
    cli("build", "a.bas", "-o", "a.atr")
    monkeypatch.delenv(turbo_file.VARIABLE)
    assert cli("entry", "a.atr", "--keys", "A", "-o", "a.zip").exit_code == 0
    with zipfile.ZipFile("a.zip") as archive:
        start = turbo_file.read(turbo).startup_file
        assert f'RUN "D:{start}"' in archive.read("how-to-start.txt").decode()
        assert archive.read("description.txt").count(b"A Turbo-BASIC XL program") == 1


def test_load_does_not_run_a_program_that_has_the_start_up_name(turbo, tmp_path):
    (path := tmp_path / "autorun.bas").write_text("10 POKE 1536,7\n")
    with Atari(turbo=turbo) as atari:
        atari.load(path)
        assert atari.peek(1536) == 0
        atari.enter("RUN")
        assert atari.peek(1536) == 7


def test_the_largest_program_loads_and_a_larger_is_refused(turbo):
    if not (variant := turbo_file.read(turbo).variant):
        pytest.skip("the limit of this variant is not known")

    def of_size(size):
        lines = ["1 POKE 1536,7:END", *(f"{10 + n} REM {'X' * 194}" for n in range(size // 200))]
        lines.pop()
        lacking = size - tokenize("\n".join([*lines, "9000 REM X"])).program.size
        return saved("\n".join([*lines, f"9000 REM X{'X' * lacking}"]))

    with Atari(turbo=turbo) as atari:
        atari.run(of_size(variant.largest_program))
        assert atari.peek(1536) == 7
        with pytest.raises(FormatError, match=f"only {variant.largest_program} free"):
            atari.run(of_size(variant.largest_program + 1))
