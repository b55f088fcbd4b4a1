"""The files that a structured source reads, and its machine code."""

import os
from pathlib import Path

import pytest
from PIL import Image

from atari.basic import ListingError
from atari.basic.statements import split
from atari.basic.text.lister import listed
from harness import includes, programs


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "game" / "lib").mkdir(parents=True)
    (tmp_path / "secret.bas").write_text("? 42\n")
    monkeypatch.chdir(tmp_path / "game")
    monkeypatch.delenv(includes.VARIABLE, raising=False)


def load(source):
    Path("main.bas").write_text(f"$dialect atari\n{source}\n")
    return programs.load("main.bas", print)


def refusal(source):
    with pytest.raises(ListingError) as caught:
        load(source)
    return str(caught.value).splitlines()[0]


def bytes_of(directive):
    (line,) = load(f"{directive}\n? @A$").program.lines
    return split(line)[0].operands[0].value


def test_an_include_is_found_beside_the_file_that_names_it():
    Path("lib/a.bas").write_text('$define N=2\n$include "ü.bas"\n')
    Path("lib/ü.bas").write_text("? @N\n")
    loaded = load('? 1\n$include "lib/a.bas"\n? 3')
    assert listed(loaded.program) == [b"1 ? 1:? 2:? 3"]
    assert loaded.listing.files == ("lib/a.bas", "lib/ü.bas")


def test_an_error_in_an_include_names_that_file():
    Path("lib/a.bas").write_text("\n  wend\n")
    assert refusal('$include "lib/a.bas"') == "lib/a.bas:2:3: WEND has no WHILE before it"


def test_a_circle_is_an_error():
    Path("lib/a.bas").write_text('$include "../main.bas"\n')
    assert refusal('$include "lib/a.bas"').endswith("main.bas includes lib/a.bas includes main.bas")


def test_includes_have_a_limit_of_depth_and_of_number():
    for n in range(20):
        Path(f"{n}.bas").write_text(f'$include "{n + 1}.bas"\n' * 2)
    Path("20.bas").write_text("? 1\n")
    assert "more than 16 files deep" in refusal('$include "0.bas"')
    assert "limit of 500 files" in refusal('$include "8.bas"')


@pytest.mark.parametrize(
    "line",
    [
        '$include "../secret.bas"',
        '$include "link.bas"',
        '$incbin A$, "{folder}/secret.bas"',
        '$asm A$\n.incbin "../secret.bas"\n$end',
    ],
)
def test_a_file_outside_the_folder_needs_leave(line, monkeypatch):
    Path("link.bas").symlink_to("../secret.bas")
    source = line.format(folder=Path.cwd().parent) + "\nend"
    assert "is outside the folder of main.bas" in refusal(source)
    monkeypatch.setenv(includes.VARIABLE, "..")
    assert load(source).program.lines


def test_what_is_no_file_is_refused():
    os.mkfifo("pipe")
    for name in ("pipe", "lib", "missing.bas"):
        assert refusal(f'$include "{name}"') == f"main.bas:2:10: there is no file {name}"


def test_a_part_of_a_binary_file():
    Path("a.bin").write_bytes(b"0123456789")
    assert bytes_of('$incbin A$, "a.bin", 2, $3') == b"234"
    assert listed(load('$incdata "a.bin", 8').program) == [b"1 DATA 89"]
    assert "a.bin has only 10 bytes" in refusal('$incbin A$, "a.bin", 8, 3')
    Path("a.bin").write_bytes(bytes(40_000))
    assert "more than a string's 32767" in refusal('$incbin A$, "a.bin"')


@pytest.mark.parametrize(("paper", "ink"), [("black", "orange"), ("#0000", "black")])
def test_a_sprite_from_a_png(paper, ink):
    image = Image.new("RGBA", (8, 2), paper)
    image.paste(Image.new("RGBA", (2, 1), ink), (1, 1))
    image.save("a.png")
    assert bytes_of('$sprite A$, "a.png"') == b"\x00\x60"


def test_a_png_that_will_not_do():
    Image.linear_gradient("L").save("a.png")
    assert "256 colours, and can have two" in refusal('$font A$, "a.png"')
    Path("a.png").write_bytes(Path("a.png").read_bytes()[:60])
    assert "damaged" in refusal('$font A$, "a.png"')


def test_machine_code_runs_through_usr(atari):
    Path("lib/result.inc").write_text("result = $D4\n")
    code = '.include "lib/result.inc"\npla\nlda #$22 ; a quote\nsta result\nlda #$9B\nsta result+1'
    atari.run(load(f"$asm CODE$\n{code}\nrts\n$end\na=usr(adr(@code$))"))
    assert atari.vars["A"] == 0x9B22


def test_the_assemblers_error_has_the_place_in_the_source():
    assert refusal("$asm A$\npla\n\n  lda #300\n$end").startswith("main.bas:5:3: ca65: Range error")
    Path("a.s").write_text("pla\nfoo bar\n")
    assert refusal('$asm A$, "a.s"').startswith("a.s:2:1: ca65: ")


def test_code_that_holds_its_own_address_needs_an_origin():
    assert "byte 1 of the code is an address inside it" in refusal("$asm A$\nl: jmp l\n$end")
    assert bytes_of("$asm A$\n.org $600\nl: jmp l\n$end") == b"\x4c\x00\x06"


def test_a_missing_assembler_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "$asm needs ca65 on PATH" in refusal("$asm A$\nrts\n$end")
