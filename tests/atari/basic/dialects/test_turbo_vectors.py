"""The tokenizer and the lister against lines and files recorded from Turbo-BASIC XL 1.5."""

import json
from pathlib import Path

import pytest

from atari.basic import ListingError, Program, tokenize
from atari.basic.text.lister import listed
from atari.basic.text.short import shortest

DATA = Path(__file__).parent.parent / "data" / "turbo"
VECTORS = [json.loads(line) for line in (DATA / "vectors.jsonl").read_text().splitlines()]
EOL = b"\x9b"


def vectors(wanted):
    chosen = [vector for vector in VECTORS if wanted(vector)]
    return pytest.mark.parametrize("vector", chosen, ids=lambda vector: vector["source"][:40])


def enter(vector):
    lines = [*vector.get("before", ()), vector["source"]]
    source = b"".join(line.encode("latin-1") + EOL for line in lines)
    return tokenize(source, form="atascii", dialect="turbo")


@vectors(lambda vector: "tokens" in vector)
def test_a_line_gets_the_interpreters_tokens_and_listing(vector):
    program, warnings = enter(vector)
    labels = vector.get("labels", ())
    names = [name + "#" * (at in labels) for at, name in enumerate(vector["names"])]
    assert program.lines[-1].tokens.hex() == vector["tokens"]
    assert list(program.names) == names
    assert listed(program)[-1].decode("latin-1") == vector["listed"]
    assert warnings == ()


@vectors(lambda vector: "tokens" in vector)
def test_a_line_loads_and_has_a_short_form(vector):
    program = enter(vector).program
    assert Program.from_bytes(program.to_bytes(), dialect="turbo").names == program.names
    again = tokenize(EOL.join(shortest(program)) + EOL, form="atascii", dialect="turbo").program
    assert listed(again) == listed(program)


@vectors(lambda vector: "typing_limit" in vector)
def test_a_line_that_only_cannot_be_typed_is_accepted_with_a_warning(vector):
    (warning,) = enter(vector).warnings
    assert "cannot be typed in" in warning.message


@vectors(lambda v: v.get("error") not in (None, "deletes the line") and "typing_limit" not in v)
def test_a_line_that_the_interpreter_refuses_is_refused(vector):
    with pytest.raises(ListingError) as caught:
        enter(vector)
    (error,) = caught.value.diagnostics
    assert ("too long" in error.message) == (vector["error"] == 14)
    assert ("one variable too many" in error.message) == (vector["error"] == 4)


@pytest.mark.parametrize("name", ["MANY", "NEST", "ODD"])
def test_a_program_is_saved_and_listed_as_the_interpreter_did(name):
    program = tokenize((DATA / f"{name}.source.LST").read_bytes()).program
    theirs = Program.from_bytes((DATA / f"{name}.BAS").read_bytes(), name)
    assert program.dialect.key == theirs.dialect.key == "turbo"
    assert program == theirs
    assert EOL.join(listed(program)) + EOL == (DATA / f"{name}.LST").read_bytes()
