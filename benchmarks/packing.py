"""How compiling structured source and packing grow with the program."""

from contextlib import suppress
from functools import partial

from atari.basic import tokenize
from atari.basic.pack import DoesNotFit, pack
from benchmarks.timing import medians, report

_PART = """
proc move{n}
  for i = 0 to 3
    if stick(0) = 7 + i
      across = (across + {n}) mod 40
    else
      if down < 20 then down = down + (2 * 3)
    endif
  next i
  while peek(20) < {n} : score = score + 1 : wend
  position across, down : print "PART {n}"; score
endproc
"""


def source(size: int) -> str:
    """Structured source of about `size` bytes, with much for the optimizer to do."""
    parts = range(size // len(_PART + "exec move10\n"))
    calls = "".join(f"exec move{n}\n" for n in parts)
    return f"$dialect atari\ndo\n{calls}loop\n" + "".join(_PART.format(n=n) for n in parts)


def _pack_for_contest(text: str) -> None:
    """Neither size fits, so this tries all that there is, and works out what to cut."""
    with suppress(DoesNotFit):
        pack(tokenize(text).program, 80, 10)


def growth() -> None:
    small, large = source(3_000), source(30_000)
    for what, work, goal in (
        ("compiling structured source", tokenize, "about 10"),
        ("pack --category", _pack_for_contest, "<= 15"),
    ):
        short, long = medians({"3": partial(work, small), "30": partial(work, large)}, 5).values()
        detail = (
            f"{len(large):,} bytes in {long * 1000:.0f} ms, {len(small):,} in {short * 1000:.0f} ms"
        )
        report(f"{what}, 30 KB / 3 KB", long / short, goal, detail)


if __name__ == "__main__":
    growth()
