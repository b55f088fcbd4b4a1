; Altirra BASIC 1.59, in builds of atari800 from after the release of 7.1.2. The parts that we keep
; are those of 1.55, moved up by these many bytes.

FRONT = 3
MIDDLE = 8
BACK = 23
altirra_put_character = $BB71

        .include "layout.s"
