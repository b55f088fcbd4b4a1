import re

import pytest

from atari import keys
from atari.basic import statements, tokenize
from atari.basic.dialects import revision_c as grammar
from conformance import generate
from conformance.cases import Case, read_cases

NO_OPERANDS = {0x13, statements.COLON, statements.END_OF_LINE}
"""BASIC never emits the first, and the others only end a statement."""
TRIAL = 5000


@pytest.fixture(scope="module")
def cases():
    return list(generate.cases(1, 300))


def test_a_trial_has_every_statement_operator_function_and_graphics_mode():
    keywords = set(range(len(grammar.STATEMENTS)))
    operators = grammar.OPERATORS.keys() - NO_OPERANDS
    modes = set(range(16))
    for case in generate.cases(1, TRIAL):
        modes -= set(map(int, re.findall(r"GRAPHICS (\d+)", case.listing)))
        for line in tokenize(case.listing + "\n").program.lines:
            for statement in statements.split(line):
                keywords.discard(statement.token)
                operators -= {operand.token for operand in statement.operands}
        if not (keywords or operators or modes):
            break
    assert (keywords, operators, modes) == (set(), set(), set())


def test_programs_are_all_different_and_their_keys_can_be_typed(cases):
    assert len({(case.listing, case.keys) for case in cases}) == len(cases)
    assert sum(bool(keys.parse(case.keys)) for case in cases) > 20


def test_a_program_can_be_made_again_from_its_name(cases):
    for case in cases[::100]:
        family, seed, number = case.name.split("-")
        assert generate.case(family, int(seed), int(number)) == case
        assert generate.case(family, int(seed) + 1, int(number)).listing != case.listing


def test_every_rule_is_defined_and_used():
    rules = generate.rules()
    text = " ".join(choice for choices in rules.values() for choice in choices)
    bound = set(re.findall(r"\{([a-z]+)=", text))
    used = set(re.findall(r"\{(?:[a-z]+=)?([a-z_]+)[*}]", text))
    assert (used - bound) | set(generate.FAMILIES) == rules.keys()


def test_printed_programs_can_be_read_back(cases):
    assert read_cases("\n\n".join(map(str, cases)), "file") == cases


def test_a_program_without_a_name_is_called_after_its_file():
    assert read_cases("\n10 A=1\n20 END\n\n\n10 INPUT A\nkeys: 5\n", "mine") == [
        Case("mine:1", "10 A=1\n20 END"),
        Case("mine:2", "10 INPUT A", "5"),
    ]
