"""Says how many lines a program packs into. That takes seconds, so it has a process of its own.

That process reads its job from a pipe, which the server then keeps open. However the server ends,
the pipe closes, and the process ends with it.
"""

import asyncio
import contextlib
import os
import pickle
import sys
import threading
from typing import NamedTuple

from atari import FormatError
from atari.basic import Program
from atari.basic.contest import CATEGORIES, exclusion

_WIDTH = 120
"""That of ``pyatari pack`` without a category."""
_MOST_SECONDS = 120


class Job(NamedTuple):
    """All that the answer depends on."""

    saved: bytes
    dialect: str
    category: str | None
    optimize: bool


async def in_a_process(job: Job) -> str:
    """What `describe` gives. If this is cancelled, the process is ended."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__),  # -P keeps the user's folder out of the imports
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    assert process.stdin
    assert process.stdout
    try:
        async with asyncio.timeout(_MOST_SECONDS):
            process.stdin.write(pickle.dumps(tuple(job)))
            answer = await process.stdout.read()
            await process.wait()
    except TimeoutError:
        return f"not packed: it takes more than {_MOST_SECONDS} seconds"
    finally:
        process.stdin.close()
        if process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()
    return "not packed, because of a fault in pyatari" if process.returncode else answer.decode()


def describe(job: Job) -> str:
    """Such as ``packs into 9 of PUR-80's 10 lines``, by what ``pyatari pack`` would do."""
    from atari.basic.pack import DoesNotFit, pack  # the server itself does without it

    program = Program.from_bytes(job.saved, dialect=job.dialect)
    rules = CATEGORIES[job.category] if job.category else None
    optimize = job.optimize or None
    try:
        if rules is None:
            count = len(pack(program, _WIDTH, optimize=optimize).lines)
            return f"packs into {count} line{'' if count == 1 else 's'} of {_WIDTH}"
        if cause := exclusion(rules, program.dialect):
            return f"not packed: {cause}"
        try:
            count = len(pack(program, rules.width, rules.lines, optimize=optimize).lines)
        except DoesNotFit:
            count = len(pack(program, rules.width, optimize=True).lines)
            if count <= rules.lines:
                raise
            return f"packs into {count} lines, {count - rules.lines} too many for {rules.name}"
        return f"packs into {count} of {rules.name}'s {rules.lines} lines"
    except FormatError:
        return "cannot be packed; pyatari pack says why"


def _end_with_the_server() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _work() -> None:
    try:
        job = Job(*pickle.load(sys.stdin.buffer))
    except (EOFError, pickle.UnpicklingError):
        sys.exit(1)  # the server has ended already
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    sys.stdout.buffer.write(describe(job).encode())


if __name__ == "__main__":
    _work()
