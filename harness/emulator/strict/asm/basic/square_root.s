; SQR, by Newton's method on the number scaled to lie between 0.01 and 1.

SCALE  = TEMP                           ; the exponent byte of what it was divided by
STEPS  = TEMP+1
SQUARE = FPSCR
GUESS  = FPSCR1

function_sqr:
        ldx FR0
        jmi error_value
        jeq ZFR0                        ; LOG(1) leaves digits behind its zero
        inx
        stx SCALE
        lda #$3F
        sta FR0
        with SQUARE, FST0R
        jsr negate
        with two, FLD1R
        jsr FADD
        with SQUARE, FLD1R
        jsr FMUL                        ; the first guess is (2-X)*X
        lda #7                          ; revision C's last digits are those of the seventh guess
        sta STEPS
@guess: with GUESS, FST0R
        dec STEPS
        beq @scale
        jsr find_correction
        lda FR0
        beq @scale
        jsr guess_as_operand
        jsr FADD
        jmp @guess

@scale: with GUESS, FLD0R
        with one, FLD1R
        lda SCALE
        clc
        adc #$40
        lsr a
        sta FR1
        bcc @even
        lda #$10
        sta FR1+1
@even:  jsr FMUL
        jmp check_argument

; Gives (SQUARE/GUESS - GUESS) / 2.
find_correction:
        with SQUARE, FLD0R
        jsr guess_as_operand
        jsr FDIV
        jsr guess_as_operand
        jsr FSUB
        with FHALF, FLD1R
        jmp FMUL

guess_as_operand:
        with GUESS, FLD1R
        rts
