"""Where the ways of Turbo-BASIC XL's blocks and labels lead. It needs no interpreter."""

from atari.basic import tokenize
from atari.basic.source_map import SourceMap
from harness.observe.coverage_branches import branches
from harness.session.statements import statements_of


def ways(source):
    """For each IF and ON in turn: by each label, the text of the statement that it leads to."""
    program = tokenize(source, dialect="turbo").program
    statements = list(statements_of(SourceMap("", program)))
    texts = {each.offset: each.text for each in statements}
    return [
        {label: texts.get(place, place) for place, label in labels.items()}
        for labels in branches(statements, program.names).values()
    ]


def test_a_false_block_goes_on_behind_its_own_else_or_endif():
    assert ways("10 IF A:IF B:X=1:ENDIF:X=2\n20 ELSE:IF C THEN X=3\n30 ENDIF:IF D:X=4") == [
        {"true": "IF B", "false": "IF C THEN"},
        {"true": "X=1", "false": "X=2"},
        {"true": "X=3", "false": "ENDIF"},
        {"true": "X=4", "false": "the missing ENDIF"},
    ]


def test_an_on_goes_on_behind_the_first_of_two_labels():
    assert ways("10 ON A GO# L,M:END\n20 # L:X=1\n30 # L:X=2") == [
        {"went to L": "X=1", "went to M": "the missing M", "fell through": "END"}
    ]
