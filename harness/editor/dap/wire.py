"""The protocol's messages: a ``Content-Length`` header, a blank line, and then JSON."""

import json
import os
import re
import select
from typing import IO, Any, TypeVar

from atari.errors import ArgumentError

Json = dict[str, Any]
_T = TypeVar("_T")

MAX_MESSAGE = 1 << 22
_MAX_HEADER = 1024
_HEADER = re.compile(rb"(?i)Content-Length: *(\d{1,18}) *\r?\n(?:[^\r\n]{1,200}\r?\n){0,4}?\r?\n")
_OTHER_FIELDS = re.compile(rb"\s*(?:[\w-]+:[^\r\n]*\r?\n)*")
_KINDS = {
    bool: "true or false",
    int: "a whole number",
    str: "a string",
    list: "a list",
    dict: "an object",
}


class Malformed(Exception):
    """What has arrived is no request. It has been skipped."""


class Wire:
    """Reads from the file descriptor `incoming`, and writes to `outgoing`."""

    def __init__(self, incoming: int, outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._buffer = bytearray()
        self._sent = 0

    def receive(self, seconds: float | None) -> Json | None:
        """The next request, or None if it is not whole after a wait of at most `seconds`.

        Raises `EOFError` when the client has gone, and `Malformed`.
        """
        if (body := self._take_body()) is None:
            self._read_more(seconds)
            body = self._take_body()
        return None if body is None else _request(body)

    def _read_more(self, seconds: float | None) -> None:
        if select.select([self._incoming], [], [], seconds)[0]:
            if not (data := os.read(self._incoming, 1 << 16)):
                raise EOFError
            self._buffer += data

    def _take_body(self) -> bytes | None:
        """After a fault, reading goes on at the next header."""
        buffer = self._buffer
        if not (header := _HEADER.search(buffer)):
            del buffer[:-_MAX_HEADER]
            return None
        if not _OTHER_FIELDS.fullmatch(buffer, 0, header.start()):
            del buffer[: header.start()]
            raise Malformed("it has no Content-Length, or is longer than that")
        start, length = header.end(), int(header[1])
        if length > MAX_MESSAGE:
            del buffer[:start]
            raise Malformed(f"it is longer than the limit of {MAX_MESSAGE >> 20} MiB")
        # JSON has no bare line end in a string, so a header inside the body shows a wrong length.
        following = _HEADER.search(buffer, start)
        if following and following.start() < start + length:
            del buffer[: following.start()]
            raise Malformed("it is shorter than its Content-Length")
        if len(buffer) < start + length:
            return None
        body = bytes(buffer[start : start + length])
        del buffer[: start + length]
        return body

    def respond(self, request: Json, body: Json | None) -> None:
        self._respond(request, success=True, body=body or {})

    def refuse(self, request: Json, cause: str, *, show: bool = False) -> None:
        """With `show`, the editor is asked to bring the cause to the user's notice."""
        # In a format, braces would be read as the names of variables.
        error = {"id": 1, "format": "{_cause}", "variables": {"_cause": cause}, "showUser": show}
        if "{" not in cause:
            error = {"id": 1, "format": cause, "showUser": show}
        self._respond(request, success=False, message=cause, body={"error": error})

    def _respond(self, request: Json, **fields: Any) -> None:
        self._send(
            type="response", request_seq=request["seq"], command=request["command"], **fields
        )

    def event(self, name: str, body: Json | None = None) -> None:
        self._send(type="event", event=name, body=body or {})

    def say(self, text: str, category: str = "console") -> None:
        """Print a line in the debug console."""
        self.event("output", {"category": category, "output": f"{text}\n"})

    def _send(self, **message: Any) -> None:
        self._sent += 1
        body = json.dumps({"seq": self._sent, **message}).encode()
        self._outgoing.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._outgoing.flush()


def _request(body: bytes) -> Json:
    try:
        message = json.loads(body)
    except (ValueError, RecursionError):
        raise Malformed("it is not JSON") from None
    if not isinstance(message, dict) or message.get("type") != "request":
        raise Malformed("it is not a request")
    if type(message.get("seq")) is not int or not isinstance(message.get("command"), str):
        raise Malformed("a request needs a seq and a command")
    return message


def optional(arguments: Json, name: str, kind: type[_T]) -> _T | None:
    """An argument, or None if it is missing or null. Raises `ArgumentError` for another kind."""
    value = arguments.get(name)
    if value is None or type(value) is kind:
        return value
    raise ArgumentError(f'"{name}" must be {_KINDS[kind]}, not {json.dumps(value)[:60]}')


def required(arguments: Json, name: str, kind: type[_T]) -> _T:
    """As `optional`, but it must be there."""
    if (value := optional(arguments, name, kind)) is None:
        raise ArgumentError(f'"{name}" is missing')
    return value


def page(items: list[_T], arguments: Json, start: str, count: str) -> list[_T]:
    """The part that the arguments of these two names ask for. A count of 0 means all."""
    first, size = (optional(arguments, name, int) or 0 for name in (start, count))
    if first < 0 or size < 0:
        raise ArgumentError(f'"{start}" and "{count}" cannot be negative')
    return items[first : first + size] if size else items[first:]
