; Altirra BASIC 1.55, in atari800 4.2.0 and 5.0.0. altirra.inc gives this version's addresses.

FRONT = 0
MIDDLE = 0
BACK = 0
altirra_put_character = $BB6A

        .include "layout.s"
