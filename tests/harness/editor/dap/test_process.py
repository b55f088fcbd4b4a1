"""However the adapter ends, no emulator is left."""

import os
import signal
import subprocess
import time

import pytest


def processes():
    """The parent of each that is alive."""
    table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat=,comm="], text=True)
    rows = (row.split(maxsplit=3) for row in table.splitlines())
    return {int(pid): (int(parent), name) for pid, parent, state, name in rows if state[0] != "Z"}


def descendants(pid, table):
    children = {child for child, (parent, _) in table.items() if parent == pid}
    return children.union(*(descendants(child, table) for child in children))


@pytest.mark.parametrize(
    ("ending", "is_stopped"),
    [
        ("SIGKILL", True),
        ("SIGKILL", False),
        ("SIGTERM", True),
        ("SIGTERM", False),
        ("closed input", True),
        ("closed input", False),
    ],
)
def test_no_emulator_outlives_the_adapter(new_client, listing, tmp_path, ending, is_stopped):
    (scratch := tmp_path / "scratch").mkdir()
    client = new_client(TMPDIR=str(scratch))
    client.ask("initialize", adapterID="pyatari")
    client.launch(listing('10 ? "GO"\n20 GOTO 20\n'), *([2] if is_stopped else []))
    client.see("GO")
    if is_stopped:
        client.stop()
    table = processes()
    started = descendants(client.process.pid, table)
    assert any("atari800" in table[pid][1] for pid in started)
    if ending != "closed input":
        client.process.send_signal(getattr(signal, ending))
        client.process.wait(60)
    assert client.close() == ""
    assert client.process.returncode == {"SIGKILL": -9, "SIGTERM": -15}.get(ending, 0)
    deadline = time.monotonic() + 30
    while left := started & processes().keys() or list(scratch.iterdir()):
        assert time.monotonic() < deadline, left
        time.sleep(0.05)


def test_the_adapter_outlives_an_emulator_that_dies(client, listing):
    client.launch(listing("10 GOTO 10"), 1)
    client.stop()
    table = processes()
    (pid,) = (
        each for each in descendants(client.process.pid, table) if "atari800" in table[each][1]
    )
    os.kill(pid, signal.SIGKILL)
    client.ask("next", threadId=1)
    assert client.event("exited") == {"exitCode": 3}
    assert "atari800 was ended by signal 9" in client.console
    client.ask("restart")
    assert client.stop() == ("breakpoint", 1)
