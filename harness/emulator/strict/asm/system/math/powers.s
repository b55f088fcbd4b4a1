; Polynomials, powers and logarithms.
;
; The coefficients are our own fits, so a last digit can differ from Atari's. Revision C makes a
; whole power exact by rounding it up, which works only because EXP10 comes out a little low.

        patch $DD40

; PLYEVL: the polynomial in FR0 whose A coefficients are at X and Y, highest power first.
plyevl: stx FPTR2
        sty FPTR2+1
        sta ESIGN
        point_at PLYARG
        jsr FST0R
        ldx FPTR2
        ldy FPTR2+1
        jsr FLD0R
@term:  dec ESIGN
        beq @done
        point_at PLYARG
        jsr FLD1R
        jsr fmul
        bcs @done
        lda FPTR2
        adc #MANTISSA+1
        sta FPTR2
        bcc @add
        inc FPTR2+1
@add:   jsr load_pointed
        jsr fadd
        bcc @term
@done:  rts

load_pointed:
        ldx FPTR2
        ldy FPTR2+1
        jmp FLD1R

        endpatch FLD0R

        patch $DDC0

exp:    point_at log10_e
        jsr FLD1R
        jsr fmul
        bcs exp_failed

; EXP10: takes out the nearest whole number, into DIGRT. A negative power is the reciprocal of the
; positive one, so it fails too when that is far too big.
exp10:  lda FR0
        sta FCHRFLG
        and #<~SIGN
        sta FR0
        ldx #0
        stx DIGRT
        cmp #BIAS
        bcc @fraction
        cmp #BIAS+4
        bcs exp_failed
        jsr keep
        jsr fpi
        lda FR0+1
        bne exp_failed
        lda FR0
        sta DIGRT
        jsr ifp
        lda FR0                 ; the rest is the kept power plus the negated whole number
        ora #SIGN
        sta FR0
        point_at FPSCR
        jsr add_number
@fraction:
        lda #EXP_TERMS
        point_at exp_coefficients
        jsr plyevl
        jsr square
        lda DIGRT
        beq @sign
        bmi exp_failed
        jsr power_of_ten
        jsr fmul
@sign:  bit FCHRFLG
        bpl @done
        jsr FMOVE
        point_at one
        jsr FLD0R
        jmp fdiv
@done:  rts

exp_failed:
        sec
        rts

; Sets FR1 to 10 to the power of A.
power_of_ten:
        pha
        ldx #FR1
        jsr ZF1
        pla
        lsr a
        ora #BIAS
        sta FR1
        lda #$01
        bcc @even
        lda #$10
@even:  sta FR1+1
        rts

square: jsr FMOVE
        jmp fmul

one:    .byte $40, $01, $00, $00, $00, $00

.macro define_log10_e
log10_e:
        .byte $3F, $43, $42, $94, $48, $19
.endmacro

.ifdef ATARI_TABLES
        .res $DE4D - *
.else
        define_log10_e
.endif

; 10 to the power of x/2, for x from -0.5 to 1. It is a least-squares fit to results recorded from
; Atari's, which are low by up to two parts in a million where x is negative.
exp_coefficients:
        .byte $3D, $18, $12, $07, $66, $29    ; 0.00001812076629
        .byte $3D, $56, $92, $93, $26, $98    ; 0.00005692932698
        .byte $3E, $05, $54, $95, $28, $48    ; 0.000554952848
        .byte $3E, $32, $19, $74, $68, $83    ; 0.003219746883
        .byte $3F, $01, $68, $60, $22, $07    ; 0.0168602207
        .byte $3F, $07, $32, $03, $25, $78    ; 0.0732032578
        .byte $3F, $25, $43, $34, $57, $72    ; 0.2543345772
        .byte $3F, $66, $27, $37, $30, $63    ; 0.6627373063
        .byte $40, $01, $15, $12, $92, $55    ; 1.15129255
        .byte $3F, $99, $99, $99, $99, $99    ; 0.9999999999
EXP_TERMS = (* - exp_coefficients) / (MANTISSA+1)

.ifdef ATARI_TABLES
        .assert * = $DE89, error, "the logarithm of e has moved"
        define_log10_e
.endif

        .assert exp10 = $DDCC, error, "EXP10 has moved"
        endpatch $DE95

        patch $DE95

; REDRNG: (FR0 - c) / (FR0 + c), for the number c at X and Y.
redrng: stx FPTR2
        sty FPTR2+1
        jsr keep
        jsr load_pointed
        jsr fadd
        ldx #MANTISSA           ; keep the sum, and take back the argument
@trade: lda FR0,x
        ldy FPSCR,x
        sta FPSCR,x
        sty FR0,x
        dex
        bpl @trade
        jsr load_pointed
        jsr fsub
        point_at FPSCR

; This and `add_number` work on FR0 and the number at X and Y.
divide_by:
        jsr FLD1R
        jmp fdiv

add_number:
        jsr FLD1R
        jmp fadd

        endpatch $DECD

        patch $DECD

log:    lda #1
        bne logarithm
log10:  lda #0

; Takes out the power of ten, into DIGRT. The rest, from 1 to 10, is centred on the root of 10.
logarithm:
        sta FCHRFLG
        lda FR0
        beq @failed
        bpl @positive
@failed:
        sec
        rts
@positive:
        asl a
        eor #BIAS*2
        sta DIGRT
        lda #BIAS
        sta FR0
        lda FR0+1
        cmp #$10
        bcc @reduced
        inc DIGRT
        lda #1
        jsr power_of_ten
        jsr fdiv
@reduced:
        point_at root_10
        jsr redrng
        jsr log_series
        point_at HALF
        jsr add_number
        jsr FMOVE
        lda DIGRT
        bpl @whole
        eor #$FF
        clc
        adc #1
@whole: sta FR0
        lda #0
        sta FR0+1
        jsr ifp
        lda DIGRT
        and #SIGN
        ora FR0
        sta FR0
        jsr fadd
        lda FCHRFLG
        beq @done
        point_at log10_e
        jsr divide_by
@done:  clc
        rts

; The logarithm of (1+z)/(1-z), for the z in FR0.
log_series:
        jsr keep
        jsr square
        point_at log_coefficients
        lda #LOG_TERMS
        jsr plyevl
        point_at FPSCR
        jsr FLD1R
        jmp fmul

; Copies FR0 to FPSCR.
keep:   point_at FPSCR
        jmp FST0R

.ifdef ATARI_TABLES
        .res $DF66 - *
.endif
root_10:
        .byte $40, $03, $16, $22, $77, $66

        .assert log10 = $DED1, error, "LOG10 has moved"
        endpatch HALF

        patch HALF+MANTISSA+1

; The logarithm of (1+z)/(1-z), divided by z, as a polynomial in the square of z, for z up to 0.52.
; This too is fitted to recorded results.
log_coefficients:
        .byte $40, $01, $22, $38, $92, $88    ; 1.22389288
        .byte $C0, $01, $45, $25, $20, $50    ; -1.4525205
        .byte $3F, $89, $65, $77, $40, $54    ; 0.8965774054
        .byte $BF, $19, $33, $44, $87, $95    ; -0.1933448795
        .byte $3F, $12, $73, $63, $01, $17    ; 0.1273630117
        .byte $3F, $09, $10, $57, $41, $17    ; 0.0910574117
        .byte $3F, $12, $44, $41, $44, $09    ; 0.1244414409
        .byte $3F, $17, $37, $05, $55, $69    ; 0.1737055569
        .byte $3F, $28, $95, $29, $82, $14    ; 0.2895298214
        .byte $3F, $86, $85, $88, $96, $38    ; 0.8685889638
LOG_TERMS = (* - log_coefficients) / (MANTISSA+1)

        endpatch $DFAE

        patch $DFAE

; For BASIC: ATN(x) divided by x, as a polynomial in the square of x, for x up to 1, likewise
; fitted to recorded results. BASIC uses the last coefficient for 1 when it reduces x.
atn_coefficients:
        .byte $3E, $16, $05, $66, $43, $75    ; 0.001605664375
        .byte $BE, $95, $69, $25, $01, $74    ; -0.009569250174
        .byte $3F, $02, $68, $81, $28, $95    ; 0.0268812895
        .byte $BF, $04, $92, $79, $95, $10    ; -0.049279951
        .byte $3F, $07, $03, $15, $62, $87    ; 0.0703156287
        .byte $BF, $08, $92, $29, $24, $86    ; -0.0892292486
        .byte $3F, $11, $08, $40, $14, $89    ; 0.1108401489
        .byte $BF, $14, $28, $31, $58, $66    ; -0.1428315866
        .byte $3F, $19, $99, $98, $78, $00    ; 0.19999878
        .byte $BF, $33, $33, $33, $31, $17    ; -0.3333333117
        .byte $3F, $99, $99, $99, $99, $99    ; 0.9999999999

        endpatch $DFF0
