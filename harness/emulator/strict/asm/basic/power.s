; The operator ^. It goes by logarithms, which also decide what is an error. They fall a little
; short, so a whole power of a whole number is then rounded up, as in revision C.
;
; That is exact up to about four million. Beyond it the last digits are wrong, as they are on an
; Atari: 2^22 is 4194303. And from 1^44 on, the result is 2.

SIGN      = TEMP
ROUNDS_UP = TEMP+1                      ; in bit 7

operator_power:
        ldy VALUES
        jsr save_value
        jsr pop_operands
        lda FR1
        jeq load_one
        ldx FR0
        bne @not_zero
        asl a
        bcs @refuse
        rts
@refuse:
        jmp error_value

@not_zero:
        lda #0
        sta SIGN
        sta ROUNDS_UP
        ldx #FR1
        jsr is_whole
        bit FR0
        bcs @whole
        bmi @refuse
        bpl @logarithm
@whole: bpl @positive
        lda FR1
        and #$7F
        tax
        cpx #$40+30                     ; from 1E60 on, revision C does not see that it is whole
        bcs @refuse
        cpx #$45
        bcs @positive
        lda FR1+1-$40,x                 ; the units
        lsr a
        ror SIGN
@positive:
        bit FR1
        bmi @logarithm
        ldx #FR0
        jsr is_whole
        ror ROUNDS_UP
@logarithm:
        jsr function_abs
        jsr LOG10
        jsr exponent_address
        jsr FLD1R
        jsr multiply
        jsr EXP10
        jsr check_overflow
        bit ROUNDS_UP
        bpl @sign
        ldx #FR0
        jsr is_whole
        bcs @sign
        jsr function_int
        with one, FLD1R
        jsr add
@sign:  lda SIGN
        jmi negate
        rts

; Gives Y:X for the exponent, which was saved just past the waiting values.
exponent_address:
        lda VALUES
        clc
        adc #FR0-VALUE
        adc LOMEM
        tax
        lda LOMEM+1
        adc #0
        tay
        rts

; Sets the carry if the number at X, which is not 0, has no fraction.
is_whole:
        lda 0,x
        and #$7F
        tay
        cpy #$40
        bcc @done
@byte:  cpy #$44
        bcs @done
        iny
        dex
        lda 6,x
        beq @byte
@done:  rts
