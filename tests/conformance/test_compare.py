import pytest

from conformance import machines
from conformance.cases import Case
from conformance.compare import judge
from conformance.runner import Runner

INEXACT = Case("test", "10 X=1+1:Y=ATN(X)")


def never(case):
    raise AssertionError("nothing needs to run again")


@pytest.mark.parametrize(
    ("name", "atari", "ours", "verdict"),
    [
        ("var Y", "1.10714871", "1.10714871", "same"),
        ("var Y", "1.10714871", "1.10714872", "last digit"),
        ("row 0", "  Y IS 1.10714871E-05", "  Y IS 1.1071487E-05", "last digit"),
        ("var Y", "1.10714871", "1.107149", "different"),
        ("var Y", "1.10714871", "-1.10714871", "different"),
        ("var Y", "8", "7.99999999", "different"),
        ("var Y", "1E-09", None, "different"),
        ("row 0", "  1.0E-03", "  1E-03", "different"),
        ("row 0", "  1.10714871", "   1.10714872", "different"),
        ("row 0", "  A 1.10714871", "  B 1.10714872", "different"),
        ("end", "error 3 at line 10", "error 3 at line 11", "different"),
        ("pixels", "9 set, CRC 12345678", "9 set, CRC 12345679", "different"),
    ],
)
def test_only_last_digits_are_excused(name, atari, ours, verdict):
    assert judge(INEXACT, {name: atari}, {name: ours} if ours else {}, never) == verdict


def test_sums_quotients_roots_and_sines_have_no_excuse():
    case = Case("test", "10 X=SQR(2)/3+SIN(1)")
    assert judge(case, {"var X": "1.31287551"}, {"var X": "1.3128755"}, never) == "different"


def test_a_last_digit_decides_only_if_ataris_digit_gives_ataris_outcome():
    case = Case("test", "10 X=EXP(3)\n20 N=X=EXP(3)")
    with Runner(machines.setup("xl", "built-in", "built-in")) as runner:
        ours = runner.run(case)
        assert ours.pop("var N") == "1"
        atari = ours | {"var X": f"{float(ours['var X']) + 1e-8:.10G}"}
        ours["var N"] = "1"
        assert judge(case, atari, ours, runner.run) == "last digit"
        assert judge(case, atari | {"var N": "2"}, ours, runner.run) == "different"
