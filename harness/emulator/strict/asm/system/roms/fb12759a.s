; AltirraOS 3.11 for the XL, in atari800 4.2.0.

XL               = 1
SCREEN_INIT_CALL = $F03B
BOOT_ERROR_CALL  = $F20B
KEYBOARD_INIT    = $FE5C
KEYBOARD_GET     = $FE86
KEY_TABLE        = $FF2B

        .include "system.s"
