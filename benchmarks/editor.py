"""From an edit to its diagnostics, in a real ``pyatari lsp``, against tokenizing the same text.

The time runs from writing the notification to the server's pipe until its answer has been read.
Each edit gives a text that the server has not seen. `tokenize` runs here, and remembers no line.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from itertools import count
from typing import Any

from atari.basic import tokenize
from benchmarks import packing
from benchmarks.timing import medians, report
from harness.programs import bundled

_SIZE = 30_000


class Client:
    """As little of an editor as will do, so that its own time hardly counts."""

    def __init__(self, server: "subprocess.Popen[bytes]") -> None:
        self._server, self._numbers = server, count(1)
        self._send("initialize", {"capabilities": {}, "processId": None}, id=0)
        self._receive()

    def _send(self, method: str, params: object, **more: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._server.stdin.flush()

    def _receive(self) -> Any:
        headers = dict(line.split(b":") for line in iter(self._server.stdout.readline, b"\r\n"))
        return json.loads(self._server.stdout.read(int(headers[b"Content-Length"])))

    def _diagnostics(self, version: int) -> list[Any]:
        while (params := self._receive()["params"]).get("version") != version:
            pass
        assert not any(
            each["code"] in ("limit", "internal-error") for each in params["diagnostics"]
        )
        return params["diagnostics"]

    def open(self, text: str) -> str:
        version = next(self._numbers)
        uri = f"untitled:{version}"
        item = {"uri": uri, "languageId": "ataribasic", "version": version, "text": text}
        self._send("textDocument/didOpen", {"textDocument": item})
        self._diagnostics(version)
        return uri

    def close(self, uri: str) -> None:
        self._send("textDocument/didClose", {"textDocument": {"uri": uri}})

    def change(self, uri: str, text: str) -> None:
        document = {"uri": uri, "version": next(self._numbers)}
        changes = [{"text": text}]
        self._send("textDocument/didChange", {"textDocument": document, "contentChanges": changes})
        self._diagnostics(document["version"])


def numbered(game: str) -> str:
    """A bundled game, repeated under further line numbers."""
    rows = bundled()[game].read_text("utf-8").splitlines()
    lines = [row.partition(" ") for row in rows]
    step, text = int(lines[-1][0]) + 1, ""
    for turn in count():
        for number, _, body in lines:
            if len(text) >= _SIZE:
                return text
            text += f"{int(number) + turn * step} {body}\n"
    raise AssertionError


def measure(client: Client, what: str, text: str) -> None:
    rows, numbers = text.splitlines(), count()

    def edit(row: int, new: Callable[[int], str]) -> Callable[[], None]:
        number = rows[row].split()[0] + " " if rows[row][:1].isdigit() else ""
        return lambda: client.change(
            uri, "\n".join([*rows[:row], number + new(next(numbers)), *rows[row:][bool(number) :]])
        )

    def open_anew() -> None:
        client.close(client.open(text))

    middle = len(rows) // 2
    for kind, work in {
        "edit": edit(middle, lambda n: f"PRINT {n}"),
        "broken line": edit(middle, lambda n: f"PRINT ({n}"),
        "new variables": edit(1, lambda n: ":".join(f"ZZ{i}={n}" for i in range(n % 5 + 1))),
        "first open": open_anew,
    }.items():
        uri = client.open(text)
        ours, plain = medians({"lsp": work, "tokenize": lambda: tokenize(text)}, 11).values()
        client.close(uri)
        detail = f"{ours * 1000:.0f} ms, {plain * 1000:.0f} ms for {len(text.encode()):,} bytes"
        goal = "none" if work is open_anew else "<= 2"
        report(f"lsp / tokenize, {what}: {kind}", ours / plain, goal, detail)


def main() -> None:
    command = [sys.executable, "-m", "harness", "lsp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        client = Client(server)
        measure(client, "poker", numbered("poker"))
        measure(client, "hold'em", numbered("holdem"))
        # `check` follows such a loop for 10,000 statements, however small the program.
        loop = "0 FOR I=1 TO 9999:POKE 1536+I,0:NEXT I\n"
        measure(client, "long loop", loop + numbered("holdem").partition("\n")[2])
        measure(client, "structured", packing.source(_SIZE))
        server.stdin.close()


if __name__ == "__main__":
    main()
