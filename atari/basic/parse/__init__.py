"""One line to tokens."""
