"""What holds at every statement of a program, found by reading all of its text."""

from collections import defaultdict
from contextlib import suppress
from functools import cached_property

from atari import memory_map
from atari.basic import numbers
from atari.basic.checks import flow
from atari.basic.checks.dryrun.expressions import Operands
from atari.basic.checks.dryrun.knowledge import CLOSED, Channel, Failure, Knowledge
from atari.basic.checks.portability import PEEKS, peeked
from atari.basic.checks.structure import Structure
from atari.basic.checks.subject import Site, Subject, per_statement
from atari.basic.dialects import tokens
from atari.basic.jumps import targets
from atari.basic.statements import MAX_LINE_NUMBER

_TABLES = range(memory_map.VNTP, memory_map.STARP)
"""BASIC's pointers to the variables and the lines."""


class Facts:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self.keywords = {site.keyword for site in subject.sites}
        self.structure = Structure(subject.sites)
        self.gaps = gaps = subject.gaps
        self.changes_itself = (
            not (self.keywords | gaps.keywords).isdisjoint(("ENTER", "DEL", "RENUM"))
            or any(peeked(site, index) in _TABLES for site, index, _ in subject.words(*PEEKS))
            or self._has_constant(memory_map.ICAX1)
            or bool(gaps.numbers or gaps.hides_text)  # no stand-in shows where they are
        )
        """If so, nothing is known of its lines, its DATA or its variables."""
        self.items = [
            (site.line, item)
            for site in self._sites("DATA")
            for item in site.statement.text.split(b",")
        ]
        """Each item of DATA, with its line."""
        self.data_places = {site.line: site.where for site in self._sites("DATA")}
        self.may_skip_loops = "*F" in self.keywords | gaps.keywords
        """Whether a FOR that starts past its limit may be skipped."""
        self.counters = {site.words[0].name for site in self._sites("FOR")}
        self.has_trap = any(map(sets_trap, self._sites("TRAP"))) or gaps.may_have("TRAP")
        self._calls_code = (
            any(map(calls_code, subject.sites))
            or gaps.may_name("USR")
            or gaps.may_have("BLOAD", "BRUN")
        )
        sizes = self._sizes()
        self.dimensioned = frozenset(sizes)
        self.limits = {
            name: found[0]
            for name, found in sizes.items()
            if len(found) == 1
            and not self.changes_itself
            and not (gaps.may_have("DIM", "COM") and subject.may_be_in_a_gap(name))
        }
        self._modes, self._channels = self._all_modes(), self._unused_channels()

    @cached_property
    def misplaced(self) -> set[int]:
        """The closers that `flow` reports, so that a dry run need not."""
        sites = self._subject.sites
        return flow.failing(self.structure) if sites and sites[0].is_turbo else set()

    def _has_constant(self, number: int) -> bool:
        stored = numbers.to_bcd(number)
        return str(number) in self.gaps.text or any(
            stored in _constants(site) for site in self._subject.sites
        )

    def _sites(self, *keywords: str) -> list[Site]:
        return [site for site in self._subject.sites if site.keyword in keywords]

    def anywhere(self) -> Knowledge:
        """What a dry run knows if it starts in the middle of the program."""
        trapped = None if self.has_trap else False
        return Knowledge(modes=self._modes, channels=dict(self._channels), trapped=trapped)

    def _sizes(self) -> dict[str, list[tuple[int | None, ...]]]:
        sizes = defaultdict(list)
        for site in self._sites("DIM", "COM"):
            operands = Operands(site, Knowledge(), {})
            with suppress(Failure):
                while operands.has_more:
                    word = operands.take()
                    sizes[word.name].append(tuple(operands.subscripts(word)))
                    operands.take()
        return {name: found for name, found in sizes.items() if found}

    def _all_modes(self) -> frozenset[int] | None:
        """Every graphics mode that the screen can be in, or None if that cannot be told."""
        if self.changes_itself or self._calls_code:
            return None
        if self._has_constant(memory_map.DINDEX) or self.gaps.may_have("GRAPHICS", "OPEN"):
            return None
        for site in self._sites("OPEN"):
            if site.words[-1].token != tokens.STRING or site.words[-1].value[:1] in (b"S", b"E"):
                return None
        modes = [_first_argument(site) for site in self._sites("GRAPHICS")]
        known = [mode for mode in modes if mode is not None]
        return frozenset((0, *known)) if len(known) == len(modes) else None

    def _unused_channels(self) -> dict[int, Channel]:
        """Those that nothing opens. BASIC itself opens 6 and 7."""
        if self.changes_itself or self._calls_code or "XIO" in self.keywords:
            return {}
        if self.gaps.may_have("OPEN", "XIO"):
            return {}
        opened = {_first_argument(site, skip=1) for site in self._sites("OPEN")}
        if not opened <= set(range(8)):
            return {}
        return {number: CLOSED for number in range(1, 6) if number not in opened}


def _first_argument(site: Site, skip: int = 0) -> int | None:
    with suppress(Failure):
        return Operands(site._replace(words=site.words[skip:]), Knowledge(), {}).whole("")
    return None


@per_statement
def _constants(site: Site) -> set[bytes]:
    return {word.value for word in site.words if word.token in site.dialect.number_tokens}


def sets_trap(site: Site) -> bool:
    """Whether this TRAP may name a line, rather than turn trapping off."""
    return all((target.line or 0) <= MAX_LINE_NUMBER for target in targets(site.statement))


def calls_code(site: Site) -> bool:
    """Whether the statement may run machine code, after which nothing is known."""
    return site.keyword in ("BLOAD", "BRUN") or tokens.USR in site.operand_tokens
