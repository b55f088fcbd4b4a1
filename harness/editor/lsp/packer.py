"""Says how many lines a program packs into. That takes seconds, so it has a process of its own."""

import asyncio
import contextlib
import sys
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
    saved, dialect, category, optimize = job
    process = await asyncio.create_subprocess_exec(
        # -P keeps the user's own folder out of the path for imports.
        *(sys.executable, "-P", "-m", __name__, dialect, category or "", "1" if optimize else ""),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        answer, _ = await asyncio.wait_for(process.communicate(saved), _MOST_SECONDS)
    except TimeoutError:
        return f"not packed: it takes more than {_MOST_SECONDS} seconds"
    finally:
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


if __name__ == "__main__":
    _dialect, _category, _optimize = sys.argv[1:]
    _job = Job(sys.stdin.buffer.read(), _dialect, _category or None, bool(_optimize))
    sys.stdout.buffer.write(describe(_job).encode())
