"""What judges a program: a model in lockstep, and the sweeps, sequences and replays that use it.

- `lockstep` gives a program and its model the same keys, and compares their screens. All else here
  plays through it. `refusals` and `early_chance` help it to say what went wrong.
- `binding` is what a game must provide for ``pyatari verify``. `user_model` makes one of a user's
  class, which `model_files` imports. If that names no keys, it gets `guessed_keys`.
- `sweep` plays numbered cases in batches, on several processes. `bulk` makes the long ones faster.
- `record` stores a sweep's progress and result, with the model's `fingerprint`.
- `sequences` tries arbitrary keys, and `replay` stores the keys that led to a divergence.
- `shuffling` and `leaving` have checks that several games' tours share.
"""
