; Numbers to and from text.

        patch $D800

; AFP: reads the number at INBUFF+CIX into FR0, and moves CIX past it. It keeps nine digits.
; They are gathered as a whole number; EEXP is its power of ten, and DIGRT counts the digits after
; the point, or is negative before there is one.
afp:    jsr SKPSPC
        jsr read_sign
        stx NSIGN
        sty CIX
        lda (INBUFF),y
        cmp #'.'
        bne @first
        iny
@first: jsr read_digit
        bcc @number
        iny
        sty CIX
        rts
@number:
        jsr ZFR0
        sty EEXP
        dey
        sty DIGRT
        dec CIX
@next:  inc CIX
        ldy CIX
        jsr read_digit
        bcs @other
        ldx FR0+1
        bne @drop
        pha
        jsr shift_digit_out
        pla
        ora FR0+MANTISSA
        sta FR0+MANTISSA
        bit DIGRT
        bmi @next
@count: inc DIGRT
        jmp @next
@drop:  bit DIGRT
        bpl @next
        inc EEXP
        jmp @next
@other: lda (INBUFF),y
        cmp #'.'
        bne @letter
        bit DIGRT
        bmi @count
@letter:
        cmp #'E'
        bne @scale
        jsr read_exponent
@scale: lda EEXP
        bit DIGRT
        bmi @halve
        sec
        sbc DIGRT
@halve: cmp #$80
        ror a
        php
        clc
        adc #BIAS+MANTISSA-1
        sta FR0
        plp
        bcc @even
        jsr shift_digit_out
@even:  jsr normalize
        lda FR0
        bcs @done
        ora NSIGN               ; even for zero
        sta FR0
@done:  rts

; Y is at an E. If one or two digits follow, adds them to EEXP.
read_exponent:
        iny
        jsr read_sign
        jsr read_digit
        bcs @done
        sta FRX
        iny
        jsr read_digit
        bcs @signed
        iny
        pha
        lda FRX
        asl a
        asl a
        adc FRX
        asl a
        sta FRX
        pla
        adc FRX
        sta FRX
@signed:
        txa
        asl a
        lda EEXP
        bcs @minus
        adc FRX
        jmp @store
@minus: sbc FRX
@store: sta EEXP
        beq @done               ; with a total of zero the E is left unread, so 1E0 is no number
        sty CIX
@done:  rts

; Moves Y past a sign, and gives it in X.
read_sign:
        ldx #0
        lda (INBUFF),y
        cmp #'+'
        beq @skip
        cmp #'-'
        bne @done
        ldx #SIGN
@skip:  iny
@done:  rts

; Gives the digit at Y in A, or sets carry.
read_digit:
        lda (INBUFF),y
        eor #'0'
        cmp #10
        rts

        endpatch $D8E6

        patch $D8E6

; FASC: writes FR0 near LBUFF, points INBUFF at it, and sets the top bit of its last character.
fasc:   jsr LDBUFA
        lda #'0'
        sta LBUFF-1
        ldy #0
        ldx FR0
        beq @end
        txa
        and #<~SIGN
        sec
        sbc #BIAS-1
        cmp #MANTISSA+1
        bcs @scientific
        jsr write_digits
        lda LBUFF,y
        jmp @end
@scientific:
        jsr write_scientific
@end:   ora #$80
        sta LBUFF,y
        lda LBUFF               ; there is a zero before the point only if nothing else is
        cmp #'.'
        bne @leading
        dec INBUFF
@leading:
        cmp #'0'
        bne @sign
        inc INBUFF
@sign:  lda FR0
        bpl @done
        dec INBUFF
        ldy #0
        lda #'-'
        sta (INBUFF),y
@done:  rts

; Writes all but the last character, which is returned in A, with its place in Y.
write_scientific:
        lda #1
        jsr write_digits
        lda FR0
        asl a
        eor #BIAS*2
        tax
        lda LBUFF
        cmp #'0'
        beq @letter
        inx                     ; two digits before the point: move it left. 10 becomes 1.0
        lda LBUFF+1
        sta LBUFF+2
        lda #'.'
        sta LBUFF+1
        cpy #1
        bne @letter
        iny
@letter:
        lda #'E'
        sta LBUFF+1,y
        lda #'+'
        sta LBUFF+2,y
        txa
        bpl @digits
        lda #'-'
        sta LBUFF+2,y
        dex
        txa
        eor #$FF
@digits:
        ldx #'0'-1
        sec
@tens:  inx
        sbc #10
        bcs @tens
        adc #'0'+10
        pha
        txa
        sta LBUFF+3,y
        pla
        iny
        iny
        iny
        iny
        rts

        endpatch $D9AA

        patch $DBBB

; Writes the mantissa with a point after A of its bytes. Leaves Y at the last character that counts.
write_digits:
        sta ZTEMP4
        ldx #0
        ldy #0
@byte:  cpx ZTEMP4
        bne @pair
        lda #'.'
        sta LBUFF,y
        iny
@pair:  cpx #MANTISSA
        beq @trim
        lda FR0+1,x
        lsr a
        lsr a
        lsr a
        lsr a
        jsr @digit
        lda FR0+1,x
        jsr @digit
        inx
        bne @byte
@trim:  dey
        lda LBUFF,y
        cmp #'0'
        beq @trim
        cmp #'.'
        bne @done
        dey
@done:  rts
@digit: and #$0F
        ora #'0'
        sta LBUFF,y
        iny
        rts

        endpatch $DC00
