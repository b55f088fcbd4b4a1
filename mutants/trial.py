"""Put a program through one of verify's sweeps."""

from collections.abc import Container
from random import Random
from typing import Any

from atari.basic import Program
from harness.emulator.setup import Setup
from harness.errors import ProgramError
from harness.games.poker import Poker
from harness.programs import Loaded
from harness.verify.lockstep import Lockstep
from harness.verify.sweep import BatchDivergence, Job, LastKey

STAGES: dict[str, Container[int]] = {
    "tour": range(10),
    "bell": (0, 1, 9),
    "shuffle": (5,),
    "classes": (7, 8),
}
"""The sweeps, in the order in which a mutant meets them, each with line numbers of the poker.

A sweep gets only the mutants of its lines. The tour gets all. To save time, each later sweep gets
only those of the lines that it checks more closely: the bell, the shuffle, or the ranking.
"""

_SEED = 1
_FRAME_LIMIT = 600
"""Our poker answers any key within a second, so after ten a mutant has hung."""


def first_fault(program: Program, stage: str) -> str | None:
    """What ``verify`` finds wrong with the program, if anything."""
    game = Poker()
    sweep = game.tour() if stage == "tour" else game.sweeps()[stage]

    def case_with_short_limit(play: Lockstep[Any], number: int, random: Random) -> str | LastKey:
        play.atari.limit = _FRAME_LIMIT
        return sweep.case(play, number, random)

    loaded = Loaded("poker", "poker", program.to_bytes())
    job = Job(game, loaded, sweep._replace(case=case_with_short_limit), _SEED, Setup())
    try:
        for batch in job.batches:
            job.play(batch)
    except BatchDivergence as failure:
        return failure.divergence.reason
    except ProgramError as error:
        return str(error)
    return None
