import pytest

from harness import Atari

MAIN = """\
$dialect atari
dim scores(3), name$(10)
for turn = 1 to 3
  exec add, turn * 10
  if total > 20
    name$ = "BIG"
  else
    name$ = "SMALL"
  endif
  scores(turn) = total: dpoke 1536, total
next turn

get key
print 1 / (key - 65)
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


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/sums.bas").write_text(SUMS)
    (tmp_path / "game.bas").write_text(MAIN)
    return tmp_path / "game.bas"


@pytest.fixture(params=["plain", "strict", "packed", "turbo"])
def started(request, game):
    """A session that is about to boot game.bas, in each way of running it."""
    options = {"strict": request.param == "strict"}
    if request.param == "packed":
        options["packed"] = "PUR-120"
    if request.param == "turbo":
        options["turbo"] = request.getfixturevalue("turbo")
        game.write_text(MAIN.replace("atari", "turbo"))
    with Atari(**options) as atari:
        atari.run(game.name, wait=False)
        yield atari
