"""A session as an editor has it: breakpoints, steps, the stack, variables and errors."""

import pytest

from atari.basic import tokenize
from harness import Atari

MAIN = """\
$dialect atari
dim scores(200), grid(1,2), name$(10)
for turn = 1 to 3
  exec add, turn * 10

  name$ = "BIG": scores(turn) = total
next turn
print "TOTAL "; total
end
$include "parts/sums.bas"
"""
SUMS = """\
proc add, points
  total = total + points
  exec count
endproc

proc count
  calls = calls + 1
endproc
"""


@pytest.fixture(params=["atari", "turbo"])
def game(request, tmp_path):
    if request.param == "turbo":
        request.getfixturevalue("turbo")
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/sums.bas").write_text(SUMS)
    (tmp_path / "game.bas").write_text(MAIN.replace("atari", request.param))
    return tmp_path / "game.bas"


def test_it_stops_and_steps_through_included_files(client, game):
    sums = game.parent / "parts/sums.bas"
    client.launch(game, stopOnEntry=True)
    assert client.stop() == ("entry", 2)
    (point,) = client.break_at(sums, {"line": 2, "condition": "points = 20"})
    client.ask("continue", threadId=1)
    assert client.event("stopped")["hitBreakpointIds"] == [point["id"]]
    frames = [(each["name"], each["source"]["path"], each["line"]) for each in client.stack()]
    assert frames == [("ADD", str(sums), 2), ("main program", str(game), 4)]
    outer = client.ask("stackTrace", threadId=1, startFrame=1, levels=5)
    assert (len(outer["stackFrames"]), outer["totalFrames"]) == (1, 2)
    assert client.values(client.scopes()["Locals"]) == {"POINTS": "20"}
    assert "Locals" not in client.scopes(2)
    client.ask(
        "setVariable", variablesReference=client.scopes()["Locals"], name="POINTS", value="7"
    )
    assert client.stop("next") == ("step", 3)
    assert client.stop("stepIn") == ("step", 7)
    assert client.stop("stepOut") == ("step", 4)
    assert client.stop("stepOut") == ("step", 6)
    client.ask("continue", threadId=1)
    assert client.event("exited") == {"exitCode": 0}
    client.event("terminated")
    assert "TOTAL 47" in client.console
    assert "TOTAL 47" in client.screen["text"]
    assert client.refusal("stackTrace", threadId=1) == "the program has ended"


def test_variables_are_shown_paged_and_changed(client, game):
    client.launch(game, 2, 8)
    assert client.stop() == ("breakpoint", 2)
    assert client.values(client.scopes()["Globals"])["NAME$"] == "not dimensioned"
    assert client.stop("continue") == ("breakpoint", 8)
    scope = client.scopes()["Globals"]
    found = client.variables(scope)
    assert list(found) == ["CALLS", "GRID()", "NAME$", "SCORES()", "TOTAL", "TURN"]
    assert (found["NAME$"]["value"], found["TOTAL"]["value"]) == ('"BIG"', "60")
    assert found["SCORES()"]["indexedVariables"] == 201
    scores = found["SCORES()"]["variablesReference"]
    paged = client.values(scores, filter="indexed", start=2, count=2)
    assert paged == {"SCORES(2)": "30", "SCORES(3)": "60"}
    assert client.values(scores, filter="named") == {}
    row = client.variables(found["GRID()"]["variablesReference"])["GRID(1)"]["variablesReference"]

    def change(reference, name, value):
        return client.ask("setVariable", variablesReference=reference, name=name, value=value)

    assert change(row, "GRID(1,2)", "total / 8")["value"] == "7.5"
    assert change(scope, "NAME$", '"⟦A⟧♥"')["value"] == '"⟦A⟧♥"'
    assert client.evaluate("grid(1,2) + asc(name$)", "watch") == "200.5"
    too_long = {"variablesReference": scope, "name": "NAME$", "value": '"ABCDEFGHIJK"'}
    assert client.refusal("setVariable", **too_long) == "NAME$ has room for 10 characters, not 11"
    assert client.evaluate("name", "hover") == '"⟦A⟧♥"'
    hovered = client.ask("evaluate", expression="scores", context="hover")
    assert client.values(hovered["variablesReference"], start=1, count=1) == {"SCORES(1)": "10"}
    assert client.evaluate("total = 5", "watch") == client.evaluate("? total = 5") == "0"
    assert [client.evaluate(each, None) for each in ("total = 4", "let total = 4")] == ["0", "4"]
    assert client.evaluate("total = 5") == "5"
    client.ask("setExpression", expression="total", value="total + 1")
    assert "no variable NOPE" in client.refusal("evaluate", expression="nope", context="hover")
    client.ask("continue", threadId=1)
    client.hear("TOTAL 6\n")


def test_an_element_that_holds_no_number_hides_no_other(client, listing):
    program = listing(
        "10 DIM S$(1),A(1):A(0)=4\n20 FOR I=1 TO 12:POKE ADR(S$)+6+I,255:NEXT I\n30 END"
    )
    client.launch(program, 3)
    client.stop()
    assert client.values(client.scopes()["Globals"])["A()"] == "[4, no number]"


def test_a_breakpoint_that_cannot_be_set_says_why(client, listing):
    program = listing("10 REM TITLE\n\n20 X=0\n30 X=1\n40 X=2\n50 REM\n")
    bad, unknown, endless = ({"line": 3, "condition": each} for each in ("X=", "Y=1", "1/X"))
    answers = client.launch(program, 1, 6, -5, bad, unknown, endless | {"line": 4})
    assert [each["verified"] for each in answers] == [False] * 5 + [True]
    causes = [each["message"] for each in answers[:5]]
    assert causes[0] == "no statement to stop at begins in this row; the next is 2 further down"
    assert causes[1] == "no statement to stop at begins in this row or further down"
    assert causes[3].startswith("'X=' is not a BASIC condition")
    assert causes[4] == "the program has no variable Y"
    assert client.stop() == ("breakpoint", 4)
    assert "'1/X' has no value" in client.console
    (other,) = client.break_at(listing("10 END", "other.bas"), 1)
    assert "other.bas has no code in this program" in other["message"]
    program.write_text("10 END\n")
    assert "has changed since the launch" in client.break_at(program, 3)[0]["message"]


@pytest.mark.parametrize("first", [0, 1])
def test_columns_are_utf16_units_from_the_editors_first(client, listing, first):
    before = '20 PRINT "⟦AB⟧\U0001fb82\U0001fb87":'
    program = listing(f'10 X=1\r\n{before}PRINT "\U0001fb82":X=3\r\n')
    client.ask("initialize", linesStartAt1=bool(first), columnsStartAt1=bool(first))
    row, column = 1 + first, len(before) + 2 + first
    place = {"line": row, "column": column, "endLine": row, "endColumn": column + 10}
    (answer,) = client.launch(program, {"line": row, "column": column + 10})
    assert answer.items() >= place.items()
    client.stop()
    assert client.stack()[0].items() >= place.items()
    found = client.ask("breakpointLocations", source={"path": str(program)}, line=row)
    assert [each["column"] for each in found["breakpoints"]] == [3 + first, column, column + 11]


def test_a_basic_error_stops_the_program_and_is_explained(client, listing):
    client.launch(listing("10 GOSUB 30\n20 END\n30 X=99:GOSUB X\n"))
    assert client.stop() == ("exception", 3)
    assert [each["name"] for each in client.stack()] == ["GOSUB 30", "main program"]
    info = client.ask("exceptionInfo", threadId=1)
    assert info["exceptionId"] == "BASIC error 12"
    assert "X = 99" in info["details"]["stackTrace"]
    client.ask("next", threadId=1)
    assert client.event("exited") == {"exitCode": 1}
    assert "test.bas: BASIC error 12 at line 30" in client.console


def test_an_error_does_not_stop_if_the_user_has_switched_that_off(client, listing):
    client.ask("setExceptionBreakpoints", filters=[])
    client.launch(listing("10 X=1/0"))
    assert client.event("exited", "stopped") == {"exitCode": 1}


def test_without_debugging_nothing_stops(client, listing):
    (answer,) = client.launch(listing("10 X=1/0"), 1, noDebug=True, stopOnEntry=True)
    assert not answer["verified"]
    assert client.event("exited", "stopped") == {"exitCode": 1}


def test_a_restart_reads_the_file_anew_and_keeps_the_breakpoints(client, listing):
    program = listing("10 X=1\n20 END\n")
    client.launch(program, 2)
    client.stop()
    program.write_text("10 X=(\n20 END\n")
    assert f"{program}:1:" in client.refusal("restart")
    assert client.evaluate("X") == "1"
    program.write_text("10 X=2\n20 END\n")
    client.ask("restart")
    assert client.event("breakpoint")["breakpoint"]["verified"]
    assert client.stop() == ("breakpoint", 2)
    assert client.evaluate("X") == "2"


def test_a_tokenized_file_is_debugged_in_its_listing(client, tmp_path):
    program = tmp_path / "saved.bas"
    program.write_bytes(tokenize("10 X=1\n20 IF X THEN X=2:X=3\n").program.to_bytes())
    client.launch(program, stopOnEntry=True)
    client.stop()
    source = client.stack()[0]["source"]
    listed = client.ask("source", sourceReference=source["sourceReference"])["content"]
    assert listed == "10 X=1\n20 IF X THEN X=2:X=3\n"
    client.break_at(source, {"line": 2, "column": 18})
    assert client.stop("continue") == ("breakpoint", 2)
    assert (client.stack()[0]["column"], client.evaluate("X")) == (18, "2")


def test_the_machines_arguments_reach_it(client, listing):
    program = listing("10 A=RND(0):B=RND(0):C= NOT 0+1\n20 END")
    client.launch(program, 2, rnd=7, strict=True, roms="", keys="{RND 0.25}")
    client.stop()
    with Atari(rnd=7) as atari:
        atari.next_rnd(0.25)
        atari.run(program)
        drawn = str(atari.vars["B"])
    # Without strict, the built-in BASIC would take NOT (0+1).
    assert client.values(client.scopes()["Globals"]) == {"A": "0.25", "B": drawn, "C": "2"}


def test_a_pause_at_the_entry_is_still_the_entry(client, listing):
    client.launch(listing("10 A=1\n20 A=2"), stopOnEntry=True)
    assert client.stop() == client.stop("pause") == ("entry", 1)
    assert client.stop("next") == ("step", 2)


def test_a_statement_behind_a_string_of_several_rows_is_in_its_own_row(client, listing):
    client.launch(listing('$dialect atari\nprint ["a\n\nbc"] : print 2\nend'), 4)
    assert client.stop() == ("breakpoint", 4)
    assert (client.stack()[0]["column"], client.stack()[0]["endColumn"]) == (8, 15)
