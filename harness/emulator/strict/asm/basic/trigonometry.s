; SIN, COS and ATN, by polynomials. Whatever overflows or underflows on the way is error 3.

QUADRANT = TEMP

function_cos:
        lda #1
        bne sine_from_quadrant

function_sin:
        lda FR0
        asl a
        lda #0
        bcc sine_from_quadrant
        lda #2
sine_from_quadrant:
        sta QUADRANT
        jsr function_abs
        lda #<right_angles
        clc
        adc RADFLG
        tax
        ldy #>right_angles
        jsr FLD1R
        jsr FDIV
        jsr check_argument

; FR0 now counts right angles. The whole ones go to QUADRANT, and the fraction stays.
        ldx FR0
        cpx #$40
        bcc @fraction
        cpx #$44
        jcs error_value
        lda FR0+1-$40,x
        and #$1F                        ; 20 is a multiple of 4, and 10 leaves 2
        cmp #$10
        bcc @count
        adc #1
@count: adc QUADRANT
        sta QUADRANT
        txa
        pha
        jsr FMOVE
        pla
        tax
        lda #0
@cut:   sta FR1+2-$40,x                 ; the last byte stays, unless it is the whole fraction
        inx
        cpx #$43
        bcc @cut
        jsr FSUB
@fraction:
        lsr QUADRANT
        bcc @rising
        jsr FMOVE
        jsr load_one
        jsr FSUB
@rising:
        lda #6
        ldx #<sine_coefficients
        ldy #>sine_coefficients
        jsr odd_polynomial
        lsr QUADRANT
        jcs negate
        rts

; From 1 on, ATN(X) is found as PI/4 + ATN((X-1)/(X+1)).
function_atn:
        lda FR0
        sta TEMP
        bit TEMP
        bvc @small
        jsr function_abs
        with FP9S, XFORM
@small: lda #11
        ldx #<ATCOEF
        ldy #>ATCOEF
        jsr odd_polynomial
        bit TEMP
        bvc @unit
        with PIOV4, FLD1R
        jsr FADD
        bit TEMP
        bpl @unit
        jsr negate
@unit:  lda RADFLG
        beq @done
        with one_degree, FLD1R
        jsr FDIV
        jmp check_argument
@done:  rts

; Multiplies FR0 by a polynomial in its square, whose A coefficients are at Y:X.
odd_polynomial:
        sta TEMP+1
        stx FIRST
        sty FIRST+1
        with FPSCR, FST0R
        jsr FMOVE
        jsr FMUL
        jsr check_argument
        lda TEMP+1
        ldx FIRST
        ldy FIRST+1
        jsr PLYEVL
        with FPSCR, FLD1R
        jsr FMUL
        jmp check_argument
