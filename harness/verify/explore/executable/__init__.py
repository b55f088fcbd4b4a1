"""``explore`` for an executable (an XEX), which has no statements or variables to follow.

Its steps are timed in frames, its news comes from its memory and its screen, and the one fault that
can be told is a crash. Its chance comes from POKEY, which only ``--seed`` repeats, so the `rnd` of
its routes is that seed.

| Module     | Its job                                            |
|------------|----------------------------------------------------|
| `player`   | plays steps as ``run`` would, and goes back        |
| `guesses`  | what input to try next                             |
| `search`   | the moments that are kept, and which to go on from |
| `commands` | searches until a crash repeats from power-on       |
"""
