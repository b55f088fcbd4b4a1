from dataclasses import replace

from atari.basic import REVISION_C, Program, tokenize
from atari.basic.statements import split
from atari.basic.text import lister
from harness import programs
from harness.verify.mutants.generate import mutants

POKER = programs.load_bundled("poker").program


def names(source):
    return [mutant.name for mutant in mutants(tokenize(source).program)]


def test_each_token_of_a_statement_changes_in_turn():
    assert names("10 A=B*2<=-B") == [
        "10.1 B=B*2<=-B",
        "10.1 A=A*2<=-B",
        "10.1 A=B+2<=-B",
        "10.1 A=B*3<=-B",
        "10.1 A=B*2<-B",
        "10.1 A=B*2<=+B",
        "10.1 A=B*2<=-A",
    ]


def test_strings_data_and_dimensions_shrink():
    assert names('10 DIM A$(5):? "AB":DATA Pair,2') == [
        "10.1 DIM A$(4)",
        '10.2 ? "A"',
        "10.3 DATA Pai,2",
        "10.3 DATA Pair,3",
    ]


def test_a_mutant_of_the_poker_differs_in_one_token():
    def tokens(program):
        statements = [statement for line in program.lines for statement in split(line)]
        return [part for s in statements for part in (s.token, s.text, *s.operands)]

    before = tokens(POKER)
    for mutant in mutants(POKER):
        assert sum(a != b for a, b in zip(before, tokens(mutant.program), strict=True)) == 1


def test_a_mutant_of_the_poker_is_a_program_that_could_be_typed():
    for mutant in list(mutants(POKER))[::7]:
        listed = lister.listed(Program.from_bytes(mutant.program.to_bytes()))[mutant.line]
        assert lister.listed(tokenize(listed + b"\x9b").program) == [listed]


def test_names_tell_the_mutants_apart():
    found = [mutant.name for mutant in mutants(POKER)]
    assert len(set(found)) == len(found)


def test_a_full_line_has_no_mutant_that_would_overflow_it():
    assert [name[:11] for name in names("10 DATA 9," + "X" * 247)] == ["10.1 DATA 9"]


def test_a_mutant_is_in_the_programs_own_dialect():
    spellings = {
        token: word.replace("OR", "EITHER") for token, word in REVISION_C.operators.items()
    }
    dialect = REVISION_C._replace(name="other", operators=spellings)
    program = replace(tokenize("10 A=A OR A+A").program, dialect=dialect)
    (mutant,) = mutants(program)
    assert (mutant.name, mutant.program.dialect) == ("10.1 A=A EITHER A-A", dialect)


def test_turbos_short_constants_are_changed_too():
    program = tokenize("10 A=%3+$FF", dialect="turbo").program
    numbers = [mutant.name for mutant in mutants(program) if mutant.kind == "number"]
    assert numbers == ["10.1 A=%0+$FF", "10.1 A=%3+$0100"]
