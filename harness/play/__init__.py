"""A person at the machine: in atari800's window, in another emulator, or in the terminal.

`window` starts an emulator that has a window of its own. `terminal` runs a hidden one frame by
frame: bytes come from `tty`, `keyboard` names the keys, and `keymap` passes them to the Atari;
`view` turns its screen into cells, and `drawing` turns those into escape sequences.
"""
