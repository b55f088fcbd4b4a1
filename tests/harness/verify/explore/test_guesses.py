"""A guess is of no use unless ``--keys`` can spell it."""

import pytest

from atari import keys
from harness.verify.explore import guesses
from harness.verify.explore.search import Search

NUMBERS = "".join(
    f"{100 + row} DATA {','.join(str(16 * row + at) for at in range(16))}\n" for row in range(16)
)


def spelled_and_read(steps):
    return keys.parse("".join(map(str, steps)))


def test_the_key_of_every_byte_survives_its_spelling():
    every = [keys.for_byte(byte) for byte in range(256)]
    assert [key for key in every if spelled_and_read([key]) != [key]] == []
    assert spelled_and_read(every) == every


def test_the_key_of_every_keyboard_code_survives_its_spelling():
    every = list(guesses._BY_CODE.values())
    assert len(every) > 100
    assert spelled_and_read(every) == every


@pytest.mark.parametrize(
    ("source", "kinds"),
    [
        ('10 OPEN #1,4,0,"K:":GET #1,K:PRINT "⟦Ab⟧ ♥|"', {keys.Key}),
        ('10 DIM A$(9):INPUT A$,N:IF A$="⟦Go⟧ west" THEN N=1E+20', {keys.Key}),
        (
            "10 A=STICK(1)+STRIG(0)+PEEK(53279)+PEEK(764)+INT(RND(0)*6):GOTO 10",
            {keys.Key, keys.HoldForReads, keys.NextRnd},
        ),
    ],
    ids=["GET", "INPUT", "polling"],
)
def test_every_move_survives_its_spelling(player_of, monkeypatch, source, kinds):
    moves, guess = [], guesses.Guesser.move

    def guess_many(*args):
        moves.extend(guess(*args) for _ in range(50))
        return moves[-1]

    monkeypatch.setattr(guesses.Guesser, "move", guess_many)
    search = Search(player_of(f"{source}\n{NUMBERS}"), 1)
    while len(moves) < 2000:
        search.episode()
    assert {type(step) for move in moves for step in move} >= kinds
    assert [move for move in moves if spelled_and_read(move) != move] == []
    assert keys.named("CTRL-3").code not in {
        step.code for move in moves for step in move if isinstance(step, keys.Key)
    }
