import pytest

from atari.basic import jumps, statements, tokenize
from harness import programs


def test_splitting_and_joining_give_the_same_line():
    for line in programs.load_bundled("poker").program.lines:
        parts = statements.split(line)
        assert statements.join(line.number, parts) == line
        assert 3 + sum(map(statements.size, parts)) == len(line.tokens)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("ON A(1,2) GOSUB 20,A(1,2),30.5", [20, None, 31]),
        ("IF A THEN 70", [70]),
        ("IF A THEN PRINT 70", []),
        ("RESTORE", []),
        ("GOTO 10+B", [None]),
    ],
)
def test_targets(text, lines):
    first = statements.split(tokenize(f"10 {text}").program.lines[0])[0]
    assert [target.line for target in jumps.targets(first)] == lines
