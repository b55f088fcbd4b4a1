"""Follows a program from statement to statement, for as long as the way is certain."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from atari.basic.checks import labels
from atari.basic.checks.dryrun import arithmetic, effects
from atari.basic.checks.dryrun.arithmetic import MAX_BYTE, Number
from atari.basic.checks.dryrun.expressions import Operands
from atari.basic.checks.dryrun.facts import Facts, calls_code, sets_trap
from atari.basic.checks.dryrun.knowledge import UNUSED, Failure, Knowledge, Size
from atari.basic.checks.subject import Site, Subject
from atari.basic.dialects import keywords, tokens, turbo_tokens
from atari.basic.jumps import targets
from atari.listing import Diagnostic

_FIRST_STEPS, _LATER_STEPS, _ALL_STEPS = 10_000, 1_000, 30_000
"""The most statements that the first dry run follows, and that a later one does. Once all of them
together have passed the third figure, each further one looks at a single statement."""
_ENDS = (
    "END",
    "STOP",
    "NEW",
    "BYE",
    "DOS",
    "RUN",
    "LOAD",
    "CLOAD",
    "ENTER",
    "CONT",
    "DEL",
    "RENUM",
)
_JUMPS = ("GOTO", "GO TO", "GOSUB")
_LOOPS = ("FOR", "WHILE", "REPEAT", "DO")
_LOOP_ENDS = {"WEND": "WHILE", "UNTIL": "REPEAT", "LOOP": "DO"}
_LEAVES_THE_LINE = (
    *_ENDS,
    *_JUMPS,
    *_LOOPS,
    *_LOOP_ENDS,
    "ON",
    "RETURN",
    "POP",
    "NEXT",
    "ELSE",
    "EXIT",
    "GO#",
    "EXEC",
    "PROC",
    "ENDPROC",
)


class _StackEntry(NamedTuple):
    """An entry of BASIC's stack: a loop or a call. Only a FOR has a `counter`."""

    keyword: str
    back: int
    counter: str = ""
    limit: Number = None
    step: Number = None


def failures(subject: Subject) -> Iterator[Diagnostic]:
    """The errors that the dry runs of `subject` run into, at most one for each statement."""
    progress = _Progress(subject)
    facts = progress.facts
    start = facts.anywhere()
    if not facts.changes_itself:
        # A variable that nothing assigns is left unknown: its use is the fault, not its value.
        start.numbers = dict.fromkeys(subject.assigned, Decimal(0))
        start.undimensioned, start.next_item = facts.dimensioned, 0
        start.channels = dict.fromkeys(range(1, 8), UNUSED)
    start.modes, start.trapped = frozenset({0}), False
    first = _Walk(progress, start, None)
    first.follow(0, _FIRST_STEPS)

    def follow_from(index: int, origin: Site) -> None:
        later = _Walk(progress, facts.anywhere(), origin)
        later.known.sizes = dict(first.lasting_sizes)
        later.follow(index, _LATER_STEPS if progress.steps < _ALL_STEPS else 1)

    for index, site in enumerate(progress.sites):
        # The remark that heads a routine is seldom run, and says nothing about what follows it.
        is_heading = site.is_turbo and site.statement.token in site.dialect.text_statements
        if index not in progress.visited and not is_heading:
            follow_from(index, site)
    for index, jump in list(progress.branches.items()):
        follow_from(index, jump)
    yield from progress.findings.values()


class _Progress:
    """The program's statements by index, and what all dry runs have found."""

    def __init__(self, subject: Subject) -> None:
        self.sites, self.facts = subject.sites, Facts(subject)
        self.stand_ins = subject.stand_ins
        self.starts, self.next_line = self.facts.structure.starts, self.facts.structure.next_line
        self.below_trap: list[bool] = []
        """Whether the last TRAP above each statement may set one."""
        trapped = False
        for index, site in enumerate(self.sites):
            self.below_trap.append(trapped)
            if site.keyword == "TRAP":
                trapped = sets_trap(site)
            elif index in self.stand_ins and "TRAP" in subject.gaps.keywords:
                trapped = True
        self.visited: set[int] = set()
        self.branches: dict[int, Site] = {}
        """Where jumps lead that may or may not be taken, each with one such jump."""
        self.findings: dict[int, Diagnostic] = {}
        self.steps = 0

    def report(
        self, index: int, failure: Failure, trapped: bool | None, origin: Site | None
    ) -> None:
        caught = self.below_trap[index] if trapped is None else trapped
        way = "" if origin is None else f", when this is reached from {origin.where}"
        # Which of the two Turbo-BASIC XL gives for a large number depends on the statement.
        code = "3 or 7" if failure.code == 7 and self.sites[index].is_turbo else failure.code
        cause = f"{failure.cause}{way} (error {code})"
        if caught:
            cause += ", which a TRAP may be meant to catch"
        site = self.sites[index]
        finding = site.finding(failure.at, cause, warning=caught, end=site.end_of_value(failure.at))
        if index not in self.findings or (self.findings[index].warning and not caught):
            self.findings[index] = finding


class _Walk:
    """One dry run. A method that returns an index gives the next statement, or None if unknown."""

    def __init__(self, progress: _Progress, known: Knowledge, origin: Site | None) -> None:
        """`origin` is the statement that it starts from, or None if it starts as RUN does."""
        self.progress, self.facts, self.known = progress, progress.facts, known
        self.origin, self.from_the_top = origin, origin is None
        self.stack: list[_StackEntry] = []
        self.lasting_sizes: dict[str, Size] = {}
        """What has surely been dimensioned by the time this dry run ends, and stays so."""
        self._surely_here = origin is None and "CLR" not in self.facts.keywords

    def follow(self, start: int, most_steps: int) -> None:
        progress, seen = self.progress, set[int]()
        index: int | None = start
        for _ in range(most_steps):
            if index is None:
                return
            if index == len(progress.sites) or index in progress.stand_ins:
                self.lasting_sizes = {}  # what it did not come to may never run
                return
            if self.known.trapped is not False:
                self._surely_here = False
                if index in seen:  # a trapped error, such as the end of a file, may end the loop
                    return
            seen.add(index)
            passed_before = index in progress.visited
            progress.visited.add(index)
            progress.steps += 1
            try:
                following = self._step(index)
            except Failure as failure:
                is_elsewhere = self.origin and progress.sites[index].where != self.origin.where
                origin = self.origin if passed_before and is_elsewhere else None
                progress.report(index, failure, self.known.trapped, origin)
                return
            index = following
            if self.facts.changes_itself:
                self.known = Knowledge(trapped=self.known.trapped)
            elif self._surely_here:
                self.lasting_sizes = dict(self.known.sizes)

    def _step(self, index: int) -> int | None:
        site = self.progress.sites[index]
        operands = Operands(site, self.known, self.facts.limits)
        keyword = site.keyword
        if site.statement.is_conditional:
            following = self._if(index, operands)
        elif keyword in ("IF", "ELSE"):
            following = self._block_if(index, operands)
        elif keyword in ("WHILE", "REPEAT", "DO"):
            following = self._open_loop(index, operands)
        elif keyword in (*_LOOP_ENDS, "EXIT"):
            following = self._close_loop(index, operands)
        elif keyword in ("GO#", "EXEC"):
            following = self._jump_to_label(index, site.words[0].name, calls=keyword == "EXEC")
        elif keyword in ("PROC", "ENDPROC"):
            following = self._end_procedure() if keyword == "ENDPROC" else None
        elif keyword in _JUMPS:
            following = self._jump(index, operands, calls=keyword == "GOSUB")
        elif keyword == "ON":
            following = self._on(index, operands)
        elif keyword == "FOR":
            following = self._for(index, operands)
        elif keyword == "NEXT":
            following = self._next(index, site)
        elif keyword == "RETURN":
            following = self._return(index, site)
        elif keyword in _ENDS or site.statement.token == keywords.ERROR:
            effects.apply(operands, self.known, self.facts)
            following = len(self.progress.sites) if keyword == "END" else None
        else:
            if keyword == "POP":
                del self.stack[-1:]
            effects.apply(operands, self.known, self.facts)
            following = index + 1
        return None if calls_code(site) else following

    def _if(self, index: int, operands: Operands) -> int | None:
        condition = operands.number()
        operands.take()
        next_line = self.progress.next_line[index]
        if condition is None:
            self._note_branches(operands.site)
            return self._either_way(index, next_line)
        if not condition:
            return next_line
        return self._jump(index, operands) if operands.has_more else index + 1

    def _block_if(self, index: int, operands: Operands) -> int | None:
        condition = operands.number() if operands.site.keyword == "IF" else Decimal(0)
        if condition is None:
            return None
        return index + 1 if condition else self._past_block(index, keywords.IF)

    def _past_block(self, index: int, opener: int) -> int | None:
        end = self.facts.structure.scan(index, opener)
        return None if end is None else end + 1

    def _open_loop(self, index: int, operands: Operands) -> int | None:
        site = operands.site
        condition = operands.number() if site.keyword == "WHILE" else Decimal(1)
        if condition is None:
            return None
        if not condition:
            return self._past_block(index, site.statement.token)
        self.stack.append(_StackEntry(site.keyword, index + 1))
        return index + 1

    def _close_loop(self, index: int, operands: Operands) -> int | None:
        """WEND, UNTIL, LOOP and EXIT. If the wrong entry is on top, `flow` says so."""
        keyword = operands.site.keyword
        is_done = operands.number() if keyword == "UNTIL" else Decimal(0)
        if is_done is None or not self.stack:
            return None
        entry = self.stack.pop()
        opener = entry.back - 1
        if keyword == "EXIT" and entry.keyword in _LOOPS:
            return self._past_block(index, self.progress.sites[opener].statement.token)
        if entry.keyword != _LOOP_ENDS.get(keyword):
            return None
        return index + 1 if is_done else opener

    def _jump_to_label(self, index: int, name: str, *, calls: bool) -> int | None:
        label = self.facts.structure.label(name, "PROC" if calls else "#")
        if label is None or self.facts.changes_itself:
            return None
        if calls:
            self.stack.append(_StackEntry("EXEC", index + 1))
        return label + 1

    def _end_procedure(self) -> int | None:
        entry = self._pop_call()
        return entry.back if entry and entry.keyword == "EXEC" else None

    def _pop_call(self) -> _StackEntry | None:
        """The latest GOSUB or EXEC. The loops that were opened since are dropped."""
        while self.stack:
            if (entry := self.stack.pop()).keyword not in _LOOPS:
                return entry
        return None

    def _note_branches(self, site: Site) -> None:
        for *_, line in targets(site.statement):
            if line is not None and line in self.progress.starts:
                self.progress.branches.setdefault(self.progress.starts[line], site)

    def _either_way(self, index: int, next_line: int) -> int | None:
        """Go past an IF whose condition is unknown, if both ways lead to the next line."""
        sites = self.progress.sites[index:next_line]
        if any(map(_may_leave, sites)):
            return None
        taken = self.known.copy()
        for site in sites[1:]:
            try:
                effects.apply(Operands(site, taken, self.facts.limits), taken, self.facts)
            except Failure:
                return None  # the condition may well guard against just these values
            self.known = self.known.shared_with(taken)
        # What the IF governs is looked at with only the knowledge that holds every time.
        if sites[1:] and index + 1 not in self.progress.visited:
            branch = _Walk(self.progress, self.facts.anywhere(), sites[0])
            branch.known.sizes = dict(self.lasting_sizes)
            branch.follow(index + 1, len(sites) - 1)
            self.progress.visited.update(range(index, next_line))
        return next_line

    def _jump(self, index: int, operands: Operands, *, calls: bool = False) -> int | None:
        at = operands.next.at
        constants = {target.line for target in targets(operands.site.statement)} - {None}
        if not constants <= self.progress.starts.keys():
            return None  # `faults.missing_lines` reports a constant
        line = effects.line_number(operands)
        if line is None or self.facts.changes_itself:
            return None
        if line not in self.progress.starts:
            raise Failure(12, at, f"there is no line {line} to jump to")
        if calls:
            self.stack.append(_StackEntry("GOSUB", index + 1))
        return None if self.progress.starts[line] == index else self.progress.starts[line]

    def _on(self, index: int, operands: Operands) -> int | None:
        at = operands.next.at
        value = operands.number()
        if operands.site.is_turbo and value is not None and not 0 <= value <= MAX_BYTE:
            return index + 1
        choice = arithmetic.whole(value, at, "ON's value", MAX_BYTE)
        calls = operands.take().token in (tokens.ON_GOSUB, turbo_tokens.ON_EXEC)
        if choice is None:
            self._note_branches(operands.site)
            return None
        if names := [word.name for word in labels.named(operands.site)[1]]:
            if not 0 < choice <= len(names):
                return index + 1
            return self._jump_to_label(index, names[choice - 1], calls=calls)
        if not 0 < choice <= len(targets(operands.site.statement)):
            return index + 1
        for _ in range(choice - 1):
            operands.number()
            operands.take()
        return self._jump(index, operands, calls=calls)

    def _for(self, index: int, operands: Operands) -> int | None:
        counter = operands.take().name
        operands.take()
        effects.assign(self.known, counter, operands.number())
        operands.take()
        limit = operands.number()
        operands.take()
        step = operands.number() if operands.has_more else Decimal(1)
        if self.facts.may_skip_loops:
            first = self.known.numbers.get(counter)
            if first is None or limit is None or not step or (limit - first) * step < 0:
                return None
        if (earlier := self._loop(counter)) is not None:
            del self.stack[earlier:]
        self.stack.append(_StackEntry("FOR", index + 1, counter, limit, step))
        return index + 1

    def _loop(self, counter: str) -> int | None:
        """The place of its FOR on the stack. BASIC does not look below a GOSUB."""
        for place in reversed(range(len(self.stack))):
            if self.stack[place].counter in (counter, ""):
                return place if self.stack[place].counter else None
        return None

    def _next(self, index: int, site: Site) -> int | None:
        word = site.words[0]
        place = self._loop(word.name)
        if place is None:
            if index in self.facts.misplaced:
                return None
            in_subroutine = any(entry.keyword not in _LOOPS for entry in self.stack)
            never = word.name not in self.facts.counters and not self.facts.changes_itself
            never = never and not self.facts.gaps.may_have("FOR")
            if self.from_the_top or in_subroutine or never:
                raise Failure(13, word.at, f"NEXT {word.name} comes with no FOR {word.name} open")
            return None
        _, back, counter, limit, step = self.stack[place]
        value = arithmetic.binary("+", self.known.numbers.get(counter), step, word.at)
        if value is None or limit is None or step is None:
            return None
        if back == index and step:  # a delay, which is not worth following
            value = None
        effects.assign(self.known, counter, value)
        done = value is None or (value < limit if step < 0 else value > limit)
        del self.stack[place if done else place + 1 :]
        return index + 1 if done else back

    def _return(self, index: int, site: Site) -> int | None:
        if entry := self._pop_call():
            return entry.back if entry.keyword == "GOSUB" else None
        if self.from_the_top and index not in self.facts.misplaced:
            raise Failure(16, site.at, "RETURN is reached with no GOSUB to go back to")
        return None


def _may_leave(site: Site) -> bool:
    jumps = site.keyword == "IF" and not site.statement.leads_on
    return jumps or site.keyword in _LEAVES_THE_LINE or calls_code(site)
