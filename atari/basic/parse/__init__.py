"""One line of text to tokens.

`linker` prepares a dialect's grammar, `parser` matches a statement against it, and `line` puts a
whole line together. If a statement does not match, `explain` says why. `validation` uses the same
parser on the tokens of a SAVE file, to find out whether any text could have given them.
"""
