"""`rnd`, `next_rnd`, `drawn`, and the steps that do not depend on a program's speed."""

from pathlib import Path

import pytest

from harness import Atari
from harness.emulator.chance import Chance

FIRST = [0.923798, 0.027298, 0.818284, 0.426621, 0.080674]
"""What `rnd=1` gives. Users' golden screens hold these values, so they must never change."""

ROLL = '10 OPEN #1,4,0,"K:"\n20 GET #1,K:A=RND(0):GOTO 20\n100 B=RND(0):RETURN\n'
MANY = """5 GRAPHICS 0:POKE 752,1
10 FOR I=1 TO 300:T=T+RND(0):P=P+PEEK(53770):NEXT I:PRINT T,P
20 FOR I=1 TO 12:PRINT INT(RND(0)*1000000),PEEK(53770):NEXT I
30 OPEN #1,4,0,"K:":GET #1,K
"""
POLL = "10 S=STICK(0):N=N+1:IF S=11 THEN L=L+1\n20 GOTO 10\n"


@pytest.fixture
def atari_settings(atari_settings):
    return {**atari_settings, "rnd": 1, "seed": None}


def rolls(atari, count=3):
    found = []
    for _ in range(count):
        atari.press("R")
        found.append(atari.vars["A"])
    return found


def test_the_values_never_change(atari):
    atari.run(ROLL)
    assert rolls(atari, 5) == atari.drawn == FIRST
    assert [Chance(seed, 0, {}).value(1000) for seed in (0, 1, -7, 2**70)] == [
        615860,
        115479,
        282746,
        232514,
    ]


def test_rnd_and_peek_take_their_turns_in_one_stream(atari):
    atari.run(MANY)
    drawn = [round(value * 1_000_000) for value in atari.drawn]
    assert len(drawn) == 624
    assert atari.vars["T"] == pytest.approx(sum(drawn[:600:2]) / 1_000_000, abs=1e-6)
    assert atari.vars["P"] == sum(value * 256 // 1_000_000 for value in drawn[1:600:2])
    assert atari.screen.lines[12].split() == [str(drawn[-2]), str(drawn[-1] * 256 // 1_000_000)]


@pytest.mark.parametrize(
    "options",
    [[], ["--pal"], ["--machine", "800"], ["--strict"], ["--seed", "9"]],
    ids=" ".join,
)
def test_every_machine_shows_the_same(cli, options):
    Path("many.bas").write_text(MANY)
    shown = cli("run", "many.bas", "--rnd", 1, *options).stdout
    assert shown == cli("run", "many.bas", "--rnd", 1, "--roms", "").stdout
    words = shown.split()
    assert words[:4] + words[-2:] == ["150.187934", "40809", "201920", "151", "812623", "107"]


def test_a_packed_program_shows_the_same_and_another_number_does_not(cli):
    Path("many.bas").write_text(MANY)
    assert cli("pack", "many.bas", "-o", "packed.bas").exit_code == 0
    plain, packed = (cli("run", name, "--rnd", 1).stdout for name in ("many.bas", "packed.bas"))
    assert plain == packed != cli("run", "many.bas", "--rnd", 2).stdout


def test_chosen_values_take_the_places_of_the_next_ones(atari):
    atari.run(ROLL)
    atari.type("R{RND 0.25}{RND 1/3}{RND 0}RRRR")
    assert atari.drawn == [FIRST[0], 0.25, 0.333334, 0, FIRST[4]]


@pytest.mark.parametrize("value", [0, 0.000001, 0.0001, 0.009999, 0.01, 0.5, 0.999999])
def test_basic_gets_exactly_the_chosen_value(atari, value):
    atari.next_rnd(value, value)
    atari.run("10 A=RND(0):B=PEEK(53770):C=A*1000000")
    assert dict(atari.vars) == {"A": value, "B": int(value * 256), "C": round(value * 1e6)}


@pytest.mark.parametrize("options", [[], ["--rnd", "1"]], ids=" ".join)
def test_values_at_the_start_of_the_keys_come_before_the_program(cli, options):
    Path("a.bas").write_text('10 ? "A";RND(0):OPEN #1,4,0,"K:":GET #1,K:? "B";RND(0):GET #1,K')
    result = cli("run", "a.bas", "--keys", "{RND 0.25}X", *options)
    assert "A0.25\n" in result.stdout
    result = cli("run", "a.bas", "--keys", "{WAIT 0 READS}{RND 0.25}X", *options)
    assert "A0.25\n" not in result.stdout
    assert "B0.25\n" in result.stdout


def test_the_keys_pressed_repeat_a_value_that_was_chosen_after_the_start(atari):
    source = "5 C=RND(0)\n" + ROLL
    atari.run(source)
    atari.next_rnd(0.5)
    atari.press("R")
    keys = atari.keys_pressed
    atari.run(source, wait=False)
    atari.type(keys)
    assert atari.drawn == [FIRST[0], 0.5]


@pytest.mark.atari(rnd=None)
def test_without_rnd_the_values_are_known_from_the_first_choice_on(atari):
    atari.run(ROLL)
    atari.press("R")
    with pytest.raises(ValueError, match="known only with"):
        _ = atari.drawn
    atari.next_rnd(0.75)
    assert rolls(atari) == atari.drawn
    assert atari.drawn[0] == 0.75


def test_eval_uses_up_no_value_and_call_does(atari):
    atari.run(ROLL)
    assert [atari.eval("RND(0)"), atari.eval("RND(0)")] == [FIRST[0], FIRST[0]]
    assert rolls(atari, 1) == FIRST[:1]
    assert atari.call(100)["B"] == FIRST[1]
    assert atari.drawn == FIRST[:2]


@pytest.mark.parametrize("fast", [True, False])
def test_a_snapshot_holds_the_count_and_the_choices(atari, fast):
    atari.run(ROLL)
    atari.type("R{RND 0.5}")
    saved = atari.snapshot()
    atari.type("R" * 40 + "{RND 0.1}")
    atari.restore(saved, fast=fast)
    assert rolls(atari) == [0.5, *FIRST[2:4]]


def test_snapshots_pass_between_sessions_with_and_without_rnd(atari):
    with Atari() as other:
        for session in (atari, other):
            session.run(ROLL)
            session.press("R")
        controlled, free = atari.snapshot(), other.snapshot()
        other.restore(controlled)
        assert rolls(other) == FIRST[1:4]
    atari.restore(free)
    assert rolls(atari) == FIRST[:3]


@pytest.mark.parametrize("machine", ["xl", "800"])
@pytest.mark.parametrize("cold", [0, 1])
def test_the_values_go_on_after_reset(machine, cold):
    with Atari(rnd=1, machine=machine) as atari:
        atari.run(ROLL)
        atari.poke(580, cold)
        atari.type("R{RESET}" + ("" if cold else "RUN{ENTER}"))
        assert rolls(atari) == FIRST[1:4]


def test_a_new_run_starts_the_values_again_and_takes_a_new_number(atari):
    atari.run(ROLL)
    rolls(atari)
    atari.run(ROLL)
    assert rolls(atari) == FIRST[:3]
    atari.rnd = 2
    atari.run(ROLL)
    assert rolls(atari) != FIRST[:3]


@pytest.mark.parametrize("strict", [False, True])
def test_machine_code_that_switches_basic_out_and_in_does_not_free_rnd(strict):
    # PLA; LDA PORTB; PHA; ORA #2; STA PORTB; PLA; STA PORTB; RTS
    code = ",".join(map(str, bytes.fromhex("68 AD01D3 48 0902 8D01D3 68 8D01D3 60")))
    with Atari(rnd=1, strict=strict) as atari:
        atari.run(
            f"10 FOR I=0 TO 14:READ B:POKE 1536+I,B:NEXT I:DATA {code}\n"
            "20 X=USR(1536):A=RND(0):X=USR(1536):B=PEEK(53770)\n"
        )
        assert (atari.vars["A"], atari.vars["B"]) == (FIRST[0], int(FIRST[1] * 256))


def test_machine_code_reads_the_real_register(atari):
    # PLA; LDA RANDOM; STA FR0; LDA RANDOM; STA FR0+1; RTS
    code = ",".join(map(str, bytes.fromhex("68 AD0AD2 85D4 AD0AD2 85D5 60")))
    atari.run(
        f"10 DIM A(9):FOR I=0 TO 11:READ B:POKE 1536+I,B:NEXT I:DATA {code}\n"
        "20 FOR I=0 TO 9:A(I)=USR(1536):NEXT I\n"
    )
    assert len(set(atari.vars["A"])) > 5
    assert atari.drawn == []


@pytest.mark.parametrize("settings", [{}, {"pal": True, "strict": True}, {"machine": "800"}])
def test_reads_are_counted_alike_at_any_speed(settings):
    with Atari(**settings) as atari:
        atari.run(POLL)
        atari.type("{WAIT 5 READS}{STICK0 LEFT 12 READS}{WAIT 1 READ}{WAIT 0 READS}")
        assert (atari.vars["N"], atari.vars["L"]) == (18, 12)


def test_counting_reads_ends_when_the_program_asks_for_a_key(atari):
    atari.run('10 FOR I=1 TO 3:L=L+(STICK(0)=11):NEXT I:OPEN #1,4,0,"K:":GET #1,K:S=STICK(0)')
    atari.type("{STICK0 LEFT 50 READS}A{WAIT 1 READ}")
    assert [atari.vars[name] for name in "LKS"] == [3, 65, 15]


@pytest.mark.parametrize("value", [1, -0.1, float("nan"), "x", None, "1/0"])
def test_a_wrong_value_is_refused_with_all_that_come_with_it(atari, value):
    with pytest.raises(ValueError, match="from 0 to below 1"):
        atari.next_rnd(0.5, value)
    assert atari.keys_pressed == ""


@pytest.mark.parametrize("rnd", [0.5, "1"])
def test_rnd_must_be_whole(rnd):
    with pytest.raises(ValueError, match="rnd must be a whole number"):
        Atari(rnd=rnd)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--rnd", "0.5"], "not a valid integer"),
        (["--keys", "A{RND 1}"], "character 2 of the keys: RND gives a number"),
        (["--keys", "{RND}"], "RND gives a number"),
        (["--keys", "{STICK0 LEFT READS}"], "is no joystick direction"),
    ],
)
def test_wrong_usage(cli, options, message):
    result = cli("run", "poker", *options)
    assert result.exit_code == 2
    assert message in result.stderr
