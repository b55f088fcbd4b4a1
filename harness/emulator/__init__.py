"""atari800 behind one `Machine`. Nothing outside this package sees its monitor.

From the bottom: `process` starts atari800, `pipes` and `monitor` talk to it, `firmware` finds the
places in the ROMs, `hooks` makes the CPU stop there, `frames` keeps time, and `machine` puts it
all together. `setup`, `roms`, `rom_folder` and `strict` decide which ROMs it has.
"""
