; Addresses and codes. Words have their low byte first.

; The OS
WARMST  = $08
DOSVEC  = $0A
APPMHI  = $0E
BRKKEY  = $11                           ; 0 once BREAK has been pressed
ICAX1Z  = $2A
ICAX2Z  = $2B
ROWCRS  = $54
COLCRS  = $55
PADDL0  = $0270
STICK0  = $0278
PTRIG0  = $027C
STRIG0  = $0284
COLOR0  = $02C4
MEMTOP  = $02E5
MEMLO   = $02E7
ATACHR  = $02FB
DSPFLG  = $02FE
ICCOM   = $0342
ICSTA   = $0343
ICBAL   = $0344
ICPTL   = $0346
ICBLL   = $0348
ICAX1   = $034A
ICAX2   = $034B
ICAX3   = $034C
ICAX4   = $034D
ICAX5   = $034E
AUDF1   = $D200
AUDC1   = $D201
AUDCTL  = $D208
RANDOM  = $D20A
SKCTL   = $D20F
CIOV    = $E456
BLKBDV  = $E471

; The math pack. Its routines set the carry when they fail, and take an address in X (low) and Y.
FR0     = $D4
FR1     = $E0
CIX     = $F2
INBUFF  = $F3
LBUFF   = $0580
FPSCR   = $05E6
FPSCR1  = $05EC
AFP     = $D800
FASC    = $D8E6
IFP     = $D9AA
FPI     = $D9D2
ZFR0    = $DA44
INTLBF  = $DA51
FSUB    = $DA60
FADD    = $DA66
FMUL    = $DADB
FDIV    = $DB28
SKPSPC  = $DBA1
NORM    = $DC00
PLYEVL  = $DD40
FLD0R   = $DD89
FLD1R   = $DD98
FST0R   = $DDA7
FMOVE   = $DDB6
EXP     = $DDC0
EXP10   = $DDCC
XFORM   = $DE95
LOG     = $DECD
LOG10   = $DED1
FHALF   = $DF6C
ATCOEF  = $DFAE
FP9S    = $DFEA
PIOV4   = $DFF0

; BASIC's variables that programs know
LOMEM   = $80
VNTP    = $82
VNTD    = $84
VVTP    = $86
STMTAB  = $88
STMCUR  = $8A
STARP   = $8C
RUNSTK  = $8E
TOPRSTK = $90
INPUT_CHANNEL  = $B4
OUTPUT_CHANNEL = $B5
DATAD   = $B6                           ; how many items of the DATA line have been read
DATALN  = $B7
STOPLN  = $BA
ERRSAV  = $C3
COLOR   = $C8
PTABW   = $C9
LOADFLG = $CA                           ; not 0: the prompt erases the program
RADFLG  = $FB                           ; 0 for radians, 6 for degrees

; The value in hand, laid out as in the variable table
VALUE   = $D2
VTYPE   = $D2
VNUM    = $D3
STRING_ADDRESS = FR0                    ; from STARP, unless the type says ABSOLUTE
STRING_LENGTH  = FR0+2
STRING_SIZE    = FR0+4
ARRAY_OFFSET   = FR0
ARRAY_ROWS     = FR0+2
ARRAY_COLUMNS  = FR0+4

; Bits of VTYPE
DIMENSIONED = $01
ABSOLUTE    = $02
STRING      = $80

; Shared with the parts of Altirra BASIC that stay
INDEX          = $92                    ; offset in the line of the next token
NEXT_STATEMENT = $93
LINE_END       = $94
TRAP_LINE      = $95
VARIABLE       = $9E                    ; set by altirra_variable_address
LIST_FIRST     = $A2
LISTED_LINE    = $A2                    ; the address of the line that the lister is at
RULE           = $A2                    ; the parser's place in its byte code
TOKENS_END     = $A4                    ; of the line that the parser builds at LOMEM
FOUND_LINE     = $A9                    ; set by altirra_find_line
LIST_LAST      = $BD
ERROR_CODE     = $C2

; Ours, for an expression
OPERATORS = $98                         ; offset from LOMEM of the top operator; $FF for none
VALUES    = $99                         ; 8 times the number of values
COMMAS    = $9A
TARGET    = $9B                         ; bit 7: the subscripts name a place to assign to
RANK      = $9C
FIRST     = $A0                         ; subscripts
SECOND    = $AE
SOURCE    = $B0
COUNT     = $B2
TEMP      = $C0                         ; two bytes, for one function
FACTOR    = $F5
ADDEND    = $F7

; Ours, for a statement
TOKEN_AT     = $9D                      ; offset in the line of the statement's own token
CHANNEL      = $A5
COMMAND      = $A8
HIDDEN_BYTE  = $AC
HIDDEN_AT    = $AD
AUX1         = $A4
AUX2         = $A7
COLUMN       = $AB
TAB_STOP     = $A4
FRAME        = $C4
FRAME_LINE   = $BC
FRAME_OFFSET = $BE
SCRATCH      = $BF
OLD_STOPLN   = $C6
OLD_ERRSAV   = $B9

; Ours, while a line is parsed
WORDS    = $A9
FURTHEST = $C4                          ; offset in the text of the furthest failure

; Ours, from one prompt to the next
HAS_INPUT = $97                         ; not 0 once an INPUT has run

EOL = $9B

; Commands of CIO, and modes of OPEN
CIO_OPEN       = $03
CIO_GET_RECORD = $05
CIO_GET_BYTES  = $07
CIO_PUT_BYTES  = $0B
CIO_CLOSE      = $0C
CIO_STATUS     = $0D
CIO_DRAW       = $11
CIO_POINT      = $25
CIO_NOTE       = $26
READING        = 4
WRITING        = 8

; Tokens of statements
TOKEN_DATA  = $01
TOKEN_LIST  = $04
TOKEN_FOR   = $08
TOKEN_GOSUB = $0C
TOKEN_ON    = $1E
TOKEN_ERROR = $37

; Tokens inside a statement
TOKEN_STRING         = $0F
TOKEN_COMMA          = $12
TOKEN_COLON          = $14
TOKEN_SEMICOLON      = $15
TOKEN_EOL            = $16
TOKEN_ON_GOTO        = $17
TOKEN_HASH           = $1C
TOKEN_COMPARE        = $1D              ; the first operator, and the first of six comparisons
TOKEN_STRING_COMPARE = $2F
TOKEN_PADDLE         = $51
