"""Runs a session until a condition is true, and says what the condition saw if it never is.

A condition is any function, so its False tells nothing. During its last call we therefore listen,
through Python's profiling hook, to what the session's public members return to it.
"""

import reprlib
import sys
import textwrap
from collections.abc import Callable
from types import FrameType
from typing import Any

from atari import Screen
from atari.errors import ArgumentError, ArgumentTypeError
from harness.errors import Hang
from harness.session.driver import Driver
from harness.session.sprites import Sprite
from harness.session.variables import Variables

_IDLE_LIMIT = 600
"""Frames to go on for while a program waits for a key, when only its interrupts change anything."""
_MOST_READS = 12


def run(atari: object, driver: Driver, condition: Callable[[], object], limit: int | None) -> None:
    """See `Atari.run_until`."""
    if not callable(condition):
        raise ArgumentTypeError(
            "run_until takes a function, such as lambda: atari.players[0].x > 100,"
            f" not {reprlib.repr(condition)}"
        )
    if limit is not None and (not isinstance(limit, int) or limit < 0):
        raise ArgumentError(f"limit must be a number of frames, not {limit!r}")
    machine = driver.machine
    most = driver.limit if limit is None else limit
    start = busy_at = machine.frames
    while machine.frames - start < most:
        if not machine.asking:
            busy_at = machine.frames
        elif limit is None and machine.frames - busy_at >= _IDLE_LIMIT:
            break
        if condition():
            return
        driver.run_frames(1)

    result, reads = _listen(atari, condition)
    if result:
        return
    place = driver.place()
    if machine.asking:
        place = "; the program " + ("has ended" if driver.at_prompt() else "waits for a key")
    seen = textwrap.indent("\n".join(reads[:_MOST_READS]), "  ")
    raise Hang(
        f"the condition did not come true within {machine.frames - start:,} frames{place}."
        f" It last gave {reprlib.repr(result)}" + (f", and saw:\n{seen}" if reads else "")
    )


def _listen(atari: object, condition: Callable[[], object]) -> tuple[object, list[str]]:
    """The condition's result, and a text for each thing that it read from the session."""
    reads: dict[str, object] = {}

    def on_event(frame: FrameType, event: str, value: Any) -> None:
        caller = frame.f_back.f_globals.get("__name__", "") if frame.f_back else ""
        if event != "return" or caller.startswith("harness.session."):
            return
        code, owner = frame.f_code, frame.f_locals.get("self")
        given = [frame.f_locals.get(name) for name in code.co_varnames[1 : code.co_argcount]]
        arguments = ", ".join(map(repr, given))
        if isinstance(owner, Variables) and code.co_name == "__getitem__":
            reads[f"vars[{arguments}]"] = value
        elif isinstance(owner, Sprite) and code.co_name == "touches":
            kind = "players" if owner._name[0] == "P" else "missiles"
            reads[f"{kind}[{owner._name[1]}].touches"] = set(value or ())
        elif owner is atari and code.co_name != "vars":
            reads[f"{code.co_name}({arguments})" if given else code.co_name] = value

    if sys.getprofile() is not None:  # a profiler is at work
        return condition(), []
    sys.setprofile(on_event)
    try:
        result = condition()
    finally:
        sys.setprofile(None)
    return result, [text for name, value in reads.items() for text in _described(name, value)]


def _described(name: str, value: Any) -> list[str]:
    if name in ("players", "missiles"):
        return [f"{name}[{number}] = {sprite}" for number, sprite in enumerate(value)]
    if isinstance(value, Screen):
        return [f"{name} =\n{str(value).rstrip()}"]
    return [f"{name} = {textwrap.shorten(repr(value), 200, placeholder=' …')}"]
