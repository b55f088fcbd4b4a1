import pytest

from harness import Atari
from harness.session import stack
from harness.session.statements import by_line
from tests.support import machine_of

NESTED = "10 GOSUB 20\n20 FOR I=1 TO 2\n30 GOSUB 40\n40 INPUT N"


def test_the_entries_are_read_from_the_newest():
    with Atari(strict=True) as atari:
        atari.run(NESTED)
        machine = machine_of(atari)
        assert stack.entries(machine) == [("call", 30), ("for", 20), ("call", 10)]
        assert stack.size(machine.memory) == 4 + 16 + 4


@pytest.mark.parametrize("strict", [False, True])
def test_a_loop_counts_as_one_entry(strict):
    with Atari(strict=strict) as atari:
        atari.run(NESTED)
        machine = machine_of(atari)
        assert [stack.is_deeper_than(machine, most) for most in (2, 3)] == [True, False]


def test_a_return_and_a_finished_loop_leave_nothing(atari):
    atari.run("10 GOSUB 30:FOR I=1 TO 2:NEXT I\n20 INPUT N\n30 RETURN")
    assert stack.entries(machine_of(atari)) == []


@pytest.mark.parametrize("strict", [False, True])
def test_frames_name_each_call_and_hold_its_loops(strict):
    with Atari(strict=strict) as atari:
        atari.run(
            "10 A=2:GOSUB 20:END\n20 B=1:FOR I=1 TO 2:ON A GOSUB 10,40,50\n40 INPUT N\n50 END"
        )
        machine = machine_of(atari)
        source = machine.program.source_map
        frames = stack.frames(machine, source, by_line(source)[40][3])
    assert [(name, at.text, [each.text for each in loops]) for name, at, loops in frames] == [
        ("GOSUB 40", "INPUT N", []),
        ("GOSUB 20", "ON A GOSUB 10,40,50", ["FOR I=1 TO 2"]),
        ("main program", "GOSUB 20", []),
    ]
