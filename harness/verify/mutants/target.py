"""The file that holds the program under test, and what it would be with a mutant in it."""

from pathlib import Path

from atari.disk import Disk, DiskError, autorun_name, filesystems
from harness import programs
from harness.verify.mutants.editing import ListingEditor
from harness.verify.mutants.generate import Mutant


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
        self._editor = ListingEditor(source, loaded.listing, form) if loaded.listing else None

    def place(self, mutant: Mutant) -> tuple[int, int] | None:
        """The line and column of the changed token, or None if the file is tokenized."""
        return self._editor.place(mutant) if self._editor else None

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
