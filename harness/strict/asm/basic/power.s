; The operator ^. It goes by logarithms, which also decide what is an error. Then a whole power of
; a whole number is worked out again by multiplying, so that it is exact.
;
; Revision C rounds such a power up instead. That is exact up to about four million, and beyond it
; misses only last digits, with one exception that we keep: from 1^44 on it gives 2.

SIGN     = TEMP
IS_EXACT = TEMP+1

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
        sta IS_EXACT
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
        ror IS_EXACT
@logarithm:
        jsr function_abs
        jsr LOG10
        jsr exponent_address
        jsr FLD1R
        jsr multiply
        jsr EXP10
        jsr check_overflow
        bit IS_EXACT
        bpl @sign
        lda FR0
        cmp #$45                        ; from 1E10 on, the digits run out
        bcs @sign

        jsr exponent_address
        jsr FLD0R
        lda FR0+1
        cmp #$44
        lda FR0
        sbc #$40
        bcc @exact
        with two, FLD0R                 ; the exponent is 44 or more, so the base is 1 or -1
        jmp @sign
@exact: jsr FPI
        lda FR0
        sta SOURCE
        jsr load_one
@times: lda #<-6
        jsr operand_address
        jsr FLD1R
        jsr multiply
        dec SOURCE
        bne @times
        jsr function_abs
@sign:  lda SIGN
        jmi negate
        rts

; Gives Y:X for the number that lies A bytes from the end of the waiting values.
exponent_address:
        lda #2
operand_address:
        clc
        adc VALUES
        clc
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
