"""What a picture costs with a dozen display list interrupts, beside one without."""

from benchmarks.timing import medians, report
from harness import Atari

_ROUNDS = 200
# A screen full of text. After every second row, the handler takes two colours from VCOUNT.
_PROGRAM = """
10 FOR I=0 TO 15:READ B:POKE 1536+I,B:NEXT I:POKE 512,0:POKE 513,6
20 DATA 72,173,11,212,10,141,10,212,141,26,208,141,24,208,104,64
30 D=PEEK(560)+256*PEEK(561):FOR I=6 TO 28 STEP 2:POKE D+I,130:NEXT I
40 FOR I=1 TO 150:? "ATARI ";:NEXT I:OPEN #1,4,0,"K:":GET #1,K
"""


def main() -> None:
    with Atari() as plain, Atari() as split:
        for atari, enabled in ((plain, 0x40), (split, 0xC0)):
            atari.run(_PROGRAM)
            atari.poke(54286, enabled)
            atari.run_frames(2)
        assert len(set(split.screenshot().crop((0, 0, 1, 240)).tobytes())) == 13
        times = medians({"plain": plain.screenshot, "split": split.screenshot}, _ROUNDS)
    detail = f"{times['split'] * 1000:.1f} ms, {times['plain'] * 1000:.1f} ms"
    report(
        "a picture with 12 interrupts / with none", times["split"] / times["plain"], "<= 8", detail
    )


if __name__ == "__main__":
    main()
