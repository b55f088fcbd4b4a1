"""Answers the editor's requests, and between them lets the program run.

There is one loop and no thread of our own: wait for a request until the next frame is due, answer
it, run that frame. So a request always finds the machine standing still, and a program that is
stopped or waits for a key costs nothing. An event that a request leads to follows its response.
"""

import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from atari import AtariError
from atari.errors import ArgumentError
from harness import files
from harness.editor.dap.breakpoints import Breakpoints
from harness.editor.dap.inspector import Inspector
from harness.editor.dap.launch import Launch
from harness.editor.dap.runner import Runner
from harness.editor.dap.screen import ScreenEvents
from harness.editor.dap.sources import Counting, Sources
from harness.editor.dap.wire import Json, Malformed, Wire, optional, required
from harness.errors import EmulatorError, in_program
from harness.session.debugger.stops import Stop

_THREAD = 1
_FAILED, _NO_EMULATOR = 1, 3
"""Exit codes, as those of ``pyatari run``."""
_ERRORS = "errors"
_CAPABILITIES = {
    "supportsBreakpointLocationsRequest": True,
    "supportsConditionalBreakpoints": True,
    "supportsConfigurationDoneRequest": True,
    "supportsDelayedStackTraceLoading": True,
    "supportsEvaluateForHovers": True,
    "supportsExceptionInfoRequest": True,
    "supportsRestartRequest": True,
    "supportsSetExpression": True,
    "supportsSetVariable": True,
    "supportsTerminateRequest": True,
    "exceptionBreakpointFilters": [
        {"filter": _ERRORS, "label": "BASIC errors that no TRAP catches", "default": True}
    ],
}
_KEYS_HINT = "The program waits for a key. Here, `keys Y{ENTER}` types and `screen` looks."


class _Program:
    """One launch of the program, from power-on."""

    def __init__(self, launch: Launch, counting: Counting, wire: Wire) -> None:
        self.launch, self.atari = launch, launch.switch_on()
        self.debugger = self.atari.debugger
        self.sources = Sources(self.atari, counting)
        self.inspector = Inspector(self.atari, self.sources)
        self.runner = Runner(self.atari, fast=launch.fast)
        self.screen = ScreenEvents(self.atari, wire)
        self.stop: Stop | None = None
        self.has_begun = self.is_entering = self.has_ended = self.has_hinted = False


class Adapter:
    def __init__(self, wire: Wire) -> None:
        self._wire = wire
        self._counting = Counting()
        self._breakpoints = Breakpoints()
        self._launched: _Program | None = None
        self._is_configured = self._is_done = False
        self._stops_at_errors = True
        self._afterwards: list[Callable[[], object]] = []
        """What to do once the present request has been answered."""
        self._warned: set[str] = set()
        self._handlers: dict[str, Callable[[Json], Json | None]] = {
            "initialize": self._initialize,
            "launch": self._launch,
            "restart": self._restart,
            "configurationDone": self._configuration_done,
            "terminate": self._terminate,
            "disconnect": self._disconnect,
            "setBreakpoints": lambda given: {"breakpoints": self._breakpoints.replace(given)},
            "setExceptionBreakpoints": self._set_exception_breakpoints,
            "breakpointLocations": self._breakpoint_locations,
            "continue": partial(self._go, "resume"),
            "next": partial(self._go, "step_over"),
            "stepIn": partial(self._go, "step_into"),
            "stepOut": partial(self._go, "step_out"),
            "pause": self._pause,
            "threads": lambda _: {"threads": [{"id": _THREAD, "name": "Atari"}]},
            "stackTrace": lambda given: self._stopped.inspector.stack_trace(given),
            "scopes": lambda given: self._stopped.inspector.scopes(given),
            "variables": lambda given: self._program.inspector.variables(given),
            "setVariable": lambda given: self._stopped.inspector.set_variable(given),
            "setExpression": lambda given: self._stopped.inspector.set_expression(given),
            "source": lambda given: self._program.sources.content(given),
            "evaluate": self._evaluate,
            "exceptionInfo": self._exception_info,
            "pyatari/keys": self._keys,
        }

    # The loop

    def serve(self) -> None:
        """Until the editor disconnects or goes away. The machine is then off."""
        try:
            with suppress(EOFError, BrokenPipeError), warnings.catch_warnings():
                warnings.simplefilter("always", UserWarning)
                warnings.showwarning = self._warn
                while not self._is_done:
                    self._turn()
        finally:
            if self._launched:
                self._launched.atari.close()

    def _turn(self) -> None:
        try:
            request = self._wire.receive(self._delay)
        except Malformed as fault:
            self._wire.say(f"pyatari dap has skipped a message: {fault}", "stderr")
            return
        try:
            if request:
                self._answer(request)
            if self._delay == 0:
                self._advance(self._program)
        except Exception as error:  # such as a crash, or an emulator that has died
            if isinstance(error, BrokenPipeError) or not self._launched:
                raise
            status = _NO_EMULATOR if isinstance(error, EmulatorError) else _FAILED
            self._end(self._launched, status, f"{self._launched.launch.program}: {_cause(error)}")

    @property
    def _delay(self) -> float | None:
        program = self._launched
        return program.runner.delay if program and not program.has_ended else None

    def _answer(self, request: Json) -> None:
        command, self._afterwards = request["command"], []
        try:
            if command not in self._handlers:
                raise ArgumentError(f"pyatari dap does not know the request {command!r}")
            body = self._handlers[command](optional(request, "arguments", dict) or {})
        except Exception as error:
            self._wire.refuse(request, _cause(error), show=command in ("launch", "restart"))
            return
        self._wire.respond(request, body)
        for action in self._afterwards:
            action()

    def _warn(self, message: Warning | str, *_: Any, **__: Any) -> None:
        if (text := str(message)) not in self._warned:
            self._warned.add(text)
            self._wire.say(text)

    @property
    def _program(self) -> _Program:
        if self._launched is None:
            raise ArgumentError("no program has been launched")
        if self._launched.has_ended:
            raise ArgumentError("the program has ended")
        return self._launched

    @property
    def _stopped(self) -> _Program:
        if self._program.stop is None:
            raise ArgumentError("the program is not stopped; pause it first")
        return self._program

    # Starting and ending

    def _initialize(self, arguments: Json) -> Json:
        firsts = (optional(arguments, name, bool) for name in ("linesStartAt1", "columnsStartAt1"))
        self._counting = Counting(*(0 if first is False else 1 for first in firsts))
        if self._launched and self._launched.has_ended:  # another session begins
            self._launched, self._breakpoints = None, Breakpoints()
            self._is_configured, self._stops_at_errors = False, True
        return _CAPABILITIES

    def _launch(self, arguments: Json) -> None:
        if self._launched and not self._launched.has_ended:
            raise ArgumentError("a program has been launched already")
        self._switch_on(Launch.of(arguments))
        # Only now can a breakpoint be judged, so only now is the editor asked for them.
        self._afterwards.append(partial(self._wire.event, "initialized"))

    def _restart(self, arguments: Json) -> None:
        if self._launched is None:
            raise ArgumentError("no program has been launched")
        latest, was_stopped = optional(arguments, "arguments", dict), self._launched.stop
        self._switch_on(Launch.of(latest) if latest else self._launched.launch)
        if was_stopped:
            self._afterwards.append(partial(self._wire.event, "continued", {"threadId": _THREAD}))

    def _switch_on(self, launch: Launch) -> None:
        """If the program does not build, the one before it stays as it is."""
        self._warned.clear()
        program = _Program(launch, self._counting, self._wire)
        if self._launched:
            self._launched.atari.close()
        self._launched = program
        for each in self._breakpoints.move_to(
            program.debugger, program.sources, no_debug=launch.no_debug
        ):
            change = {"reason": "changed", "breakpoint": each}
            self._afterwards.append(partial(self._wire.event, "breakpoint", change))
        if self._is_configured or launch.no_debug:
            self._begin(program)

    def _configuration_done(self, _: Json) -> None:
        self._is_configured = True
        if self._launched and not self._launched.has_begun:
            self._begin(self._launched)

    def _begin(self, program: _Program) -> None:
        program.has_begun = True
        # To the debugger, the first statement is the end of a step.
        on_entry = program.launch.stop_on_entry and not program.launch.no_debug
        program.is_entering = on_entry
        program.runner.start(program.debugger.step_into if on_entry else program.debugger.resume)

    def _terminate(self, _: Json) -> None:
        if self._launched:
            self._switch_off(self._launched)
        self._afterwards.append(partial(self._wire.event, "terminated"))

    def _disconnect(self, _: Json) -> None:
        if self._launched:
            self._switch_off(self._launched)
        self._is_done = True

    def _switch_off(self, program: _Program) -> None:
        program.has_begun = program.has_ended = True
        program.atari.close()

    def _end(self, program: _Program, status: int, cause: str) -> None:
        """The last screen goes to the console too, since the editor now closes its other views."""
        with suppress(AtariError):
            program.screen.send()
        if text := _screen_text(program).lstrip("\n"):
            self._wire.say(text, "stdout")
        if cause:
            self._wire.say(cause, "stderr")
        self._switch_off(program)
        self._wire.event("exited", {"exitCode": status})
        self._wire.event("terminated")

    # Breakpoints

    def _set_exception_breakpoints(self, arguments: Json) -> None:
        self._stops_at_errors = _ERRORS in required(arguments, "filters", list)

    def _breakpoint_locations(self, arguments: Json) -> Json:
        source, first = required(arguments, "source", dict), required(arguments, "line", int)
        last = optional(arguments, "endLine", int) or first
        try:
            spans = dict.fromkeys(span for span, _ in self._program.sources.statements(source))
        except AtariError:  # the breakpoint itself says why
            spans = {}
        return {"breakpoints": [span.as_json() for span in spans if first <= span.line <= last]}

    # Running

    def _go(self, how: str, _: Json) -> Json:
        program = self._program if how == "resume" else self._stopped
        if program.stop:
            program.stop, program.is_entering = None, False
            program.runner.start(getattr(program.debugger, how))
        return {"allThreadsContinued": True}

    def _pause(self, _: Json) -> None:
        if (program := self._program).stop:
            self._afterwards.append(partial(self._report, program, program.stop))
        elif program.has_begun:
            program.runner.pause()
        else:
            program.launch = program.launch._replace(stop_on_entry=True)

    def _advance(self, program: _Program) -> None:
        stop = program.runner.advance()
        if stop is None:
            self._show_progress(program)
        elif stop.reason == "end" and stop.error:
            self._end(program, _FAILED, in_program(str(program.launch.program), stop.error))
        elif stop.reason == "end":
            self._end(program, 0, stop.message)
        elif stop.reason == "error" and (program.launch.no_debug or not self._stops_at_errors):
            program.runner.start(program.debugger.resume)
        else:
            self._report(program, stop)

    def _show_progress(self, program: _Program) -> None:
        if not program.runner.waits_for_key:
            program.screen.follow()
            return
        program.screen.send(only_if_changed=True)
        if not program.has_hinted:
            program.has_hinted = True
            self._wire.say(_KEYS_HINT)

    def _report(self, program: _Program, stop: Stop) -> None:
        reason: str = stop.reason
        if program.is_entering and reason == "step":
            reason = "entry"
        program.stop = stop
        body = {"reason": reason, "threadId": _THREAD, "allThreadsStopped": True}
        if stop.breakpoint:
            body["hitBreakpointIds"] = self._breakpoints.id_of(stop.breakpoint)
        if stop.error:
            body |= {"reason": "exception", "text": stop.error.summary}
        elif stop.message:
            body["text"] = stop.message
            self._wire.say(stop.message)
        program.screen.send()
        self._wire.event("stopped", body)

    # Looking, and input

    def _exception_info(self, _: Json) -> Json:
        stop = self._stopped.stop
        if not (stop and (error := stop.error)):
            raise ArgumentError("the program has not stopped for an error")
        details = {"message": error.summary, "stackTrace": str(error.explanation or "")}
        return {
            "exceptionId": f"BASIC error {error.code}",
            "description": error.meaning,
            "breakMode": "unhandled",
            "details": details,
        }

    def _evaluate(self, arguments: Json) -> Json:
        program, text = self._program, required(arguments, "expression", str).lstrip()
        if optional(arguments, "context", str) in ("repl", None):  # Helix names none
            if text.rstrip() == "screen":
                return {"result": _screen_text(program), "variablesReference": 0}
            if text.startswith("keys "):
                self._keys({"keys": text.removeprefix("keys ")})
                result = "queued until the program goes on" if program.stop else "sent"
                return {"result": result, "variablesReference": 0}
        return program.inspector.evaluate(arguments, may_assign=program.stop is not None)

    def _keys(self, arguments: Json) -> None:
        program, held = self._program, optional(arguments, "hold", str)
        if held is None or "keys" in arguments:
            program.debugger.send(required(arguments, "keys", str))
        if held is not None:
            program.debugger.hold(held)
        program.runner.wake()


def _screen_text(program: _Program) -> str:
    """Without the blank rows at its end, which would scroll the others out of sight."""
    return str(program.atari.screen).rstrip("\n")


def _cause(error: Exception) -> str:
    if isinstance(error, AtariError):
        return str(error)
    if isinstance(error, OSError):
        return files.describe_error(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"a bug in pyatari, at {place.filename}:{place.lineno}: {error!r}"
