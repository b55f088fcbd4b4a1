; SQR, by Newton's method on the number scaled to lie between 0.01 and 1.

SCALE = TEMP                            ; the exponent byte of what it was divided by
STEPS = TEMP+1

function_sqr:
        ldx FR0
        jmi error_value
        jeq ZFR0                        ; LOG(1) leaves digits behind its zero
        inx
        stx SCALE
        lda #$3F
        sta FR0
        lda #7
        sta STEPS
        with FPSCR, FST0R
        jsr FMOVE
        with two, FLD0R
        jsr FSUB
        with FPSCR, FLD1R
        jsr FMUL                        ; the first guess is X*(2-X)
@step:  with FPSCR1, FST0R
        jsr FMOVE
        with FPSCR, FLD0R
        jsr FDIV
        with FPSCR1, FLD1R
        jsr FSUB
        with FHALF, FLD1R
        jsr FMUL
        lda FR0
        beq @scale
        with FPSCR1, FLD1R
        jsr FADD
        dec STEPS
        bne @step

@scale: with FPSCR1, FLD0R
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
