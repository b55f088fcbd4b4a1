"""Tells a model that refuses a move from a model that has a bug.

A model raises `ValueError` when the program has broken the rules, and the program is then at fault.
But Python raises `ValueError` too, as for ``int("X")``, and that is a bug in the model. To tell
them apart, we look at the innermost frame of the traceback: a refusal comes from a ``raise``
statement, in code that is not part of the standard library.
"""

import dis
import sys


def is_refusal(error: ValueError) -> bool:
    """Whether a ``raise`` statement outside Python's own library gave this error."""
    origin = error.__traceback__
    while origin and origin.tb_next:
        origin = origin.tb_next
    if origin is None:
        return True
    frame = origin.tb_frame
    package = frame.f_globals.get("__name__", "").partition(".")[0]
    instruction = dis.opname[frame.f_code.co_code[origin.tb_lasti]]
    return instruction in ("RAISE_VARARGS", "RERAISE") and package not in sys.stdlib_module_names
