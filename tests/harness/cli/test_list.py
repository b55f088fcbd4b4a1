import dataclasses
from pathlib import Path

import pytest

from atari.basic import tokenize
from atari.disk import boot_disk

SOURCE = '10 gr.0:f.i=1 to 1000:?"♥⟦Hi⟧ a";i/2:n.i:rem Done\n'
LISTED = '10 GRAPHICS 0:FOR I=1 TO 1000:? "♥⟦Hi⟧ a";I/2:NEXT I:REM Done\n'
PROGRAM = tokenize(SOURCE).program


@pytest.fixture(autouse=True)
def inputs(cli):
    Path("a.txt").write_text(SOURCE, encoding="utf-8")
    Path("A.BAS").write_bytes(PROGRAM.to_bytes())
    Path("a.atr").write_bytes(boot_disk(PROGRAM.to_bytes(), "A.BAS"))


@pytest.mark.parametrize("program", ["a.txt", "A.BAS", "a.atr", "a.atr:A.BAS"])
def test_every_kind_of_program_lists_alike(cli, program):
    result = cli("list", program)
    assert (result.exit_code, result.stdout, result.stderr) == (0, LISTED, "")


@pytest.mark.parametrize(
    ("flag", "text"),
    [
        ("--as-typed", SOURCE),
        ("--short", '10GR.0:F.I=1TO1E3:?"♥⟦Hi⟧ a";I/2:N.I:.Done\n'),
        (
            "--expand",
            '10 GRAPHICS 0\n   FOR I=1 TO 1000\n     ? "♥⟦Hi⟧ a";I/2\n   NEXT I\n   REM Done\n',
        ),
    ],
)
def test_styles(cli, flag, text):
    assert cli("list", "a.txt", flag).stdout == text


@pytest.mark.parametrize("notation", ["unicode", "atascii", "escaped"])
@pytest.mark.parametrize("style", [[], ["--short"], ["--as-typed"]])
def test_what_is_written_reads_back(cli, notation, style):
    assert cli("list", "a.txt", "--notation", notation, "-o", "out", *style).stdout == ""
    assert cli("list", "out", "--from", notation).stdout == LISTED


def test_atascii_as_typed_has_capitals_only_where_basic_needs_them(cli):
    result = cli("list", "a.txt", "--as-typed", "--notation", "atascii")
    assert result.stdout_bytes == b'10 GR.0:F.I=1 TO 1000:?"\0\xc8\xe9 a";I/2:N.I:REM Done\x9b'


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["A.BAS", "--as-typed"], "A.BAS is tokenized, which keeps no spelling"),
        (["a.txt", "--short", "--expand"], "only one of"),
        (["a.txt", "-o", "./a.txt"], "would overwrite the input"),
        (["a.atr:A.BAS", "-o", "a.atr"], "would overwrite the input"),
    ],
)
def test_misuse_changes_nothing(cli, args, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = cli("list", *args)
    assert result.exit_code == 2
    assert message in result.stderr
    assert before == {path: path.read_bytes() for path in Path().iterdir()}


def test_a_protected_program_lists_with_a_warning(cli):
    Path("P.BAS").write_bytes(dataclasses.replace(PROGRAM, name_table=b"\x9b").to_bytes())
    result = cli("list", "P.BAS")
    assert (result.exit_code, result.stdout.count("V0")) == (0, 3)
    assert result.stderr.startswith("P.BAS: warning: the table of names is scrambled")


@pytest.mark.parametrize("command", [["list"], ["tokenize", "-o", "x"], ["build", "-o", "x"]])
def test_another_dialect_is_named_and_refused(cli, command):
    do = tokenize("10 END").program.to_bytes().replace(b"\x15\x16", b"\x45\x16", 1)
    Path("T.BAS").write_bytes(do)
    result = cli(*command, "T.BAS", "--dialect", "atari")
    assert result.exit_code == 1
    assert result.stderr.startswith("T.BAS: this is Turbo-BASIC XL: line 10")
    assert not Path("x").exists()


@pytest.mark.parametrize(("notation", "blank"), [("unicode", "␣"), ("escaped", r"\20")])
def test_only_a_last_blank_that_counts_is_marked(cli, notation, blank):
    Path("B.LST").write_bytes(b"10 END \x9b20 REM \x9b30 DATA A \x9b")
    for style in [], ["--as-typed"]:
        result = cli("list", "B.LST", "--notation", notation, *style)
        assert result.stdout == f"10 END \n20 REM \n30 DATA A{blank}\n"


def test_expanded_text_reads_back(cli):
    cli("list", "A.BAS", "--expand", "-o", "long.bas")
    assert cli("list", "long.bas").stdout == LISTED
