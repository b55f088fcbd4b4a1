import io
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from atari import atascii
from atari.basic import tokenize
from atari.basic.checks import Subject
from atari.basic.contest import CATEGORIES
from atari.disk import Disk
from harness import programs
from harness.emulator.setup import Setup
from harness.entry import ContestEntry as Entry
from tests.support import xex


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def last_picture(data):
    image = Image.open(io.BytesIO(data))
    image.seek(image.n_frames - 1)
    return image.convert("RGB").tobytes()


def test_our_pokers_entry(cli):
    for name in ("a.zip", "b.zip"):
        result = cli("entry", "poker", "-o", name, "--keys", "{ENTER}")
        assert (result.exit_code, result.stderr) == (0, "")
    assert Path("a.zip").read_bytes() == Path("b.zip").read_bytes()
    files = unzipped("a.zip")
    assert list(files) == [
        "description.txt",
        "poker.atr",
        "how-to-start.txt",
        "proof.txt",
        "proof.png",
        "listing.gif",
        "play.gif",
        "screenshot-1.png",
        "screenshot-2.png",
    ]
    assert b"D. Scott Williamson" in files["description.txt"]
    assert files["screenshot-1.png"] != files["screenshot-2.png"]
    for film, still in (("listing.gif", "proof.png"), ("play.gif", "screenshot-2.png")):
        assert last_picture(files[film]) == last_picture(files[still])
    disk = Disk.from_bytes(files["poker.atr"])
    assert tokenize(disk.read("POKER.LST")).program.to_bytes() == disk.read("POKER.BAS")
    for number, line in enumerate(programs.bundled()["poker"].read_text().splitlines()):
        assert f"Line {number}: {len(atascii.encode(line))} of 256" in files["proof.txt"].decode()


def test_the_listing_on_the_disk_can_be_entered(cli, atari):
    Path("hi.bas").write_text('1?"HI";6*7\n')
    Path("about.md").write_text("# Hi\n")
    assert cli("entry", "hi.bas", "-o", "x.zip", "--description", "about.md").stderr == ""
    files = unzipped("x.zip")
    assert files["description.md"] == b"# Hi\n"
    Path("hi.atr").write_bytes(files["hi.atr"])
    atari.run("hi.atr")
    for command in ("NEW", "GR.0", 'ENTER "D:HI.LST"', "RUN"):
        atari.enter(command)
    assert "HI42" in atari.screen


def test_a_program_that_never_asks_for_a_key_and_has_no_description(cli):
    Path("loop.bas").write_text('1POKE710,0:POKE709,14:?"HI"\n2G.2\n')
    result = cli("entry", "loop.bas", "-o", "x.zip", "--frames", 300, "--pal")
    assert result.exit_code == 0
    assert "--description" in result.stderr
    files = unzipped("x.zip")
    assert b"PUR-80" in files["description.txt"]
    assert b"-pal" in files["how-to-start.txt"]
    picture = Image.open(io.BytesIO(files["screenshot-1.png"])).convert("RGB")
    dark, light = sorted(colour for _, colour in picture.getcolors())
    assert max(dark) < 32 < 200 < min(light)


@pytest.mark.parametrize(
    ("idle", "take"), [("PEEK(764)=255", "A"), ("STICK(0)=15", "{STICK0 LEFT 30}")]
)
def test_keys_reach_a_game_that_polls(cli, idle, take):
    Path("a.bas").write_text(f"1IF {idle} THEN 1\n2POKE 710,52:G.1\n")
    assert cli("entry", "a.bas", "-o", "x.zip", "--keys", take).exit_code == 0
    files = unzipped("x.zip")
    shots = [Image.open(io.BytesIO(files[f"screenshot-{n}.png"])) for n in (1, 2)]
    assert [shot.getpixel((300, 300)) for shot in shots] == [0x94, 52]


@pytest.mark.parametrize(
    ("options", "colour"), [(["--rnd", 1], 2 * 92), (["--keys", "{RND 0.26}"], 2 * 26)]
)
def test_chance_is_controlled_from_the_first_screenshot_on(cli, options, colour):
    Path("a.bas").write_text("1POKE 710,2*INT(RND(0)*100)\n")
    assert cli("entry", "a.bas", "-o", "x.zip", *options).exit_code == 0
    shot = Image.open(io.BytesIO(unzipped("x.zip")["screenshot-1.png"]))
    assert shot.getpixel((300, 300)) == colour


def test_a_program_may_run_on_after_the_last_key(cli):
    Path("a.bas").write_text('1OPEN#1,4,0,"K":GET#1,K\n2G.2\n')
    assert cli("entry", "a.bas", "-o", "x.zip", "--keys", "A", "--frames", 200).exit_code == 0
    assert "screenshot-2.png" in unzipped("x.zip")


def test_the_proof_has_each_line_in_a_box_of_the_categorys_size():
    listing = tokenize("1?1\n2REM" + "X" * 76)
    entry = Entry(Subject(listing.program, "a", listing), "a", CATEGORIES["PUR-80"], Setup())
    assert [row.rstrip() for row in entry.proof_screen().lines[2:]] == [
        *("LINE 1: 3 OF 80 CHARACTERS", "1?1", ""),
        *("LINE 2: 80 OF 80 CHARACTERS", "2REM" + "X" * 36, "X" * 40),
    ]


@pytest.mark.parametrize(
    ("text", "options", "status", "words"),
    [
        ("1A=USR(1536)", [], 1, "machine code"),
        ("1REM" + "X" * 77, ["--category", "pur-80"], 1, "81 characters"),
        ("1?1/0", [], 1, "BASIC error 11"),
        ("1G.1", ["--keys", "A", "--frames", 200], 1, "--frames"),
        ('1OPEN#1,4,0,"K":GET#1,K\n2G.2', ["--keys", "AB", "--frames", 200], 1, "--frames"),
        ("1END", ["--keys", "{NOPE}"], 2, "--keys"),
        ("1END", ["--description", "none.txt"], 2, "none.txt"),
        ("1END", ["--description", "x.zip"], 2, "overwrite"),
    ],
)
def test_a_refusal_leaves_the_old_zip(cli, text, options, status, words):
    Path("a.bas").write_text(text)
    Path("x.zip").write_text("old")
    result = cli("entry", "a.bas", "-o", "x.zip", *options)
    assert result.exit_code == status
    assert words in result.stderr
    assert Path("x.zip").read_text() == "old"


def long_source(statements):
    return "total = 0\n" + "total = total + 1234\n" * statements + '? "SUM ";total\n'


@pytest.mark.parametrize(
    ("statements", "options", "category"),
    [
        (30, [], "PUR-80"),
        (100, [], "PUR-120"),
        (30, ["--category", "pur-120"], "PUR-120"),
        (30, ["--no-pack"], "EXTREME-256"),
    ],
)
def test_a_long_source_is_packed_to_the_tightest_category(
    cli, atari, statements, options, category
):
    Path("sum.bas").write_text(long_source(statements).replace("1234", "1234*1"))
    result = cli("entry", "sum.bas", "-o", "x.zip", *options)
    assert f"an entry for {category}," in result.stdout
    image = unzipped("x.zip")["sum.atr"]
    lines = Disk.from_bytes(image).read("SUM.LST").split(b"\x9b")[:-1]
    assert len(lines) <= 10
    assert max(map(len, lines)) <= CATEGORIES[category].width
    Path("sum.atr").write_bytes(image)
    atari.run("sum.atr")
    assert f"SUM {1234 * statements}" in atari.screen


def test_ten_numbered_lines_are_packed_only_on_request(cli):
    Path("a.bas").write_text('10 PRINT "HI":REM ' + "X" * 80)
    assert "PUR-120" in cli("entry", "a.bas", "-o", "x.zip").stdout
    assert "PUR-80" in cli("entry", "a.bas", "-o", "x.zip", "--pack").stdout


@pytest.mark.parametrize(
    ("text", "words"),
    [(long_source(300), "does not fit"), (long_source(3) + "a = usr(1536)\n", "a.bas:6:5")],
)
def test_a_long_source_that_cannot_be_entered(cli, text, words):
    Path("a.bas").write_text(text)
    result = cli("entry", "a.bas", "-o", "x.zip", "--category", "PUR-80")
    assert result.exit_code == 1
    assert words in result.stderr
    assert not Path("x.zip").exists()


def test_the_title_and_the_author_head_the_texts(cli):
    Path("a.bas").write_text("1END")
    cli("entry", "a.bas", "-o", "x.zip", "--title", "Cave Diver", "--author", "Zoë")
    files = unzipped("x.zip")
    for name in ("description.txt", "how-to-start.txt", "proof.txt"):
        assert "Cave Diver, by Zoë" in files[name].decode().splitlines()[0]


@pytest.mark.parametrize(("option", "text"), [("--title", " "), ("--author", "A\nB")])
def test_a_title_and_an_author_are_one_line_of_text(cli, option, text):
    Path("a.bas").write_text("1END")
    result = cli("entry", "a.bas", "-o", "x.zip", option, text)
    assert result.exit_code == 2
    assert option in result.stderr


GAME = """\
1 GRAPHICS 19:COLOR 1:PLOT 0,0
2 IF STRIG(0) THEN 2
3 POKE 712,52:FOR I=1 TO 150:COLOR I:PLOT RND(0)*39,RND(0)*23:S=STICK(0):NEXT I
4 POKE 559,0:FOR I=1 TO 300:COLOR I:PLOT RND(0)*39,RND(0)*23:NEXT I
5 POKE 712,132:POKE 559,34:S=STICK(0):GOTO 5
"""


def test_without_keys_the_screenshots_show_play(cli):
    Path("a.bas").write_text(GAME)
    for name in ("x.zip", "y.zip"):
        assert cli("entry", "a.bas", "-o", name).exit_code == 0
    assert Path("x.zip").read_bytes() == Path("y.zip").read_bytes()
    files = unzipped("x.zip")
    shots = [Image.open(io.BytesIO(files[f"screenshot-{n}.png"])) for n in (1, 2, 3)]
    assert [shot.getpixel((2, 2)) for shot in shots] == [0, 52, 52]  # not the fuller last screen
    assert last_picture(files["play.gif"]) == last_picture(files["screenshot-3.png"])


def test_an_error_that_random_keys_cause_is_a_warning(cli):
    Path("a.bas").write_text('1OPEN#1,4,0,"K":GET#1,K:?1/0')
    result = cli("entry", "a.bas", "-o", "x.zip")
    assert result.exit_code == 0
    assert "random input led to this: BASIC error 11" in result.stderr
    assert "screenshot-2.png" not in unzipped("x.zip")


def test_an_executable_is_entered_with_its_listing(cli):
    Path("a.xex").write_bytes(xex("wait: lda 644 | bne wait | lda #52 | sta 710 | idle: jmp idle"))
    Path("a.fb").write_text("w.strig(0):we.\n\np.710,52:do:l." + ":" * 80 + "\n")
    result = cli("entry", "a.xex", "--listing", "a.fb", "-o", "x.zip")
    assert "an entry for PUR-120" in result.stdout
    assert "only its size is checked" in result.stderr
    files = unzipped("x.zip")
    disk = Disk.from_bytes(files["a.atr"])
    assert disk.read("A.XEX") == Path("a.xex").read_bytes()
    assert disk.read("A.LST").startswith(b"w.strig(0):we.\x9bp.710")
    assert b"Line 2: 94 of 120" in files["proof.txt"]
    assert b"-nobasic a.atr" in files["how-to-start.txt"]
    assert Image.open(io.BytesIO(files["screenshot-2.png"])).getpixel((300, 300)) == 52


@pytest.mark.parametrize(
    ("arguments", "text", "status", "words"),
    [
        (["a.xex"], "", 2, "--listing"),
        (["poker", "--listing", "a.fb"], "?1", 2, "--listing is for an executable"),
        (["a.xex", "--listing", "a.fb", "--pack"], "?1", 2, "--pack needs BASIC"),
        (["a.xex", "--listing", "a.fb"], "\n", 1, "empty"),
        (["a.xex", "--listing", "a.fb"], "?1\n" * 11, 1, "a.fb:11:1"),
        (["a.xex", "--listing", "a.fb"], "?" * 257, 1, "a.fb:1:257"),
        (["a.xex", "--listing", "a.fb"], '?"漢"', 1, "a.fb:1:3"),
    ],
)
def test_an_executable_that_cannot_be_entered(cli, arguments, text, status, words):
    Path("a.xex").write_bytes(xex("rts"))
    Path("a.fb").write_text(text, encoding="utf-8")
    result = cli("entry", *arguments, "-o", "x.zip")
    assert result.exit_code == status
    assert words in result.stderr
    assert not Path("x.zip").exists()


LONG_TURBO = 'do\n  get key\n  if key=65\n    ? "YES"\n  endif\nloop\n'


@pytest.mark.parametrize("command", ["entry", "pack"])
def test_turbo_basic_may_not_enter_pur_80(cli, command):
    Path("game.tur").write_text(LONG_TURBO)
    result = cli(command, "game.tur", "-o", "out", "--category", "PUR-80")
    assert result.exit_code == 1
    assert "PUR-80 allows only the built-in BASIC" in result.stderr
    assert not Path("out").exists()


def test_a_turbo_basic_entry_boots_with_the_users_interpreter(cli, turbo):
    Path("game.tur").write_text(LONG_TURBO)
    result = cli("entry", "game.tur", "-o", "x.zip", "--turbo", str(turbo), "--keys", "A")
    assert "an entry for PUR-120" in result.stdout
    assert "holds your copy of Turbo-BASIC XL" in result.stderr
    files = unzipped("x.zip")
    assert b"Turbo-BASIC XL" in files["how-to-start.txt"]
    disk = Disk.from_bytes(files["game.atr"])
    assert tokenize(disk.read("GAME.LST")).program.to_bytes() == disk.read("AUTORUN.BAS")
    Path("game.atr").write_bytes(files["game.atr"])
    assert "YES" in cli("run", "game.atr", "--keys", "A").stdout


def test_atari_basic_under_the_interpreter_counts_as_turbo_basic(cli, turbo):
    Path("hi.bas").write_text('1?"HI"\n')
    assert "for PUR-120" in cli("entry", "hi.bas", "-o", "x.zip", "--turbo", str(turbo)).stdout
