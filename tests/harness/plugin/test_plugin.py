"""Each test runs pytest in a project of its own, which finds the plugin by its entry point."""

import re

import pytest
from PIL import Image

ECHO = '10 OPEN #1,4,0,"K:":? "HELLO"\n20 GET #1,K:IF K=65 THEN ? "ALPHA"\n30 IF K=66 THEN ? 1/0\n'
ECHO += "40 GOTO 20\n"


@pytest.fixture
def run(pytester, monkeypatch):
    monkeypatch.delenv("CI", raising=False)  # there pytest would not cut explanations short
    pytester.makefile(".bas", echo=ECHO)

    def run(source, *options):
        pytester.makepyfile(test_it=f"import pytest\n{source}")
        return pytester.runpytest_subprocess(*options)

    return run


def test_a_run_without_the_fixtures_imports_nothing_more(run):
    source = """
import sys
def test_it():
    with pytest.raises(AssertionError):
        assert "a" in "b"
    heavy = ("atari", "harness", "pyatari", "numpy", "PIL", "rich", "click")
    ours = {name for name in sys.modules if name.split(".")[0] in heavy}
    assert ours == set()
    assert "pytest_pyatari" in sys.modules
"""
    run(source).assert_outcomes(passed=1)


def test_a_marker_overrides_an_option_and_that_the_ini_file(run, pytester):
    pytester.makeini("[pytest]\natari_seed=5\natari_pal=yes\natari_machine=800")
    source = """
from tests.support import machine_of
def test_options(atari):
    assert (atari.seed, atari.pal, machine_of(atari).setup.machine) == (6, False, "800")
@pytest.mark.atari(seed=7, pal=True)
class TestMarked:
    @pytest.mark.atari(seed=None, limit=9)
    def test_nearest(self, atari):
        assert (atari.seed, atari.pal, atari.limit) == (None, True, 9)
@pytest.mark.atari(sead=1)
def test_misspelt(atari): pass
@pytest.mark.atari(basic_rom="echo.bas")
def test_rom(atari): atari.run("echo.bas")
"""
    result = run(source, "--atari-seed=6", "--atari-ntsc", "--strict-markers")
    result.assert_outcomes(passed=2, errors=1, failed=1)
    result.stdout.fnmatch_lines(["*takes only the keywords seed,*", "*echo.bas*a BASIC ROM has*"])


def test_the_seed_is_1_unless_it_is_random(run):
    source = """
seeds = set()
def test_default(atari): assert atari.seed == 1
@pytest.mark.atari(seed="random")
@pytest.mark.parametrize("n", range(4))
def test_random(atari, n): seeds.add(atari.seed)
def test_they_differed(): assert len(seeds) > 1
"""
    run(source).assert_outcomes(passed=6)


@pytest.mark.parametrize(
    "option", ["--atari-seed=x", "--atari-rnd=0.5", "--atari-machine=st", "-oatari_pal=maybe"]
)
def test_a_wrong_setting_is_a_usage_error(run, option):
    result = run("", option)
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    assert len(result.stderr.str().strip().splitlines()) == 1


@pytest.mark.parametrize("options", [[], ["-n1"]])
def test_a_failure_shows_the_screen_and_leaves_evidence(run, pytester, options):
    source = """
from atari import Screen
def test_in(atari):
    atari.run("echo.bas")
    atari.type("A{ENTER}")
    assert "BETA" in atari.screen
def test_equal():
    assert Screen().put(3, 23, "CAT") == Screen().put(3, 23, "CUT")
def test_error(atari):
    atari.run("echo.bas")
    atari.type("B")
@pytest.mark.xfail
def test_expected(atari):
    atari.run("echo.bas")
    assert False
"""
    result = run(source, "--atari-seed=42", *options)
    result.assert_outcomes(failed=3, xfailed=1)
    result.stdout.fnmatch_lines(
        [
            "E*'BETA' in the screen",
            "E*|  ALPHA *|",
            "seed:    42",
            "keys:    A{ENTER}",
            "picture: atari-failures/test_it/test_in.png",
            "E*differ in 1 of 960 cells",
            "E*23|   CAT *| |   CUT *|",
            "E*BASIC error 11 at line 30*",
        ]
    )
    result.stdout.no_fnmatch_line("*session.py*")
    folder = pytester.path / "atari-failures" / "test_it"
    assert {path.stem for path in folder.iterdir()} == {"test_in", "test_error"}
    with Image.open(folder / "test_in.png") as picture:
        assert len(picture.getcolors()) > 1
    assert re.search(r"42\n.*A\{ENTER\}\n(?s:.*)ALPHA", (folder / "test_in.txt").read_text("utf-8"))

    run("def test_in(atari): pass").assert_outcomes(passed=1)
    assert {path.stem for path in folder.iterdir()} == {"test_error"}


def test_a_failure_is_reported_whatever_became_of_the_machine(run, pytester):
    (pytester.path / "atari-failures").mkdir()
    (pytester.path / "atari-failures" / "test_it").write_text("in the way")
    source = """
from tests.support import machine_of
def test_never_started(atari): assert False
def test_crashed(atari): atari.enter("POKE 1536,2:X=USR(1536)")
def test_killed(atari):
    machine_of(atari).monitor.process.child.kill()
    atari.type("A")
def test_closed(atari):
    atari.run("echo.bas")
    atari.close()
    assert False
"""
    result = run(source)
    result.assert_outcomes(failed=4)
    result.stdout.fnmatch_lines(["*never switched on*", *["picture: not saved: *"] * 3])


def test_a_missing_emulator_is_said_once(run, monkeypatch):
    monkeypatch.setenv("ATARI800", "./absent")
    result = run("def test_a(atari): pass\ndef test_b(atari): pass", "-rN")
    result.assert_outcomes(errors=1)
    assert result.stdout.str().count("not an executable file") == 1
    result.stdout.no_fnmatch_line("*install.py*")


GOLDEN = """
from atari import Screen
@pytest.mark.parametrize("text", ["../a", "../A", "{}"])
def test_it(golden_screen, text):
    golden_screen(Screen().put(0, 0, "%s"))
    golden_screen(Screen().put(0, 0, text.strip("{}")), "named")
"""


def test_golden_screens_are_missing_then_written_then_held(run, pytester):
    missing = run(GOLDEN % "CAT")
    missing.assert_outcomes(failed=3)
    missing.stdout.fnmatch_lines(["E*no golden screen screens/test_it/*", "E*--atari-update*"])
    assert not (pytester.path / "screens").exists()

    run(GOLDEN % "CAT", "--atari-update", "-n2").assert_outcomes(passed=3)
    assert len(list(pytester.path.glob("screens/test_it/*.txt"))) == 6
    run(GOLDEN % "CAT").assert_outcomes(passed=3)
    changed = run(GOLDEN % "HORSE")
    changed.assert_outcomes(failed=3)
    changed.stdout.fnmatch_lines(['E*row 0, column 0: shown "HORSE", golden "CAT  "'])


PICTURE = """
def test_it(atari, golden_screen):
    atari.run("10 POKE 53261,128:POKE 53248,%d:POKE 704,52")
    golden_screen(atari.screenshot(), "ship")
"""


def test_a_golden_picture_that_differs_leaves_the_expected_the_actual_and_the_difference(
    run, pytester
):
    def left():
        paths = pytester.path.glob("atari-failures/test_it/test_it.ship.*.png")
        return {path.suffixes[-2]: Image.open(path).copy() for path in paths}

    run(PICTURE % 100).stdout.fnmatch_lines(["E*no golden picture screens/*/test_it.ship.png"])
    assert set(left()) == {".actual"}
    run(PICTURE % 100, "--atari-update").assert_outcomes(passed=1)

    moved = run(PICTURE % 101)
    moved.assert_outcomes(failed=1)
    moved.stdout.fnmatch_lines(
        ["E*960 pixels differ, within x 112 to 115, y 0 to 239", "E*difference: atari-failures/*"]
    )
    found = left()
    assert [found[".expected"].getpixel((x, 0)) for x in (112, 114)] == [52, 0]
    assert [found[".actual"].getpixel((x, 0)) for x in (112, 114)] == [0, 52]
    assert [found[".difference"].getpixel((x, 0)) == (255, 0, 255) for x in (111, 112)] == [0, 1]

    run(PICTURE % 100).assert_outcomes(passed=1)
    assert not left()


def test_an_update_does_not_hide_two_screens_under_one_name(run):
    source = """
from atari import Screen
def test_it(golden_screen):
    golden_screen(Screen(), "same")
    golden_screen(Screen().put(0, 0, "X"), "same")
"""
    run(source, "--atari-update").assert_outcomes(failed=1)


def test_coverage_adds_up_over_tests_and_workers(run):
    source = """
def test_a(atari):
    atari.run("echo.bas")
    atari.type("A")
def test_b(atari):
    atari.run("echo.bas")
    with pytest.raises(Exception, match="error 11"):
        atari.type("B")
"""

    def report(*options):
        result = run(source, "--atari-cov", *options)
        assert result.ret == 0
        return re.search(r"BASIC coverage =+\n(.*?)\n+=====", result.stdout.str(), re.DOTALL)[1]

    both = report()
    assert "echo.bas" in both
    assert report("-n2") == both
    assert both not in (report("-k", "test_a"), report("-k", "test_b"))


def test_rnd_comes_from_a_marker_an_option_or_the_ini_file_and_is_reported(run, pytester):
    pytester.makeini("[pytest]\natari_rnd=5")
    source = """
def test_default(atari):
    atari.run("echo.bas")
    assert atari.rnd is None
@pytest.mark.atari(rnd=0)
def test_marked(atari): assert atari.rnd == 0
@pytest.mark.atari(rnd="random")
def test_random(atari): assert isinstance(atari.rnd, int)
"""
    for options, shown in (([], 5), (["--atari-rnd=6"], 6)):
        result = run(source, *options)
        result.assert_outcomes(passed=2, failed=1)
        result.stdout.fnmatch_lines([f"rnd:     {shown}"])
    run(source, "--atari-rnd=").assert_outcomes(passed=3)
