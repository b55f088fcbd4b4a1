"""The errors that all of pyatari builds on. Each message is a sentence that a user can act on."""


class AtariError(Exception):
    """The base of every error that pyatari raises on purpose.

    The error for a wrong argument is also a `ValueError` or a `TypeError`, and can be caught as
    either.
    """


class FormatError(AtariError):
    """A file is not what it should be: a bad listing, tokenized program or disk."""


class ArgumentError(AtariError, ValueError):
    """The call is at fault: an argument has a value that cannot be used."""


class ArgumentTypeError(AtariError, TypeError):
    """The call is at fault: an argument is of the wrong type."""
