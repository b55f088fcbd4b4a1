"""The names of procedures and labels in Turbo-BASIC XL: each must be given once, as one kind."""

from collections.abc import Iterator

from atari.basic.checks.faults import unless_entered
from atari.basic.checks.structure import Structure
from atari.basic.checks.subject import Site, Subject, Word
from atari.basic.dialects import turbo_tokens
from atari.basic.statements import LABEL_MARK
from atari.listing import Diagnostic

_NOUNS = {"PROC": "procedure", "#": "label"}
_ERRORS = {"PROC": 29, "#": 30}


def named(site: Site) -> tuple[str, list[Word]]:
    """The keyword that must give the names which this statement uses, and those names."""
    if site.keyword in ("PROC", "#", "EXIT"):  # EXIT does not look at its operand
        return "", []
    calls = site.keyword == "EXEC" or any(w.token == turbo_tokens.ON_EXEC for w in site.words)
    return "PROC" if calls else "#", [w for w in site.words if w.name.endswith(LABEL_MARK)]


def missing(subject: Subject) -> Iterator[Diagnostic]:
    """Names that nothing gives, or that are of the other kind."""
    labels, reservation = Structure(subject.sites).labels, unless_entered(subject)
    for site in subject.sites:
        keyword, words = named(site)
        for word in words:
            name, code = word.name.removesuffix(LABEL_MARK), _ERRORS[keyword]
            if subject.gaps.may_have(*_NOUNS) and subject.may_be_in_a_gap(word.name):
                continue
            if word.name not in labels:
                cause = f"there is no {keyword} {name} (error {code}){reservation}"
                yield site.finding(word.at, cause, warning=bool(reservation))
            elif (given := subject.sites[labels[word.name]]).keyword != keyword:
                kinds = f"a {_NOUNS[given.keyword]}, and not a {_NOUNS[keyword]}"
                yield site.finding(word.at, f"{given.where} makes {name} {kinds} (error {code})")


def repeated(subject: Subject) -> Iterator[Diagnostic]:
    """Names that are given twice. Only one of the two can be jumped to."""
    labels = Structure(subject.sites).labels
    for index, site in enumerate(subject.sites):
        if site.keyword in _NOUNS and site.words and labels[site.words[0].name] != index:
            word = site.words[0]
            name, other = word.name.removesuffix(LABEL_MARK), subject.sites[labels[word.name]]
            cause = f"{other.where} has {other.keyword} {name} too, and only that one counts"
            if other.keyword != site.keyword:
                cause = (
                    f"{name} cannot be both a procedure and a label:"
                    f" only {other.keyword} {name} in {other.where} counts"
                )
            yield site.finding(word.at, cause)
