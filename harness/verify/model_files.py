"""Imports a user's model from its file, and knows which files it is made of.

Those files are the model's fingerprint, so a record is void once any of them changes. They are
found in two ways, since each misses some: the modules that appear while the file is imported, and
the neighbours that any ``import`` statement names, even one in a function that has not yet run.
Python's own library and installed packages do not count.
"""

import ast
import hashlib
import importlib.machinery
import importlib.util
import sys
import sysconfig
import traceback
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import ModuleType

from harness import files
from harness.stored import printable

_OUR_PACKAGES = [Path(__file__).resolve().parents[2] / n for n in ("atari", "harness", "pyatari")]
_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib")).resolve()
_FRAMES_IN_A_REPORT = 8

_imported: set[str] = set()
"""The user's modules, as the last call of `import_file` left them in `sys.modules`."""


def import_file(path: Path) -> tuple[ModuleType, set[Path]]:
    """Import the file at this absolute path afresh. Returns its module, and the files it needs.

    It can import its neighbours, and the package that it is in. Raises whatever its code raises.
    """
    while _imported:
        sys.modules.pop(_imported.pop(), None)
    root = path.parent
    while (root / "__init__.py").is_file() and root != root.parent:
        root = root.parent
    sys.path.insert(0, str(root))
    if root != path.parent:
        sys.path.append(str(path.parent))
    # Python reuses bytecode whose source has the same size and second, so it can miss an edit.
    sys.dont_write_bytecode = True
    importlib.invalidate_caches()

    before = set(sys.modules)
    try:
        module = _execute(path, ".".join(path.relative_to(root).with_suffix("").parts))
    finally:
        new = {n: getattr(sys.modules[n], "__file__", None) for n in set(sys.modules) - before}
        _imported.update(name for name, file in new.items() if not (file and _is_library(file)))
    loaded = {Path(file).resolve() for name in _imported if (file := new[name])}
    return module, _with_named_neighbours({path, *loaded}, (root, path.parent))


def _execute(path: Path, name: str) -> ModuleType:
    if name in sys.modules:  # such as random.py, which must not replace Python's
        name += "_model"
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def _is_library(file: str) -> bool:
    """Whether this code is Python's, pyatari's or an installed package's, and not the user's."""
    path = Path(file).resolve()
    installed = {"site-packages", "dist-packages"} & set(path.parts)
    inside = any(map(path.is_relative_to, [_STANDARD_LIBRARY, *_OUR_PACKAGES]))
    return bool(installed) or inside or file.startswith("<")


def _with_named_neighbours(sources: set[Path], folders: tuple[Path, ...]) -> set[Path]:
    found, waiting = set(), list(sources)
    while waiting:
        if (source := waiting.pop()) in found or not source.is_file():
            continue
        found.add(source)
        for stem in _named_by_imports(source, folders):
            candidates = (stem.parent / f"{stem.name}.py", stem / "__init__.py")
            waiting += [file.resolve() for file in candidates if not _is_library(str(file))]
    return found


def _named_by_imports(source: Path, folders: tuple[Path, ...]) -> Iterator[Path]:
    """Each place, without ``.py``, that an ``import`` statement of `source` may mean."""
    try:
        tree = ast.parse(files.read(source))
    except (SyntaxError, ValueError):  # a compiled module, or one that fails when it is imported
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names, bases = [alias.name for alias in node.names], folders
        elif isinstance(node, ast.ImportFrom):
            names = [f"{node.module or ''}.{alias.name}" for alias in node.names]
            bases = tuple(source.parents)[node.level - 1 : node.level] if node.level else folders
        else:
            continue
        for base in bases:
            for parts in (name.split(".") for name in names):
                yield from (base.joinpath(*parts[: n + 1]) for n in range(len(parts)))


def digest(paths: Iterable[Path]) -> str:
    """The SHA-256 of these files' names and contents, in any order and any folder."""
    each = (f"{path.name}:{hashlib.sha256(files.read(path)).hexdigest()}" for path in paths)
    return hashlib.sha256(ascii(sorted(each)).encode()).hexdigest()


def explain(error: BaseException) -> str:
    """The error, and then the lines of the user's own code that led to it, the innermost last."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [
        (f"{_short(frame.filename)}:{frame.lineno}, in {frame.name}", frame.line or "")
        for frame in frames
        if not _is_library(frame.filename)
    ]
    cause = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        cause = error.msg
        places.append((f"{_short(error.filename)}:{error.lineno}", (error.text or "").strip()))
    lines = f"{type(error).__name__}: {cause}".removesuffix(": ").splitlines()
    lines += [f"  {place}: {code}" for place, code in places[-_FRAMES_IN_A_REPORT:]]
    return "\n".join(map(printable, lines))


def _short(file: str) -> Path:
    path = Path(file)
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
