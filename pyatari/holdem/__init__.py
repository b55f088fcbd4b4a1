"""No-limit Texas hold'em against four computer players, with a bankroll that is kept on the disk.

>>> from pyatari import holdem
>>> state = holdem.step(holdem.start(None), "1")
>>> "Bankroll $1000" in holdem.view(state)
True
"""

from pyatari.holdem.display import view
from pyatari.holdem.game import Chance, Place, State, start, step
from pyatari.holdem.hand import Action, Hand, Seat

__all__ = ["Action", "Chance", "Hand", "Place", "Seat", "State", "start", "step", "view"]
