; FR0 plus, minus, times and divided by FR1. The result is in FR0, and FR1 is spoiled.

SMALLEST = BIAS-49              ; the exponents of 1E-98 and 1E+98
TOO_BIG  = BIAS+49

        patch $DA60

fsub:   lda FR1
        eor #SIGN
        sta FR1

; FADD: digits of the smaller number that lie beyond the larger one's are dropped first.
fadd:   lda FR1
        asl a                   ; doubled, the exponents have no signs
        sta ZTEMP4
        lda FR0
        asl a
        sec
        sbc ZTEMP4
        bcs @ordered
        jsr exchange
        jmp fadd
@ordered:
        lsr a
        beq @aligned
        cmp #MANTISSA
        bcs @done
        jsr align
@aligned:
        ldx #MANTISSA
        sed
        lda FR0
        eor FR1
        asl a
        bcs @subtract
@add:   lda FR0,x
        adc FR1,x
        sta FR0,x
        dex
        bne @add
        bcc @done
        ldx #MANTISSA-1         ; the carry becomes a new first byte
@shift: lda FR0,x
        sta FR0+1,x
        dex
        bne @shift
        inx
        stx FR0+1
        inc FR0
@done:  jmp normalize
@subtract:
        lda FR0,x
        sbc FR1,x
        sta FR0,x
        dex
        bne @subtract
        bcs @done
        ldx #MANTISSA           ; FR1 was the larger. Carry is clear, so 1 - 1 - FR0 is -FR0
        lda #1
@negate:
        sbc FR0,x
        sta FR0,x
        lda #0
        dex
        bne @negate
        lda #SIGN
        eor FR0
        sta FR0
        jmp normalize

        .assert fadd = $DA66, error, "FADD has moved"
        endpatch $DADB

        patch $DADB

; FMUL: the whole product is made in the ten bytes after FR0's exponent: first from the tens of
; each of the multiplier's bytes, and then from their units.
fmul:   lda FR0
        beq @zero
        lda FR1
        bne @exponent
        jsr ZFR0
@zero:  clc
        rts
@exponent:
        jsr split_signs
        sec
        adc FR1
        sec
        sbc #BIAS
        bmi out_of_range
        ora NSIGN
        sta FR0
        ldx #MANTISSA
@take:  lda FR0,x
        sta FR2,x
        dex
        bne @take
        jmp multiply

; An exponent that is far too small is an error too. Only one that is a little too small gives 0.
out_of_range:
        sec
        rts

        endpatch $DB28

        patch $DB28

; FDIV: long division, to twelve digits.
fdiv:   lda FR1
        beq out_of_range
        lda FR0
        clc
        beq @return
        jsr split_signs
        sec
        sbc FR1
        clc
        adc #BIAS
        bmi out_of_range
        ora NSIGN
        sta EEXP
        lda #0
        sta FR0
        sta FR1
        ldx #FR1                ; the first digit of the quotient is a tens digit
        ldy #MANTISSA+1
        jsr times_ten
        lda #0
        sta ZTEMP1
        sed
@byte:  jsr quotient_digit
        asl a
        asl a
        asl a
        asl a
        sta FRX
        jsr quotient_digit
        ora FRX
        ldx ZTEMP1
        sta FRE,x
        inc ZTEMP1
        cpx #MANTISSA
        bne @byte
        ldx #0
@copy:  lda FRE,x
        sta FR0+1,x
        inx
        cpx #MANTISSA+1
        bne @copy
        lda EEXP
        sta FR0
        jmp normalize_long
@return:
        rts

; Sets NSIGN to the sign of a product, takes the sign off FR1, and gives FR0's exponent in A.
split_signs:
        lda FR0
        eor FR1
        and #SIGN
        sta NSIGN
        lda FR1
        and #<~SIGN
        sta FR1
        lda FR0
        and #<~SIGN
        rts

        endpatch SKPSPC

        patch $DC00

; Drops FR0's leading zero bytes, and checks its range. Also ends decimal mode.
normalize:
        lda #0
        sta FRE
; The same, with a sixth byte of mantissa in FRE.
normalize_long:
        cld
        lda FR0
        beq @fine
        ldy #MANTISSA
@first: lda FR0+1
        bne @range
        dey
        beq @zero
        dec FR0
        ldx #<-MANTISSA
@shift: lda FRE+1,x
        sta FRE,x
        inx
        bne @shift
        beq @first
@range: lda FR0
        and #<~SIGN
        cmp #SMALLEST
        bcc @zero
        cmp #TOO_BIG
        rts
@zero:  jsr ZFR0
@fine:  clc
        rts

exchange:
        ldx #MANTISSA
@byte:  ldy FR0,x
        lda FR1,x
        sty FR1,x
        sta FR0,x
        dex
        bpl @byte
        rts

; Moves FR1's mantissa A bytes to the right.
align:  eor #$FF
        sec
        adc #MANTISSA
        tay
        ldx #MANTISSA
@move:  lda FR1,y
        sta FR1,x
        dex
        dey
        bne @move
@clear: sty FR1,x
        dex
        bne @clear
        rts

; Moves FR0's mantissa one digit to the left. Returns the digit that falls out, and clears carry.
shift_digit_out:
        lda #$10                ; this bit comes out after four shifts
@bit:   asl FR0+5
        rol FR0+4
        rol FR0+3
        rol FR0+2
        rol FR0+1
        rol a
        bcc @bit
        clc
        rts

; Moves the Y bytes from X on one digit to the left.
times_ten:
        lda 1,x
        lsr a
        lsr a
        lsr a
        lsr a
        sta ZTEMP4
        lda 0,x
        asl a
        asl a
        asl a
        asl a
        dey
        beq @last
        ora ZTEMP4
        sta 0,x
        inx
        bne times_ten
@last:  sta 0,x
        rts

; The multiplier's mantissa is in FR2.
multiply:
        ldx #FR0+1
        ldy #2*MANTISSA
        jsr ZFL
        sed
        ldx #MANTISSA
@tens:  lda FR2,x
        lsr a
        lsr a
        lsr a
        lsr a
        jsr add_multiple
        bne @tens
        ldx #FR0+1
        ldy #2*MANTISSA
        jsr times_ten
        ldx #MANTISSA
@units: lda FR2,x
        and #$0F
        jsr add_multiple
        bne @units
        jmp normalize_long

; Adds A times FR1 to the product, X bytes to the right. Then counts X down.
add_multiple:
        tay
        beq @done
        stx ZTEMP1
@add:   clc
.repeat MANTISSA, place
        lda FR1+MANTISSA-place
        adc FR0+MANTISSA-place,x
        sta FR0+MANTISSA-place,x
.endrepeat
@carry: lda FR0,x
        adc #0
        sta FR0,x
        dex
        bcs @carry
        ldx ZTEMP1
        dey
        bne @add
@done:  dex
        rts

; Takes the divisor in FR1 from the remainder in FR0 as often as it goes, and returns how often.
; Both have six bytes here. The remainder is then moved up for the next digit.
quotient_digit:
        ldy #0
        sec
@take:  ldx #MANTISSA
@subtract:
        lda FR0,x
        sbc FR1,x
        sta FR0,x
        dex
        bpl @subtract
        bcc @too_far
        iny
        bne @take
@too_far:
        ldx #MANTISSA
@restore:
        lda FR0,x
        adc FR1,x
        sta FR0,x
        dex
        bpl @restore
        jsr shift_digit_out
        sta ZTEMP4
        lda FR0
        asl a
        asl a
        asl a
        asl a
        ora ZTEMP4
        sta FR0
        tya
        rts

        endpatch $DD40
