; The floating-point routines alone, with their tables where Atari's OS has them. Turbo-BASIC XL has
; its own code for LOG and EXP, but reads the numbers for it from the ROM. The result is the same
; for every version of AltirraOS.

XL           = 1
ATARI_TABLES = 1

        .include "patch.inc"
        .include "names.inc"
        .include "math/math.s"
