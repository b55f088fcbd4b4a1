"""Tells a model that refuses a move from a model that has a bug.

A model refuses with a `ValueError`, and the program is then at fault. But Python raises the same
for ``int("X")``, and that is the model's fault. They differ in where the error came from.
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
