import json
import os
import queue
import subprocess
import sys
import threading

import pytest

PATIENCE = 60
"""Seconds after which an awaited message counts as missing."""


class Client:
    """An editor's side of the protocol, with `pyatari dap` as a process of its own."""

    def __init__(self, **environment):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "harness", "dap"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | environment,
        )
        self.events = []
        """Those that have arrived, and that no test has awaited yet."""
        self.screen, self.console = None, ""
        self._seq, self._arrived = 0, queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            self._arrived.put(json.loads(self.process.stdout.read(int(header.split(b":")[1]))))
        self._arrived.put(None)

    def _next(self):
        message = self._arrived.get(timeout=PATIENCE)
        assert message, f"the adapter has ended: {self.process.stderr.read().decode()}"
        if message["type"] == "event":
            self.events.append(message)
            if message["event"] == "pyatari/screen":
                self.screen = message["body"]
            elif message["event"] == "output":
                self.console += message["body"]["output"]
        return message

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def response(self, command, arguments):
        self._seq += 1
        request = {"seq": self._seq, "type": "request", "command": command, "arguments": arguments}
        body = json.dumps(request, ensure_ascii=False).encode()
        self.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        while (message := self._next()).get("request_seq") != self._seq:
            pass
        return message

    def ask(self, command, **arguments):
        response = self.response(command, arguments)
        assert response["success"], response["message"]
        return response["body"]

    def refusal(self, command, **arguments):
        response = self.response(command, arguments)
        assert not response["success"]
        return response["message"]

    def event(self, *names):
        """The body of the oldest such event that has not been awaited."""
        while not (found := [each for each in self.events if each["event"] in names]):
            self._next()
        self.events.remove(found[0])
        return found[0]["body"]

    def see(self, text):
        while not (self.screen and text in self.screen["text"]):
            self._next()

    def hear(self, text):
        while text not in self.console:
            self._next()

    def launch(self, program, *breakpoints, **arguments):
        """Start it as an editor does. Each breakpoint is a row, or the protocol's object."""
        self.ask("launch", program=str(program), **{"fast": True, **arguments})
        self.event("initialized")
        answers = self.break_at(program, *breakpoints)
        self.ask("configurationDone")
        return answers

    def break_at(self, path, *breakpoints):
        entries = [{"line": each} if isinstance(each, int) else each for each in breakpoints]
        source = path if isinstance(path, dict) else {"path": str(path)}
        return self.ask("setBreakpoints", source=source, breakpoints=entries)["breakpoints"]

    def stack(self):
        return self.ask("stackTrace", threadId=1)["stackFrames"]

    def stop(self, command=None):
        """The reason and the row of the next stop, after `command` if there is one."""
        if command:
            self.ask(command, threadId=1)
        return self.event("stopped")["reason"], self.stack()[0]["line"]

    def scopes(self, frame=1):
        scopes = self.ask("scopes", frameId=frame)["scopes"]
        return {each["name"]: each["variablesReference"] for each in scopes}

    def variables(self, reference, **arguments):
        found = self.ask("variables", variablesReference=reference, **arguments)["variables"]
        return {each["name"]: each for each in found}

    def values(self, reference, **arguments):
        return {
            name: each["value"] for name, each in self.variables(reference, **arguments).items()
        }

    def evaluate(self, expression, context="repl", **arguments):
        return self.ask("evaluate", expression=expression, context=context, **arguments)["result"]

    def close(self):
        """Returns what the adapter has written to standard error."""
        self.process.stdin.close()
        self.process.wait(PATIENCE)
        self._reader.join()
        with self.process.stdout, self.process.stderr:
            return self.process.stderr.read().decode()


@pytest.fixture(scope="session")
def shared_client():
    client = Client()
    yield client
    client.ask("disconnect")
    assert client.process.wait(PATIENCE) == 0
    assert client.close() == ""


@pytest.fixture
def client(shared_client):
    """One adapter serves all the tests, a session after the other."""
    shared_client.ask("initialize", adapterID="pyatari")
    yield shared_client
    shared_client.ask("terminate")
    shared_client.ask("threads")
    assert "a bug in pyatari" not in shared_client.console
    shared_client.events, shared_client.screen, shared_client.console = [], None, ""


@pytest.fixture
def new_client():
    """Start an adapter for a test that ends it."""
    return Client
