; AltirraOS 3.28 for the XL, in atari800 5.0.0.

XL               = 1
SCREEN_INIT_CALL = $F054
BOOT_ERROR_CALL  = $F224
KEYBOARD_INIT    = $FE42
KEYBOARD_GET     = $FE6C
KEY_TABLE        = $FF20

        .include "system.s"
