"""Follows every way through a Turbo-BASIC XL program, to see what is open at each statement.

The interpreter keeps open loops and calls on one stack. WEND, UNTIL, LOOP, NEXT, EXIT, ENDPROC and
RETURN look only at that stack, never at the text, so ``IF A THEN WEND`` is sound. To judge them,
this takes both ways at each condition, and notes for each statement which entries can be on top
when it is reached. An entry is the index of the statement that pushed it. What lies below an entry
is whatever was on top at that statement, so whole stacks need not be kept, and recursion ends.

Some of these ways may never be taken. So a statement is only reported if it fails on all of them.
"""

from collections import defaultdict
from collections.abc import Iterator

from atari.basic.checks import labels
from atari.basic.checks.gaps import FLOW_WORDS
from atari.basic.checks.pairing import constant_condition
from atari.basic.checks.structure import Structure
from atari.basic.checks.subject import Site, Subject
from atari.basic.dialects import keywords, tokens, turbo_tokens
from atari.basic.jumps import targets
from atari.listing import Diagnostic

_MOST_STEPS = 300_000
_EMPTY, _UNKNOWN = -1, -2
"""In place of an entry: nothing is open; a TRAP has led here, so that anything may be."""

_LOOPS = ("FOR", "WHILE", "REPEAT", "DO")
_ENDS = ("END", "STOP", "NEW", "BYE", "DOS", "RUN", "LOAD", "CLOAD", "ENTER", "BRUN", "CONT")
_REMARKS = ("REM", "DATA", "--")
_CLOSERS = {
    "NEXT": ("FOR", 13),
    "RETURN": ("GOSUB", 16),
    "UNTIL": ("REPEAT", 23),
    "WEND": ("WHILE", 24),
    "LOOP": ("DO", 25),
    "EXIT": ("loop", 26),
    "ENDPROC": ("EXEC", 28),
}
"""What each needs to be open, and its error if nothing is."""


def misplaced(subject: Subject) -> Iterator[Diagnostic]:
    """Closers that find something else open, or nothing, and a PROC that is run into."""
    sites = subject.sites
    if not sites or subject.gaps.may_have(*FLOW_WORDS):
        return
    flow = _Flow(Structure(sites))
    if not flow.follow():
        cause = "the program has too many ways through it, so its loops and calls were not matched"
        yield sites[0].finding(sites[0].at, cause, warning=True)
        return
    doubt = ", unless a computed jump leads here" if flow.has_computed_jump else ""
    for index, tops in flow.refused.items():
        if index not in flow.accepted:
            site = sites[index]
            cause = _cause(site, max(tops), flow) + doubt
            yield site.finding(site.at, cause, warning=bool(doubt))
    for index, site in enumerate(sites):
        if site.keyword == "PROC" and flow.tops[index]:
            name = site.words[0].name[:-1] if site.words else ""
            sure = _surely_falls_into(index, flow.structure)
            cause = f"the program {'runs' if sure else 'may run'} into PROC {name} (error 27)"
            yield site.finding(site.at, f"{cause}; only EXEC may lead here", warning=not sure)


def failing(structure: Structure) -> set[int]:
    """The closers that `misplaced` reports."""
    flow = _Flow(structure)
    return flow.refused.keys() - flow.accepted if flow.follow() else set()


def _cause(site: Site, top: int, flow: "_Flow") -> str:
    keyword = site.keyword
    needed, code = _CLOSERS[keyword]
    if keyword == "NEXT":
        keyword, needed = f"NEXT {site.words[0].name}", f"FOR {site.words[0].name}"
    if top == _EMPTY:
        return f"{keyword} is reached with no {needed} open (error {code})"
    opener, kind = flow.sites[top], flow.kind(top)
    place = f"the {kind} of {opener.where}"
    if keyword == "RETURN":
        return f"RETURN cannot go back to {place} (error 16); write ENDPROC"
    if keyword == "ENDPROC":
        code = 104 if opener.keyword == "GOSUB" else 28  # 104 is a slip of the interpreter's
        return f"ENDPROC cannot go back to {place} (error {code}); write RETURN"
    if keyword == "EXIT" and kind in _LOOPS:
        return f"EXIT finds no end of {place} below it (error 22)"
    if keyword == "EXIT":
        return f"EXIT has no loop to leave since {place}"
    code = 13 if site.keyword == "NEXT" else 22
    return f"{keyword} needs its {needed}, but {place} is still open (error {code})"


def _surely_falls_into(index: int, structure: Structure) -> bool:
    """False if the code above ends in a choice, whose cases may well be complete."""
    line = None
    for above in reversed(range(index)):
        site = structure.sites[above]
        if line not in (None, site.line):
            break
        if site.statement.is_conditional or site.keyword == "ON":
            return False
        if site.keyword not in _REMARKS:
            line = site.line
    return True


class _Flow:
    """The states that the program can come to."""

    def __init__(self, structure: Structure) -> None:
        self.structure, self.sites = structure, structure.sites
        self.tops: defaultdict[int, set[int]] = defaultdict(set)
        """The entries that can be on top when each statement is reached."""
        self.accepted: set[int] = set()
        """The closers that work on some way."""
        self.refused: defaultdict[int, set[int]] = defaultdict(set)
        """The entries on which each closer fails."""
        self.has_computed_jump = False
        self._pending: list[tuple[int, int]] = []
        self._after_pop: defaultdict[int, set[int]] = defaultdict(set)
        """For each entry, the statements at which the program goes on once it is popped."""
        self._steps = 0
        self._may_skip_for = any(site.keyword == "*F" for site in self.sites)

    def follow(self) -> bool:
        """Find all states. False if there are too many."""
        self._go(0, _EMPTY)
        while self._pending and self._steps < _MOST_STEPS:
            index, top = self._pending.pop()
            for following in self._after_pop[index]:
                self._go(following, top)
            self._step(index, top)
        return not self._pending

    def kind(self, entry: int) -> str:
        """The keyword that pushed it. ON counts as the GOSUB or EXEC that it does."""
        site = self.sites[entry]
        if site.keyword != "ON":
            return site.keyword
        return "EXEC" if labels.named(site)[0] == "PROC" else "GOSUB"

    def _go(self, index: int | None, top: int) -> None:
        self._steps += 1
        if index is not None and index < len(self.sites) and top not in self.tops[index]:
            self.tops[index].add(top)
            self._pending.append((index, top))

    def _skip(self, index: int, opener: int, top: int) -> None:
        if (end := self.structure.scan(index, opener, as_meant=True)) is not None:
            self._go(end + 1, top)

    def _pop(self, entry: int, following: int) -> None:
        if entry < 0:
            self._go(following, entry)
        elif following not in self._after_pop[entry]:
            self._after_pop[entry].add(following)
            for below in list(self.tops[entry]):
                self._go(following, below)

    def _step(self, index: int, top: int) -> None:
        site = self.sites[index]
        keyword = site.keyword
        if keyword in _CLOSERS:
            self._close(index, top)
        elif site.statement.is_conditional:
            self._go(self.structure.next_line[index], top)
            for place in [index + 1] if site.statement.leads_on else self._places(site):
                self._go(place, top)
        elif keyword in ("IF", "WHILE"):
            # A constant IF is a switch that its author may turn, so both of its ways count.
            self._go(index + 1, top if keyword == "IF" else index)
            if keyword == "IF" or not constant_condition(site):
                self._skip(index, site.statement.token, top)
        elif keyword == "ELSE":
            self._skip(index, keywords.IF, top)
        elif keyword in _LOOPS:
            self._go(index + 1, index)
            if keyword == "FOR" and self._may_skip_for:
                self._skip(index, keywords.FOR, top)
        elif keyword == "POP":
            self._pop(top, index + 1)
        elif keyword in ("GOTO", "GO TO", "GO#", "GOSUB", "EXEC", "ON", "TRAP"):
            self._jump(index, top)
        elif keyword not in (*_ENDS, "PROC"):
            self._go(index + 1, top)

    def _places(self, site: Site) -> list[int | None]:
        """The statements that it names, with None for each that is missing or computed."""
        lines = [target.line for target in targets(site.statement)]
        self.has_computed_jump |= None in lines
        keyword, words = labels.named(site)
        named = [self.structure.label(word.name, keyword) for word in words]
        return [None if line is None else self.structure.starts.get(line) for line in lines] + [
            None if index is None else index + 1 for index in named
        ]

    def _jump(self, index: int, top: int) -> None:
        site = self.sites[index]
        calls = site.keyword in ("GOSUB", "EXEC") or any(
            word.token in (tokens.ON_GOSUB, turbo_tokens.ON_EXEC) for word in site.words
        )
        places = self._places(site)
        for place in places:
            self._go(place, _UNKNOWN if site.keyword == "TRAP" else index if calls else top)
        if site.keyword in ("ON", "TRAP") or (calls and None in places):
            self._go(index + 1, top)

    def _close(self, index: int, top: int) -> None:
        site = self.sites[index]
        keyword = site.keyword
        # After WEND, the program goes on by the scan of its WHILE.
        goes_on = keyword in ("NEXT", "UNTIL") and constant_condition(site) is not False
        if top == _UNKNOWN:
            self.accepted.add(index)
            if goes_on:
                self._go(index + 1, top)
            return
        kind = "" if top == _EMPTY else self.kind(top)
        if self._drops(site, top, kind):
            self._pop(top, index)
        elif keyword == "EXIT" and (end := self._end_of_loop(index, top, kind)) is not None:
            self.accepted.add(index)
            self._pop(top, end + 1)
        elif kind != _CLOSERS[keyword][0]:
            self.refused[index].add(top)
        else:
            self.accepted.add(index)
            if keyword in ("RETURN", "ENDPROC"):
                self._pop(top, top + 1)
            elif goes_on:
                self._pop(top, index + 1)

    def _drops(self, site: Site, top: int, kind: str) -> bool:
        """Whether the closer throws this entry away, and looks at the one below."""
        if site.keyword == "NEXT":
            return kind == "FOR" and self.sites[top].words[0].name != site.words[0].name
        if site.keyword == "RETURN" and kind == "EXEC":
            return self.sites[top].keyword == "ON"
        return site.keyword in ("RETURN", "ENDPROC") and kind in _LOOPS

    def _end_of_loop(self, index: int, top: int, kind: str) -> int | None:
        if kind not in _LOOPS:
            return None
        return self.structure.scan(index, self.sites[top].statement.token)
