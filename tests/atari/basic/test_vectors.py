"""The tokenizer against lines and files recorded from revision C."""

import json
from pathlib import Path

import pytest

from atari.basic import ListingError, Program, tokenize

DATA = Path(__file__).parent / "data"
VECTORS = [json.loads(line) for line in (DATA / "vectors.jsonl").read_text().splitlines()]


def vectors(wanted):
    chosen = [vector for vector in VECTORS if wanted(vector)]
    return pytest.mark.parametrize("vector", chosen, ids=lambda vector: vector["source"][:40])


def enter(vector):
    return tokenize(vector["source"].encode("latin-1") + b"\x9b", dialect="atari")


@vectors(lambda vector: "tokens" in vector)
def test_a_line_gets_revision_cs_tokens(vector):
    program, warnings = enter(vector)
    assert [line.tokens.hex() for line in program.lines] == [vector["tokens"]]
    assert list(program.names) == vector["names"]
    assert warnings == ()


@vectors(lambda vector: "typing_limit" in vector)
def test_a_line_that_only_cannot_be_typed_is_accepted_with_a_warning(vector):
    program, (warning,) = enter(vector)
    assert "cannot be typed in" in warning.message
    (line,) = program.lines
    if vector.get("altirra_tokens"):
        assert line.tokens.hex() == vector["altirra_tokens"]


@vectors(lambda v: v.get("error") not in (None, "deletes the line") and "typing_limit" not in v)
def test_a_line_that_revision_c_refuses_is_refused(vector):
    with pytest.raises(ListingError) as caught:
        enter(vector)
    (error,) = caught.value.diagnostics
    assert ("too long" in error.message) == (vector["error"] == 14)


@vectors(lambda vector: vector.get("error") == "deletes the line")
def test_a_bare_number_stores_nothing(vector):
    assert enter(vector).program.lines == ()


@pytest.mark.parametrize("name", ["PRIMES", "SPIRAL", "WORDS"])
def test_a_program_is_saved_as_revision_c_saved_it(name):
    program = tokenize((DATA / f"saves/{name}.source.LST").read_bytes()).program
    ours, theirs = program.to_bytes(), (DATA / f"saves/{name}.revc.BAS").read_bytes()
    # The last pointer and the last line depend on the command that was typed to save it.
    assert ours[:12] == theirs[:12]
    assert ours[14:-6] == theirs[14 : len(ours) - 6]
    assert Program.from_bytes(theirs, name) == program
