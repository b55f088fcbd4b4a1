"""A session speaks of the source's files and names, whatever was made of them."""

import pytest

from harness import Atari, VariableError, programs
from harness.session.statements import locate

MAIN = """\
$dialect atari
dim player_name$(9), best_times(2)
player_name$ = "ann": my_score = 7
best_times(1) = 40 mod 6
if my_score < 0: exec draw, 1: go# bonus: endif
end
#bonus
  my_score = my_score + 100
return
$include "parts/draw.bas"
"""
DRAW = """\
proc draw, size
  drawn_area = size * size: dpoke 1536, drawn_area + 1
endproc
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/draw.bas").write_text(DRAW)
    (tmp_path / "game.bas").write_text(MAIN)
    return "game.bas"


def test_a_statement_knows_the_file_that_it_was_included_from(game):
    found = locate(programs.load(game, print)).values()
    places = {(each.name, each.row, each.column): each.text for each in found}
    assert places["game.bas", 3, 23] == "my_score = 7"
    assert places["parts/draw.bas", 2, 29] == "dpoke 1536, drawn_area + 1"


def check_names(atari):
    assert dict(atari.vars) == {
        "PLAYER_NAME$": "ann",
        "BEST_TIMES()": [0, 4, 0],
        "MY_SCORE": 7,
        "DRAW.SIZE": 0,
        "DRAWN_AREA": 0,
    }
    atari.vars["my_score"] = 9
    assert atari.eval("my_score mod 4 + best_times(1)") == 5
    assert atari.eval("player_name$(2)") == "nn"
    assert atari.eval('len("my_score") + peek(@LMARGN) * 0') == 8
    assert atari.call("draw", size=3)["drawn_area"] == 9
    assert atari.eval("draw.size") == 3
    assert atari.call("bonus")["my_score"] == 109
    atari.enter("A=2: my_total = my_score * A")
    atari.enter('print "is "; my_total')
    assert "is 218" in atari.screen
    assert atari.vars["my_score"] == 109
    with pytest.raises(VariableError, match="no variable MYSCORE; it has PLAYER_NAME"):
        atari.vars["MYSCORE"]
    with pytest.raises(ValueError, match=r"no PROC paint; it has .*DRAW"):
        atari.call("paint")


@pytest.mark.parametrize("packed", [None, "PUR-120"])
def test_variables_commands_and_calls_take_long_names(game, packed):
    with Atari(packed=packed) as atari:
        atari.run(game)
        check_names(atari)


@pytest.mark.parametrize("packed", [None, "PUR-120"])
def test_they_do_so_under_turbo_basic(game, turbo, tmp_path, packed):
    (tmp_path / game).write_text(MAIN.replace("atari", "turbo"))
    with Atari(turbo=turbo, packed=packed) as atari:
        atari.run(game)
        check_names(atari)


def test_a_packed_program_is_called_by_the_line_numbers_of_its_source():
    filler = "".join(f"{20 + n} TOTAL=TOTAL+1000+1000*1000-1000/1000+1000\n" for n in range(42))
    source = f"10 GOSUB 500\n{filler}400 END\n500 TOTAL=1000\n510 RETURN\n"
    with Atari(packed="extreme-256") as atari:
        atari.load(source)
        assert atari.engine.program.source_map.constants, "1000 should be in a variable"
        assert atari.call(500)["TOTAL"] == 1000
        atari.enter("TOTAL=1:GOSUB 500")
        assert dict(atari.vars) == {"TOTAL": 1000}
        with pytest.raises(ValueError, match="packing has removed line 510 or joined it"):
            atari.call(510)
        with pytest.raises(ValueError, match="no line 505"):
            atari.enter("GOTO 505")


def test_an_answer_to_input_is_typed_as_it_is():
    with Atari() as atari:
        atari.run("$dialect atari\ndim my_name$(20)\ninput my_name$\n")
        atari.enter("?my_name$")
        assert atari.vars["my_name$"] == "?my_name$"
