"""The file that holds the program under test, and what it would be with a mutant in it."""

from collections.abc import Iterator
from pathlib import Path

from atari.disk import Disk, DiskError, autorun_name, filesystems
from harness import programs
from harness.verify.mutants import generate
from harness.verify.mutants.editing import ListingEditor
from harness.verify.mutants.generate import Mutant
from harness.verify.mutants.structured import StructuredEditor


class Target:
    """A PROGRAM argument: a listing, a tokenized file, either on a disk, or a bundled game.

    Raises what `programs.load` does, and `FormatError` for a disk whose program is not known.
    """

    def __init__(
        self,
        spec: str,
        notify: programs.Notify,
        form: str | None = None,
        dialect: str | None = None,
    ) -> None:
        loaded = programs.load(spec, notify, form, dialect)
        self.name = spec
        """What reports call it."""
        self.program = loaded.listing.program if loaded.listing else loaded.program
        path, self._member = Path(spec), None
        if loaded.origin and not path.is_file():
            disk, _, self._member = spec.rpartition(":")
            path = Path(disk)
        elif not path.exists() or path.is_dir():
            path = programs.bundled()[spec]
            self.name, form = str(path), None
        self.path = path.resolve()
        """The host's file."""
        self.content = source = programs.read(path)
        """That file, unchanged."""
        if loaded.image or loaded.origin:
            filesystems.require_writable(self._disk().image)
        if loaded.image:
            self._member = autorun_name(self._disk())
        if self._member:
            source = self._disk().read(self._member)
        self._main = loaded.name
        self._editor: ListingEditor | StructuredEditor | None = None
        self.files = {self.path: self.content}
        """The host's file, and those that it includes from its own folder."""
        if loaded.listing and loaded.listing.structured:
            self._editor = editor = StructuredEditor(source, loaded, form)
            self.files |= {Path(name).resolve(): data for name, data in editor.included.items()}
            for name in editor.left_out:
                notify(f"{name}: warning: it is outside the folder of {spec}, and gets no mutants")
        elif loaded.listing:
            self._editor = ListingEditor(source, loaded.listing, form)

    def mutants(self) -> Iterator[Mutant]:
        if isinstance(self._editor, StructuredEditor):
            return self._editor.mutants()
        return generate.mutants(self.program)

    def included_file(self, mutant: Mutant) -> str | None:
        """The file that the mutant is in, unless that is the main one."""
        return mutant.edit.file if mutant.edit and mutant.edit.file != self._main else None

    def place(self, mutant: Mutant) -> tuple[int, int] | None:
        """The line and column of the changed token, or None if the file is tokenized."""
        if mutant.edit:
            return mutant.edit.row, mutant.edit.column
        return self._editor.place(mutant) if isinstance(self._editor, ListingEditor) else None

    def content_with(self, mutant: Mutant) -> bytes | None:
        """The file with the mutant in it, or None if it cannot be written so."""
        data = self._editor.edited(mutant) if self._editor else mutant.program.to_bytes()
        if data is None or self._member is None:
            return data
        disk = self._disk()
        try:
            disk.add(disk.find(self._member).name, data, replace=True, unlock=True)
        except DiskError:  # it is full, or too damaged to write to
            return None
        return disk.to_bytes()

    def _disk(self) -> Disk:
        return Disk.from_bytes(self.content, self.name, partial=True)
