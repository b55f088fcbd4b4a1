"""``verify FILE.py:CLASS`` gives a user's model all that the bundled games get."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from harness.verify import sequences

PROGRAM = """10 GRAPHICS 0:POKE 752,1:OPEN #1,4,0,"K:"
20 POSITION 0,0:? T;:GET #1,K:IF K=ASC("A") THEN T=T+1
30 GOTO 20
"""
MODEL = """from atari import Screen
from harness import Game, Sweep
from sums import add


class Plain(Game):
    program = "count.bas"

    def start(self, atari):
        return 0

    def step(self, state, key, chance):
        return add(state) if key == "A" else state

    def view(self, state):
        return Screen().put(0, 0, str(state))


class Count(Plain):
    keys = "AB"

    def sweeps(self):
        def case(play, number, random):
            play.restart()
            play.type("A" * (number + 1))
            return play.game.label(number)

        return {"runs": Sweep(4, case, batch=2, unit="runs")}

    def label(self, number):
        return "odd" if number % 2 else "even"
"""
COUNT = ("verify", "my game/model.py:Count")
RUNS = (*COUNT, "--check=runs", "--jobs=1")


@pytest.fixture(autouse=True)
def folder(cli, monkeypatch):
    """The user's folder, which is not the current one."""
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
    monkeypatch.setattr(sequences, "_SEQUENCES", 4)
    Path("my game").mkdir()
    write("count.bas", PROGRAM)
    write("model.py", MODEL)
    write("sums.py", "def add(total):\n    return total + 1\n")


def write(name, text):
    Path("my game", name).write_text(text, encoding="utf-8")


def change(name, old, new):
    text = Path("my game", name).read_text(encoding="utf-8")
    assert old in text
    write(name, text.replace(old, new))


def advice(result, start):
    return shlex.split(result.stdout.partition(f"{start} it with: pyatari ")[2].splitlines()[0])


def plant_bug():
    Path("bug.bas").write_text(PROGRAM.replace("T=T+1", "T=T+1+(T=2)"))
    return "--program=bug.bas"


def test_a_sound_program_is_found_beside_the_model_and_passes(cli):
    result = cli(*COUNT)
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.startswith("PASS: my game/count.bas agrees with the model in 4 sequences")


def test_a_model_with_no_keys_finds_a_bug_which_replays_in_a_new_process(cli):
    result = cli("verify", "my game/model.py:Plain", plant_bug())
    assert (result.exit_code, "names no `keys`" in result.stderr) == (1, True)
    words = advice(result, "Replay")
    assert json.loads(Path(words[-1]).read_text())["moves"] == ["AAA"]
    again = subprocess.run([sys.executable, "-m", "harness", *words], capture_output=True)
    assert (again.returncode, b"after A, key 3" in again.stdout) == (1, True)
    assert cli("verify", "my game/model.py:Plain", "--replay", words[-1]).exit_code == 0


def test_keys_that_do_nothing_are_no_pass(cli):
    change("model.py", '"AB"', '["B", "ENTER"]')
    result = cli(*COUNT)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "no key changed the screen" in result.stderr


def test_a_model_may_be_any_class_in_a_package_and_hold_its_listing(cli):
    Path("my game").rename("game")
    Path("game/__init__.py").touch()
    text = MODEL.replace("from sums", "from .sums").replace("Plain(Game)", "Plain")
    Path("game/model.py").write_text(text.replace('"count.bas"', repr(PROGRAM)))
    assert "PASS" in cli("verify", "game/model.py:Count", "--check=runs", "--jobs=1").stdout


def test_each_sequence_has_its_own_first_deal(cli):
    change("count.bas", "752,1", "752,1:R=RND(0)")
    change("model.py", "return 0", "print('dealt', atari.vars['R'])\n        return 0")
    assert len({line for line in cli(*COUNT).stdout.splitlines() if "dealt" in line}) == 4


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ("none.py:Count", "none.py: no such file"),
        ("my game/model.py:Cont", "there is no class 'Cont'; it has Plain, Count"),
        ("my game/model.py:Game", "needs these methods: start, step, view"),
        ("my game/model.py", "neither FILE.py:CLASS nor one of: blackjack"),
    ],
)
def test_a_model_that_is_not_there(cli, game, message):
    result = cli("verify", game)
    assert (result.exit_code, message in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("from sums", "from nowhere", "'nowhere'\n  my game/model.py:3, in <module>: from nowhere"),
        ("return 0", "return 0 0", "SyntaxError: invalid syntax\n  my game/model.py:10: return"),
        ("from sums import add", "raise SystemExit(0)", "as it was imported: SystemExit: 0"),
        ("label(self, number)", "__init__(self, number)", "as it was created: TypeError"),
        ('"AB"', '"A{NOPE}"', "`keys`: character 2"),
        ('"AB"', "7", "`keys` must be a text"),
        ('program = "count.bas"', "", "give one with --program"),
        ("return 0", "return int('X')", "in start: ValueError"),
        ("add(state)", "add(None)", "my game/sums.py:2, in add: return total + 1"),
        ("Screen().put(0, 0, str(state))", "str(state)", "view must be an atari.Screen, not str"),
        ("Sweep(4", "Sweep(0", "a sweep's size is 0"),
        ("return play.game", "play.game", "the result of case 0 must be a str"),
        ('play.type("A" * (number + 1))', "pass", "case 0 compared nothing"),
        ("play.restart()", "assert number < 1", "in case 1 of its sweep: AssertionError\n"),
    ],
)
def test_a_faulty_model_is_blamed_with_the_place(cli, old, new, message):
    change("model.py", old, new)
    result = cli(*RUNS)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert "harness/" not in result.stderr


def test_a_models_error_in_a_sequence_comes_with_the_keys(cli):
    change("sums.py", "total + 1", "[1, 2][total]")
    result = cli(*COUNT)
    assert (result.exit_code, "in step, given the key 'A': IndexError" in result.stderr) == (2, 1)
    assert result.stderr.partition("Keys so far: ")[2].count("A") == 3


def test_a_refusal_by_the_model_blames_the_program(cli):
    change("sums.py", "return total + 1", "raise ValueError('against the rules')")
    result = cli(*RUNS)
    assert (result.exit_code, "key 1: against the rules" in result.stdout) == (1, True)


def test_workers_load_the_model_and_their_finding_repeats(cli):
    first = cli(*COUNT, plant_bug(), "--check=runs", "--jobs=2")
    assert (first.exit_code, "--check runs --batch 2" in first.stdout) == (1, True)
    assert cli(*advice(first, "Repeat")).stdout == first.stdout


def test_a_worker_refuses_a_model_that_changed_meanwhile(cli):
    write("sums.py", "add = (1).__add__\nwith open(__file__, 'a') as me:\n    me.write('#')\n")
    result = cli(*COUNT, "--check=runs", "--jobs=2")
    assert (result.exit_code, "changed since this run began" in result.stderr) == (2, True)


def test_shards_merge_until_any_file_of_the_model_changes(cli, monkeypatch):
    change("model.py", '"AB"', '"AB"\n    data_files = ["pays.txt"]')
    change("model.py", 'return "odd"', 'import late\n        return "odd"')
    for name in ("late.py", "pays.txt", "unrelated.py"):
        write(name, "")
    shards = [(*RUNS, f"--shard={part}/2", f"--record={part}.json") for part in (1, 2)]
    assert [cli(*shard).exit_code for shard in shards] == [0, 0]
    write("unrelated.py", "# edited")
    merged = cli("merge", "1.json", "2.json")
    assert (merged.exit_code, "2  odd" in merged.stdout, "PASS" in merged.stdout) == (0, True, True)
    assert "Nothing was played now" in cli(*shards[0]).stdout
    assert cli("merge", "1.json", "2.json", "-o", "my game/sums.py").exit_code == 2

    for name in ("model.py", "sums.py", "late.py", "pays.txt"):
        text = Path("my game", name).read_text()
        write(name, text + "# edited")
        for result in (cli("merge", "1.json", "2.json"), cli(*shards[0])):
            assert (result.exit_code, result.stdout, "model" in result.stderr) == (1, "", True)
        write(name, text)
    monkeypatch.chdir("my game")
    assert "merge in the folder" in cli("merge", "../1.json", "../2.json").stderr


def test_a_model_may_have_rule_sets(cli):
    rules = """
    rule_sets = ("ones", "twos")

    def __init__(self, rules):
        self.step = lambda state, key, chance: state + 1 + (rules == "twos")
"""
    write("model.py", MODEL + rules)
    assert cli(*RUNS).exit_code == 0
    assert cli(*advice(cli(*RUNS, "--rules=twos"), "Replay")).exit_code == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--check=none", "not one of: sequences, runs"),
        ("--check=tour", "has no method tour"),
        ("--hands=5", "has no method whole_hands"),
        ("--shard=1/2", "name one with --check"),
        ("--check=runs --hands=runs", "not both"),
        ("--rules=other", "has these rules: standard"),
    ],
)
def test_wrong_usage(cli, options, message):
    result = cli(*COUNT, *options.split())
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_check_and_hands_name_the_same_sweep(cli):
    assert cli(*RUNS, "--record=r.json").exit_code == 0
    assert "Nothing was played now" in cli(*COUNT, "--hands=runs", "--record=r.json").stdout
    assert "not one of: tour, sequences, all" in cli("verify", "nim", "--check=5").stderr
