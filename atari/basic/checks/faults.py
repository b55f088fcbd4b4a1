"""Statements that stop the program with an error when they are reached."""

from collections.abc import Iterator

from atari.basic.checks.subject import Site, Subject
from atari.basic.dialects import keywords, tokens
from atari.basic.jumps import TRAP_OFF, targets
from atari.basic.statements import MAX_LINE_NUMBER, MAX_LINE_SIZE, cannot_end_full_line
from atari.listing import Diagnostic

_MEANT_AS_OFF = (0, MAX_LINE_NUMBER)
_TURBO = "Turbo-BASIC XL"
_AT_FULL_LENGTH = {"IF": "fails when it is true (error 12)", "FOR": "gets a wrong step"}

FOREIGN_FUNCTIONS = {
    name: dialect
    for dialect, names in {
        "Microsoft BASIC": "TAB( SPC( TAN( POS( FIX( LEFT$ MID$ RIGHT$ STRING$ SPACE$",
        _TURBO: "DPEEK( RAND( FRAC( TRUNC( INSTR( UINSTR( DEC( HEX$ INKEY$ TIME$",
        "BASIC XL": "RANDOM( FIND( SYS( ERR( HSTICK( VSTICK( BUMP( PMADR( PEN(",
    }.items()
    for name in names.split()
}


def error_lines(subject: Subject) -> Iterator[Diagnostic]:
    """Lines that BASIC stored although it refused them."""
    for site in subject.sites:
        if site.statement.token == keywords.ERROR:
            yield site.finding(site.at, "it was stored with a syntax error (error 17)")


def missing_lines(subject: Subject) -> Iterator[Diagnostic]:
    """Jumps to a line that the program does not have."""
    reservation = unless_entered(subject)
    for site in subject.sites:
        if site.keyword in ("RESTORE", "LIST"):  # these go on to the next line there is
            continue
        for start, _, line in targets(site.statement):
            if line is None or line in subject.typed or subject.gaps.may_be_line(line):
                continue
            at, cause = site.words[start].at, f"there is no line {line} to jump to"
            if site.keyword != "TRAP":
                code = _jump_error(line)
                cause += f" (error {code}){reservation}"
                yield site.finding(at, cause, warning=bool(reservation))
            elif line not in TRAP_OFF:
                mild = bool(reservation) or line in _MEANT_AS_OFF
                cause += f"{reservation}; TRAP 40000 turns it off"
                yield site.finding(at, cause, warning=mild)


def _jump_error(line: int) -> int:
    """The error that BASIC gives for a jump to this missing line."""
    if not 0 <= line <= 0xFFFF:
        return 3
    return 7 if line > MAX_LINE_NUMBER else 12


def unset_targets(subject: Subject) -> Iterator[Diagnostic]:
    """``GOTO LOOP``, where LOOP was meant as a label."""
    for site in subject.sites:
        for start, end, _ in targets(site.statement):
            word = site.words[start]
            unset = word.name and word.name not in subject.assigned and end == start + 1
            # A short name that is left at 0 is a cheap way to name the first line.
            as_zero = len(word.name) <= 2 and 0 in subject.typed
            unset = unset and not subject.may_be_in_a_gap(word.name)
            if unset and not as_zero and site.keyword not in ("RESTORE", "LIST"):
                cause = (
                    f"{word.name} is a variable that is never given a value, so this names line 0"
                )
                hint = "Atari BASIC has no labels"
                if site.dialect.has_labels:
                    hint = "a label is named by GO#, EXEC or TRAP #"
                yield site.finding(word.at, f"{cause}; {hint}", warning=True)


def undimensioned(subject: Subject) -> Iterator[Diagnostic]:
    """Arrays and strings that no DIM names."""
    reservation = unless_entered(subject)
    for name, (site, word) in subject.variables.items():
        if name[-1] in "$(" and name not in subject.sized and not subject.may_be_in_a_gap(name):
            what = f"string {name}" if name.endswith("$") else f"array {name})"
            cause = f"the {what} is never dimensioned"
            following = site.words[site.words.index(word) + 1 :]
            part = bool(following) and following[0].token == tokens.SUBSTRING_OPEN
            cause += f" (error {5 if part else 9}){reservation}"
            yield site.finding(word.at, cause + _as_function(name, site), warning=bool(reservation))


def _as_function(name: str, site: Site) -> str:
    """A hint to add, if another dialect has a function of this name."""
    dialect, own = FOREIGN_FUNCTIONS.get(name), _TURBO if site.is_turbo else "Atari BASIC"
    if dialect in (None, own):
        return ""
    hint = f"; {name.rstrip('(')} is a function in {dialect}, but not in {own}"
    return f"{hint}; --dialect turbo reads it so" if dialect == _TURBO else hint


def unless_entered(subject: Subject) -> str:
    """A reservation to add, if the program takes in more lines as it runs."""
    merges = any(site.keyword == "ENTER" for site in subject.sites)
    merges = merges or "ENTER" in subject.gaps.keywords
    return ", unless ENTER brings that in" if merges else ""


def full_lines(subject: Subject) -> Iterator[Diagnostic]:
    """At the end of a full line, the offset at which a statement looks for more overflows."""
    lasts = {site.line: site for site in subject.sites}
    for line in subject.program.lines:
        site = lasts.get(line.number)
        if not site or len(line.tokens) < MAX_LINE_SIZE:
            continue
        has_step = any(word.token == tokens.STEP for word in site.words)
        if has_step or not cannot_end_full_line(site.statement, site.dialect):
            continue
        name = "block IF" if site.keyword == "IF" else site.keyword
        effect = _AT_FULL_LENGTH.get(site.keyword, "goes on into the start of the line")
        cause = f"the {name} that ends a line of exactly {MAX_LINE_SIZE} bytes {effect}"
        yield site.finding(site.at, f"{cause}; shorten or split the line")
