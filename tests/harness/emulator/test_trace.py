from itertools import pairwise

import pytest

from atari.memory_map import STMCUR
from harness import Atari
from harness.emulator import hooks, roms, trace
from harness.emulator.machine import Observer

LOOP = "10 FOR I=1 TO 600:A=I:NEXT I\n"


class Log(Observer):
    """Keeps all that it is told. With a `stride`, it asks for a pause that often."""

    def __init__(self, *, traces=True, stride=None):
        self.traces, self.stride = traces, stride
        self.addresses, self.pauses = [], []

    def attach(self, machine, program):
        return roms.statement_fetch(machine.setup)

    def ran(self, machine, statements):
        assert machine.statement == (self.addresses[-1] if self.addresses else None)
        self.addresses += statements

    def paused(self, machine):
        self.pauses.append(len(self.addresses))
        if self.stride:
            machine.pause_after(self.stride)

    def stopped(self, machine):
        if not self.traces:
            self.addresses.append(machine.word(STMCUR) + machine.registers.y)


@pytest.fixture
def logged(atari_settings):
    def logged(source, **options):
        with Atari(**atari_settings) as atari:
            atari.engine.observe(log := Log(**options))
            atari.run(source)
        return log

    return logged


def test_the_routine_fits_and_stops_where_we_expect():
    code = trace.code(bytes(4))
    assert trace.CODE + len(code) <= hooks.COUNTER
    assert [code[stop - trace.CODE - 1] for stop in (trace.PAUSED, trace.LOADING)] == [0, 0]


def test_the_log_holds_what_a_breakpoint_sees(logged):
    log = logged(LOOP)
    assert log.addresses == logged(LOOP, traces=False).addresses
    assert len(log.addresses) > 2 * trace.ROOM
    assert [b - a for a, b in pairwise(log.pauses)][-2:] == [trace.ROOM] * 2


@pytest.mark.parametrize("stride", [1, 112, 113, 500])
def test_it_pauses_after_as_many_statements_as_asked(logged, stride):
    log = logged(LOOP, stride=stride)
    assert log.addresses == logged(LOOP).addresses
    assert [b - a for a, b in pairwise(log.pauses)][-2:] == [stride] * 2


def test_a_stop_in_every_frame_loses_nothing(logged, atari):
    atari.engine.observe(log := Log())
    atari.run(LOOP, wait=False)
    while atari.state != "ready":
        atari.run_frames(1)
    assert log.addresses == logged(LOOP).addresses


def test_a_program_runs_on_when_its_observer_has_gone(atari):
    atari.engine.observe(log := Log())
    atari.run("10 A=A+1:GOTO 10\n", wait=False)
    while len(log.addresses) < 100:
        atari.run_frames(1)
    atari.engine.machine.forget(log)
    told, before = len(log.addresses), atari.vars["A"]
    atari.run_frames(300)
    assert len(log.addresses) == told
    assert atari.vars["A"] > before + trace.ROOM
