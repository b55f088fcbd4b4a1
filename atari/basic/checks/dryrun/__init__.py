"""Finds the statements that stop with an error on Atari's ROMs, without running the program.

Many errors depend on values: a subscript past its DIM, a PLOT off the screen, a READ after the last
DATA. A dry run finds them by carrying out the program on paper. It keeps only what is certain, and
anything else, such as a key, RND or a rounded result, counts as unknown. It stops where the next
statement depends on something unknown. So it misses errors, but what it reports does happen once
the dry run's first statement is reached.

The first dry run starts at the first line, and knows all that RUN sets up. Each statement that it
does not come to starts another, which knows only what holds everywhere in the program.

    knowledge     what one dry run knows at one statement
    facts         what holds everywhere in the program
    arithmetic    BASIC's operators and functions
    expressions   the values of a statement's operands
    effects       what a statement demands and changes; `devices` has those that use the XL OS
    walk          which statement comes next

Every rule is tested against outcomes that were recorded from Atari's ROMs, and from Turbo-BASIC XL.
"""

from atari.basic.checks.dryrun.walk import failures

__all__ = ["failures"]
