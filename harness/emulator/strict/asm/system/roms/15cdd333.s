; AltirraOS 3.41 for the 800, in atari800 5.2.0 and 7.1.2.

XL               = 0
SCREEN_INIT_CALL = $F11E
BOOT_ERROR_CALL  = $F300
KEYBOARD_INIT    = $FE4D
KEYBOARD_GET     = $FE68
KEY_TABLE        = $FF0C

        .include "system.s"
