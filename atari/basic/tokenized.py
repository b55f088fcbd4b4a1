"""What a listing gives: the program, the warnings, and where each statement stands in the file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from atari.basic.program import Program
from atari.listing import Diagnostic, SourceLine


@dataclass(frozen=True)
class Tokenized:
    """What `tokenize` gives. It unpacks as ``program, warnings``, and compares by those two."""

    program: Program
    """What SAVE would write after the listing was entered."""
    warnings: tuple[Diagnostic, ...]
    """What was mended, skipped or doubtful, in the file's order."""
    sources: Mapping[int, SourceLine] = field(default_factory=dict, compare=False, repr=False)
    """Where each line of the program stands in the file, by its number."""
    starts: Mapping[int, tuple[int, ...]] = field(default_factory=dict, compare=False, repr=False)
    """The offset of each statement in that `SourceLine`, by the line's number."""
    free_form: bool = field(default=False, compare=False)
    """Whether the file was read as free-form source, and its line numbers were made up."""
    long_names: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """The source's name for each variable that has another in `program`, by that other. A parameter
    is ``PROCEDURE.NAME``, and a variable that the compiler made up has the name ""."""
    labels: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)
    """The line that each label and procedure became, if it was translated to Atari BASIC."""
    files: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """The files that the source includes."""
    structured: bool = field(default=False, compare=False, repr=False)
    """Whether the file was read as structured source."""
    optimize: bool = field(default=False, compare=False, repr=False)
    """Whether the source asks the packer to try harder."""

    def __iter__(self) -> Iterator[Program | tuple[Diagnostic, ...]]:
        return iter((self.program, self.warnings))
