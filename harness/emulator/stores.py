"""Works out when each video register was written, from a few stops of the CPU.

At a stop, the monitor gives the registers' values, and the last 64 instructions with the beam's
place at each. So between two stops, we know which registers have changed, and which instructions
stored something in a chip. If each register was stored at most once, that gives every write its
value and its cycle. If not, the stops were too far apart.
"""

from collections.abc import Sequence

from harness.emulator.history import Beam, Instruction, Look

Stored = tuple[int, int, str, int]
"""The scan line and the cycle of a write, the register's name, and its new value."""

_GTIA = [
    *(f"{name}{n}" for name in ("HPOSP", "HPOSM", "SIZEP") for n in range(4)),
    *("SIZEM", "GRAFP0", "GRAFP1", "GRAFP2", "GRAFP3", "GRAFM"),
    *(f"{name}{n}" for name in ("COLPM", "COLPF") for n in range(4)),
    *("COLBK", "PRIOR", "VDELAY", "GRACTL", None, None),
]
_ANTIC = [
    *("DMACTL", "CHACTL", "DLISTL", "DLISTH", "HSCROL", "VSCROL", None, "PMBASE", None, "CHBASE"),
    *[None] * 6,
]
_PAGES = {0xD0: _GTIA, 0xD4: _ANTIC}
"""The registers that bear on the picture. They repeat all through their page."""
ADDRESSES = {
    name: 256 * page + n for page, names in _PAGES.items() for n, name in enumerate(names) if name
}
_SELF_CHANGING = ("GRAF", "DLIST")
"""These change without any store, as ANTIC fetches."""

_ABSOLUTE = {0x8C, 0x8D, 0x8E, 0x8F, 0x0E, 0x2E, 0x4E, 0x6E, 0xCE, 0xEE}  # stores, shifts, DEC, INC
_INDEXED, _INDIRECT = {0x99, 0x9D}, {0x81, 0x91}  # STA
OPCODES = bytes(sorted(_ABSOLUTE | _INDEXED | _INDIRECT))
"""The instructions that can write to a chip."""
_LINE_END = 114


def between(before: Look, after: Look, ran: Sequence[Instruction]) -> list[Stored] | None:
    """The writes from one stop to the next, or None if they cannot be told apart.

    `ran` has the instructions between the two, or at least all those among `OPCODES`.
    """
    named: dict[str, Beam] = {}
    unnamed: list[Beam] = []
    for instruction in ran:
        opcode, page = instruction.code[0], instruction.code[-1]
        (line, _), (next_line, cycle) = instruction.began, instruction.ended
        moment = line, cycle if next_line == line else _LINE_END
        if opcode in _INDIRECT or (opcode in _INDEXED and 0xCF <= page <= 0xD4):
            unnamed.append(moment)
        elif opcode in _ABSOLUTE and (registers := _PAGES.get(page)):
            name = registers[instruction.code[1] % len(registers)]
            if name in named:
                return None
            if name:
                named[name] = moment

    changed = {name for name, _ in after.chips.items() - before.chips.items()} & ADDRESSES.keys()
    others = [name for name in changed - named.keys() if not name.startswith(_SELF_CHANGING)]
    if len(unnamed) > 1 or len(others) > len(unnamed) or (unnamed and named and not others):
        return None
    last = max([*named.values(), *unnamed], default=before.beam)
    moments = {name: last for name in changed if name.startswith("GRAF")}
    moments |= named | dict(zip(others, unnamed, strict=False))
    return sorted((*moment, name, after.chips[name]) for name, moment in moments.items())
