"""What the hover says of a statement is what the machine does."""

import pytest

from atari.basic import dialects
from atari.basic.editing import manual
from atari.basic.editing.words import Kind
from harness import Atari
from harness.errors import BasicError

ERRORS = {
    "atari": [
        ("DIM", "DIM A(1):DIM A(1)", 9),
        ("GOTO", "GOTO 99", 12),
        ("ON", "ON 256 GOTO 10", 3),
        ("PLOT", "GRAPHICS 3:PLOT 200,0", 141),
        ("READ", "READ A", 6),
        ("RETURN", "RETURN", 16),
    ],
    "turbo": [
        ("EXIT", "EXIT", 26),
        ("EXIT", "GOSUB 20\n20 EXIT", 22),
        ("PROC", "PROC A\n20 ENDPROC", 27),
        ("EXEC", "EXEC A", 29),
        ("GO#", "GO# A", 30),
    ],
}


@pytest.mark.parametrize("dialect", ERRORS)
def test_an_error_that_is_named_is_the_one_that_comes(request, tmp_path, dialect):
    turbo = request.getfixturevalue("turbo") if dialect == "turbo" else None
    with Atari(strict=True, turbo=turbo, dialect=dialect) as atari:
        for keyword, code, number in ERRORS[dialect]:
            (program := tmp_path / "a.bas").write_text(f"10 {code}")
            with pytest.raises(BasicError) as error:
                atari.run(program)
            assert error.value.code == number
            said = manual.entry(keyword, Kind.KEYWORD, dialects.named(dialect)).text
            assert str(number) in said.replace(",", " ").replace(".", " ").split()
