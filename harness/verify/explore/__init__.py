"""Searches for input that breaks a program, or on which two programs part.

The search keeps every moment at which something new happened: a jump that was never taken before, a
variable at a new extreme, a new mix of the flags. It goes back to one of those moments, makes a few
guesses at input, and keeps what is new again. So a fault behind five right keys costs five small
searches, and not one enormous one.

| Module     | Its job                                                              |
|------------|----------------------------------------------------------------------|
| `sites`    | what can be read from a statement: its constants, what it does       |
| `tracer`   | which statements have run, and which way each went                   |
| `endings`  | how a run can end, and the route that led there                      |
| `player`   | plays steps on one machine as ``run`` would, and says how a run ends |
| `loops`    | judges a run that never asks for input                               |
| `pair`     | two players that get the same steps, for ``diff``                    |
| `guesses`  | what input to try next, in the words and numbers of `vocabulary`     |
| `liveness` | which variables can still matter                                     |
| `novelty`  | whether the variables are in a new state                             |
| `rerolls`  | plays a lucky stretch again, with other values of RND                |
| `search`   | the moments that are kept, and which to go on from                   |
| `workers`  | one search on each core, which share what they find                  |
| `shrink`   | the shortest input that ends in the same way                         |
| `findings` | repeats each fault on a fresh machine, and describes it              |
| `as_tests` | writes findings as pytest tests                                      |
| `commands` | all of that put together: `explore` and `diff`                       |

An XEX has a search of its own, in `executable`.
"""
