"""The files of an entry, and the ZIP that holds them."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from atari import Screen, atascii, keys
from atari.basic.checks import Subject
from atari.basic.contest import ContestCategory
from atari.disk import dos_name
from atari.disk.turbo_disk import turbo_disk
from atari.memory_map import CHARSET
from atari.picture import FONT_SIZE, Colours, draw_text, gif, png
from atari.turbo_basic import Interpreter
from harness.emulator.setup import Setup
from harness.entry import autoplay
from harness.entry.compiled import Compiled
from harness.errors import Hang
from harness.observe.pictures import Recorder
from harness.programs import Loaded, Notify
from harness.session import Atari, atari_with

_NO_DATE = (1980, 1, 1, 0, 0, 0)
"""The earliest that a ZIP can hold. With the real date, no two runs would give the same file."""

_HOW_TO_START = """\
How to start {title}

Machine: Atari {machine}, {video}, with BASIC switched {basic}.
Put {disk} in drive 1 and switch on. The program starts by itself, and needs no DOS.

atari800:  atari800 -{model} -{video_flag} -{basic_flag} {disk}
Altirra:   {enable} the internal BASIC in the system's settings, then boot {disk}

{again} starts it again.
The listing is on the disk too, as it was typed: {listed}, in ATASCII.
"""
_INTERPRETER = """\
The program is in Turbo-BASIC XL, which is on the disk and starts first. It needs an XL or XE.
"""


@dataclass(frozen=True)
class ContestEntry:
    """A program that fits `category`, and the machine that it is meant for."""

    subject: Subject | Compiled
    stem: str
    category: ContestCategory
    setup: Setup
    title: str | None = None
    author: str | None = None
    interpreter: Interpreter | None = None
    """The Turbo-BASIC XL that goes on the disk, if the program runs under it."""

    @property
    def heading(self) -> str:
        """The title, or else the program's name, with its author if there is one."""
        return (self.title or self.stem) + (f", by {self.author}" if self.author else "")

    @property
    def saved_name(self) -> str:
        if self.interpreter and self.interpreter.startup_file:
            return self.interpreter.startup_file
        return dos_name(self.stem, "XEX" if self.is_compiled else "BAS")

    @property
    def is_compiled(self) -> bool:
        return isinstance(self.subject, Compiled)

    @property
    def listed_name(self) -> str:
        return dos_name(self.stem, "LST")

    @property
    def disk_name(self) -> str:
        return dos_name(self.stem, "ATR").lower()

    def files(
        self, key_scripts: Sequence[str], frames: int, seed: int, notify: Notify
    ) -> dict[str, bytes]:
        """The ZIP's files by name, all but the description.

        The pictures come from a run of the disk that is handed in, with this `seed`. Each script
        is typed and gives one more screenshot; with none, `autoplay` finds some. Raises
        `ProgramError` if the program fails, or asks for no key within `frames` while there are keys
        to type.
        """
        program = self._on_its_disk()
        with atari_with(self.setup, seed) as atari, warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            found = [] if key_scripts else autoplay.scripts(atari, program, frames, notify)
            atari.engine.observe(recorder := Recorder())
            atari.run(program, wait=False)
            font = atari.read(CHARSET, FONT_SIZE)
            shots = list(_screenshots(atari, key_scripts, frames))
            for script in found:
                for step in script:
                    autoplay.perform(atari, step)
                shots.append(png(atari.screenshot()))
            play = recorder.gif()
        for flaw in dict.fromkeys([*(str(each.message) for each in caught), *recorder.flaws]):
            notify(f"{program.name}: warning: {flaw}")
        return {
            self.disk_name: program.disk(),
            "how-to-start.txt": self.how_to_start().encode(errors="replace"),
            "proof.txt": self.proof_text().encode(errors="replace"),
            "proof.png": png(draw_text(self.proof_screen(), font, Colours())),
            "listing.gif": gif(
                (draw_text(screen, font, Colours()), seconds)
                for screen, seconds in self.typing_frames()
            ),
            "play.gif": play,
            **{f"screenshot-{number}.png": shot for number, shot in enumerate(shots, 1)},
        }

    def _on_its_disk(self) -> Loaded:
        subject = self.subject
        if isinstance(subject, Compiled):
            program = Loaded(subject.name, self.stem, None, executable=subject.executable)
        else:
            program = Loaded(subject.name, self.stem, subject.program.to_bytes())
            program = replace(program, dialect=subject.program.dialect)
        listing = b"".join(text + bytes([atascii.EOL]) for text in subject.typed.values())
        beside = {self.listed_name: listing}
        if self.interpreter:
            return replace(program, image=turbo_disk(self.interpreter, program.saved, beside))
        return replace(program, image=program.disk(beside))

    def bare_description(self) -> str:
        """What stands in for the author's description, if there is none."""
        kind, basic = ("A compiled BASIC", "off") if self.is_compiled else ("An Atari BASIC", "on")
        if self.interpreter:
            kind = "A Turbo-BASIC XL"
        return (
            f"{self.heading}\n\n"
            f"{kind} program for the {self.category.name} category of the BASIC 10 Liner"
            f" contest.\nBoot {self.disk_name} with BASIC switched {basic}: see how-to-start.txt.\n"
        )

    def how_to_start(self) -> str:
        video, is_xl = "PAL" if self.setup.pal else "NTSC", self.setup.machine == "xl"
        steps = _HOW_TO_START.format(
            title=self.heading,
            machine="800XL" if is_xl else self.setup.machine.upper(),
            model="xl" if is_xl else "atari",
            video=video,
            video_flag=video.lower(),
            disk=self.disk_name,
            basic="off" if self.is_compiled else "on",
            basic_flag="nobasic" if self.is_compiled else "basic",
            enable="disable" if self.is_compiled else "enable",
            again="RESET"
            if self.is_compiled
            else f'From BASIC\'s prompt, RUN "D:{self.saved_name}"',
            listed=self.listed_name,
        )
        return steps + _INTERPRETER if self.interpreter else steps

    def proof_text(self) -> str:
        """Each line as it is typed, with its length."""
        name, width, most = self.category
        typed = self.subject.typed
        rows = [
            f"{self.heading}: {name} allows {most} lines of {width} characters.",
            f"Lines: {len(typed)}. The longest has {max(map(len, typed.values()))} characters.",
            "Each glyph below is one character. Inverse video shows only in proof.png.",
        ]
        for line, text in typed.items():
            rows += ["", f"Line {line}: {len(text)} of {width}", atascii.glyphs(text)]
        return "\n".join(rows) + "\n"

    def proof_screen(self) -> Screen:
        """Each line in a box of just the category's size, so that it is seen to fit."""
        name, width, _ = self.category
        columns = 64 if width % 64 == 0 else 40
        title = f"{self.saved_name}  {name}: {width // columns} ROWS OF {columns}"
        cells = title.encode().ljust(columns) + (b"1234567890" * 7)[:columns]
        for line, text in self.subject.typed.items():
            heading = f"LINE {line}: {len(text)} OF {width} CHARACTERS".encode().ljust(columns)
            cells += bytes(byte | atascii.INVERSE for byte in heading) + text.ljust(width)
        return Screen(cells, columns)

    def typing_frames(self) -> Iterator[tuple[Screen, float]]:
        """The proof as it fills row by row, with the seconds for each step."""
        proof = self.proof_screen()
        for end in range(proof.width, len(proof.cells), proof.width):
            yield Screen(proof.cells[:end].ljust(len(proof.cells)), proof.width), 0.1
        yield proof, 10


def _screenshots(atari: Atari, key_scripts: Sequence[str], frames: int) -> Iterator[bytes]:
    """One of the first screen, and one after each script. A program need not ask for input."""
    atari.limit = frames
    scripts = [keys.parse(script) for script in key_scripts]
    while scripts and scripts[0] and isinstance(scripts[0][0], keys.NextRnd):
        atari.type(str(scripts[0].pop(0)), wait=False)  # as in `run`, before the program starts
    with suppress(Hang):
        atari.wait()
    yield png(atari.screenshot())
    for script in scripts:
        for step in script:
            if isinstance(step, keys.Key) and atari.engine.machine.has_basic:
                atari.wait()  # a key that nobody asks for is a mistake
            with suppress(Hang):
                atari.type(str(step))
        yield png(atari.screenshot())


def archive(files: Mapping[str, bytes]) -> bytes:
    """A ZIP that depends on nothing but `files`."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as zipped:
        for name, content in files.items():
            info = zipfile.ZipInfo(name, _NO_DATE)
            info.create_system, info.external_attr = 3, 0o100644 << 16  # a plain Unix file
            zipped.writestr(info, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()
