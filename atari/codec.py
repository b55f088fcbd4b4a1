"""ATASCII as a Python codec, for ``open(path, encoding="atascii")`` and ``str.encode``.

`atari.atascii` converts single lines. This module adds what a codec needs: $9B as the newline,
input that arrives in pieces, and Python's error handlers, such as ``errors="replace"``.
"""

import codecs
from typing import TYPE_CHECKING

from atari import atascii
from atari.atascii import BRACKETS, EOL, INVERSE_OFF, INVERSE_ON, EncodeError

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer as Buffer


class IncrementalDecoder(codecs.IncrementalDecoder):
    """Every byte is a character, so decoding never fails."""

    inverse = False
    """Whether the text so far ends inside inverse video, with its bracket still open."""

    def decode(self, input: "Buffer", final: bool = False) -> str:
        text = "\n".join(map(atascii.decode, bytes(input).split(bytes([EOL]))))
        if self.inverse:  # go on with the last piece's inverse video, or else close it
            text = text[1:] if text.startswith(INVERSE_ON) else INVERSE_OFF + text
        self.inverse = not final and text.endswith(INVERSE_OFF)
        return text[:-1] if self.inverse else text

    def reset(self) -> None:
        self.inverse = False

    def getstate(self) -> tuple[bytes, int]:
        return b"", int(self.inverse)

    def setstate(self, state: tuple[bytes, int]) -> None:
        self.inverse = bool(state[1])


class IncrementalEncoder(codecs.IncrementalEncoder):
    """Inverse video may go on from one piece to the next, but not past a newline."""

    def __init__(self, errors: str = "strict") -> None:
        super().__init__(errors)
        self._encoder = atascii.Encoder()

    def encode(self, input: str, final: bool = False) -> bytes:
        data = self._encoder.data
        data.clear()
        at = 0
        while at < len(input):
            if input[at] == "\n":
                self._end_line(input, at)
                data.append(EOL)
                at += 1
            else:
                at = self._feed_line(input, at)
        if final:
            self._end_line(input, len(input) - 1)
        return bytes(data)

    def reset(self) -> None:
        self._encoder = atascii.Encoder()

    def _feed_line(self, text: str, start: int) -> int:
        """Encode up to the next newline or fault. Returns the index to go on from."""
        newline = text.find("\n", start)
        stop = len(text) if newline < 0 else newline
        try:
            self._encoder.feed(text, start, stop)
        except EncodeError as error:
            at = error.start
        else:
            return stop
        reason = "the bracket has no partner" if text[at] in BRACKETS else "not an Atari character"
        instead, resume = self._handle_error(text, at, reason)
        self._encoder.data += instead if isinstance(instead, bytes) else encode(instead)[0]
        return resume

    def _end_line(self, text: str, at: int) -> None:
        try:
            self._encoder.end_line(text)
        except EncodeError as error:
            reason = error.reason
        else:
            return
        self._handle_error(text, at, reason)  # the open bracket may be in an earlier piece

    def _handle_error(self, text: str, at: int, reason: str) -> tuple[str | bytes, int]:
        """Call the handler that `errors` names. It raises, or gives a replacement and an index."""
        error = UnicodeEncodeError("atascii", text, max(at, 0), at + 1, reason)
        return codecs.lookup_error(self.errors)(error)


def encode(input: str, errors: str = "strict") -> tuple[bytes, int]:
    return IncrementalEncoder(errors).encode(input, final=True), len(input)


def decode(input: "Buffer", errors: str = "strict") -> tuple[str, int]:
    data = bytes(input)
    return IncrementalDecoder(errors).decode(data, final=True), len(data)


INFO = codecs.CodecInfo(
    encode,
    decode,
    incrementalencoder=IncrementalEncoder,
    incrementaldecoder=IncrementalDecoder,
    name="atascii",
)
