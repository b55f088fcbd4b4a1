; The floating-point routines, each at the address that callers know.
;
; A number is a byte of sign and exponent (base 100, plus 64), and five bytes of two digits each.
; Results are cut off, never rounded, so reading, printing, + - * and / give Atari's very digits.
; Each routine sets carry on an error, and uses only scratch bytes that Atari's uses too, because
; BASIC keeps its own state in the others.

BIAS     = $40
SIGN     = $80
MANTISSA = 5

.macro point_at number
        ldx #<number
        ldy #>number
.endmacro

        .include "math/text.s"
        .include "math/integers.s"
        .include "math/arithmetic.s"
        .include "math/powers.s"
