import pytest

from atari import keys
from harness import Atari, BasicError, EmulatorError, Hang

ECHO = '10 OPEN #1,4,0,"K:"\n20 GET #1,K:N=N+1:GOTO 20'


def test_every_byte_can_be_typed(atari, listing):
    atari.run(listing(ECHO))
    # The OS gives the editing keys no inverse form, and AltirraOS counts | among them.
    never_inverse = {*range(0x9C, 0xA0), *range(0xFC, 0x100)}
    for count, byte in enumerate(sorted(set(range(256)) - never_inverse), start=1):
        atari.press(keys.for_byte(byte).name)
        assert (atari.vars["K"], atari.vars["N"]) == (byte, count)


@pytest.mark.parametrize(("key", "code"), [("UP", 28), ("CTRL-A", 1), ("SHIFT-2", 34), ("ESC", 27)])
def test_named_keys(atari, listing, key, code):
    atari.run(listing(ECHO))
    atari.press(key)
    assert atari.vars["K"] == code


def test_caps_is_taken_by_the_os_and_changes_the_next_key(atari, listing):
    atari.run(listing(ECHO))
    atari.type("{CAPS}A")
    assert (atari.vars["K"], atari.vars["N"]) == (ord("a"), 1)


def test_doubled_keys_all_arrive(atari, listing):
    atari.run(listing("10 DIM A$(40):INPUT A$"))
    assert atari.state == "waiting"
    atari.type("LL OOO QWER 7890\n")
    assert (atari.vars["A$"], atari.state) == ("LL OOO QWER 7890", "ready")


def test_direct_commands_need_no_program(atari):
    atari.enter('DIM A$(9):A$="a⟦b⟧↰":PRINT 6*7')
    assert "42" in atari.screen
    assert atari.vars["A$"] == "a⟦b⟧↰"


def test_variables_are_read_and_written(atari, listing):
    atari.run(
        listing(
            "10 DIM S$(5),V(2),G(1,2):X=-1.5:V(1)=4:G(1,2)=7:G(0,1)=3:INPUT K\n"
            '20 ? X;"/";S$;"/";V(2);"/";G(1,0)'
        )
    )
    assert (atari.vars["x"], atari.vars["V"][1], atari.vars["G()"][1][2]) == (-1.5, 4, 7)
    assert atari.vars["G"][0][1] == 3
    atari.vars["X"], atari.vars["S$"] = 0.25, "HI"
    atari.vars["V"], atari.vars["G"] = [1, 2, 3], [[4, 5, 6], [7, 8, 9]]
    atari.enter("0")
    assert "0.25/HI/3/7" in atari.screen


def test_a_bad_variable_is_explained(atari, listing):
    atari.run(listing("10 DIM S$(2),V(1):END :DIM T$(1)"))
    with pytest.raises(KeyError, match=r"no variable Q; it has S\$, V\(\), T\$"):
        atari.vars["Q"]
    with pytest.raises(KeyError, match="not been dimensioned"):
        atari.vars["T$"]
    with pytest.raises(ValueError, match="room for 2"):
        atari.vars["S$"] = "ABC"
    with pytest.raises(ValueError, match="holds 2 numbers"):
        atari.vars["V"] = [1]


@pytest.mark.parametrize("mode", [0, 2, 7, 24])
def test_an_error_has_its_number_meaning_and_line(atari, listing, mode):
    with pytest.raises(BasicError, match=r"error 11 at line 20: .*zero") as caught:
        atari.run(listing(f"10 GRAPHICS {mode}\n20 A=1/0"))
    assert (caught.value.code, caught.value.line, atari.state) == (11, 20, "error")


def test_a_trapped_or_printed_error_is_not_one(atari, listing):
    atari.run(listing('10 TRAP 20:A=1/0\n20 ? "ERROR- 11 AT LINE 10"'))
    assert (atari.state, atari.error) == ("ready", None)


def test_a_loop_stops_at_the_limit_in_frames(listing):
    with Atari(limit=2500) as atari:
        with pytest.raises(Hang, match="2,500 frames; it is at line 10"):
            atari.run(listing("10 GOTO 10"))
        assert (atari.frames, atari.state) == (2500, "running")


def test_frames_agree_with_the_atari_clock(atari, listing):
    atari.run(listing(ECHO))
    atari.run_frames(1)
    frames, clock = atari.frames, atari.peek(20)
    atari.run_frames(100)
    assert (atari.frames - frames, (atari.peek(20) - clock) % 256) == (100, 100)
    atari.press("A")
    assert atari.vars["K"] == 65


def test_a_seed_decides_rnd(listing):
    def draw(seed):
        with Atari(seed=seed) as atari:
            atari.run(listing("10 A=RND(0)"))
            return atari.vars["A"]

    assert draw(5) == draw(5) != draw(6)


def test_a_rom_of_the_wrong_size_is_refused(tmp_path):
    (tmp_path / "os.rom").write_bytes(bytes(100))
    with pytest.raises(EmulatorError, match=r"os\.rom: has 100 bytes, but an OS ROM"):
        Atari(os_rom=tmp_path / "os.rom").run("poker")
