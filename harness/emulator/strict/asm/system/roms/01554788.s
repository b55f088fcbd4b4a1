; AltirraOS 3.49 for the 800, in builds of atari800 from after the release of 7.1.2.

XL               = 0
SCREEN_INIT_CALL = $F120
BOOT_ERROR_CALL  = $F301
KEYBOARD_INIT    = $FE4E
KEYBOARD_GET     = $FE69
KEY_TABLE        = $FF14

        .include "system.s"
