"""The pipes to one atari800: send its monitor some commands, and wait for the answer.

Each batch of commands ends by writing all 64 KB of memory to a named pipe, so the arrival of that
dump also says "done". While we wait, three things can go wrong, and none is judged by real time,
since the host may be slow, paused or asleep:

- The Atari runs past its stop. The frame clock shows that, and SIGINT brings the monitor back.
- The 6502 jams. atari800 then opens a menu, where it keeps waking up without emulating a frame.
- The process gets no CPU. We wait for it, and in the end blame the environment.
"""

import fcntl
import mmap
import os
import re
import select
import signal
import weakref
from collections.abc import Mapping, Sequence

from harness.emulator.clock import FrameClock
from harness.emulator.process import Process
from harness.errors import Crash, EmulatorError

Buffer = bytes | bytearray | memoryview

DUMP = "WRITE 0000 FFFF out"
DUMP_SIZE = 0x10000
EXCERPTS = "part"
"""A second named pipe, for small parts of memory that are written out before a dump."""
_EXCERPTS_ROOM = 0x40000

_GLANCE = 20
"""Milliseconds between looks at an emulator that has not answered yet."""
_LONG_GLANCE = 60
"""The same while excerpts keep coming, which takes long."""
_PATIENCE = 3000
"""Glances without any progress, after which we give up: a minute, less any time that we slept."""
_WAKINGS = 15
"""Glances at which atari800 has woken up but emulated nothing, which only its menus do."""
_JAMMED = "the Atari crashed: the CPU met an illegal instruction and stopped"
_CHATTER = re.compile(r".*does not match|Video Mode|Wrote |\s*$")


class Pipes:
    """An atari800 that waits in its monitor. Its folder holds `contents`."""

    def __init__(self, options: Sequence[str], contents: Mapping[str, bytes]) -> None:
        self.clock = FrameClock(pal="-pal" in options)
        try:
            self.process = Process([*options, *self.clock.options, "-monitor"], contents)
        except BaseException:
            self.clock.close()
            raise
        self.interrupted = False
        """Whether we had to stop the Atari in the last exchange, as it did not stop by itself."""
        self._files: dict[str, int] = {}
        self._mapped: dict[str, mmap.mmap] = {}
        self._text = b""
        self._unfilled = memoryview(b"")
        """The room for the excerpts that are still to come."""
        self.close = weakref.finalize(
            self, _close, self.process, self.clock, self._files, self._mapped
        )
        child = self.process.child
        assert child.stdin
        assert child.stdout
        self._input, self._output = child.stdin.fileno(), child.stdout.fileno()
        os.set_blocking(self._output, False)
        os.mkfifo(self.process.folder / "out")
        self._dumps = self._open("out", os.O_NONBLOCK)
        self._poll = select.poll()
        self._poll.register(self._dumps, select.POLLIN)
        # Waking for each line that it prints would cost more than all the rest of a stop.
        self._poll.register(self._output, select.POLLHUP)

    @property
    def unanswered(self) -> bytes:
        """What the monitor had printed in an exchange that failed."""
        return self._text

    def store(self, name: str, pieces: Sequence[Buffer]) -> int:
        """Put bytes in a file for the monitor's READ command. Returns how many they are."""
        descriptor = self._files.get(name) or self._open(name, os.O_CREAT)
        size = sum(map(len, pieces))
        if os.pwritev(descriptor, pieces, 0) < size:
            raise EmulatorError(f"{self.process.folder}: no space is left on this disk")
        return size

    def store_once(self, name: str, pieces: Sequence[Buffer]) -> int:
        """As `store`, but the file is not kept open."""
        size = self.store(name, pieces)
        os.close(self._files.pop(name))
        return size

    def store_often(self, name: str, data: bytes) -> None:
        """As `store`, but with no system call while the size stays the same."""
        mapped = self._mapped.get(name)
        if mapped is not None and len(mapped) == len(data):
            mapped[:] = data
            return
        self.store(name, [data])
        self._mapped[name] = mmap.mmap(self._files[name], len(data))
        os.close(self._files.pop(name))  # the map has a descriptor of its own

    def _open(self, name: str, flags: int) -> int:
        self._files[name] = os.open(self.process.folder / name, os.O_RDWR | flags)
        return self._files[name]

    def exchange_with_excerpts(
        self, commands: Sequence[str], excerpts: memoryview, dump: memoryview, frames: int
    ) -> bytes:
        """As `exchange`, and fill `excerpts` with what the commands write to `EXCERPTS`.

        `frames` is the most that the Atari may run from one excerpt to the next.
        """
        if EXCERPTS not in self._files:
            os.mkfifo(self.process.folder / EXCERPTS)
            pipe = self._open(EXCERPTS, os.O_NONBLOCK)
            try:  # a roomy pipe can wait for our next glance, which spares us waking for each write
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _EXCERPTS_ROOM)
            except (AttributeError, OSError):  # only Linux has it
                self._poll.register(pipe, select.POLLIN)
        self._unfilled = excerpts
        text = self.exchange(commands, dump, frames)
        self._read_excerpts()
        if self._unfilled:
            self.close()
            raise EmulatorError("atari800 did not write all the memory that we asked for")
        return text

    def _read_excerpts(self) -> bool:
        """Returns whether any have come."""
        if not self._unfilled:
            return False
        try:
            count = os.readv(self._files[EXCERPTS], [self._unfilled])
        except BlockingIOError:
            return False
        self._unfilled = self._unfilled[count:]
        return True

    def exchange(self, commands: Sequence[str], dumps: memoryview, frames: int | None) -> bytes:
        """Send `commands`, fill `dumps` with the memory that they dump, and return their output.

        `frames` is the most that the Atari may run before each dump, or None if it does not run.
        After any error the process is gone, since half an exchange cannot be taken up again.
        """
        try:
            try:
                os.write(self._input, "\n".join([*commands, ""]).encode())
            except BrokenPipeError:
                raise self._died() from None
            self._receive(dumps, frames)
            if b"(CIM encountered)" in self._text:  # from a build without the menu
                raise Crash(_JAMMED)
            text, self._text = self._text, b""
        except BaseException:
            self.close()
            raise
        return text

    def _receive(self, dumps: memoryview, frames: int | None) -> None:
        clock, stall = self.clock, None
        glance = _LONG_GLANCE if self._unfilled else _GLANCE
        filled, began, self.interrupted = 0, clock.ticks, False
        while filled < len(dumps):
            if self._dumps in dict(self._poll.poll(glance)):
                filled += os.readv(self._dumps, [dumps[filled:]])
                clock.read()
                began, stall = clock.ticks, None
                continue
            self._listen()
            before = clock.ticks
            clock.read()
            if self._read_excerpts():
                began, stall = clock.ticks, None
                continue
            glance = _GLANCE
            if clock.ticks == before:
                stall = stall or _Stall(self.process.child.pid)
                self._judge(stall, running=frames is not None)
                continue
            stall = None
            if frames is not None and clock.ticks - began > frames:
                self.interrupted = True
                self.process.child.send_signal(signal.SIGINT)
        self._listen()

    def _judge(self, stall: "_Stall", *, running: bool) -> None:
        stall.glances += 1
        if running and stall.glances > 2 and stall.wakings() >= _WAKINGS:
            raise Crash(_JAMMED)
        if stall.glances > _PATIENCE:
            raise EmulatorError(
                f"atari800 has done nothing for a minute; is it paused?{self._last_words()}"
            )

    def _listen(self) -> None:
        try:
            while chunk := os.read(self._output, DUMP_SIZE):
                self._text = self._text[-DUMP_SIZE:] + chunk
                if len(chunk) < DUMP_SIZE:
                    return
        except BlockingIOError:
            return
        raise self._died()

    def _died(self) -> EmulatorError:
        self.process.child.kill()
        status = self.process.child.wait()
        how = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
        return EmulatorError(f"atari800 {how}{self._last_words()}")

    def _last_words(self) -> str:
        lines = self._text.decode(errors="replace").splitlines()
        news = [line for line in lines if not _CHATTER.match(line)]
        return f"; its last words: {news[-1].strip()}" if news else ""


class _Stall:
    """A time in which a process emulates no frame."""

    def __init__(self, pid: int) -> None:
        self.glances = 0
        self._pid, self._wakings = pid, 0
        self._switches: int | None = None

    def wakings(self) -> int:
        """Look at the process. Returns at how many looks it had woken up and gone back to sleep."""
        import psutil

        try:
            process = psutil.Process(self._pid)
            family = [process, *process.children(recursive=True)]  # ATARI800 may name a script
            switches = sum(member.num_ctx_switches().voluntary for member in family)
            states = {member.status() for member in family}
        except psutil.Error:
            return 0
        if states & {psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP, psutil.STATUS_DISK_SLEEP}:
            self._wakings = 0
        elif self._switches not in (None, switches):
            self._wakings += 1
        self._switches = switches
        return self._wakings


def _close(
    process: Process, clock: FrameClock, files: dict[str, int], mapped: dict[str, mmap.mmap]
) -> None:
    process.close()
    clock.close()
    for descriptor in files.values():
        os.close(descriptor)
    for memory in mapped.values():
        memory.close()
