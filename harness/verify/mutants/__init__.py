"""Tests a program's tests: changes one token at a time, and sees whether a command notices.

- `generate` gives the mutants of a program.
- `structured` gives those of a structured source, and writes them into its files.
- `target` makes the user's file as it would be with a mutant in it. `editing` does so for listings.
- `mirror` copies the working folder, and `trial` runs the command there, on one such file.
- `campaign` tries many mutants, between checks that the command's verdicts can be trusted.
- `survivors` reads the user's list of mutants that may go unnoticed.
"""
