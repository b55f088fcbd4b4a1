"""``pyatari play`` as a person meets it: through a pseudo-terminal, on the real emulator."""

import codecs
import os
import re
import select
import shlex
import signal
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import pytest

from atari.disk import Disk
from atari.picture.palette import palette
from tests.support import xex

F4, F5, F7, F8, F9 = "\x1bOS", "\x1b[15~", "\x1b[18~", "\x1b[19~", "\x1b[20~"
LEFT = "\x1b[D"
IDLE = '10 PRINT "HELLO"\n20 GOTO 20\n'
WRITER = '10 OPEN #1,8,0,"D:BANK":PRINT #1;250:CLOSE #1:PRINT "WRITTEN"\n'
PIECE = re.compile(r"\x1b\[([?\d;]*)([A-Za-z])|([^\x1b])")


class Player:
    """Starts the command on a terminal, and keeps the picture that the terminal would show."""

    def __init__(self, folder, args, size):
        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.slave, size)
        self.modes = termios.tcgetattr(self.slave)
        self.temporary = folder / "temporary files"
        self.temporary.mkdir(exist_ok=True)
        settings = {"TERM": "xterm", "COLORTERM": "truecolor", "TMPDIR": str(self.temporary)}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "harness", "play", "--terminal", *args],
            stdin=self.slave,
            stdout=self.slave,
            stderr=subprocess.PIPE,
            text=True,
            cwd=folder,
            env=os.environ | settings,
            process_group=0,
        )
        self.decode = codecs.getincrementaldecoder("utf-8")().decode
        self.output, self.done, self.cells, self.at, self.pen = "", 0, {}, (1, 1), ""

    def listen(self):
        if select.select([self.master], [], [], 0.02)[0]:
            self.output += self.decode(os.read(self.master, 1 << 16))
        while piece := PIECE.match(self.output, self.done):
            self.done = piece.end()
            numbers, command, glyph = piece.groups()
            if glyph:
                self.cells[self.at] = glyph, self.pen
                self.at = self.at[0], self.at[1] + 1
            elif command == "H":
                self.at = tuple(map(int, numbers.split(";")))
            elif command == "m":
                self.pen = numbers
            elif command == "J" or numbers == "?1049":
                self.cells.clear()

    @property
    def text(self):
        rows = ([self.cells.get((y, x), " ")[0] for x in range(1, 81)] for y in range(1, 31))
        return "\n".join("".join(row).rstrip() for row in rows)

    def until(self, condition):
        deadline = time.monotonic() + 10
        while not condition():
            assert time.monotonic() < deadline, self.text
            self.listen()

    def sees(self, text):
        self.until(lambda: text in self.text or self.process.poll() is not None)
        assert text in self.text, self.process.stderr.read()

    def types(self, text):
        os.write(self.master, text.encode())

    def has_its_terminal_back(self):
        restored = termios.tcgetattr(self.slave) == self.modes
        return restored and self.output.endswith("\x1b[?25h\x1b[?1049l")

    def leaves(self):
        """The exit status and the message, once it is clear that nothing is left behind."""
        self.until(lambda: self.process.poll() is not None)
        self.until(lambda: not select.select([self.master], [], [], 0)[0])
        assert not self.output or self.has_its_terminal_back()
        assert not list(self.temporary.iterdir())
        return self.process.returncode, self.process.stderr.read()


@pytest.fixture
def play(tmp_path):
    players = []

    def start(source, *args, size=(24, 80)):
        if source:
            (tmp_path / "game.bas").write_text(source, encoding="utf-8")
        players.append(Player(tmp_path, ["game.bas"] * bool(source) + list(args), size))
        return players[-1]

    yield start
    for player in players:
        player.process.kill()
        player.process.communicate()
        for end in (player.master, player.slave):
            with suppress(OSError):
                os.close(end)


def rgb(colour):
    return ";".join(map(str, palette()[3 * colour : 3 * colour + 3]))


def emulator_of(pid):
    table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,comm="], text=True)
    rows = [line.split(None, 2) for line in table.splitlines()]
    return next((int(a) for a, b, name in rows if int(b) == pid and "atari800" in name), None)


def test_text_has_its_colours_inverse_video_and_glyphs(play):
    player = play('10 GRAPHICS 0:POKE 710,52:POKE 709,12:PRINT "♥⟦X⟧!"\n20 GOTO 20\n')
    player.sees("♥X!")
    assert player.cells[1, 3] == ("♥", f"38;2;{rgb(60)};48;2;{rgb(52)}")
    assert player.cells[1, 4] == ("X", f"38;2;{rgb(52)};48;2;{rgb(60)}")
    player.sees("F9 quit")
    player.types(F8)
    player.sees("▀▀▀▀")
    player.types(F9)
    assert player.leaves() == (0, "")


def test_a_game_with_a_player_comes_up_as_a_picture_and_f8_gives_its_text(play):
    player = play('10 POKE 53261,255:POKE 53248,100:PRINT "SCORE"\n20 GOTO 20\n')
    player.sees("▀▀▀▀")
    player.types(F8)
    player.sees("SCORE")


def test_large_text_and_pixels_have_the_text_window_below(play):
    player = play(
        '10 GRAPHICS 2:PRINT #6;"BIG":PRINT "small":OPEN #1,4,0,"K:":GET #1,K\n'
        '20 GRAPHICS 3:POKE 708,70:COLOR 1:PLOT 0,0:DRAWTO 39,0:PRINT "drawn":GET #1,K\n'
    )
    player.sees("small")
    player.sees("B I G")
    player.types(" ")
    player.sees("drawn")
    assert player.cells[1, 1][0] == "▀"
    assert player.cells[1, 1][1].startswith(f"38;2;{rgb(70)};")
    assert player.cells[10, 1] == ("▀", f"38;2;{rgb(0)};48;2;{rgb(0)}")


def test_a_paste_loses_no_key_while_the_program_is_busy(play):
    player = play(
        '10 DIM A$(99):PRINT "BUSY":POKE 20,0\n20 IF PEEK(20)<90 THEN 20\n'
        '30 INPUT A$:PRINT "GOT ";A$;LEN(A$)\n'
    )
    player.sees("BUSY")
    player.types("aabb The quick, 1+1 fox!\r")
    player.sees("GOT AABB THE QUICK, 1+1 FOX!24")


def test_a_game_that_never_clears_764_still_gets_keys(play):
    player = play('10 POSITION 2,9:PRINT "KEY ";PEEK(764);"  ":GOTO 10\n')
    player.sees("KEY 255")
    for key, code in (("a", 63), ("A", 127)):
        player.types(key)
        player.sees(f"KEY {code}")


def test_rnd_holds_in_the_terminal(play):
    play('10 PRINT "GOT ";RND(0)\n', "--rnd", "1").sees("GOT 0.923798")


def test_stick_trigger_console_break_and_reset(play, ready, revision_c):
    player = play(
        '10 PRINT "GO"\n20 IF STICK(0)<>11 THEN 20\n30 IF STICK(0)<>15 THEN 30\n'
        '40 PRINT "MOVED"\n50 IF STRIG(0) THEN 50\n60 PRINT "FIRED"\n'
        '70 IF PEEK(53279)<>6 THEN 70\n80 PRINT "BEGUN"\n90 GOTO 90\n'
    )
    player.sees("GO")
    stopped = "LINE 90" if revision_c else "line 90"
    for key, answer in ((LEFT, "MOVED"), ("\t", "FIRED"), (F4, "BEGUN"), (F7, stopped)):
        player.types(key)
        player.sees(answer)
    player.types(F5)
    player.until(lambda: "BEGUN" not in player.text and ready in player.text)


def test_a_basic_error_leaves_the_player_at_the_prompt(play, revision_c):
    player = play("10 GOTO 99\n")
    player.sees("LINE 10" if revision_c else "line 10")
    player.types("?6*7000\r")
    player.sees("42000")
    player.types(F9)
    assert player.leaves() == (0, "")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_restores_the_terminal(play, number):
    player = play(IDLE)
    player.sees("HELLO")
    player.process.send_signal(number)
    assert player.leaves() == (128 + number, "")


def test_suspending_gives_the_terminal_back_and_resuming_redraws(play):
    player = play(IDLE)
    player.sees("HELLO")
    player.process.send_signal(signal.SIGTSTP)
    player.until(player.has_its_terminal_back)
    assert os.WIFSTOPPED(os.waitpid(player.process.pid, os.WUNTRACED)[1])
    player.process.send_signal(signal.SIGCONT)
    player.sees("HELLO")
    player.types(F9)
    assert player.leaves() == (0, "")


def test_a_killed_emulator_restores_the_terminal(play):
    player = play(IDLE)
    player.sees("HELLO")
    os.kill(emulator_of(player.process.pid), signal.SIGKILL)
    status, message = player.leaves()
    assert status == 3
    assert "atari800 was ended by signal 9" in message


def test_a_crash_restores_the_terminal(play):
    status, message = play("10 POKE 1536,2:X=USR(1536)\n").leaves()
    assert status == 1
    assert message.startswith("game.bas: the Atari crashed")


def test_a_small_terminal_is_refused_and_a_shrunk_one_pauses(play):
    refusal = "the terminal is 30x10, but play needs 52x24 or 40x25\n"
    assert play(IDLE, size=(10, 30)).leaves() == (3, refusal)
    player = play(IDLE)
    player.sees("HELLO")
    termios.tcsetwinsize(player.slave, (10, 45))
    player.sees("Paused: the terminal is 45x10")
    termios.tcsetwinsize(player.slave, (30, 40))
    player.sees("HELLO")


def test_no_terminal_is_refused():
    command = [sys.executable, "-m", "harness", "play", "--terminal", "poker"]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (3, "")
    assert "play needs a display, or a terminal" in done.stderr


@pytest.fixture
def disk(cli):
    Path("writer.bas").write_text(WRITER)
    assert cli("build", "writer.bas", "-o", "game.atr").exit_code == 0
    return Path("game.atr").resolve()


def test_the_disk_is_changed_only_with_save(play, disk):
    before = disk.read_bytes()
    player = play(None, "game.atr")
    player.sees("WRITTEN")
    player.types(F9)
    assert "was not kept; to keep it, play with --save" in player.leaves()[1]
    assert disk.read_bytes() == before

    player = play(None, "game.atr", "--save")
    player.sees("WRITTEN")
    player.process.send_signal(signal.SIGINT)
    assert player.leaves() == (130, "game.atr: saved\n")
    assert Disk.from_bytes(disk.read_bytes(), "game").read("BANK") == b"250\x9b"


def python(code):
    return shlex.join([sys.executable, "-c", f"import sys, pathlib; {code}"])


@pytest.mark.parametrize(("argument", "prefix"), [("", ""), (" /disk:{}", "/disk:")])
def test_another_emulator_gets_a_copy_of_the_disk(cli, disk, argument, prefix):
    source = f"pathlib.Path(sys.argv[-1].removeprefix({prefix!r}))"
    command = python(f"pathlib.Path('got; $x').write_bytes({source}.read_bytes())") + argument
    assert cli("play", disk, "--emulator", command).exit_code == 0
    assert Path("got; $x").read_bytes() == disk.read_bytes()


def test_a_disk_that_changed_during_play_is_not_overwritten(cli, disk):
    played = disk.read_bytes()[:-1] + b"!"
    command = python(
        "copy = pathlib.Path(sys.argv[1]); copy.write_bytes(copy.read_bytes()[:-1] + b'!');"
        "pathlib.Path('game.atr').write_text('newer')"
    )
    assert "game-played-1.atr" in cli("play", disk, "--save", "--emulator", command).stderr
    assert disk.read_text() == "newer"
    assert Path("game-played-1.atr").read_bytes() == played


def test_the_window_ends_with_us(tmp_path):
    settings = {"DISPLAY": "none", "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    command = [sys.executable, "-m", "harness", "play", "poker"]
    with subprocess.Popen(
        command, env=os.environ | settings | {"TMPDIR": str(tmp_path)}
    ) as process:
        while not (emulator := emulator_of(process.pid)):
            assert process.poll() is None
        process.terminate()
    assert process.returncode == 128 + signal.SIGTERM
    assert not list(tmp_path.iterdir())
    with pytest.raises(ProcessLookupError):
        os.kill(emulator, 0)


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        (["--save"], 2, "--save needs a whole disk image"),
        (["--emulator", ""], 2, "the command is empty"),
        (["--emulator", "'altirra"], 2, "no closing quotation"),
        (["--emulator", "true", "--pal"], 2, "--pal does not go with --emulator"),
        (["--emulator", "true", "--rnd", "0"], 2, "--rnd does not go with --emulator"),
        (["--emulator", "./absent"], 3, "cannot start ./absent"),
        (["--emulator", "false"], 3, "false exited with status 1"),
    ],
)
def test_clear_refusals(cli, args, status, message):
    result = cli("play", "poker", *args)
    assert result.exit_code == status
    assert message in result.stderr


def test_a_dead_display_is_an_error(tmp_path):
    settings = {"DISPLAY": "", "WAYLAND_DISPLAY": str(tmp_path / "absent")}
    environment = {name: value for name, value in os.environ.items() if name != "SDL_VIDEODRIVER"}
    command = [sys.executable, "-m", "harness", "play", "poker"]
    done = subprocess.run(
        command, env=environment | settings, capture_output=True, text=True, timeout=30
    )
    assert done.returncode == 3
    assert "--terminal plays without a window" in done.stderr


def test_an_executable_that_never_clears_its_key_is_played(play, tmp_path):
    source = """
        print "GO" | a_key: lda 764 | cmp #63 | bne a_key
        b_key: lda 764 | cmp #21 | bne b_key
        left: lda 632 | cmp #11 | bne left | print "DONE" | rts
    """
    (tmp_path / "game.xex").write_bytes(xex(source))
    player = play(None, "game.xex")
    player.sees("GO")
    player.types("ab")
    player.until(lambda: player.types(LEFT) or "DONE" in player.text)
    player.types(F9)
    assert player.leaves() == (0, "")
