"""Where the debugger stops, and what it tells there."""

import pytest

from atari.basic import tokenize
from harness import BasicError, Hang


def at(stop):
    return stop.reason, str(stop.location)


def test_steps_go_by_the_statements_of_the_source(started):
    debugger = started.debugger
    debugger.pause()
    assert at(debugger.resume()) == ("pause", "game.bas:2")
    assert [debugger.step_into().location.text for _ in range(13)] == [
        "for turn = 1 to 3",
        "exec add, turn * 10",
        "total = total + points",
        "exec count",
        "calls = calls + 1",
        "endproc",
        "endproc",
        "if total > 20",
        'name$ = "SMALL"',
        "scores(turn) = total",
        "dpoke 1536, total",
        "next turn",
        "exec add, turn * 10",
    ]
    assert at(debugger.step_over()) == ("step", "game.bas:5")
    assert started.vars["calls"] == 2


def test_a_breakpoint_in_an_include_with_a_condition_and_its_stack(started):
    debugger = started.debugger
    point = debugger.break_at(5, "sums.bas", when="total > 10 and calls mod 2 = 1")
    assert (point.location.row, point.note) == (7, "row 5 has no code, so it is at row 7")
    assert debugger.resume().breakpoint is point
    stack = [
        (name, str(where), [loop.row for loop in loops]) for name, where, loops in debugger.stack
    ]
    assert stack == [
        ("COUNT", "parts/sums.bas:7", []),
        ("ADD", "parts/sums.bas:3", []),
        ("main program", "game.bas:4", [3]),
    ]
    assert debugger.eval("points", frame=1) == 20
    assert at(debugger.step_out()) == ("step", "parts/sums.bas:4")
    assert at(debugger.step_out()) == ("step", "game.bas:5")
    assert at(debugger.resume()) == ("input", "game.bas:13")


def test_what_is_set_at_a_stop_is_what_the_program_goes_on_with(started):
    debugger = started.debugger
    point = debugger.break_at(10, column=4)
    assert debugger.resume().location.text == "dpoke 1536, total"
    assert started.eval("name$(2,3)") == "MA"
    assert debugger.assign("scores(0) = total * 2") == 20
    started.vars["total"] = 100
    debugger.remove(point)
    assert debugger.resume().reason == "input"
    assert started.vars["scores"] == [20, 10, 120, 150]


def test_watches_stop_after_the_statement_that_made_the_change(started):
    debugger, seen = started.debugger, []
    for expression in ("total", "name$", "scores()"):
        debugger.watch(expression)
    while (stop := debugger.resume()).reason == "watch":
        seen += [(each.by.row, each.old, each.new) for each in stop.changes]
    assert seen == [
        (2, 0, 10),
        (8, "", "SMALL"),
        (10, [0, 0, 0, 0], [0, 10, 0, 0]),
        (2, 10, 30),
        (6, "SMALL", "BIG"),
        (10, [0, 10, 0, 0], [0, 10, 30, 0]),
        (2, 30, 60),
        (10, [0, 10, 30, 0], [0, 10, 30, 60]),
    ]


def test_an_error_stops_before_basic_reports_it(started):
    debugger = started.debugger
    debugger.keep_trace(3)
    debugger.type("A")
    stop = debugger.resume()
    assert (*at(stop), stop.error.code) == ("error", "game.bas:14", 11)
    assert [each.row for each in debugger.trace] == [11, 13, 14]
    assert debugger.eval("key") == 65
    assert not "".join(started.screen.lines).strip()
    assert debugger.resume().reason == "end"
    assert started.state == "error"


def test_an_error_in_a_subroutine_keeps_the_stack_and_a_trapped_one_does_not_stop(atari):
    atari.run("10 TRAP 20:A=1/0\n20 GOSUB 30\n30 FOR I=1 TO 2:B=1:POKE -1,0:B=2", wait=False)
    assert atari.debugger.resume().location.text == "POKE -1,0"
    assert [each.name for each in atari.debugger.stack] == ["GOSUB 30", "main program"]


def test_a_tokenized_file_takes_breakpoints_by_line_number(atari):
    atari.run(tokenize("10 A=1\n20 REM\n30 A=2:A=3\n").program.to_bytes(), wait=False)
    debugger = atari.debugger
    with pytest.raises(ValueError, match="has no rows; use break_at_line"):
        debugger.break_at(1)
    assert debugger.break_at_line(15).note == "line 15 has no code, so it is at line 30"
    assert (debugger.resume().location.line, atari.vars["A"]) == (30, 1)
    assert (debugger.resume().reason, debugger.stack) == ("end", [])


@pytest.mark.parametrize("lines", [[20], [10, 30], [20, 40], [10, 20, 30, 40, 50]], ids=str)
def test_a_breakpoint_is_met_once_each_time_that_its_statement_runs(atari, lines):
    program = "5 FOR I=1 TO 2\n10 A=1:A=2\n20 GOSUB 50\n30 B=A\n40 NEXT I:END\n50 IF I THEN RETURN"
    atari.run(program, wait=False)
    for line in lines:
        atari.debugger.break_at_line(line)
    stops = iter(lambda: atari.debugger.resume().location, None)
    assert [each.line for each in stops] == [n for n in [10, 20, 50, 30, 40] * 2 if n in lines]


def test_a_condition_without_a_value_stops_and_says_why(atari):
    atari.run("10 DIM A(2):I=3\n20 END", wait=False)
    atari.debugger.break_at(2, when="A(I)=1")
    assert "the last element of A() is A(2)" in atari.debugger.resume().message


def test_an_array_that_holds_what_is_no_number_can_be_watched(atari):
    atari.run("10 DIM S$(1),M(1,2):M(1,2)=0:POKE ADR(S$)+2,255:INPUT K\n20 M(1,2)=5")
    atari.debugger.watch("M()")
    atari.enter("1")
    assert atari.debugger.stop.message == "M(1,2) went from 0 to 5"
    assert atari.debugger.eval("M()")[0][0] is None


def test_a_watch_sees_the_last_statement_of_the_program(atari):
    atari.run("10 A=5", wait=False)
    atari.debugger.watch("A")
    assert atari.debugger.resume().message == "A went from 0 to 5"
    assert atari.debugger.resume().reason == "end"


def test_slices_leave_room_for_keys_and_a_pause(atari):
    atari.run("10 N=N+1:IF PEEK(764)=255 THEN 10\n20 INPUT A\n30 GOTO 30", wait=False)
    debugger = atari.debugger
    assert (debugger.resume(frames=100).reason, atari.frames) == ("frames", 100)
    debugger.pause()
    assert debugger.resume(frames=5).reason == "pause"
    debugger.break_at(2)
    debugger.type("4")
    assert debugger.resume(frames=5).reason == "breakpoint"
    assert at(debugger.step_over(frames=60)) == ("input", "<source>:2")
    debugger.type("2{ENTER}{WAIT 20}")
    assert at(debugger.resume(frames=60)) == ("step", "<source>:3")
    assert atari.vars["A"] == 42
    start = atari.frames
    assert [debugger.resume(frames=7).reason for _ in range(5)] == ["frames"] * 5
    assert atari.frames == start + 35


def test_a_step_that_never_ends_is_a_hang(atari):
    atari.debugger.pause()
    atari.run("10 GOSUB 20\n20 GOTO 20", wait=False)
    assert at(atari.debugger.resume(frames=200)) == ("pause", "<source>:1")
    atari.limit = 5
    with pytest.raises(Hang, match="the step did not end within 5 frames"):
        atari.debugger.step_over()


def test_a_key_reaches_a_program_that_is_being_stepped(atari):
    atari.debugger.pause()
    atari.run("10 IF PEEK(764)=255 THEN 10\n20 END")
    assert [atari.debugger.step_into().location.line for _ in range(30)] == [10] * 30
    atari.debugger.type("A")
    assert atari.debugger.step_into().location.line == 20


def test_the_sessions_methods_return_at_a_stop_and_finish_later(atari):
    atari.run("10 INPUT A\n20 B=B+1/A:GOTO 10")
    debugger = atari.debugger
    debugger.break_at(2, when="A=2")
    atari.type("1{ENTER}2{ENTER}4{ENTER}")
    assert (debugger.stop.reason, atari.vars["B"]) == ("breakpoint", 1)
    atari.enter("8")
    assert (debugger.stop.reason, atari.vars["B"]) == ("input", 1.875)
    with pytest.raises(BasicError):
        atari.enter("0")


def test_a_call_stops_at_a_breakpoint_in_the_procedure(atari, game):
    atari.run(game)
    atari.debugger.break_at(3, "sums.bas")
    assert atari.call("add", points=5)["calls"] == 3
    assert atari.debugger.eval("points") == 5
    atari.debugger.resume()
    assert atari.vars["calls"] == 4


def test_breakpoints_last_for_the_same_program_only(atari):
    program, debugger = "10 A=1\n20 A=2", atari.debugger
    atari.run(program)
    debugger.break_at(2)
    atari.run(program)
    assert (debugger.stop.reason, atari.vars["A"]) == ("breakpoint", 1)
    debugger.pause()
    atari.run("10 A=1\n20 A=3")
    assert (debugger.stop.reason, debugger.breakpoints) == ("pause", ())
    assert debugger.resume().reason == "end"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda d: d.break_at(99), "game.bas:99: there is no code here or further down"),
        (lambda d: d.break_at(0), "row must be 1 or more"),
        (lambda d: d.break_at(1, "other.bas"), "other.bas has no code in this program; its files"),
        (lambda d: d.break_at(3, when="totl = 1"), "the program has no variable TOTL"),
        (lambda d: d.break_at(3, when="total ="), "is not a BASIC condition: expected"),
        (lambda d: d.break_at(3, when="name$"), "is not a BASIC condition"),
        (lambda d: d.watch("rnd(0)"), "cannot work out this RND"),
        (lambda d: d.resume(frames=0), "frames must be 1 or more"),
        (lambda d: d.eval("1", frame=4), "the stack has no frame 4"),
        (lambda d: d.trace, "no trace is kept"),
    ],
)
def test_a_wrong_request_is_refused(atari, game, call, message):
    atari.run(game.name, wait=False)
    with pytest.raises(ValueError, match=message):
        call(atari.debugger)
