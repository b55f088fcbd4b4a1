"""Golden screens, replays, coverage data, disks and listings from the release."""

import gzip
import hashlib
import json
from pathlib import Path

import pytest

from atari.disk import Disk
from harness import Coverage

PROGRAMS = Path(__file__).parent / "programs"
DICE = PROGRAMS / "dice.bas"
DICE_KEYS = "ABCQANN{ENTER}D"


def succeeds(result):
    assert result.exit_code == 0, result.output
    return result


@pytest.fixture
def made_by(cli):
    """Run a command, and give the bytes of the file that it wrote."""

    def make(output, *command):
        succeeds(cli(*command, "-o", output))
        return Path(output).read_bytes()

    return make


@pytest.fixture
def old_disk(stored, made_by, tmp_path):
    """The dice and a data file, as the release built them."""

    def make():
        Path("notes.txt").write_bytes(bytes(range(256)))
        return gzip.compress(made_by("new.atr", "build", DICE, "notes.txt"), mtime=0)

    path = tmp_path / "old.atr"
    path.write_bytes(gzip.decompress(stored("dice.atr.gz", make).read_bytes()))
    return path


@pytest.mark.usefixtures("same_emulator")
def test_a_golden_screen_still_matches(atari, machine, golden_screen):
    atari.run(DICE)
    atari.type(DICE_KEYS)
    golden_screen(atari.screen.region(0, 0, 40, 10))


@pytest.mark.usefixtures("same_emulator")
def test_an_old_disk_runs_as_it_did(cli, old_disk, machine, machine_flags, recorded):
    command = ("run", old_disk, "--seed", 7, "--keys", DICE_KEYS, "--json", *machine_flags)
    report = json.loads(succeeds(cli(*command)).stdout)
    got = [report["state"], report["frames"], [line.strip() for line in report["text"][:9]]]
    assert got == recorded("disk_runs.json", machine, got)


def test_an_old_disk_gives_its_files_and_its_program(cli, old_disk):
    succeeds(cli("disk", "check", old_disk))
    assert Disk.from_bytes(old_disk.read_bytes()).read("NOTES.TXT") == bytes(range(256))
    assert succeeds(cli("list", old_disk)).stdout == cli("list", DICE).stdout


def test_an_old_disk_takes_new_files_from_a_program(atari, old_disk):
    atari.run(old_disk)
    atari.type("QANN{ENTER}")
    assert atari.file("SCORE") == b"ANN0\x9b"


@pytest.mark.parametrize("name", sorted(path.name for path in PROGRAMS.iterdir()))
@pytest.mark.parametrize(("command", "output"), [("tokenize", "X.BAS"), ("build", "x.atr")])
def test_a_listing_builds_to_the_same_bytes(made_by, recorded, name, command, output):
    digest = hashlib.sha256(made_by(output, command, PROGRAMS / name)).hexdigest()
    assert digest == recorded("sha256.json", f"{command} {name}", digest)


@pytest.mark.parametrize("notation", ["unicode", "atascii", "escaped"])
def test_a_listing_that_the_release_wrote_reads_the_same(stored, made_by, notation):
    nim = PROGRAMS / "nim.bas"
    path = stored(f"nim-{notation}.lst", lambda: made_by("x", "list", nim, "--notation", notation))
    assert made_by("A.BAS", "tokenize", path) == made_by("B.BAS", "tokenize", nim)


BUGS = {"nim": ("I take ", "I took "), "poker": ("M=M+P:", "M=M+O:")}


@pytest.mark.usefixtures("same_emulator")
@pytest.mark.parametrize("game", BUGS)
def test_a_replay_still_finds_its_bug_and_passes_without_it(cli, stored, recorded, game):
    sound, planted = PROGRAMS / f"{game}.bas", Path(f"{game}.bas")
    planted.write_text(sound.read_text(encoding="utf-8").replace(*BUGS[game]), encoding="utf-8")

    def make():
        assert cli("verify", game, "--program", planted, "--jobs", 1).exit_code == 1
        return next(Path(".pyatari").glob("*replay*")).read_bytes()

    replay = stored(f"{game}-replay.json", make)
    failed = cli("verify", game, "--program", planted, "--replay", replay)
    assert failed.exit_code == 1
    passed = succeeds(cli("verify", game, "--program", sound, "--replay", replay))
    got = [failed.stdout.splitlines()[0], passed.stdout.partition("PASS")[0]]
    assert got == recorded("replays.json", game, got)


@pytest.mark.usefixtures("same_emulator")
@pytest.mark.atari(seed=1, machine="xl", pal=False)
def test_old_coverage_data_adds_up_with_new(atari, stored, monkeypatch):
    monkeypatch.chdir(PROGRAMS)
    coverage = Coverage()
    coverage.watch(atari)
    atari.run("dice.bas")
    atari.type("AB")
    path = stored("coverage.json", lambda: json.dumps(coverage.data()).encode())
    old = Coverage()
    old.merge(json.loads(path.read_bytes()))
    assert {line for _, line, _, _ in old.missed()} == {50, 60}
    assert (old.report(), old.profile()) == (coverage.report(), coverage.profile())

    later = Coverage()
    later.watch(atari)
    atari.run("dice.bas")
    atari.type("QANN{ENTER}")
    later.merge(json.loads(path.read_bytes()))
    assert list(map(tuple, later.missed())) == [("dice.bas", 60, 0, '? "NEVER"')]
