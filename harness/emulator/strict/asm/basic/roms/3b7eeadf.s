; Altirra BASIC 1.58, in atari800 5.2.0 and 7.1.2. The parts that we keep are those of 1.55, moved
; up by these many bytes.

FRONT = 3
MIDDLE = 8
BACK = 18
altirra_put_character = $BB71

        .include "layout.s"
