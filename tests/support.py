"""Short ways for tests to reach below a session."""

import functools
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace

from atari.executable import Executable, Segment
from harness.verify.explore import commands, workers
from harness.verify.explore.search import Search

EPISODES_A_SECOND = 40
USERS_PLUGINS_ONLY = "-p no:pytest-lsp -p no:asyncio -p no:anyio"
"""For a pytest that stands for a user's. Our other plugins would double its time to start."""


def machine_of(atari):
    return atari.engine.machine


def observe(atari, observer):
    atari.engine.observe(observer)


def screenshot(atari):
    return atari.screenshot()


def pace_searches(monkeypatch):
    """Make a search's clock count episodes, so that ``--jobs 1`` goes as far on any computer."""
    episodes, play_episode = 0, Search.episode

    def episode(search):
        nonlocal episodes
        episodes += 1
        play_episode(search)

    clock = SimpleNamespace(monotonic=lambda: episodes / EPISODES_A_SECOND)
    monkeypatch.setattr(Search, "episode", episode)
    monkeypatch.setattr(commands, "time", clock)
    monkeypatch.setattr(workers, "time", clock)


_PRELUDE = """
.macro print text
        .local line, over
        jmp over
line:   .byte text, $9B
over:   lda #<line
        sta $344
        lda #>line
        sta $345
        ldx #0
        lda #9
        sta $342
        sta $349
        jsr $E456
.endmacro
.macro get_key
        .local over
        lda #>(over - 1)
        pha
        lda #<(over - 1)
        pha
        lda $E425
        pha
        lda $E424
        pha
        rts
over:
.endmacro
.macro pause frames
        .local loop
        lda #0
        sta 19
        sta 20
loop:   lda 20
        cmp #<frames
        lda 19
        sbc #>frames
        bcc loop
.endmacro
"""


@functools.cache
def assembled(source, start=0x2000):
    """The segment that ca65 makes of `source`, which may use `print`, `get_key` and `pause`."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.s").write_text(_PRELUDE + source.replace(" | ", "\n") + "\n")
        subprocess.run(["ca65", "a.s"], cwd=folder, check=True)
        link = ["ld65", "-t", "none", "-S", str(start), "-D__STACKSTART__=0xFFFF", "-o", "a", "a.o"]
        subprocess.run(link, cwd=folder, check=True)
        return Segment(start, Path(folder, "a").read_bytes())


def xex(source, start=0x2000):
    """The bytes of an executable that runs `source`."""
    return Executable((assembled(source, start),)).runnable().to_bytes()
