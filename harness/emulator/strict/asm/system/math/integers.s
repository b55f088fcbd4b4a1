; Numbers to and from 16-bit integers, which are held in the first two bytes of FR0.

        patch $D9AA

; IFP: doubles a decimal number for each bit, from the top one down.
ifp:    ldx #FR0+2
        ldy #4
        jsr ZFL
        ldy #16
        sed
@bit:   asl FR0
        rol FR0+1
        ldx #3
@byte:  lda FR0+1,x
        adc FR0+1,x
        sta FR0+1,x
        dex
        bne @byte
        dey
        bne @bit
        lda #BIAS+3
        sta FR0
        jmp normalize

        endpatch $D9D2

        patch $D9D2

; FPI: fails for a negative number, however small. It rounds by the first digit that is left in the
; mantissa, even if that is not the tenths, so 0.005 gives 1. Rounding 65535.5 up gives 0.
fpi:    lda #0
        sta ZTEMP4
        sta ZTEMP4+1
        lda FR0
        cmp #BIAS+3
        bcs @done
        sbc #BIAS-2             ; carry is clear, so this gives the bytes before the point
        bcc @round
        beq @round
        asl a
        sta ZTEMP1
@digit: lda ZTEMP4
        cmp #<6554
        lda ZTEMP4+1
        sbc #>6554
        bcs @done
        lda ZTEMP4+1            ; times ten is times four, plus once, and doubled
        sta ZTEMP3
        lda ZTEMP4
        asl a
        rol ZTEMP3
        asl a
        rol ZTEMP3
        adc ZTEMP4
        sta ZTEMP4
        lda ZTEMP3
        adc ZTEMP4+1
        asl ZTEMP4
        rol a
        sta ZTEMP4+1
        jsr shift_digit_out
        adc ZTEMP4
        sta ZTEMP4
        lda ZTEMP4+1
        adc #0
        bcs @done
        sta ZTEMP4+1
        dec ZTEMP1
        bne @digit
@round: jsr shift_digit_out
        cmp #5
        lda ZTEMP4
        adc #0
        sta FR0
        lda ZTEMP4+1
        adc #0
        sta FR0+1
        clc
@done:  rts

        endpatch ZFR0
