"""Sequences of keys find a bug, and a replay file brings it back."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from harness import programs
from harness.verify.replay import Replay

LISTING = programs.bundled()["poker"].read_text(encoding="utf-8")
REPLAY = {
    "format": "pyatari replay",
    "version": 1,
    "game": "poker",
    "rules": "standard",
    "machine": "xl",
    "pal": False,
    "seed": 1,
    "moves": ["+{ENTER}1", {"cash": 7}, "{ENTER}"],
}


def plant(right, wrong):
    assert LISTING.count(right) == 1
    Path("planted.bas").write_text(LISTING.replace(right, wrong), encoding="utf-8")


def replay_words(result):
    return shlex.split(result.stdout.splitlines()[-1].removeprefix("Replay it with: pyatari "))


def test_our_poker_passes_and_nothing_is_left_behind(cli, tmp_path):
    result = cli("verify", "poker", "--hands", "sequences")
    assert result.exit_code == 0
    assert "sequences of keys" in result.stdout
    assert not list(tmp_path.iterdir())


def test_a_failure_shrinks_to_the_keys_that_matter(cli):
    plant("B<5", "B<3")
    result = cli("verify", "poker", "--program", "planted.bas", "--hands", "sequences")
    assert result.exit_code == 1
    path = replay_words(result)[-1]
    assert json.loads(Path(path).read_text())["moves"] == ["+++"]
    assert cli("verify", "poker", "--replay", path).exit_code == 0


def test_a_failure_that_hangs_on_chance_comes_back_in_a_new_process(cli):
    plant("C(I)=K+9", "C(I)=K+11")
    result = cli("verify", "poker", "--program", "planted.bas", "--hands", "sequences")
    words = replay_words(result)
    assert len(Replay.read(Path(words[-1])).moves) <= 3
    again = subprocess.run([sys.executable, "-m", "harness", *words], capture_output=True)
    assert again.returncode == 1
    assert result.stdout.startswith(again.stdout.decode())
    assert b"Top of the deck" in again.stdout


def test_a_sweep_leaves_a_replay_too(cli):
    plant("Flush,6", "Flush,5")
    result = cli("verify", "poker", "--program", "planted.bas", "--hands", "cash")
    again = cli(*replay_words(result))
    assert again.exit_code == 1
    assert result.stdout.startswith(again.stdout)


def test_every_kind_of_move_survives_the_file(tmp_path):
    moves = ["\n", "a", " ", '"', "⟦1⟧", "CTRL-M", {"cash": 5}, {"deck": [1, 2]}, "ESC", "♥"]
    replay = Replay("poker", "standard", "800", True, -3, moves)
    (tmp_path / "r.json").write_bytes(replay.to_bytes())
    assert Replay.read(tmp_path / "r.json") == replay


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "other"}, "its format is not"),
        ({"version": 3}, "version 3 is not known"),
        ({"version": 2}, "rnd is missing"),
        ({"version": 2, "rnd": 1, "drawn": [1_000_000]}, "drawn[0]"),
        ({"seed": "1"}, "seed is missing or of the wrong type"),
        ({"game": "chess"}, "a replay of chess"),
        ({"game": "\x1b[2J"}, "a replay of \\x1b[2J"),
        ({"moves": [{"\x1b[2J": 1}]}, "cannot impose \\x1b[2J: poker has no \\x1b[2J"),
        ({"moves": ["{\x1b[2J}"]}, "\\x1b[2J"),
        ({"rules": "mine"}, "no rules 'mine'"),
        ({"machine": "c64"}, "no machine 'c64'"),
        ({"moves": ["+", 3]}, "move 2 is neither"),
        ({"moves": ["{NOPE}"]}, "move 1: character 1"),
        ({"moves": ["+" * 2**20]}, "limit of 1 MiB"),
        ({"moves": [{"luck": 1}]}, "cannot impose luck"),
        ({"moves": [{"deck": 1}]}, "cannot impose deck"),
        ({"moves": [{"deck": [1]}]}, "not 52 different cards"),
        ({"moves": [{"cash": "x"}]}, "cannot impose cash"),
    ],
)
def test_a_bad_replay_is_refused(cli, change, message):
    Path("r.json").write_text(json.dumps(REPLAY | change))
    result = cli("verify", "poker", "--replay", "r.json")
    assert result.exit_code != 0
    assert "r.json: " in result.stderr
    assert message in result.stderr


@pytest.mark.parametrize("data", [b"", b"\xff\xfe\xfd", b"[]", b"[" * 100_000], ids=len)
def test_what_is_no_replay_is_refused(cli, data):
    Path("r.json").write_bytes(data)
    assert "r.json: not a usable replay" in cli("verify", "poker", "--replay", "r.json").stderr


def test_sequences_have_no_shards(cli):
    assert cli("verify", "poker", "--hands", "sequences", "--shard", "1/2").exit_code == 2
