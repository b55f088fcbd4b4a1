"""The stack, the variables and expressions, as the editor asks for them at a stop.

Whatever can be opened gets a number, which leads to a `_Group`. Values are read anew at each
request, so a change shows everywhere. A frame's id is its index in the stack, plus one.
"""

import re
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from atari import AtariError
from atari.basic import numbers
from atari.errors import ArgumentError
from harness.editor.dap.sources import Sources
from harness.editor.dap.wire import Json, optional, page, required
from harness.session import Atari
from harness.session.stack import Frame

_PREVIEW = 8
"""How many elements of an array are shown before it is opened."""
_PRINT = re.compile(r"(?i)\s*(\?|PRINT\b)")
_ASSIGNMENT = re.compile(
    r"(?i)\s*(?P<let>LET\s+)?(?P<whole>(?P<target>[A-Z_][\w.]*\$?(\(.*?\))?)\s*=.*)"
)


class _Group(NamedTuple):
    kind: Literal["locals", "globals", "screen", "array"]
    frame: int = 0
    array: str = ""
    """Such as ``A()``."""
    row: int | None = None
    """One row of an array that has two subscripts."""


class Inspector:
    def __init__(self, atari: Atari, sources: Sources) -> None:
        self._atari, self._debugger, self._sources = atari, atari.debugger, sources
        self._groups: list[_Group] = []

    # The stack

    def _frames(self) -> list[tuple[int, Frame]]:
        """With their indexes. After an error, a call that never arrived is left out."""
        stack, stop = self._debugger.stack, self._debugger.stop
        explanation = stop.error.explanation if stop and stop.error else None
        return list(enumerate(stack))[-len(explanation.stack) if explanation else 0 :]

    def stack_trace(self, arguments: Json) -> Json:
        frames = self._frames()
        shown = page(frames, arguments, "startFrame", "levels")
        return {"stackFrames": [self._frame(*each) for each in shown], "totalFrames": len(frames)}

    def _frame(self, index: int, frame: Frame) -> Json:
        found = {"id": index + 1, "name": frame.name, "line": 0, "column": 0}
        if frame.location and (span := self._sources.span(frame.location)):
            found |= {"source": self._sources.source(frame.location), **span.as_json()}
        return found

    def _frame_index(self, arguments: Json) -> int:
        number = optional(arguments, "frameId", int)
        if number is not None and not 1 <= number <= max(len(self._debugger.stack), 1):
            raise ArgumentError(f"the stack has no frame {number}")
        return number - 1 if number else 0

    # Variables

    def _reference(self, group: _Group) -> int:
        if group not in self._groups:
            self._groups.append(group)
        return self._groups.index(group) + 1

    def _group(self, arguments: Json) -> _Group:
        number = required(arguments, "variablesReference", int)
        if not 1 <= number <= len(self._groups):
            raise ArgumentError(f"there are no variables with the reference {number}")
        return self._groups[number - 1]

    def scopes(self, arguments: Json) -> Json:
        groups = [_Group("globals"), _Group("screen")]
        own = _Group("locals", self._frame_index(arguments))
        if self._members(own):
            groups.insert(0, own)
        return {
            "scopes": [
                {
                    "name": group.kind.title(),
                    "variablesReference": self._reference(group),
                    "expensive": False,
                }
                for group in groups
            ]
        }

    def _members(self, group: _Group) -> dict[str, Any]:
        """The values by their names, which are expressions too, but for the rows of an array."""
        if group.kind == "locals":
            return self._debugger.variables(frame=group.frame)
        if group.kind == "globals":
            return self._debugger.variables()
        stem, values = group.array.removesuffix(")"), self._evaluated(group.array, group.frame)
        if group.row is not None:
            stem = f"{stem}{group.row},"
            values = values[group.row] if group.row < len(values) else []
        return {f"{stem}{index})": value for index, value in enumerate(values)}

    def _evaluated(self, expression: str, frame: int) -> Any:
        return self._debugger.eval(expression, frame=frame)

    def variables(self, arguments: Json) -> Json:
        group, wanted = self._group(arguments), optional(arguments, "filter", str)
        if wanted == ("named" if group.kind == "array" else "indexed"):
            return {"variables": []}
        if group.kind == "screen":
            return {"variables": page(self._screen_rows(), arguments, "start", "count")}
        members = page(list(enumerate(self._members(group).items())), arguments, "start", "count")
        return {"variables": [self._variable(group, at, *member) for at, member in members]}

    def _screen_rows(self) -> list[Json]:
        return [
            {
                "name": f"{number:02}",
                "value": row,
                "variablesReference": 0,
                "presentationHint": {"attributes": ["readOnly"]},
            }
            for number, row in enumerate(self._atari.screen.lines)
        ]

    def _variable(self, group: _Group, index: int, name: str, value: Any) -> Json:
        if group.kind == "array" and isinstance(value, list):
            return {"name": name, **self._shown(value, group._replace(row=index))}
        if value is None and group.kind != "array" and name.endswith(("$", ")")):
            return {"name": name, "value": "not dimensioned", "variablesReference": 0}
        shown = self._shown(value, _Group("array", group.frame, name))
        return {"name": name, "evaluateName": name, **shown}

    def _shown(self, value: Any, as_array: _Group) -> Json:
        if not isinstance(value, list):
            kind = "string" if isinstance(value, str) else "number"
            return {"value": _text(value), "type": kind, "variablesReference": 0}
        return {
            "value": _text(value),
            "type": "array",
            "variablesReference": self._reference(as_array),
            "indexedVariables": len(value),
        }

    def set_variable(self, arguments: Json) -> Json:
        group, name = self._group(arguments), required(arguments, "name", str)
        if group.kind == "screen":
            raise ArgumentError("the screen cannot be changed here")
        if name not in (members := self._members(group)):
            raise ArgumentError(f"there is no variable {name} here")
        if isinstance(members[name], list):
            raise ArgumentError(f"{name} is changed one element at a time")
        frame = len(self._debugger.stack[1:]) if group.kind == "globals" else group.frame
        return self._assign(f"{name}={required(arguments, 'value', str)}", frame)

    def set_expression(self, arguments: Json) -> Json:
        target, value = (required(arguments, name, str) for name in ("expression", "value"))
        return self._assign(f"{target}={value}", self._frame_index(arguments))

    def _assign(self, assignment: str, frame: int) -> Json:
        return self._shown(self._debugger.assign(assignment, frame=frame), _Group("array"))

    # Expressions

    def evaluate(self, arguments: Json, *, may_assign: bool) -> Json:
        """``X=5`` assigns only in the console. Where the editor names no context, LET does."""
        text, frame = required(arguments, "expression", str), self._frame_index(arguments)
        context, assignment = optional(arguments, "context", str), _ASSIGNMENT.fullmatch(text)
        if context in ("repl", None) and (printed := _PRINT.match(text)):
            shown = self._value(text[printed.end() :].strip(), frame)
        elif assignment and (context == "repl" or (context is None and assignment["let"])):
            if not may_assign:
                raise ArgumentError("pause the program before you change a variable")
            shown = self._assign(assignment["whole"], frame)
        else:
            shown = self._value(text.strip(), frame)
        return {"result": shown.pop("value"), **shown}

    def _value(self, text: str, frame: int) -> Json:
        """An editor takes only the letters under the pointer, so ``A`` may be ``A()`` or ``A$``."""
        try:
            return self._shown(self._evaluated(text, frame), _Group("array", frame, text.upper()))
        except ArgumentError:
            for name in (f"{text}()".upper(), f"{text}$") if text.isidentifier() else ():
                with suppress(AtariError):
                    return self._shown(self._evaluated(name, frame), _Group("array", frame, name))
            raise


def _text(value: Any) -> str:
    if value is None:
        return "no number"
    if isinstance(value, str):
        return f'"{value}"'
    if not isinstance(value, list):
        return numbers.listed(numbers.to_bcd(value))
    if value and isinstance(value[0], list):
        return f"{len(value)} rows of {len(value[0])}"
    more = [f"… {len(value)} in all"] if len(value) > _PREVIEW else []
    return f"[{', '.join([*map(_text, value[:_PREVIEW]), *more])}]"
