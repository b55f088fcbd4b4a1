"""``--check draws``: does each of the deal's ten draws give every remaining card an equal share?

If so, and if no draw moves a card that an earlier one has dealt, every deal is as likely as any
other. Nothing here is statistical. Case `n` deals again and again from one deck. It chooses all ten
values of RND, changes only that of draw `n`, and looks which card comes to place `n`.

It tries both ends of each stretch that a fair draw would give to one card. Where two neighbouring
tries give different cards, it halves the gap until the boundary is known to a millionth. So it
takes one thing on trust: that a card which comes for two such values also comes for those between.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from random import Random

from atari.keys import MILLION, NextRnd
from harness.games.poker.hands import Play
from harness.verify.sweep import Sweep
from pyatari import cards

_IN_PLAY = 10

Dealt = tuple[int, ...]
"""The cards in the first places of the deck."""


def _deal(play: Play, values: list[int]) -> Dealt:
    """The first ten cards, when RND gives these millionths."""
    play.restart()
    for value in values:
        play.press(NextRnd(value).name)
    before = len(play.atari.drawn)
    play.press("\n")
    if (count := len(play.atari.drawn) - before) != _IN_PLAY:
        raise play.divergence(f"the deal drew {count} values of RND, and this check needs ten")
    return tuple(play.state.deck[:_IN_PLAY])


def shares(outcome: Callable[[int], Dealt], parts: int) -> Counter[Dealt]:
    """How many millionths lead to each outcome. It is quickest if they are `parts` equal runs."""
    outcome = cache(outcome)

    def runs(low: int, high: int) -> Iterator[tuple[Dealt, int]]:
        """The values after `low`, up to `high`: each stretch's outcome and length."""
        if high - low == 1 or outcome(low) == outcome(high):
            yield outcome(high), high - low
        else:
            yield from runs(low, middle := (low + high) // 2)
            yield from runs(middle, high)

    starts = [-(-part * MILLION // parts) for part in range(parts + 1)]
    ends = [end for start, following in pairwise(starts) for end in (start, following - 1)]
    found = Counter({outcome(0): 1})
    for low, high in pairwise(ends):
        for dealt, length in runs(low, high):
            found[dealt] += length
    return found


def _draw(play: Play, place: int, random: Random) -> str:
    earlier = [random.randrange(MILLION) for _ in range(place)]
    later = [MILLION // 2] * (_IN_PLAY - 1 - place)
    left = len(cards.DECK) - place
    found = shares(lambda value: _deal(play, [*earlier, value, *later])[: place + 1], left)

    # For the report, the earlier cards are those that most values leave in place.
    stay = Counter[Dealt]()
    for dealt, share in found.items():
        stay[dealt[:place]] += share
    ((before, kept),) = stay.most_common(1)
    by_card = {card: found[(*before, card)] for card in cards.DECK if card not in before}
    equal = range(MILLION // left, -(-MILLION // left) + 1)
    fair = " or ".join(f"{share:,}" for share in equal)
    if kept == MILLION and all(share in equal for share in by_card.values()):
        return f"draw {place + 1}: each of {left} cards has {fair} millionths of RND's range"

    lines = [f"draw {place + 1} is unfair: each of {left} cards is due {fair} millionths of RND"]
    for word, pick in (("least", min), ("most", max)):
        card = pick(by_card, key=by_card.__getitem__)
        lines.append(f"  {cards.names([card])} has the {word}: {by_card[card]:,}")
    if kept < MILLION:
        lines.append(f"  {MILLION - kept:,} move a card that an earlier draw has dealt")
    raise play.divergence("\n".join(lines))


DRAWS = Sweep(_IN_PLAY, _draw, batch=1, imposed=True, unit="draws")
