"""`Debugger`: breakpoints, steps, watches, the stack and a trace, in the words of the source.

All that runs the machine is *work*, which waits in a queue and is done by a `Task`. A stop suspends
the task, and the next call that runs the machine goes on with it. So input is given at the same
cycle as it would be without any stop. When there is no work, a step or a number of frames gets an
*idle* task, which only lets time pass, and does not go on after a stop.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from atari import keys
from atari.basic.source_map import SourceMap
from atari.errors import ArgumentError, ArgumentTypeError
from harness.errors import BasicError, Hang
from harness.session.debugger import code, expressions
from harness.session.debugger.expressions import Expression, Scope
from harness.session.debugger.stopper import BUSY, Goal, Stopper, Target
from harness.session.debugger.stops import Breakpoint, Stop, Watch
from harness.session.debugger.task import Task
from harness.session.debugger.typist import Typist
from harness.session.engine import Engine
from harness.session.stack import Frame
from harness.session.statements import Located, Location


class Debugger:
    """Stops a BASIC program between two statements, and looks at it. It is `Atari.debugger`.

    ::

        atari.run("game.bas", wait=False)
        atari.debugger.break_at(12, when="LIVES=0")
        stop = atari.debugger.resume()
        print(stop.reason, stop.location, atari.vars["SCORE"])

    It costs the program no emulated time. The session's own methods, such as `Atari.type`, return
    early at a stop, and what is left of their work is done when the program goes on.

    A wrong place, name or expression raises an `AtariError` that is a `ValueError` too.
    """

    def __init__(self, engine: Engine, perform: Callable[[Iterable[keys.Step]], None]) -> None:
        """For the session, which gives input with `perform`."""
        self._engine, self._perform = engine, perform
        self._queue: deque[Callable[[], object]] = deque()
        self._idle_task: Task | None = None
        self._typist: Typist | None = None
        self._shown_error: BasicError | None = None
        self._stopper = Stopper()
        engine.observe(self._stopper)

    # Where to stop

    def break_at(
        self,
        row: int,
        file: str | os.PathLike[str] | None = None,
        *,
        column: int = 1,
        when: str | None = None,
    ) -> Breakpoint:
        """Stop before the first statement in this row of the main file, or of an included `file`.

        `column` chooses a later statement of the row. `when` is a condition in BASIC. Where there
        is no code, the breakpoint moves on to the next statement, and its `note` says so.
        """
        _require_count("row", row, least=1)
        _require_count("column", column, least=1)
        sites = code.from_row(self._source, None if file is None else os.fspath(file), row, column)
        first = next(iter(sites.values()))
        note = "" if first.row == row else f"row {row} has no code, so it is at row {first.row}"
        return self._add(sites, when, note)

    def break_at_line(self, line: int, *, when: str | None = None) -> Breakpoint:
        """As `break_at`, but by BASIC's line number. That works for a tokenized file too."""
        _require_count("line", line, least=0)
        sites = code.from_line(self._source, line)
        first = next(iter(sites.values()))
        found = self._source.source_line(first.line, first.position)
        note = "" if found == line else f"line {line} has no code, so it is at line {found}"
        return self._add(sites, when, note)

    def statements(self, file: str | os.PathLike[str] | None = None) -> list[Location]:
        """Each statement that can have a breakpoint: all of them, or those written in `file`."""
        source = self._source
        name = None if file is None else code.known_file(source, os.fspath(file))
        places = code.stopping_places(source).values()
        return [each.location for each in places if name in (None, each.name)]

    def break_before(self, statement: Location, *, when: str | None = None) -> Breakpoint:
        """As `break_at`, for one of `statements`."""
        if statement.row and statement.column:
            return self.break_at(statement.row, statement.file, column=statement.column, when=when)
        places = code.stopping_places(self._source)
        sites = {site: each for site, each in places.items() if each.location == statement}
        if not sites:
            raise ArgumentError(f"{statement}: the program has no statement {statement.text!r}")
        return self._add(sites, when, "")

    def _add(self, sites: dict[code.Site, Located], when: str | None, note: str) -> Breakpoint:
        machine = self._engine.machine
        condition = (
            None if when is None else Expression(when, self._source, machine, is_condition=True)
        )
        added = Breakpoint(next(iter(sites.values())).location, when, note)
        self._stopper.breakpoints[added] = Target(self._source, sites, condition)
        self._stopper.breakpoints_changed()
        return added

    def watch(self, expression: str) -> Watch:
        """Stop after each statement that changes this: ``X``, ``A(3)``, ``N$`` or ``PEEK(710)``.

        ``A()`` is a whole array.
        """
        source, added = self._source, Watch(expression)
        self._stopper.watches[added] = Expression(expression, source, self._engine.machine)
        if self._engine.machine.line() is not None:
            self._stopper.note_values(only_new=True)
        return added

    def remove(self, point: Breakpoint | Watch) -> None:
        """Take away a breakpoint or a watch."""
        stopper = self._stopper
        points: dict[Any, Any] = (
            stopper.watches if isinstance(point, Watch) else stopper.breakpoints
        )
        if points.pop(point, None) is None:
            raise ArgumentError(f"the debugger does not have {point!r}")
        stopper.breakpoints_changed()

    @property
    def breakpoints(self) -> tuple[Breakpoint, ...]:
        """Those that are set. They last until the session runs a different program."""
        return tuple(self._stopper.breakpoints)

    @property
    def watches(self) -> tuple[Watch, ...]:
        """Those that are set. They last as breakpoints do."""
        return tuple(self._stopper.watches)

    def pause(self) -> None:
        """Stop at the next statement, once the program runs. Before its start, that is its first.

        This alone may be called from another thread.
        """
        self._stopper.goal = Goal("pause")

    def cancel_step(self) -> None:
        """Give up a step or a pause that has not reached its statement."""
        self._stopper.goal = None

    # Running

    def resume(self, frames: int | None = None) -> Stop:
        """Go on until something stops the program, or it ends or wants input.

        With `frames`, it runs for so many at most, and a mere look at a joystick or at PEEK(764)
        does not stop it. A step that ended in ``frames`` or ``input`` goes on too.
        """
        return self._go(None, frames)

    def step_into(self, frames: int | None = None) -> Stop:
        """Run one statement of the source. If it is a call, stop at the first statement inside."""
        return self._go(Goal("step"), frames)

    def step_over(self, frames: int | None = None) -> Stop:
        """Run one statement of the source, with all that it calls."""
        return self._go(Goal("step", len(self.stack[1:])), frames)

    def step_out(self, frames: int | None = None) -> Stop:
        """Run until the present call has returned. In the main program, that is to its end."""
        return self._go(Goal("step", len(self.stack[1:]) - 1), frames)

    def type(self, text: str) -> None:
        """Queue keys, as `Atari.type` takes them. Each is pressed when the program wants it."""
        self._queue.append(partial(self._perform, keys.parse(text)))

    def send(self, text: str) -> None:
        """As `type`, for a person's input: a key that is not wanted holds up no later text.

        After half a second, the joystick, BREAK and RESET go ahead of it. What the program
        ends without is not typed, and the last stop's message names it.
        """
        typist = self._ready_typist()
        if steps := keys.parse(text):
            typist.add(steps)
            self._queue.append(partial(self._perform, typist.steps()))

    def hold(self, controls: str) -> None:
        """Keep these down in place of the last ones, such as ``"STICK0 LEFT FIRE"``, or none."""
        self._ready_typist().hold(keys.controls(controls) if controls else frozenset())

    def _ready_typist(self) -> Typist:
        self._ready()
        self._typist = self._typist or Typist(self._engine.driver)
        return self._typist

    def _go(self, goal: Goal | None, frames: int | None) -> Stop:
        if frames is not None:
            _require_count("frames", frames, least=1)
        stopper = self._ready()
        if stopper.task and stopper.task.is_current:
            raise ArgumentError("the debugger cannot run the program from inside a condition")
        driver, machine = self._engine.driver, self._engine.machine
        stopper.goal = goal or stopper.goal
        start, has_run = machine.frames, bool(stopper.task or self._queue)
        end = None if frames is None else start + frames
        self._begin(stops_at_errors=True)
        while not self._work(end):
            if machine.asking or (end and machine.frames >= end):
                return self._end(self._idle_stop())
            if end or stopper.goal:
                if not end and machine.frames - start >= driver.limit:
                    stopper.goal = None
                    raise Hang(
                        f"the step did not end within {driver.limit:,} frames{driver.place()}"
                    )
                count = (end or start + driver.limit) - machine.frames
                let_time_pass = partial(driver.run_until_input, count, frozenset())
                stopper.task = self._idle_task = Task(let_time_pass)
            elif has_run and machine.polled is not None:
                return self._end(self._idle_stop())
            else:
                machine.polled = None  # a read that it has stopped at before may go ahead
                stopper.task = Task(driver.wait)
            has_run = True
        assert stopper.stop
        return self._end(stopper.stop)

    def _begin(self, *, stops_at_errors: bool) -> None:
        stopper = self._stopper
        if stopper.upcoming or self._engine.machine.asking:
            stopper.note_values()  # what the user has changed meanwhile stops nothing
        if self._idle_task:
            self._idle_task.end_at_next_check()
        stopper.stop, stopper.stops_at_errors = None, stops_at_errors

    def _work(self, end: int | None) -> bool:
        """Do all the work there is, up to the frame `end`. Returns whether a stop came first."""
        stopper, machine = self._stopper, self._engine.machine
        while stopper.stop is None and (stopper.task or self._queue):
            if end and machine.frames >= end and not stopper.task:
                break
            task = stopper.task = stopper.task or Task(self._queue.popleft())
            # `Stopper.frame` is first due at that very frame. An idle task ends there by itself.
            stopper.every = end if end and task is not self._idle_task else 0
            try:
                task.advance()
            except BaseException as error:
                self._queue.clear()
                if self._typist:
                    self._typist.clear()
                stopper.goal = None
                if not (error is self._shown_error and stopper.stops_at_errors):
                    raise
            finally:
                stopper.every = 0
                if task.is_done:
                    stopper.task = None
        return stopper.stop is not None

    def _idle_stop(self) -> Stop:
        """Why the machine stands still, when there is no more work."""
        stopper, driver = self._stopper, self._engine.driver
        machine = driver.machine
        if machine.asking and (changed := stopper.stop_for_changes()):
            return changed
        if driver.at_prompt():
            left = "".join(map(str, self._typist.left_over)) if self._typist else ""
            note = f"the program ended with input left over: {left}" if left else ""
            return Stop("end", None, str(machine.error or note), error=machine.error)
        wants_input = (machine.asking or machine.polled is not None) and not self._queue
        return stopper.stop_here("input" if wants_input else "frames")

    def _end(self, stop: Stop) -> Stop:
        stopper = self._stopper
        stopper.stop = stop
        if stop.reason == "error":
            self._shown_error = stop.error
        if stop.reason not in ("frames", "input"):
            stopper.goal = None
        return stop

    # Looking

    @property
    def stop(self) -> Stop | None:
        """Why the program last stopped, also under a method of the session. None before it ran."""
        return self._stopper.stop

    @property
    def stack(self) -> list[Frame]:
        """The open calls from the innermost, and last the main program. Empty if none runs."""
        stopper, driver = self._ready(), self._engine.driver
        has_ended = driver.at_prompt() and not driver.machine.error
        return [] if has_ended or driver.machine.line() is None else stopper.frames()

    def variables(self, *, frame: int | None = None) -> dict[str, Any]:
        """The global variables, or the parameters and locals of `frame`, as `eval` gives them.

        A value is None if there is none: before a DIM, or where the bytes are no number.
        """
        scope = self._scope(frame or 0)
        return expressions.variables(scope, "" if frame is None else scope.procedure())

    def eval(self, expression: str, *, frame: int = 0) -> Any:
        """The number or string that a BASIC expression gives now. The machine does not run.

        Parameters and locals are those of `frame`, an index in `stack`.
        """
        scope = self._scope(frame)
        return Expression(expression, self._stopper.source, scope.machine).value(scope)

    def assign(self, assignment: str, *, frame: int = 0) -> Any:
        """Set a variable or an element, as in ``"A(3)=X+1"``, and return its new value."""
        scope = self._scope(frame)
        return expressions.assign(assignment, self._stopper.source, scope)

    def _scope(self, frame: int) -> Scope:
        if frame not in range(max(len(self.stack), 1)):
            raise ArgumentError(f"the stack has no frame {frame!r}")
        return self._stopper.scope(frame)

    def keep_trace(self, length: int = 100) -> None:
        """From now on, remember so many of the last statements for `trace`. 0 ends that."""
        _require_count("length", length, least=0)
        self._stopper.trace = deque(self._stopper.trace, length)

    @property
    def trace(self) -> list[Location]:
        """The last statements that have begun, the newest last. It needs `keep_trace`."""
        if not self._stopper.trace.maxlen:
            raise ArgumentError("no trace is kept; call keep_trace() before the program runs")
        return list(self._stopper.trace)

    def _ready(self) -> Stopper:
        if not self._engine.was_switched_on:
            raise ArgumentError(
                "there is no program yet; start with atari.run(PROGRAM, wait=False)"
            )
        self._engine.machine.require_basic("the debugger")
        return self._stopper

    @property
    def _source(self) -> SourceMap:
        """The map of the program that was loaded, which may not be in memory yet."""
        stopper, loaded = self._ready(), self._engine.program
        source = loaded.source_map if loaded and loaded.saved else stopper.source
        if loaded and not source.program.lines:
            return SourceMap(loaded.name, loaded.program)  # raises, and says how to name one
        return source

    # For the session

    @property
    def _is_suspended(self) -> bool:
        return self._stopper.task is not None and not self._stopper.task.is_current

    def _carry_out(self, work: Callable[[], object]) -> None:
        """Do this after all earlier work. A stop makes it return early, and an error is raised."""
        stopper = self._stopper
        if (stopper.task and stopper.task.is_current) or not self._engine.machine.has_basic:
            work()
            return
        self._queue.append(work)
        self._begin(stops_at_errors=False)
        self._work(None)
        self._end(stopper.stop or self._idle_stop())

    def _require_no_work(self) -> None:
        if self._is_suspended:
            raise ArgumentError(BUSY)

    def _drop_work(self) -> None:
        """The machine is about to be switched off."""
        stopper = self._stopper
        if stopper.task and self._is_suspended:
            stopper.task.cancel()
            stopper.task = None
        self._queue.clear()
        self._typist = None
        if stopper.goal and stopper.goal.reason == "step":  # a pause is meant for what comes next
            stopper.goal = None

    def _start_afresh(self) -> None:
        self._drop_work()
        self._stopper.forget_the_past()


def _require_count(what: str, value: int, *, least: int) -> None:
    if not isinstance(value, int):
        raise ArgumentTypeError(f"{what} must be a whole number, not {value!r}")
    if value < least:
        raise ArgumentError(f"{what} must be {least} or more, not {value}")
