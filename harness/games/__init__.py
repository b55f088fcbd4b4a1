"""The bundled games, each tied to its model. A game is a package, named after its listing.

The package's ``GAME`` is its `Binding`, and nothing else has to be registered. By custom:

- ``tour.py`` is the short check that ``pyatari verify GAME`` plays by default.
- ``hands.py`` or ``rounds.py`` plays one hand, for the tour and for the longer sweeps.
- ``examples.py`` has the fixed inputs from which the model's fingerprint is made.
"""

import importlib
import pkgutil

from harness.verify.binding import Binding

__all__ = ["Binding", "binding", "names"]


def names() -> list[str]:
    """The games' names, as the command line takes them, in alphabetical order."""
    return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__))


def binding(name: str) -> type[Binding[object]]:
    """The binding of one of `names()`. Raises `ModuleNotFoundError` for any other name."""
    module = importlib.import_module(f"{__name__}.{name.replace('-', '_')}")
    found: type[Binding[object]] = module.GAME
    return found
