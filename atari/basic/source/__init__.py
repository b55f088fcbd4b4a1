"""From the lines of a file to the numbered lines of a program.

Listings that people publish are seldom just numbered lines. They stand among prose, comments and
commands such as RUN, mail programs wrap them, and free-form source has numbers only where something
jumps. The worst that can happen here is that a piece of the program is lost in silence. So each
line that is left out, and is not plainly a comment, gets a warning or an error.

1. `rows` says what one line of the file can be read as: a statement, a comment, a command or prose.
2. `extract` decides whether the file is free-form, and which of its rows are the program.
3. `wraps` and `lookalikes` warn of rows that may have been meant otherwise than they were read.
4. `freeform` reads free-form source, and `numbering` gives it its line numbers.

A file with nothing but numbered lines needs none of this, and the tokenizer then does not load it.
"""
