; AltirraOS 3.49 for the XL, in builds of atari800 from after the release of 7.1.2.

XL               = 1
SCREEN_INIT_CALL = $F05C
BOOT_ERROR_CALL  = $F243
KEYBOARD_INIT    = $FE42
KEYBOARD_GET     = $FE6C
KEY_TABLE        = $FF2A

        .include "system.s"
