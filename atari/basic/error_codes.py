"""What the numbers in "ERROR- 9 AT LINE 10" mean."""

_MEANINGS = {
    # BASIC
    2: "out of memory",
    3: "a value is out of range",
    4: "more than 128 variables",
    5: "a position outside the string",
    6: "READ ran out of DATA",
    7: "a number above 32767 where a line number or size is needed",
    8: "INPUT or READ got something that is not a number",
    9: "an array or string is not dimensioned, is dimensioned twice, or a subscript is too large",
    10: "the expression is too deeply nested",
    11: "a division by zero, or a number too large",
    12: "no such line",
    13: "NEXT without its FOR",
    14: "the line is too long or too complex",
    15: "the line of the GOSUB or FOR has been deleted",
    16: "RETURN without a GOSUB",
    17: "the line has a syntax error or is damaged",
    18: "the string does not start with a number",
    19: "the program is too large to LOAD",
    20: "the channel number is not from 1 to 7",
    21: "the file is not a saved BASIC program",
    # The OS
    128: "BREAK was pressed during input or output",
    129: "the channel is already open",
    130: "no such device",
    131: "the channel is open for writing only",
    132: "the device does not know the command",
    133: "the channel is not open",
    134: "no such channel",
    135: "the channel is open for reading only",
    136: "end of file",
    137: "the record is longer than the buffer",
    138: "the device does not answer",
    139: "the device refused the command",
    140: "a framing error on the serial bus",
    141: "the cursor is off the screen",
    142: "data was lost on the serial bus",
    143: "a checksum error on the serial bus",
    144: "the device failed: the disk may be write-protected or have a bad sector",
    145: "no such graphics mode, or what was written does not read back",
    146: "the device cannot do that",
    147: "not enough memory for the graphics mode",
    # The 850 interface's serial ports
    150: "the serial port is already open",
    151: "the serial port was not opened for concurrent mode",
    152: "the buffer for concurrent mode is not valid",
    153: "not possible while a serial port is in concurrent mode",
    154: "the serial port is not in concurrent mode",
    # DOS
    160: "no such drive",
    161: "too many files are open",
    162: "the disk is full",
    163: "DOS met an error that it cannot recover from",
    164: "a sector belongs to another file: the disk is damaged, or POINT is wrong",
    165: "the file name is not valid",
    166: "POINT names a byte outside the sector",
    167: "the file is locked",
    168: "DOS does not know the command",
    169: "the directory is full",
    170: "file not found",
    171: "POINT is not valid for this file",
    172: "cannot append to a file of another DOS",
    173: "the disk has bad sectors and cannot be formatted",
}

TURBO_MEANINGS = {
    4: "more than 256 variables",
    22: "a block is not closed, or is closed by the wrong statement",
    23: "UNTIL without its REPEAT",
    24: "WEND without its WHILE",
    25: "LOOP without its DO",
    26: "EXIT outside a loop",
    27: "the program ran into a PROC, which only EXEC may enter",
    28: "ENDPROC without an EXEC",
    29: "no such PROC",
    30: "no such label",
    104: "ENDPROC where a GOSUB needs its RETURN",
}
"""The numbers that Turbo-BASIC XL adds, or gives another meaning."""


def meaning(code: int) -> str:
    """A phrase for an error number of BASIC, the OS or DOS."""
    return _MEANINGS.get(code, "not a standard error number")
