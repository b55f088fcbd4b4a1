"""Finds the statements that stop with an error on Atari's ROMs, by following the text.

A dry run carries what is known for certain (`knowledge`) from one statement to the next, and
gives up where the way on depends on something unknown, such as a key or RND. So what it reports
does happen once the dry run's first statement is reached.

The first dry run starts at the first line, and knows all that RUN sets up. Each statement that it
does not come to starts another, which knows only what holds in the whole program (`facts`).
`expressions` and `effects` hold the rules of revision C, `devices` those of the XL OS, and `walk`
follows the jumps. Every rule is pinned by outcomes that were recorded from those ROMs.
"""

from atari.basic.checks.dryrun.walk import failures

__all__ = ["failures"]
