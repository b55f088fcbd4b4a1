"""The tokens that follow a statement's keyword, which the descendants of Atari BASIC share."""

# Constants and variables
HEXADECIMAL = 0x0D  # only in descendants: as NUMBER, for a constant such as $FF
NUMBER = 0x0E  # six bytes follow
STRING = 0x0F  # a length follows, and then the text
VARIABLE = 0x80  # plus the variable's index
HIGH_VARIABLE = 0x00  # only in descendants: a byte follows, the variable's index less 128

# Punctuation, and the words inside statements
COMMA = 0x12
DOLLAR = 0x13  # in BASIC's table, but never stored
COLON = 0x14
SEMICOLON = 0x15
END_OF_LINE = 0x16
ON_GOTO = 0x17
ON_GOSUB = 0x18
TO = 0x19
STEP = 0x1A
THEN = 0x1B
HASH = 0x1C  # before the number of a channel

# Operators of numbers
LESS_EQUAL = 0x1D
NOT_EQUAL = 0x1E
GREATER_EQUAL = 0x1F
LESS = 0x20
GREATER = 0x21
EQUAL = 0x22
POWER = 0x23
MULTIPLY = 0x24
ADD = 0x25
SUBTRACT = 0x26
DIVIDE = 0x27
NOT = 0x28
OR = 0x29
AND = 0x2A
OPEN = 0x2B
CLOSE = 0x2C

# One spelling has several tokens, by what it is used for
ASSIGN = 0x2D
STRING_ASSIGN = 0x2E
STRING_LESS_EQUAL = 0x2F
STRING_NOT_EQUAL = 0x30
STRING_GREATER_EQUAL = 0x31
STRING_LESS = 0x32
STRING_GREATER = 0x33
STRING_EQUAL = 0x34
UNARY_PLUS = 0x35
UNARY_MINUS = 0x36
SUBSTRING_OPEN = 0x37
ARRAY_OPEN = 0x38
DIM_ARRAY_OPEN = 0x39
FUNCTION_OPEN = 0x3A
DIM_STRING_OPEN = 0x3B
INNER_COMMA = 0x3C  # a comma inside parentheses

# Functions
STR = 0x3D
CHR = 0x3E
USR = 0x3F
ASC = 0x40
VAL = 0x41
LEN = 0x42
ADR = 0x43
ATN = 0x44
COS = 0x45
PEEK = 0x46
SIN = 0x47
RND = 0x48
FRE = 0x49
EXP = 0x4A
LOG = 0x4B
CLOG = 0x4C
SQR = 0x4D
SGN = 0x4E
ABS = 0x4F
INT = 0x50
PADDLE = 0x51
STICK = 0x52
PTRIG = 0x53
STRIG = 0x54

BY_NAME = {name: token for name, token in globals().items() if name.isupper()}
"""All of the above, for the forms of a grammar."""

COMPARISONS = range(LESS_EQUAL, EQUAL + 1)
STRING_COMPARISONS = range(STRING_LESS_EQUAL, STRING_EQUAL + 1)
ARITHMETIC = range(POWER, DIVIDE + 1)
UNARY = NOT, UNARY_PLUS, UNARY_MINUS
OPENERS = OPEN, SUBSTRING_OPEN, ARRAY_OPEN, DIM_ARRAY_OPEN, FUNCTION_OPEN, DIM_STRING_OPEN
"""Every opening parenthesis. `CLOSE` closes them all."""
ARRAY_OPENERS = ARRAY_OPEN, DIM_ARRAY_OPEN
"""These have no text of their own, since an array's name ends in its parenthesis."""
FUNCTIONS = range(STR, STRIG + 1)
STRING_FUNCTIONS = STR, CHR
"""The functions that give a string."""
