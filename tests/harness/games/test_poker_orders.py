"""`--hands orders` plays what it says, with each card in its place."""

from itertools import permutations, product
from random import Random

from harness import Lockstep
from harness.games.poker import Poker, orders

SEQUENCES = 371_280


def test_the_first_cases_are_the_sequences_of_ranks_in_mixed_suits():
    every, random = [r for r in product(range(13), repeat=5) if r.count(r[0]) < 5], Random(1)
    assert (len(every), orders.ORDERS.size) == (SEQUENCES, SEQUENCES + 6 * 154_440)
    for number in [*range(0, SEQUENCES, 37), SEQUENCES - 1]:
        hand = orders.hand(number, random)
        assert tuple(card // 4 for card in hand) == every[number]
        assert len(set(hand)) == 5
        assert len({card % 4 for card in hand}) > 1


def test_five_different_ranks_come_with_each_card_off_suit_and_as_a_flush():
    every, random = list(permutations(range(13), 5)), Random(1)
    for at in [*range(0, len(every), 101), len(every) - 1]:
        hands = [orders.hand(SEQUENCES + 6 * at + n, random) for n in range(6)]
        assert {tuple(card // 4 for card in hand) for hand in hands} == {every[at]}
        suits = [[card % 4 for card in hand] for hand in hands]
        counts = [[row.count(suit) for suit in row] for row in suits]
        assert counts == [[1 if p == odd else 4 for p in range(5)] for odd in range(5)] + [[5] * 5]


def test_the_machine_shows_the_cards_in_that_order(atari):
    play = Lockstep(atari, Poker())
    for number in (1234, 200_000, 500_003, orders.ORDERS.size - 1):
        play.press(orders.ORDERS.case(play, number, Random(number)).key)
        assert list(play.state.shown) == orders.hand(number, Random(number))
