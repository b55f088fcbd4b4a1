"""Blackjack with one deck: insurance, splits, doubles and late surrender.

>>> from pyatari import blackjack
>>> state = blackjack.step(blackjack.State(), "+")
>>> "Bet $20" in blackjack.view(state)
True
"""

from pyatari.blackjack.display import view
from pyatari.blackjack.game import Action, Phase, Shuffle, State, allowed, step
from pyatari.blackjack.rules import Hand

__all__ = ["Action", "Hand", "Phase", "Shuffle", "State", "allowed", "step", "view"]
