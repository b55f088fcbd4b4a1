"""The addresses that every source can name, as in ``POKE @SDMCTL,0``, and what each is for."""

from typing import NamedTuple


class Address(NamedTuple):
    value: int
    purpose: str


# A row is a name, an address and its purpose. A name with * stands for a numbered run: the count
# and the first number follow the address, and # in the purpose is the number.
_TABLE = """
DOSVEC   $0A       word: where the DOS statement jumps
POKMSK   $10       which of POKEY's interrupts are on; bit 7 is the BREAK key's
BRKKEY   $11       zero once BREAK was pressed
RTCLOK   $12       three bytes that count frames, the fastest last
SOUNDR   $41       zero silences the disk's and the tape's beeps
CRITIC   $42       not zero makes the vertical blank skip the shadows
ATRACT   $4D       the timer of attract mode; 0 resets it
LMARGN   $52       the left margin of text
RMARGN   $53       the right margin of text
ROWCRS   $54       the cursor's row
COLCRS   $55       word: the cursor's column
DINDEX   $57       the GRAPHICS mode that the OS draws in
SAVMSC   $58       word: the start of the screen's memory
OLDCHR   $5D       the character under the cursor
RAMTOP   $6A       the first page above the RAM that GRAPHICS may use
LOMEM    $80       word: the start of BASIC's memory
VNTP     $82       word: the table of the variables' names
VVTP     $86       word: the table of the variables' values
STMTAB   $88       word: the program's first line
STMCUR   $8A       word: the line that is running
STARP    $8C       word: the memory of strings and arrays
RUNSTK   $8E       word: the stack of FOR and GOSUB
DATALN   $B7       word: the line that READ has got to
STOPLN   $BA       word: the line of the last error or STOP
ERRSAVE  $C3       the number of the last error
PTABW    $C9       the width of a column that a comma in PRINT moves to
FR0      $D4       the number that USR gives back
VDSLST   $200      word: the handler of display list interrupts
VKEYBD   $208      word: the handler of the keyboard's interrupt
CDTMV*   $218 5 1  word: countdown timer #, in frames
VVBLKI   $222      word: the handler of the vertical blank, before the OS's work
VVBLKD   $224      word: the handler of the vertical blank, after the OS's work
SDMCTL   $22F      shadow of DMACTL: the playfield's width, and the fetching of players
SDLSTL   $230      word: shadow of DLISTL, the display list
SDLSTH   $231      the display list's page
COLDST   $244      not zero makes RESET boot again
GPRIOR   $26F      shadow of PRIOR: what covers what, and the GTIA modes
PADDL*   $270 8 0  paddle #, from 0 to 228
STICK*   $278 4 0  joystick #: 15 less 1 for up, 2 for down, 4 for left and 8 for right
PTRIG*   $27C 8 0  the trigger of paddle #: 0 while it is pressed
STRIG*   $284 4 0  the trigger of joystick #: 0 while it is pressed
TXTROW   $290      the cursor's row in the text window
TXTCOL   $291      word: the cursor's column in the text window
TXTMSC   $294      word: the start of the text window's memory
INVFLG   $2B6      128 makes keys give inverse video
SHFLOK   $2BE      the keyboard's lock: 0 lower case, 64 capitals, 128 CONTROL
BOTSCR   $2BF      how many rows of text there are: 24, 4 or 0
PCOLR*   $2C0 4 0  the colour of player and missile #
COLOR*   $2C4 5 0  the colour that SETCOLOR # sets
KRPDEL   $2D9      on an XL, the frames before a key repeats
KEYREP   $2DA      on an XL, the frames between a key's repeats
NOCLIK   $2DB      on an XL, not zero silences the keys
HELPFG   $2DC      on an XL, 17 once HELP was pressed
MEMTOP   $2E5      word: the last free byte below the display
MEMLO    $2E7      word: the first free byte above the DOS
CRSINH   $2F0      not zero hides the cursor
CHACT    $2F3      shadow of CHACTL: inverse and upside-down text
CHBAS    $2F4      shadow of CHBASE: the font's page
ATACHR   $2FB      the last character or colour that was drawn
CH       $2FC      the code of the last key, or 255 for none
FILDAT   $2FD      the colour that XIO 18 fills with
DSPFLG   $2FE      not zero shows control characters in place of obeying them
SSFLAG   $2FF      not zero holds the screen's output, as CONTROL-1 does
PAGE6    $600      256 bytes that are left free for programs
HPOSP*   $D000 4 0 write: the horizontal position of player #
HPOSM*   $D004 4 0 write: the horizontal position of missile #
SIZEP*   $D008 4 0 write: the width of player #: 0 single, 1 double, 3 fourfold
SIZEM    $D00C     write: the missiles' widths, two bits each
GRAFP*   $D00D 4 0 write: the shape of player #, while none is fetched
GRAFM    $D011     write: the missiles' shapes, while none are fetched
M*PF     $D000 4 0 read: the playfield colours that missile # has touched
P*PF     $D004 4 0 read: the playfield colours that player # has touched
M*PL     $D008 4 0 read: the players that missile # has touched
P*PL     $D00C 4 0 read: the players that player # has touched
TRIG*    $D010 4 0 read: the trigger of joystick #, without its shadow's delay
COLPM*   $D012 4 0 write: the colour of player #, until the next vertical blank
PAL      $D014     read: 1 on a PAL machine, and 15 on an NTSC one
COLPF*   $D016 4 0 write: playfield colour #, until the next vertical blank
COLBK    $D01A     write: the background's colour, until the next vertical blank
PRIOR    $D01B     write: what covers what, until the next vertical blank
VDELAY   $D01C     write: moves players and missiles down by one scan line
GRACTL   $D01D     write: 1 shows missiles, 2 players, and 3 both
HITCLR   $D01E     write: forgets all collisions
CONSOL   $D01F     read: 7 less 1 for START, 2 for SELECT and 4 for OPTION; write: the speaker
AUDF*    $D200 4 1 write: the pitch of sound channel #
AUDC*    $D201 4 1 write: the distortion and volume of sound channel #
POT*     $D200 8 0 read: paddle #, without its shadow's delay
AUDCTL   $D208     write: the sound channels' clocks, pairs and filters
KBCODE   $D209     read: the code of the last key
RANDOM   $D20A     read: a random byte
IRQEN    $D20E     write: which of POKEY's interrupts are on
SKCTL    $D20F     write: 3 makes the keyboard and the sound work
SKSTAT   $D20F     read: bit 2 is 0 while a key is down, and bit 3 while SHIFT is
PORTA    $D300     joysticks 0 and 1, four bits each
PORTB    $D301     on an XL, which ROMs and banks are in
PACTL    $D302     the control of PORTA, and the tape's motor
DMACTL   $D400     write: what ANTIC fetches, until the next vertical blank
CHACTL   $D401     write: inverse and upside-down text, until the next vertical blank
DLISTL   $D402     write, word: the display list, until the next vertical blank
HSCROL   $D404     write: the fine scroll to the right
VSCROL   $D405     write: the fine scroll upwards
PMBASE   $D407     write: the page of the players' and missiles' memory
CHBASE   $D409     write: the font's page, until the next vertical blank
WSYNC    $D40A     write: waits for the end of the scan line
VCOUNT   $D40B     read: half the number of the scan line that is being drawn
NMIEN    $D40E     write: 64 allows the vertical blank's interrupt, and 192 the display list's too
CHARSET  $E000     the standard font
CIOV     $E456     the OS's entry for input and output
SIOV     $E459     the OS's entry for the serial bus
SETVBV   $E45C     the OS's routine that sets a timer or a vertical blank's handler
SYSVBV   $E45F     where a VVBLKI handler ends
XITVBV   $E462     where a VVBLKD handler ends
WARMSV   $E474     what RESET does
COLDSV   $E477     what switching on does
"""
_TWO_BYTES_APART = ("CDTMV*", "AUDF*", "AUDC*")


def _addresses() -> dict[str, Address]:
    found = {}
    for row in _TABLE.strip().splitlines():
        name, address, purpose = row.split(maxsplit=2)
        start = int(address.removeprefix("$"), 16)
        if "*" not in name:
            found[name] = Address(start, purpose)
            continue
        count, first, purpose = purpose.split(maxsplit=2)
        for index in range(int(count)):
            digit = str(int(first) + index)
            value = start + index * (2 if name in _TWO_BYTES_APART else 1)
            found[name.replace("*", digit)] = Address(value, purpose.replace("#", digit))
    return found


ADDRESSES = _addresses()
