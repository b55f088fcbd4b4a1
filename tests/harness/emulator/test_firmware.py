"""What Atari's own ROMs taught us, checked without them."""

import pytest

from harness import Atari, BasicError
from harness.emulator import cursors, firmware, hooks
from harness.emulator.firmware import polls
from harness.emulator.firmware.places import Swap
from tests.support import machine_of

ROWCRS, TXTROW, SWPFLG = 0x54, 0x290, 0x7B


def memory_with(pieces):
    memory = bytearray(0x10000)
    for address, code in pieces.items():
        data = bytes.fromhex(code)
        memory[address : address + len(data)] = data
    return memory


def test_of_two_reads_that_look_alike_peek_is_the_one_that_makes_an_integer():
    basic = firmware.basic(
        memory_with(
            {
                0xA100: "20 00 A2  A0 00  B1 D4 4C 00 A5",  # another function
                0xA110: "20 10 A2  A0 00  B1 D4 4C 00 A5",
                0xA210: "20 00 A3  4C 00 A4",
                0xA400: "20 D2 D9  B0 01  60",
                0xA600: "BD 70 02",
                0xA700: "A5 BD 30 15 85 A1",
            }
        )
    )
    assert [(poll.site, poll.base) for poll in basic.polls] == [(0xA110, None), (0xA600, 0x270)]
    assert (basic.error, basic.error_number) == (0xA719, 0xB9)


@pytest.mark.parametrize("form", ["stopping", "noting"])
@pytest.mark.parametrize("refused", [False, True])
def test_our_peek_for_revision_c_takes_the_cycles_of_its_own(form, refused):
    """Seeded RND would show a cycle more. The stand-in has the same calls and jumps as the ROM."""
    site, pop, to_integer, convert, result = 0x600, 0x640, 0x650, 0x630, 0x660
    stand_in = {
        site: "20 20 06  A0 00  B1 D4  4C 60 06",
        0x620: "20 40 06  4C 30 06",
        convert: "20 50 06  B0 01  60  00",
        pop: "60",
        to_integer: "38 60" if refused else "18 60",
        result: "00",
    }

    def cycles(*, hooked):
        with Atari(seed=1, roms="") as atari:
            atari.run("10 POKE 559,0\n20 GOTO 20", wait=False)
            atari.run_frames(60)
            machine = machine_of(atari)
            for address, code in stand_in.items():
                machine.monitor.write(address, bytes.fromhex(code))
            if hooked:
                poll = polls.with_address(site, pop, to_integer, convert + 6, result)
                machine.monitor.write(*(routine := getattr(poll, form)))
                machine.monitor.write(site, polls.absolute(poll.opcode, routine.address))
            machine.monitor.write(0xD4, b"\x00\x07")
            machine.monitor.jump(site)
            before = machine.cycles
            machine.monitor.resume()
            return machine.monitor.registers.pc, machine.cycles - before

    assert cycles(hooked=True) == cycles(hooked=False)


def test_the_hooks_fit_their_page_and_keep_apart(atari):
    atari.run("10 END")
    found = [*machine_of(atari).hooks.basic.polls[:1], polls.indexed(0, 0x270)]
    for peek in (found[0], polls.with_address(0, 0, 0, 0, 0)):
        routines = sorted([peek.stopping, peek.noting, found[1].stopping, found[1].noting])
        starts = [routine.address for routine in routines[1:]] + [hooks.RELAUNCH]
        assert all(at + len(code) <= end for (at, code), end in zip(routines, starts, strict=True))


def exchanging(memory):
    """Each state that Atari's OS passes through while it exchanges the cursors."""
    for x in range(11, -1, -1):
        yield cursors.Cpu(0, x, 0xF0, 0)
        memory[0x1F0] = saved = memory[ROWCRS + x]
        yield cursors.Cpu(memory[TXTROW + x], x, 0xEF, 6)
        memory[ROWCRS + x] = memory[TXTROW + x]
        yield cursors.Cpu(memory[TXTROW + x], x, 0xEF, 8)
        yield cursors.Cpu(saved, x, 0xF0, 9)
        memory[TXTROW + x] = saved
        yield cursors.Cpu(saved, x, 0xF0, 12)
        yield cursors.Cpu(saved, (x - 1) % 256, 0xF0, 13)
    yield cursors.Cpu(0, 255, 0xF0, 19)
    memory[SWPFLG] ^= 0xFF
    yield cursors.Cpu(0, 255, 0xF0, 21)


def test_the_cursors_are_put_to_rest_from_any_point_of_their_exchange():
    graphics, window = bytes(range(1, 13)), bytes(range(21, 33))
    memory = memory_with({ROWCRS: graphics.hex(), TXTROW: window.hex(), 0x2BF: "04"})
    swap = Swap(0, torn={8: "stack", 9: "a"}, byte_done=12, end=21)
    for _ in ("there", "and back"):
        for cpu in exchanging(memory):
            rested = cursors.at_rest(memory, cpu, swap)
            assert (rested[ROWCRS:][:12], rested[TXTROW:][:12]) == (graphics, window)


@pytest.mark.parametrize("machine", ["xl", "800"])
def test_a_strict_split_screen_is_read_right_while_printing_and_at_an_error(machine):
    with Atari(machine=machine, strict=True) as atari:
        atari.run('10 GRAPHICS 2:? #6;"BIG":INPUT A:FOR I=1 TO 300:? "SMALL":NEXT I:A=1/0')
        atari.type("1\n{WAIT 5}")
        for _ in range(100):
            atari.run_frames(1)
            assert atari.screen.lines[0].strip() == "BIG"
        with pytest.raises(BasicError, match="error 11 at line 10"):
            atari.wait()
        assert "ERROR" in str(atari.text_window).upper()
