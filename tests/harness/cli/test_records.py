"""`verify` and `merge` say PASS of a record only where it was earned."""

import json
import shutil
from pathlib import Path

import pytest

from harness.emulator import roms
from harness.emulator.setup import Setup
from harness.verify.record import Record
from pyatari.three_card import display

RELEASED = Path(__file__).parents[1] / "data" / "records"
"""Records of version 1, as 2e80171 wrote them."""
SHORT = ("verify", "three-card", "--hands=3", "--record=r.json")
TWO_BATCHES = ("verify", "three-card", "--hands=260", "--jobs=1")


def edit(name, **changes):
    record = json.loads(Path(name).read_text())
    for key, value in changes.items():
        (record if key in record else record["subject"])[key] = value
    Path(name).write_text(json.dumps(record))


@pytest.fixture
def played(cli):
    result = cli(*SHORT)
    assert ("PASS" in result.stdout, "Nothing was played" in result.stdout) == (True, False)


@pytest.fixture
def old_shards(cli, monkeypatch):
    """1.json and 2.json, naming whichever atari800 runs the tests, on its built-in ROMs."""
    monkeypatch.setenv("PYATARI_ROMS", "")
    for part in (1, 2):
        (stored,) = RELEASED.glob(f"*-{part}of2.json")
        assert Record.read(stored).subject.digest in stored.name
        edit(shutil.copy(stored, f"{part}.json"), **roms.in_use(Setup()))


def test_a_finished_record_says_that_nothing_was_played(cli, played):
    for result in (cli(*SHORT), cli("merge", "r.json")):
        verdict = result.stdout.splitlines()[-1]
        assert result.exit_code == 0
        assert verdict.startswith("PASS: three-card agrees")
        assert verdict.endswith("Nothing was played now.")


def test_a_changed_model_voids_a_record(cli, played, monkeypatch):
    monkeypatch.setattr(display, "RESULT_ROW", 14)
    before = Path("r.json").read_bytes()
    for result in (cli(*SHORT), cli("merge", "r.json", "-o", "out.json")):
        assert (result.exit_code, result.stdout) == (1, "")
        assert "r.json: " in result.stderr
        assert "model" in result.stderr
    assert (Path("r.json").read_bytes(), Path("out.json").exists()) == (before, False)


@pytest.mark.parametrize(("part", "name"), [("os", "OS"), ("basic", "BASIC")])
def test_another_rom_with_the_same_banner_voids_a_record(cli, monkeypatch, part, name):
    monkeypatch.setenv("PYATARI_ROMS", "")
    assert cli(*SHORT).exit_code == 0
    image = getattr(roms, f"{part}_image")(Setup())
    other = image[:100] + bytes([image[100] ^ 1]) + image[101:]
    assert roms.name(other) == roms.name(image)
    Path("other.rom").write_bytes(other)
    result = cli(*SHORT, f"--{part}-rom=other.rom")
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"the {name} ROM is not the same" in result.stderr


def test_a_merge_does_not_give_the_games_name_to_another_program(cli, played):
    edit("r.json", program_sha256="ab" * 32)
    assert "abababababab (not the bundled three-card)" in cli("merge", "r.json").stdout


def test_text_from_a_record_cannot_steer_the_terminal(cli, played):
    edit("r.json", tally={"\x1b]0;x\x07\x9b\nPASS\ud800": 3}, os="\x1b[2J")
    assert "\\x1b]0;x\\x07\\x9b\\nPASS\\ud800\n" in cli(*SHORT).stdout
    assert "on \\x1b[2J and" in cli("merge", "r.json").stdout
    edit("r.json", game="\x1b[2J")
    for result in (cli(*SHORT), cli("merge", "r.json")):
        assert (result.exit_code, "\\x1b[2J" in result.stderr) == (1, True)


def assert_unconfirmed(result):
    assert (result.exit_code, "PASS" in result.stdout) == (0, False)
    assert "version 1 cannot vouch that this was today's model" in result.stdout


def test_the_released_proof_merges_unchanged_and_proves_nothing_of_today(cli):
    result = cli("merge", RELEASED / "poker-proof.json", "-o", "out.json")
    assert_unconfirmed(result)
    assert "(not the bundled poker) agreed with a model in all 2,598,960 cases" in result.stdout
    assert Path("out.json").read_bytes() == (RELEASED / "poker-proof.json").read_bytes()


def test_old_shards_merge_with_each_other_and_with_new_ones(cli, old_shards):
    assert "PASS" in cli(*TWO_BATCHES, "--shard=2/2", "--record=new.json").stdout
    for second in ("2.json", "new.json"):
        assert_unconfirmed(cli("merge", "1.json", second, "-o", "out.json"))
        whole = Record.read(Path("out.json"))
        assert (whole.subject.version, sum(whole.tally.values())) == (1, 260)


def test_an_old_checkpoint_resumes_and_never_becomes_a_pass(cli, old_shards):
    for played_now in ("10 played now", "Nothing was played now"):
        result = cli(*TWO_BATCHES, "--record=1.json")
        assert_unconfirmed(result)
        assert played_now in result.stdout
    assert Record.read(Path("1.json")).last_batch == 2


def test_an_old_checkpoint_is_found_under_its_old_name(cli, old_shards):
    digest = Record.read(Path("1.json")).subject.digest
    Path(".pyatari").mkdir()
    shutil.move("1.json", f".pyatari/three-card-260-{digest}-1of2.json")
    assert_unconfirmed(cli(*TWO_BATCHES, "--shard=1/2"))
