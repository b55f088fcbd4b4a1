"""Structured source: Turbo-BASIC XL's long form, compiled for it or for plain Atari BASIC.

The compiler hands on a flat list of steps, each a statement with its place in the user's files:

1. `directives` follows ``$include`` and collects what the other directives define, with the help of
   `bitmaps` and `hardware`. What is left is lines of code.
2. `grammar` parses those into `steps`, in which a variable is still its long name.
3. `macros` puts in each ``@NAME``, and `procedures` turns parameters into plain variables.
4. For Atari BASIC only, `flow` turns blocks and labels into jumps, `rewrites` spells the statements
   that Atari BASIC lacks, and `expressions` its operators and functions.
5. `strings` mends the constants that no line can hold.
6. `output` gives legal names, and `source.numbering` line numbers.

`compiler` runs these in turn. Its result is text, which the tokenizer enters like any listing. So
nothing can come out that BASIC would not take, and each statement still leads back to its place.
"""
