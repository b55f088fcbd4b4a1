"""The Atari's addresses, each once, by the names that its programmers know from the OS listing.

A word is two bytes, the low one first. A shadow is a byte of RAM that the OS copies to or from a
chip's register at each vertical blank.
"""

# The OS in page zero
BOOT = 0x09  # BOOT?: bit 0 is set once a disk has booted
DOSINI = 0x0C  # word: what the OS calls after RESET
POKMSK = 0x10  # the interrupts that are on; bit 7 is the BREAK key's
BRKKEY = 0x11  # zero while BREAK waits to be noticed
RTCLOK = range(0x12, 0x15)  # the count of frames, high byte first
ICAX1Z = 0x2A  # the open mode of the channel that CIO is serving
ICIDNO = 0x2E  # that channel's number, times 16
CRITIC = 0x42  # not zero while the vertical blank must skip the shadows
ATRACT, DRKMSK = 0x4D, 0x4E  # attract mode: its timer, and the mask that darkens colours
LMARGN, RMARGN = 0x52, 0x53  # the text margins
ROWCRS = 0x54  # the cursor's row, and the first of 12 bytes that describe the screen
DINDEX = 0x57  # the GRAPHICS mode
SAVMSC = 0x58  # word: the screen's memory
RAMTOP = 0x6A  # the first page above the RAM
SWPFLG = 0x7B  # not zero while the 12 bytes at ROWCRS and TXTROW are exchanged

# BASIC in page zero. The first eight are words, and point at its tables in this order.
VNTP = 0x82  # the names of the variables
VNTD = 0x84  # the end of those names
VVTP = 0x86  # their values, 8 bytes each
STMTAB = 0x88  # the program's lines
STMCUR = 0x8A  # the line that is running
STARP = 0x8C  # strings and arrays
RUNSTK = 0x8E  # the stack of FOR and GOSUB
BASIC_MEMTOP = 0x90  # the end of all that; BASIC calls it MEMTOP, as the OS does its own
DATAD, DATALN = 0xB6, 0xB7  # where READ has got to: the item, and (a word) its line
ERRNUM = 0xB9  # Atari BASIC's error number, while it handles the error
STOPLN = 0xBA  # word: the line of the last error or STOP
ERRSAVE = 0xC3  # the error number that a program can PEEK
FR0 = 0xD4  # the math pack's first register

STACK = 0x100

# The OS in pages two and three
INTERRUPT_VECTORS = range(0x200, 0x218)  # from VDSLST to VIMIRQ
VKEYBD = 0x208  # word: the handler of the keyboard's interrupt
COUNTDOWN_TIMERS = range(0x218, 0x222)  # five words, from CDTMV1
CDTMV2 = 0x21A  # word: the second countdown timer
VBLANK_VECTORS = range(0x222, 0x22A)  # VVBLKI, VVBLKD, and those of two timers
CDTMA2 = 0x228  # word: what runs when it reaches zero
SRTIMR = 0x22B  # the frames until a key that is down repeats
SDMCTL = 0x22F  # shadow of DMACTL; 0 switches the display off
SDLSTL = 0x230  # word, shadow of DLISTL: the display list
GPRIOR = 0x26F  # shadow of PRIOR
PADDL0, PTRIG0 = 0x270, 0x27C  # shadows of the eight paddles, and of their triggers
STICK0 = 0x278  # shadows of the four joysticks
STRIG0 = 0x284  # and of their triggers
TXTROW = 0x290  # as ROWCRS, for the text window
TXTMSC = 0x294  # word: the text window's memory
INVFLG = 0x2B6  # $80 while keys give inverse video
SHFLOK = 0x2BE  # the lock: 0 lower case, $40 capitals, $80 CONTROL
BOTSCR = 0x2BF  # the rows of text: 24, 4 in a window, or 0
PCOLR0 = 0x2C0  # shadows of the four players' colours
COLOR0, COLOR1, COLOR2, COLOR3, COLOR4 = range(0x2C4, 0x2C9)  # and of those of SETCOLOR
KRPDEL, KEYREP = 0x2D9, 0x2DA  # on an XL, the frames to a key's first repeat and to the next
NOCLIK = 0x2DB  # on an XL, not zero for silent keys
RUNAD, INITAD = 0x2E0, 0x2E2  # words: what a loader calls last, and after a segment
MEMTOP = 0x2E5  # word: the last byte below the display
MEMLO = 0x2E7  # word: the first byte above the DOS
DVSTAT = 0x2EA  # four bytes: the status that a device last gave
CRSINH = 0x2F0  # not zero while the cursor is hidden
CH1 = 0x2F2  # the code of the last key, which stays when CH is cleared
CHACT = 0x2F3  # shadow of CHACTL
CHBAS = 0x2F4  # shadow of CHBASE: the font's page
CH = 0x2FC  # the code of the last key, or 255 for none
DCOMND = 0x302  # the last command on the serial bus
DSTATS, DBYTLO = 0x303, 0x308  # how it went; (a word) the length of its data
DAUX1 = 0x30A  # word: the sector of that command
IOCBS = range(0x340, 0x3C0)  # the control blocks of the eight channels
ICAX1 = 0x34A  # the open mode of channel 0; 13 makes the editor enter lines from the screen
PRNBUF = 0x3C0  # the record that P: is filling

PAGE_SIX = 0x600  # left free for programs

BASIC_ROM = range(0xA000, 0xC000)
CHIP_PAGES = range(0xD000, 0xD800)

# GTIA
HPOSP0, HPOSM0, SIZEP0, SIZEM = 0xD000, 0xD004, 0xD008, 0xD00C
TRIG0, VDELAY, GRACTL, CONSOL = 0xD010, 0xD01C, 0xD01D, 0xD01F
# POKEY
AUDF1, AUDC1, AUDCTL, RANDOM = 0xD200, 0xD201, 0xD208, 0xD20A
POT0, KBCODE, IRQEN, SKSTAT = 0xD200, 0xD209, 0xD20E, 0xD20F
# PIA
PORTA, PORTB = 0xD300, 0xD301
# ANTIC
DLISTL = 0xD402  # word
WSYNC = 0xD40A
HSCROL, VSCROL, PMBASE, VCOUNT, NMIEN = 0xD404, 0xD405, 0xD407, 0xD40B, 0xD40E

# The OS ROM. An XL's also fills $C000 to $CFFF.
OS_ROM = range(0xD800, 0x10000)
CHARSET = 0xE000  # the standard font
KEYBDV = 0xE420  # the K: handler's table of entries, each less one
PRINTV = 0xE430  # and that of P:
CIOV, SIOV = 0xE456, 0xE459
BLKBDV = 0xE471  # a JMP to where BYE leads
NMI_VECTOR, IRQ_VECTOR = 0xFFFA, 0xFFFE


def word(memory: bytes | bytearray, address: int) -> int:
    """The word at `address`."""
    return memory[address] | memory[address + 1] << 8
