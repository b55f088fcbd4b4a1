; AltirraOS 3.28 for the 800, in atari800 5.0.0.

XL               = 0
SCREEN_INIT_CALL = $F110
BOOT_ERROR_CALL  = $F2F0
KEYBOARD_INIT    = $FE4E
KEYBOARD_GET     = $FE69
KEY_TABLE        = $FF0F

        .include "system.s"
