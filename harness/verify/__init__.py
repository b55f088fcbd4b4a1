"""What judges a program: a model in lockstep, and the sweeps, sequences and replays that use it."""
