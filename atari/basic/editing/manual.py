"""How each statement, function, operator and directive is written, and what it does."""

from typing import NamedTuple

from atari.basic.dialects import Dialect
from atari.basic.editing.words import Kind
from atari.basic.structured.grammar import STRUCTURED


class Entry(NamedTuple):
    usage: str
    """Brackets stand round what may be left out."""
    text: str


def _table(text: str) -> dict[str, Entry]:
    """Each entry is a line ``NAME  usage``, and then indented lines that describe it."""
    found = {}
    for row in text.strip().replace("\n    ", "\t").splitlines():
        head, *description = row.split("\t")
        name, _, usage = head.partition("  ")
        found[name] = Entry(usage.strip(), " ".join(description))
    return found


_STATEMENTS = _table("""
REM       REM text
    A remark. The rest of the line is not run, not even after a colon.
DATA      DATA item, …
    Holds items for READ, up to the end of the line. Commas part them, and quotes are ordinary text.
INPUT     INPUT [#channel,] variable, …
    Reads a line into the variables. Without a channel it shows ? and waits for RETURN. Text where a
    number is wanted gives error 8.
COLOR     COLOR value
    Chooses what PLOT and DRAWTO draw: a pixel's value, or in a text mode a character's code.
LIST      LIST ["device",] [first[, last]]
    Prints the program's lines as text, to the screen or to a file.
ENTER     ENTER "file"
    Reads a listing as if it were typed. Its lines are merged with those in memory.
LET       [LET] variable = value
    Assigns a value. The word LET is needed only before a name that starts like a statement.
IF        IF condition THEN statements | IF condition THEN line
    Runs all the rest of the line, or jumps, if the condition is not 0.
FOR       FOR variable = first TO last [STEP size]
    Starts a loop that NEXT ends. The limit is tested at NEXT, so the body runs at least once.
NEXT      NEXT variable
    Adds the step to the variable, and goes back to its FOR unless that has passed the limit.
GOTO      GOTO line
    Jumps to a line, whose number may be computed. A missing line gives error 12.
GO TO     GO TO line
    The same as GOTO.
GOSUB     GOSUB line
    Calls the subroutine at a line, whose number may be computed. RETURN comes back.
TRAP      TRAP line
    Makes the next error jump to a line, once. PEEK(195) is then the error's number. A number from
    32768 to 65535 turns it off.
BYE       BYE
    Leaves BASIC for the self test, or on a 400 or 800 for the memo pad.
CONT      CONT
    Goes on after STOP or BREAK, at the start of the next line.
COM       COM name$(length), name(last[, last]), …
    The same as DIM.
CLOSE     CLOSE #channel
    Closes a channel, and writes out what it still holds. A closed one may be closed again.
CLR       CLR
    Sets all variables to 0, and undoes the DIM of all strings and arrays.
DEG       DEG
    Makes SIN, COS and ATN use degrees.
DIM       DIM name$(length), name(last[, last]), …
    Makes room for strings and arrays. Subscripts start at 0, and positions in a string at 1. A
    second DIM of a name gives error 9. Atari BASIC does not clear the room; Turbo-BASIC XL does.
END       END
    Ends the program, closes channels 1 to 7 and stops all sound.
NEW       NEW
    Erases the program and its variables.
OPEN      OPEN #channel, mode, extra, "device"
    Opens a channel from 1 to 7. Mode 4 reads, 6 lists a directory, 8 writes, 9 appends, and 12
    reads and writes. "K:" is the keyboard.
LOAD      LOAD "file"
    Replaces the program with one that SAVE wrote.
SAVE      SAVE "file"
    Writes the program as tokens, for LOAD or RUN.
STATUS    STATUS #channel, variable
    Asks the channel's device for its status: 1 is fine, and 128 or more an error's number.
NOTE      NOTE #channel, sector, byte
    Puts the place that a disk file has reached into two variables, for POINT.
POINT     POINT #channel, sector, byte
    Moves to a place in a disk file that NOTE gave.
XIO       XIO command, #channel, extra1, extra2, "device"
    Gives a device a command: 18 fills on the screen; on a disk 32 renames, 33 deletes, 35 locks, 36
    unlocks and 254 formats. extra1 replaces the channel's mode, so give 12 on the screen.
ON        ON choice GOTO line, … | ON choice GOSUB line, …
    Jumps to or calls the first line for 1, the second for 2, and so on. For 0, or past the list's
    end, the next statement runs. A choice below 0 or above 255 gives error 3.
POKE      POKE address, byte
    Stores a number from 0 to 255 in memory.
PRINT     PRINT [#channel;] item; item, …
    Writes numbers and strings. A semicolon joins them, and a comma moves to the next column. Either
    of them at the end keeps the cursor on the line.
RAD       RAD
    Makes SIN, COS and ATN use radians, as they do at the start.
READ      READ variable, …
    Takes the next items of DATA. Past the last it gives error 6.
RESTORE   RESTORE [line]
    Makes READ go on at the first DATA in or after a line, which need not exist, or at the start.
RETURN    RETURN
    Goes back to the statement after the last GOSUB. Without one it gives error 16.
RUN       RUN ["file"]
    Clears the variables and starts the program, or loads another one and starts that.
STOP      STOP
    Halts the program and shows the line's number. Channels stay open, and CONT goes on.
POP       POP
    Forgets the innermost GOSUB or loop, so that GOTO can leave it.
?         ? [#channel;] item; item, …
    Short for PRINT. A semicolon joins the items, and a comma moves to the next column.
GET       GET #channel, variable
    Reads one byte as a number. On "K:" it waits for a key, and gives its ATASCII code.
PUT       PUT #channel, byte
    Writes one byte.
GRAPHICS  GRAPHICS mode
    Sets up the screen and resets its colours: 0 is text, 1 and 2 large text, 3 to 8 pixels, and 9
    to 11 the GTIA's modes; an XL also has 12 to 15. Add 16 for no text window, and 32 for no
    clearing.
PLOT      PLOT x, y
    Draws one pixel or character in the current COLOR. Off the screen it gives error 141.
POSITION  POSITION x, y
    Moves the cursor for the next input or output. The top left corner is 0,0.
DOS       DOS
    Leaves BASIC for the menu of the DOS, if one was booted.
DRAWTO    DRAWTO x, y
    Draws a line in the current COLOR, from the last point that was drawn.
SETCOLOR  SETCOLOR register, hue, brightness
    Sets a colour register from 0 to 4, at address 708 and up, to 16 * hue + brightness. The hue is
    from 0 to 15, and the brightness an even number up to 14.
LOCATE    LOCATE x, y, variable
    Reads the pixel or the character's code at a place of the screen, through channel 6. GRAPHICS
    must have opened that, even for mode 0.
SOUND     SOUND voice, pitch, distortion, volume
    Plays on a voice from 0 to 3 until it is changed. The pitch is up to 255, and a larger one is
    lower. The distortion is even, and 10 is a pure tone. The volume is from 0 to 15.
LPRINT    LPRINT item; item, …
    As PRINT, but to the printer, through channel 7.
CSAVE     CSAVE
    Writes the program to a tape as tokens.
CLOAD     CLOAD
    Replaces the program with one that CSAVE wrote.
""")

_TURBO_STATEMENTS = _STATEMENTS | _table("""
INPUT     INPUT [#channel, | "prompt",] variable, …
    Reads a line into the variables. It shows ? unless it has a channel, or a prompt that a comma
    follows. Text where a number is wanted gives error 8.
IF        IF condition THEN statements | IF condition … [ELSE …] ENDIF
    With THEN, runs all the rest of the line, or jumps to a line, if the condition is not 0. Without
    THEN it starts a block.
FOR       FOR variable = first TO last [STEP size]
    Starts a loop that NEXT ends. The body runs at least once, unless *F has been run.
TRAP      TRAP line | TRAP #label
    Makes the next error jump to a line or a label, once. ERR and ERL then tell of the error. A
    number from 32768 to 65535 turns it off.
CLOSE     CLOSE [#channel]
    Closes a channel, or all from 1 to 7, and writes out what they still hold.
ON        ON choice GOTO|GOSUB line, … | ON choice EXEC|GO# name, …
    Jumps to or calls the first of the list for 1, the second for 2, and so on. For 0, or past the
    list's end, the next statement runs.
RESTORE   RESTORE [line | #label]
    Makes READ go on at the first DATA in or after a line or a label, or at the start.
GET       GET [#channel,] variable, …
    Reads one byte for each variable. Without a channel it waits for a key.
PUT       PUT [#channel,] byte, …
    Writes bytes. Without a channel they go to the screen, as characters.
SOUND     SOUND [voice, pitch, distortion, volume]
    Plays on a voice from 0 to 3 until it is changed. The pitch is up to 255, and a larger one is
    lower. Distortion 10 is a pure tone, and the volume is from 0 to 15. Alone, it stops all sound.
DPOKE     DPOKE address, word
    Stores a number from 0 to 65535 in two bytes, the low one first.
MOVE      MOVE from, to, count
    Copies bytes, the first one first. To shift a block upwards over itself, use -MOVE.
-MOVE     -MOVE from, to, count
    Copies bytes, the last one first, so that a block can be shifted upwards over itself.
*F        *F [+ | -]
    Makes FOR test its limit before the first turn too. With -, a body runs at least once again.
REPEAT    REPEAT … UNTIL condition
    Starts a loop that runs at least once.
UNTIL     UNTIL condition
    Goes back to its REPEAT if the condition is 0.
WHILE     WHILE condition … WEND
    Starts a loop that runs as long as the condition is not 0, which may be never.
WEND      WEND
    Goes back to its WHILE.
ELSE      ELSE
    Starts the part of a block IF that runs if the condition is 0.
ENDIF     ENDIF
    Ends a block IF, which is one without THEN.
BPUT      BPUT #channel, address, count
    Writes a block of memory.
BGET      BGET #channel, address, count
    Reads bytes into a block of memory.
FILLTO    FILLTO x, y
    Draws a line as DRAWTO does, and fills the background to the right of it with FCOLOR.
DO        DO … LOOP
    Starts a loop that has no condition. EXIT leaves it.
LOOP      LOOP
    Goes back to its DO.
EXIT      EXIT
    Leaves the innermost loop, and goes on after its end. A line or a label after it is ignored.
    Outside a loop it gives error 26, or in a subroutine 22.
DIR       DIR ["pattern"]
    Shows the files on a disk: those of drive 1, or those that fit a pattern such as "D:*.BAS".
LOCK      LOCK "file"
    Protects a file from being changed or deleted.
UNLOCK    UNLOCK "file"
    Undoes LOCK.
RENAME    RENAME "D:old,new"
    Gives a file another name.
DELETE    DELETE "file"
    Deletes a file.
PAUSE     PAUSE frames
    Waits for the end of this frame, and then for so many more. A second has 50 frames on a PAL
    machine, and 60 on an NTSC one.
TIME$=    TIME$= "hhmmss"
    Sets the clock that TIME and TIME$ read.
PROC      PROC name … ENDPROC
    Starts a procedure, which EXEC calls. It must be first in its line. Running into it gives error
    27.
EXEC      EXEC name
    Calls a procedure. A missing one gives error 29.
ENDPROC   ENDPROC
    Goes back to the statement after the last EXEC.
FCOLOR    FCOLOR value
    Chooses what FILLTO fills with.
*L        *L [+ | -]
    Makes LIST indent blocks, as it does at the start. With -, it does not.
--        --
    A remark that LIST shows as a row of 30 dashes.
RENUM     RENUM old, new, step
    Numbers the lines afresh from the line old on. Computed jumps are not changed.
DEL       DEL first, last
    Deletes a range of the program's lines.
DUMP      DUMP ["device"]
    Lists the variables with their values, and the procedures and labels with their lines.
TRACE     TRACE [+ | -]
    Shows the number of each line as it runs. With -, it stops that.
TEXT      TEXT x, y, item
    Draws a string or a number in pixels of the current COLOR, 8 by 8 for each character.
BLOAD     BLOAD "file"
    Loads an executable's segments into memory, and does not start it.
BRUN      BRUN "file"
    Loads an executable and starts it.
GO#       GO# label
    Jumps to a label. A missing one gives error 30.
#         # label
    Names a place, for GO#, ON, TRAP and RESTORE. It starts a line.
*B        *B [+ | -]
    Makes the BREAK key an error that TRAP can catch. With -, it stops the program again.
PAINT     PAINT x, y
    Fills the closed shape around a point with the current COLOR.
CLS       CLS [#channel]
    Clears the screen. CLS #6 clears the graphics.
DSOUND    DSOUND [voice, pitch, distortion, volume]
    As SOUND, but joins two voices for a finer pitch, up to 65535. So the voice is 0 or 1. Alone, it
    stops all sound.
CIRCLE    CIRCLE x, y, radius[, vertical radius]
    Draws a circle or an ellipse in the current COLOR.
%PUT      %PUT [#channel,] number, …
    Writes each number as the six bytes that memory holds.
%GET      %GET [#channel,] variable, …
    Reads numbers that %PUT wrote.
""")  # fmt: skip

_STRUCTURED_STATEMENTS = _TURBO_STATEMENTS | _table("""
PROC      PROC name[, parameter, …][; local, …] … ENDPROC
    Starts a procedure, which EXEC calls. A string needs its length, as in name$(10). There is one
    copy of each parameter and local, so a call of itself overwrites them.
EXEC      EXEC name[, value, …]
    Calls a procedure, with a value for each of its parameters.
""")  # fmt: skip

_OPERANDS = _table("""
GOTO      ON choice GOTO line, …
    Jumps to the first line for 1, the second for 2, and so on.
GOSUB     ON choice GOSUB line, …
    Calls the first line for 1, the second for 2, and so on.
EXEC      ON choice EXEC name, …
    Calls the first procedure for 1, the second for 2, and so on.
GO#       ON choice GO# label, …
    Jumps to the first label for 1, the second for 2, and so on.
TO        FOR variable = first TO last
    Gives the loop's limit, which is computed only once.
STEP      FOR variable = first TO last STEP size
    Gives what NEXT adds, in place of 1. It may be negative, or a fraction.
THEN      IF condition THEN statements | IF condition THEN line
    All the rest of the line runs only if the condition is not 0.
NOT       NOT number
    1 if the number is 0, and else 0.
AND       number AND number
    1 if neither is 0, and else 0. Both are always computed, and it does not work on bits.
OR        number OR number
    0 if both are 0, and else 1. Both are always computed, and it does not work on bits.
EXOR      number EXOR number
    The bits that are set in only one of two numbers from 0 to 65535.
&         number & number
    The bits that are set in both of two numbers from 0 to 65535.
!         number ! number
    The bits that are set in either of two numbers from 0 to 65535.
DIV       number DIV number
    Divides, and drops the fraction.
MOD       number MOD number
    The remainder that DIV leaves.
STR$      STR$(number)
    The number as PRINT would write it.
CHR$      CHR$(code)
    The character with an ATASCII code. From 128 up it is in inverse video, and 155 ends a line.
USR       USR(address[, number, …])
    Calls machine code, and gives the word that it leaves at address 212. The code must pull the
    count of the numbers from the stack, and then each of them, the high byte first.
ASC       ASC(string)
    The ATASCII code of the first character. An empty string gives a stray byte, and no error.
VAL       VAL(string)
    The number that the string starts with. If there is none, it gives error 18.
LEN       LEN(string)
    How many characters the string has now.
ADR       ADR(string)
    The address of the string's first character.
ATN       ATN(number)
    The arc tangent, in radians, or after DEG in degrees.
COS       COS(angle)
    The cosine of an angle in radians, or after DEG in degrees.
SIN       SIN(angle)
    The sine of an angle in radians, or after DEG in degrees.
PEEK      PEEK(address)
    The byte at an address.
RND       RND(0)
    A random number from 0 to just below 1. The argument is ignored, and Turbo-BASIC XL needs none.
FRE       FRE(0)
    How many bytes of memory are free. The argument is ignored.
EXP       EXP(number)
    e, which is about 2.71828, to this power.
LOG       LOG(number)
    The natural logarithm.
CLOG      CLOG(number)
    The logarithm to the base 10.
SQR       SQR(number)
    The square root. A negative number gives error 3.
SGN       SGN(number)
    -1 for a negative number, 0 for zero, and 1 for a positive one.
ABS       ABS(number)
    The number without its sign.
INT       INT(number)
    Rounds down, so INT(-1.5) is -2.
PADDLE    PADDLE(paddle)
    The position of a paddle from 0 to 7: 228 if it is turned fully to the left, and less further
    to the right. An XL has only 0 to 3.
STICK     STICK(joystick)
    The direction of a joystick from 0 to 3: 15 at rest, less 1 for up, 2 for down, 4 for left and 8
    for right. An XL has only 0 and 1.
PTRIG     PTRIG(paddle)
    0 while a paddle's trigger is pressed, and else 1.
STRIG     STRIG(joystick)
    0 while a joystick's trigger is pressed, and else 1.
DPEEK     DPEEK(address)
    The word at an address: two bytes, the low one first.
INSTR     INSTR(string, sought[, after])
    Where one string first stands in another, or 0. The search starts behind the position after.
UINSTR    UINSTR(string, sought[, after])
    As INSTR, but case and inverse video make no difference.
INKEY$    INKEY$
    The key that was pressed, or the empty string. It does not wait.
HEX$      HEX$(number)
    A number from 0 to 65535 as two or four hexadecimal digits.
DEC       DEC(string)
    The value of hexadecimal digits, which must be capitals. Only the last four count.
FRAC      FRAC(number)
    The part after the point, with the number's sign.
TRUNC     TRUNC(number)
    Rounds towards 0, so TRUNC(-1.5) is -1.
TIME$     TIME$
    The clock as "hhmmss". It takes 50 frames for a second, so it is fast on an NTSC machine.
TIME      TIME
    The count of frames in the clock at addresses 18 to 20.
RAND      RAND(count)
    A random whole number from 0 to count - 1.
ERR       ERR
    The number of the last error.
ERL       ERL
    The line of the last error.
""") | {
    f"%{value}": Entry(f"%{value}", f"The number {value}, which takes one byte in place of seven.")
    for value in range(4)
}

DIRECTIVES = _table("""
$DIALECT  $dialect atari | turbo
    Says which BASIC to compile for.
$OPTIONS  $options mode=default|extended|compatible, +optimize, -clear
    mode says whether a word such as TIMER is read whole: if it is assigned, always, or never.
    +optimize makes the packer try harder. -clear leaves out the code that clears what DIM makes.
$DEFINE   $define NAME = value
    Defines the constant @NAME. The name of a string ends in $.
$INCLUDE  $include "file"
    Reads another source here. The path counts from this file.
$INCBIN   $incbin NAME$, "file"[, offset[, length]]
    Defines @NAME$ as the bytes of a file.
$INCDATA  $incdata "file"[, offset[, length]]
    Makes a DATA statement of the bytes of a file.
$SPRITE   $sprite NAME$[, "file.png"]
    Defines @NAME$ as a shape with a byte for each row, from a PNG or from the lines up to $end. A
    pixel is . or X.
$FONT     $font NAME$[, "file.png"]
    Defines @NAME$ as characters of 8 by 8 pixels, from a PNG or from the lines up to $end.
$ASM      $asm NAME$[, "file"]
    Defines @NAME$ as the machine code that ca65 makes of a file, or of the lines up to $end.
$END      $end
    Ends the lines of $sprite, $font or $asm.
""")


def entry(name: str, kind: Kind, grammar: Dialect) -> Entry | None:
    """What the manual has on a word of this kind, in this language."""
    if kind is Kind.DIRECTIVE:
        return DIRECTIVES.get(name)
    if kind is not Kind.KEYWORD:
        return None if kind is Kind.NAME else _OPERANDS.get(name)
    if grammar is STRUCTURED:
        return _STRUCTURED_STATEMENTS.get(name)
    return (_TURBO_STATEMENTS if grammar.has_labels else _STATEMENTS).get(name)
