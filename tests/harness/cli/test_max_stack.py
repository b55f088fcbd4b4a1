import pytest

LEAK = '10 OPEN #1,4,0,"K:"\n20 GET #1,K:GOSUB 30\n30 GOTO 20\n'


def test_a_stack_at_the_limit_passes_and_one_more_fails(cli, listing):
    game = listing(LEAK)
    assert cli("run", game, "--max-stack", 3, "--keys", "AAA").exit_code == 0
    result = cli("run", game, "--max-stack", 3, "--keys", "AAAA")
    assert result.exit_code == 1
    assert "more than 3 GOSUBs and FOR loops are open at line 20" in result.stderr


@pytest.mark.parametrize("more", [[], ["--frames", 600]])
def test_a_program_that_asks_for_nothing_is_stopped_before_its_memory_is_full(cli, listing, more):
    result = cli("run", listing("10 GOSUB 10\n"), "--max-stack", 50, *more)
    assert (result.exit_code, "more than 50 GOSUBs" in result.stderr) == (1, True)


def test_open_loops_count_too(cli, listing):
    result = cli("run", listing("10 FOR I=1 TO 2:FOR J=1 TO 2:INPUT N\n"), "--max-stack", 1)
    assert (result.exit_code, "more than 1 GOSUBs" in result.stderr) == (1, True)


def test_a_negative_limit_is_wrong_usage(cli):
    assert cli("run", "nim", "--max-stack", -1).exit_code == 2
