"""A BASIC error explains itself, and every fault is placed in the user's source."""

import pickle

import pytest

from harness import Atari, BasicError, Hang

NUMBERED = """\
10 DIM A$(3):A$="AB":FOR I=1 TO 3:GOSUB 100:NEXT I
100 X=4:IF I=2 THEN X=5:A$(X)="Z":? 1
110 RETURN
"""
MAIN = """\
$dialect {dialect}
dim best_times(3)
for the_round = 1 to 5
  exec keep, the_round * 2
next the_round
end
$include "lib.bas"
"""
LIBRARY = """\
proc keep, slot
  tries = tries + 1: best_times(slot mod 7) = 1000
endproc
"""


def failure(program, **settings):
    with Atari(**settings) as atari, pytest.raises(BasicError) as caught:
        atari.run(program)
    return caught.value


@pytest.fixture
def project(tmp_path, monkeypatch):
    def write(dialect="atari"):
        (tmp_path / "game.bas").write_text(MAIN.format(dialect=dialect))
        (tmp_path / "lib.bas").write_text(LIBRARY)
        return "game.bas"

    monkeypatch.chdir(tmp_path)
    return write


@pytest.mark.parametrize("settings", [{}, {"strict": True}, {"packed": "PUR-80"}])
def test_an_error_shows_its_statement_its_variables_and_what_is_open(settings):
    error = failure(NUMBERED, **settings)
    assert (error.code, error.line) == (5, 100)
    assert str(error).splitlines() == [
        "BASIC error 5 at line 100: a position outside the string",
        "  at <source>:2:25",
        '    100 X=4:IF I=2 THEN X=5:A$(X)="Z":? 1',
        "                            ^~~~~~~~~",
        '  A$ = "AB", with DIM A$(3)',
        "  X = 5",
        "  I = 2",
        "  in GOSUB 100, called from <source>:1:35",
        "  in the loop FOR I=1 TO 3, at <source>:1:22",
    ]
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def check_structured(error):
    assert error.summary.startswith("BASIC error 9 at lib.bas:2:22: ")
    found = error.explanation
    assert found.location.text == "best_times(slot mod 7) = 1000"
    assert found.variables == {"BEST_TIMES()": [0, 0, 1000, 0], "KEEP.SLOT": 4, "THE_ROUND": 2}
    assert found.sizes == {"BEST_TIMES()": (3,)}
    inner, outer = found.stack
    assert (inner.name, str(outer.location)) == ("KEEP", "game.bas:4")
    assert [str(loop) for loop in outer.loops] == ["game.bas:3"]


@pytest.mark.parametrize("packed", [None, "PUR-120"])
def test_structured_source_is_explained_in_its_own_words(project, packed):
    check_structured(failure(project(), packed=packed))


@pytest.mark.parametrize("packed", [None, "PUR-120"])
def test_it_is_under_turbo_basic_too(project, turbo, packed):
    check_structured(failure(project("turbo"), turbo=turbo, packed=packed))


def test_a_disk_with_no_source_is_explained_as_list_prints_it(tmp_path):
    from atari.basic import tokenize
    from atari.disk import boot_disk

    program = tokenize("10 X=1:B(X)=2:END").program
    (tmp_path / "game.atr").write_bytes(boot_disk(program.to_bytes()))
    assert str(failure(tmp_path / "game.atr")).splitlines()[1:] == [
        "    10 X=1:B(X)=2:END",
        "           ^~~~~~",
        "  B() has not been dimensioned",
        "  X = 1",
    ]


def test_a_call_that_never_arrived_is_not_open():
    assert len(failure("10 GOSUB 99").explanation.stack) == 1


def test_a_runaway_stack_is_told_in_one_line():
    last = str(failure("10 GOSUB 10")).splitlines()[-1]
    assert last.startswith("  in GOSUB 10, called from <source>:1:4 (")
    assert last.endswith(" times)")


def test_an_error_in_a_direct_command_has_no_explanation():
    with Atari() as atari, pytest.raises(BasicError) as caught:
        atari.enter("? 1/0")
    assert (caught.value.explanation, str(caught.value)) == (None, caught.value.summary)


@pytest.mark.parametrize("packed", [None, "PUR-80"])
def test_a_hang_names_the_row_of_the_source(packed):
    with Atari(limit=200, packed=packed) as atari, pytest.raises(Hang, match="at <source>:3:"):
        atari.run("$dialect atari\nprint 1\n  do: x = x + 1: loop\n")
