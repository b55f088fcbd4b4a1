"""Does ``--strict`` end a program as Atari's ROMs do? Generate programs, run both, and compare."""
