; AltirraOS 3.11 for the 800, in atari800 4.2.0.

XL               = 0
SCREEN_INIT_CALL = $F111
BOOT_ERROR_CALL  = $F2F1
KEYBOARD_INIT    = $FE6B
KEYBOARD_GET     = $FE86
KEY_TABLE        = $FF2C

        .include "system.s"
