"""What an editor needs to know of a source, which may be half typed. Nothing here knows a protocol.

1. `words` cuts a line into words, each with its place, and `scanner` does so for a whole source
   with the files that it includes. `scanned` holds the result.
2. `symbols` says which words mean the same line, label or variable, and `nesting` where blocks and
   procedures end.
3. `hover`, `completion`, `highlighting` and `outline` answer questions, with the help of `manual`
   and `addresses`.
4. `rename`, `renumber` and `formatting` give `edits`. Each tries its edits on a copy first, and
   refuses them if the copy reads as another program.

Rows and columns count from 0, and a column is a code point.
"""
