"""The example game's model notices bugs that are planted in the game."""

import shutil
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "examples" / "honey"
BUGS = {
    "a flower starts elsewhere": ("plot 15,4", "plot 15,5", "2 of 240 cells differ"),
    "up and down are swapped": ("down(j*4+i) = ", "down(j*4+i) = -", "players[0].y is"),
    "the bee is drawn too far right": ("@HPOSP0,x", "@HPOSP0,x+1", "players[0].x is"),
    "the bee leaves a trail": ("(y-3) = bee$", "(y-3) = bee$(1,12)", "players[0].shape is"),
    "the hornet turns at once": (
        "dx+sgn(sgn(x-hornet_x)*speed-dx)",
        "sgn(x-hornet_x)*speed",
        "players[1].x is",
    ),
    "the hornet gains speed late": ("nectar)/3", "nectar)/4", "SPEED is 1, and the model's 2"),
    "its top speed is 4": ("calm*(calm>0)", "calm*(calm>0)-(calm<1)", "SPEED is 4"),
    "the buzz is off pitch": ("sound 0,far,", "sound 0,far+1,", "sound[0].pitch is"),
    "the chirp never ends": ("10,6-i", "10,7-i", "sound[1].volume is 1, and the model's 0"),
    "honey is not squared": ("home*nectar*nectar", "home*nectar*2", "cells differ"),
    "an empty bee makes a trip": (
        "cell+sgn(nectar)>@HIVE",
        "cell>37",
        "TRIPS is 2, and the model's 1",
    ),
    "flowers grow on anything": ("until i=@GRASS", "until i<>99", "not a free cell"),
    "thistles do not block": ("free = cell>31", "free = cell>3", "players[0]."),
    "the sting reaches too far": ("far<7", "far<12", "players[0].y is None"),
    "a sting spills nothing": ("nectar = 0 : col", "col", "cells differ"),
}


@pytest.mark.parametrize(("old", "new", "report"), BUGS.values(), ids=BUGS)
def test_verify_catches_a_planted_bug(cli, monkeypatch, old, new, report):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
    source = (FOLDER / "honey.bas").read_text(encoding="utf-8")
    assert source.count(old) == 1
    shutil.copy(FOLDER / "shapes.bas", "shapes.bas")
    Path("bug.bas").write_text(source.replace(old, new), encoding="utf-8")
    model = f"{FOLDER / 'model.py'}:HoneyRun"
    result = cli("verify", model, "--program=bug.bas", "--check=tour", "--rnd=1")
    assert result.exit_code == 1
    assert report in result.stdout.splitlines()[0]
    assert "Replay it with" in result.stdout
