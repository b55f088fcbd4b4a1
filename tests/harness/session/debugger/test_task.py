import threading

import pytest

from harness.session.debugger.task import Task


@pytest.mark.parametrize("has_started", [False, True])
def test_ctrl_c_while_its_thread_starts_leaves_nothing_running(monkeypatch, has_started):
    start, done = threading.Thread.start, []

    def interrupted(thread):
        if has_started:
            start(thread)
        raise KeyboardInterrupt

    task = Task(lambda: done.append(True))
    monkeypatch.setattr(threading.Thread, "start", interrupted)
    with pytest.raises(KeyboardInterrupt):
        task.advance()
    task.cancel()
    assert (done, task.is_done) == ([], has_started)
