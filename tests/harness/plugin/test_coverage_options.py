import pytest

TESTS = """
import pytest

@pytest.mark.parametrize("key", "AB")
def test_key(atari, key):
    atari.run("game.bas")
    atari.press(key)

def test_nothing():
    assert True
"""


@pytest.fixture
def run(pytester):
    pytester.makefile(".bas", game='10 OPEN #1,4,0,"K:":GET #1,K\n20 IF K=65 THEN ? "A"\n')
    pytester.makepyfile(test_it=TESTS)
    return pytester.runpytest_subprocess


def test_workers_add_up_to_the_threshold_and_the_files(run, pytester):
    options = ["--atari-cov-fail-under=100", "--atari-cov-branch", "--atari-rnd=1"]
    result = run("-n2", *options, "--atari-cov-lcov=c.info", "--atari-cov-html=c.html")
    assert result.ret == 0
    assert "game.bas: 4 of 4 statements ran (100%), 2 of 2 branches taken (100%)" in result.outlines
    assert "SF:game.bas\nBRDA:2,0,0,1\nBRDA:2,0,1,1\n" in (pytester.path / "c.info").read_text()
    assert "2 of 2 branches" in (pytester.path / "c.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("-n1 test_it.py::test_key[B] --atari-cov-fail-under=76", 1, "76%: 3 of 4 statements"),
        ("-k nothing --atari-cov-fail-under=1", 1, "below 1%: no BASIC program ran"),
        ("-k nothing --atari-cov-lcov=game.bas/c.info", 1, "c.info: "),
        ("--atari-cov-fail-under=most", 4, "'most' is not a percentage"),
    ],
)
def test_a_run_fails_although_no_test_does(run, options, status, message):
    result = run(*options.split())
    assert result.ret == status
    assert message in result.stdout.str() + result.stderr.str()
