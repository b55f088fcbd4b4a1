"""Judges a run that does not ask for input: is it at work, showing something, or stuck?

We look at it in samples. A loop is a finding only if it is silent, reads nothing that might change
by itself, and gets nowhere: the same state comes round again, or each of its tests compares values
that do not draw nearer to each other. A slow count towards a limit is none.
"""

import zlib
from collections import Counter
from collections.abc import Sequence, Set
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from atari.basic import numbers
from atari.basic.dialects import keywords, tokens
from atari.basic.dialects import turbo_tokens as turbo
from atari.basic.jumps import targets
from atari.basic.statements import Operand
from atari.memory_map import BASIC_MEMTOP, DATAD, DINDEX, STARP, STMTAB, VVTP
from harness.emulator.machine import Machine
from harness.session import stack
from harness.verify.explore.endings import Endless, Fault
from harness.verify.explore.sites import TESTS, Site

DEEPEST_STACK = 200
"""More open GOSUBs and loops than this are taken for a leak."""

_JUMPS = {keywords.GOTO, keywords.GO_TO, turbo.GO_LABEL, turbo.LOOP, turbo.WEND, turbo.PAUSE}


class Sample(NamedTuple):
    """A moment of the run, and the statements that have run since the last."""

    ran: frozenset[Site]
    variables: bytes
    rest: tuple[int | None, int]
    """All else that decides what BASIC does next: its statement, and a checksum."""

    @classmethod
    def take(cls, machine: Machine, ran: Set[Site]) -> "Sample":
        memory, word = machine.memory, machine.word
        others = memory[word(STARP) : word(BASIC_MEMTOP)] + memory[DATAD : DATAD + 3]
        variables = bytes(memory[word(VVTP) : word(STMTAB)])
        return cls(frozenset(ran), variables, (machine.statement, zlib.crc32(others)))

    @property
    def state(self) -> object:
        return self.variables, self.rest


def statements(samples: Sequence[Sample]) -> frozenset[Site]:
    return frozenset().union(*(sample.ran for sample in samples))


def certain_cycle(samples: Sequence[Sample]) -> Sequence[Sample]:
    """The last samples, if they are bound to repeat for ever. Otherwise none."""
    for at in range(len(samples) - 1):
        if samples[at].state == samples[-1].state:
            ran = statements(samples[at + 1 :])
            if ran and not any(site.draws or site.reads_outside for site in ran):
                return [samples[at]._replace(ran=frozenset()), *samples[at + 1 :]]
    return []


def leak(machine: Machine, most: int) -> Fault | None:
    """The fault of a stack that is deeper than `most`."""
    if not stack.is_deeper_than(machine, most):
        return None
    lines = Counter(entry.line for entry in stack.entries(machine) if entry.kind != "for")
    return Fault("stack", max(lines, key=lines.__getitem__)) if lines else None


def judge(machine: Machine, samples: Sequence[Sample]) -> Endless:
    """How a run ends of which these are the last samples."""
    ran = statements(samples)
    if fault := leak(machine, DEEPEST_STACK):
        return Endless(fault)
    if not ran:
        return Endless(excuse="machine code ran on, and its input cannot be seen")
    if any(site.is_output for site in ran):
        return Endless()
    if any(site.reads_outside for site in ran):
        return Endless(excuse="a loop waited for a clock or the like")
    if machine.memory[DINDEX] and all(map(_only_marks_time, ran)):
        return Endless(excuse="a GOTO held a picture on the screen")
    repeats = len({sample.state for sample in samples}) < len(samples)
    if not repeats and any(_may_lead_out(site, samples) for site in ran):
        return Endless(excuse="a silent loop outlasted five minutes, but may end")
    first = min(ran, key=lambda site: (site.line, site.position))
    return Endless(Fault("loop", first.line), first.id)


def _only_marks_time(site: Site) -> bool:
    is_constant_test = site.keyword in (turbo.WHILE, turbo.UNTIL) and not site.uses
    return site.keyword in _JUMPS or site.keyword == turbo.LABEL or is_constant_test


def _may_lead_out(site: Site, samples: Sequence[Sample]) -> bool:
    if site.keyword in TESTS:
        gaps = [_gap(site, sample.variables) for sample in samples]
        known = [gap for gap in gaps if gap is not None]
        return len(known) < len(gaps) or any(late < early for early, late in pairwise(known))
    is_computed = any(target.line is None for target in targets(site.statement))
    return is_computed or site.keyword in (keywords.NEXT, keywords.ON, keywords.READ)


def _gap(site: Site, variables: bytes) -> float | None:
    """For ``IF A<B THEN`` and its like: how far A is from B. None for any other test."""
    match site.statement.operands:
        case (left, comparison, right, Operand(tokens.THEN), *_) | (left, comparison, right):
            if comparison.token in tokens.COMPARISONS:
                with suppress(ValueError):
                    return abs(_value(left, variables) - _value(right, variables))
    return None


def _value(operand: Operand, variables: bytes) -> float:
    if (number := operand.number) is not None:
        return number
    if operand.variable is None:
        raise ValueError("neither a constant nor a variable")
    return numbers.from_bcd(variables[8 * operand.variable + 2 : 8 * operand.variable + 8])
