"""The contest's rules, as far as a listing shows them."""

from collections.abc import Iterator

from atari import memory_map
from atari.basic.checks.portability import PEEKS, peeked
from atari.basic.checks.subject import Site, Subject, Word
from atari.basic.contest import LOADS_DATA, ContestCategory, exclusion
from atari.basic.dialects import tokens
from atari.listing import Diagnostic

_NO_MACHINE_CODE = "the contest allows no machine code"
_NO_LOADING = "only PLUS allows the loading of data"
_NO_PARTS = "the contest allows no loading of program parts"
_NO_CHANGING = "the contest allows no self-changing code"

_STORAGE_DEVICES = (b"C", b"D", b"H")
_READ = 4
"""The bit of OPEN's mode that allows reading."""
_FORCED_READ = 13
"""The editor's mode in which it enters the lines on the screen by itself."""
_PROGRAM_POINTERS = range(memory_map.STMTAB, memory_map.STARP)
_VECTORS = (*memory_map.INTERRUPT_VECTORS, *memory_map.VBLANK_VECTORS)


def size(subject: Subject, category: ContestCategory) -> Iterator[Diagnostic]:
    """Too many lines, and lines that are too long."""
    name, width, most = category
    if len(lines := list(subject.typed)) > most:
        cause = f"the program has {len(lines)} lines, and {name} allows {most}"
        yield subject.firsts[lines[most]].finding(0, cause, end=len(subject.typed[lines[most]]))
    for line, text in subject.typed.items():
        if len(text) > width:
            cause = f"it has {len(text)} characters, {len(text) - width} more than {name} allows"
            first = subject.firsts[line]._replace(is_numbered=True)  # it is about that line
            yield first.finding(width if subject.listing else 0, cause, end=len(first.source.data))


def conduct(subject: Subject, category: ContestCategory) -> Iterator[Diagnostic]:
    """Machine code, the loading of files, and code that changes itself.

    What is certain is an error, and what depends on a value or a purpose is a warning.
    """
    if subject.sites and (cause := exclusion(category, subject.program.dialect)):
        first = subject.sites[0]
        yield first.finding(first.at, cause)
    for site in subject.sites:
        if site.keyword in ("LOAD", "CLOAD", "ENTER") or (site.keyword == "RUN" and site.words):
            yield site.finding(site.at, f"{site.keyword} reads a program: {_NO_PARTS}")
        elif site.keyword == "OPEN" and category.name not in LOADS_DATA:
            yield from _open(site)
        elif site.keyword == "BRUN":
            yield site.finding(site.at, f"BRUN runs machine code: {_NO_MACHINE_CODE}")
        elif site.keyword == "BLOAD" and category.name not in LOADS_DATA:
            yield site.finding(site.at, f"BLOAD reads a file: {_NO_LOADING}")
        elif site.keyword in ("DEL", "RENUM"):
            yield site.finding(site.at, f"{site.keyword} changes the program: {_NO_CHANGING}")
        elif site.keyword in ("POKE", "DPOKE"):
            yield from _poke(site)
    for site, index, word in subject.words(tokens.USR, *PEEKS):
        if word.token == tokens.USR:
            yield site.finding(word.at, f"USR calls machine code: {_NO_MACHINE_CODE}")
        elif (address := peeked(site, index)) in _PROGRAM_POINTERS:
            function = site.dialect.operators[word.token]
            cause = f"{function}({address}) finds the program in memory: {_NO_CHANGING}"
            yield site.finding(word.at, cause, warning=True)


def _open(site: Site) -> Iterator[Diagnostic]:
    arguments = _arguments(site)
    if len(arguments) != 4 or not all(arguments):
        return
    mode, file = _constant(arguments[1]), arguments[3][0]
    named = file.token == tokens.STRING
    if (named and file.value[:1] not in _STORAGE_DEVICES) or (
        mode is not None and not mode & _READ
    ):
        return
    sure = named and mode is not None
    cause = f"OPEN {'reads' if sure else 'may read'} a file: {_NO_LOADING}"
    yield site.finding(site.at, cause, warning=not sure)


def _poke(site: Site) -> Iterator[Diagnostic]:
    address, *value = map(_constant, _arguments(site))
    if address == memory_map.ICAX1 and value in ([_FORCED_READ], [None]):
        cause = (
            f"{site.keyword} {address},{_FORCED_READ} enters lines from the screen: {_NO_CHANGING}"
        )
        yield site.finding(site.at, cause, warning=value == [None])
    elif address in _VECTORS:
        cause = f"{site.keyword} {address} moves an interrupt's vector: {_NO_MACHINE_CODE}"
        yield site.finding(site.at, cause, warning=True)


def _arguments(site: Site) -> list[list[Word]]:
    arguments: list[list[Word]] = [[]]
    for word in site.words:
        if word.token == tokens.COMMA:
            arguments.append([])
        else:
            arguments[-1].append(word)
    return arguments


def _constant(words: list[Word]) -> int | None:
    number = words[0].number if len(words) == 1 else None
    return None if number is None else round(number)
