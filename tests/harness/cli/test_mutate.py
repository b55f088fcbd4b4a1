import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

GAME = "; adds\n10 PRINT 2+3\n"
PYATARI = sys.executable, "-m", "harness"


@pytest.fixture
def mutate(cli):
    """Mutate game.bas, whose mutants are 3+3, 2-3 and 2+4, under a shell script."""
    Path("game.bas").write_text(GAME)

    def run(script, *options):
        Path("check.sh").write_text(script)
        result = cli("mutate", "game.bas", *options, "--", "sh", "check.sh")
        assert Path("game.bas").read_text() == GAME
        return result

    return run


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def has_ended(pid_file):
    try:
        return psutil.Process(int(pid_file.read_text())).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_survivor_is_reported_at_its_place_in_the_file(mutate):
    result = mutate("cp game.bas copy && grep -q adds copy && grep -q 2+ copy")
    assert (result.exit_code, result.stdout.splitlines()) == (
        1,
        [
            "game.bas:2:12: survived: 10.1 PRINT 2+4  (was PRINT 2+3)",
            "3 mutants: 2 noticed, 1 survived",
        ],
    )
    assert not Path("copy").exists()


def test_no_trial_sees_what_another_wrote(mutate):
    result = mutate("mkdir made $TMPDIR/made && grep -q 2+3 game.bas")
    assert (result.exit_code, result.stdout) == (0, "3 mutants: 3 noticed, 0 survived\n")


def test_pytest_sees_the_mutant_by_the_files_absolute_path(mutate, cli):
    Path("game.bas").write_text("10 PRINT 41\n")
    test = f"def test(atari):\n atari.run({str(Path.cwd() / 'game.bas')!r})\n atari.wait()\n"
    Path("test_game.py").write_text(test + " assert '41' in str(atari.screen)\n")
    result = cli("mutate", "game.bas", "--", sys.executable, "-m", "pytest")
    assert (result.exit_code, result.stdout) == (0, "1 mutant: 1 noticed, 0 survived\n")


def test_pyatari_loads_a_bundled_games_mutant(cli):
    script = '"$@" list poker | grep -F "M=M-(M>99999)*(M-99999)"'
    options = "--lines", "3", "--sample", "1", "--seed", "2"
    result = cli("mutate", "poker", *options, "--json", "--", "sh", "-c", script, "sh", *PYATARI)
    (mutant,) = json.loads(result.stdout)["mutants"]
    assert (mutant["name"][:3], mutant["verdict"], result.exit_code) == ("3.1", "noticed", 0)


def test_an_absolute_argument_leads_to_the_mutant_from_another_folder(mutate, cli, monkeypatch):
    game = Path("game.bas").resolve()
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert cli("mutate", game, "--", "grep", "2+3", game).exit_code == 0


def test_a_command_that_reads_the_original_is_pointed_out(mutate):
    result = mutate(f"grep -q 2+3 '{Path.cwd()}/game.bas'")
    assert (result.exit_code, "does not seem to see the mutants" in result.stderr) == (1, True)


@pytest.mark.parametrize(("status", "expected"), [(1, 2), (3, 3)])
def test_the_unchanged_program_must_pass(mutate, status, expected):
    result = mutate(f"echo no luck; exit {status}")
    assert (result.exit_code, result.stdout) == (expected, "")
    assert "fails on the unchanged program" in result.stderr
    assert "no luck" in result.stderr


def test_a_command_that_breaks_on_the_way_is_no_pass(mutate):
    result = mutate(f"mkdir '{Path.cwd()}/only-once'", "--jobs", "1")
    assert (result.exit_code, "at the end the command failed" in result.stderr) == (3, True)


@pytest.mark.parametrize("failure", ["exit 3", "kill -TERM $$", "no-such-command"])
def test_a_failure_of_the_environment_is_not_counted_as_noticed(mutate, failure):
    result = mutate(f"if grep -q 2-3 game.bas; then {failure}; exit; fi; grep -q 2+3 game.bas")
    assert result.exit_code == 3
    assert "game.bas:2:11: undecided: 10.1 PRINT 2-3" in result.stdout
    assert result.stdout.endswith("2 noticed, 0 survived, 1 undecided\n")


def hanging_on(text, pid_file):
    hang = f"sleep 100 & echo $! > '{pid_file}'; wait"
    return f"if grep -q {text} game.bas; then {hang}; fi; grep -q 2+3 game.bas"


def test_a_mutant_that_hangs_is_ended_and_counted_apart(mutate, tmp_path):
    result = mutate(hanging_on("2-3", tmp_path / "pid"), "--timeout", "2")
    assert result.exit_code == 0
    assert result.stdout.endswith("2 noticed, 1 timed out, 0 survived\n")
    assert eventually(lambda: has_ended(tmp_path / "pid"))


def test_kill_9_leaves_the_file_and_nothing_else(mutate, tmp_path):
    pid, scratch = tmp_path / "pid", tmp_path / "scratch"
    scratch.mkdir()
    words = [*PYATARI, "mutate", "game.bas", "--", "sh", "-c", hanging_on("2-3", pid)]
    with subprocess.Popen(words, env=os.environ | {"TMPDIR": str(scratch)}) as process:
        assert eventually(lambda: pid.exists() and pid.read_text())
        process.kill()
    assert eventually(lambda: has_ended(pid) and not any(scratch.iterdir()))
    assert Path("game.bas").read_text() == GAME


@pytest.mark.parametrize(
    ("names", "status", "text"),
    [
        (["10.1 PRINT 2+4"], 0, "2 noticed, 0 survived, 1 excused (1 as missed)"),
        (["10.1 PRINT 2+4", "10.1 PRINT 2-3"], 1, "excused, but noticed: 10.1 PRINT 2-3"),
        (["10.1 PRINT 2+4", "20.1 END"], 1, "no such mutant: 20.1 END"),
    ],
)
def test_excuses_must_be_up_to_date(mutate, names, status, text):
    Path("list.toml").write_text(f"[[missed]]\nwhy = 'Untested.'\nmutants = {names}")
    result = mutate("grep -q 2+ game.bas", "--excused", "list.toml")
    assert (result.exit_code, text in result.output) == (status, True)


def test_a_sample_follows_its_seed(mutate):
    def sample(seed):
        report = json.loads(mutate("true", "--json", "--sample", "1", "--seed", seed).stdout)
        assert (report["total"], report["counts"]["survived"]) == (3, 1)
        return report["mutants"]

    assert sample(1) == sample(1) != sample(5)


@pytest.mark.parametrize(
    "words", ["", "-- no-such-command", "--lines 9-1 -- true", "--lines 20 -- true"]
)
def test_wrong_usage_is_refused(mutate, cli, words):
    assert cli("mutate", "game.bas", *words.split()).exit_code == 2
