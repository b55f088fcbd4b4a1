; AltirraOS 3.41 for the XL, in atari800 5.2.0 and 7.1.2.

XL               = 1
SCREEN_INIT_CALL = $F055
BOOT_ERROR_CALL  = $F227
KEYBOARD_INIT    = $FE41
KEYBOARD_GET     = $FE6B
KEY_TABLE        = $FF22

        .include "system.s"
