; Reading and writing the pixel or character at the cursor. Nothing here checks the cursor's range.

; Points ADRESS at the cursor's byte, sets DMASK to its pixel's bits, and returns Y = 0.
; OLDADR follows, so after a LOCATE the editor puts back OLDCHR in the wrong place, as Atari's does.
find_pixel:
        ldx DINDEX
        lda #0
        sta ADRESS+1
        lda ROWCRS
        asl a
        rol ADRESS+1
        asl a
        rol ADRESS+1
        adc ROWCRS
        bcc @times_5
        inc ADRESS+1
@times_5:
        ldy mode_doublings,x
@double:
        asl a
        rol ADRESS+1
        dey
        bne @double
        adc SAVMSC
        sta ADRESS
        lda ADRESS+1
        adc SAVMSC+1
        sta ADRESS+1

        lda mode_packing,x
        sta SHFAMT
        and COLCRS
        clc
        adc SHFAMT
        tax
        lda pixel_masks,x
        sta DMASK
        lda COLCRS+1
        lsr a
        lda COLCRS
        ldx SHFAMT
        beq @add
@halve: ror a
        lsr SHFAMT
        clc
        bne @halve
@add:   adc ADRESS
        sta ADRESS
        sta OLDADR
        tya
        adc ADRESS+1
        sta ADRESS+1
        sta OLDADR+1
        lda DMASK
        sta SHFAMT
        rts

pixel_masks:
        .byte $FF
        .byte $F0, $0F
        .byte $C0, $30, $0C, $03
        .byte $80, $40, $20, $10, $08, $04, $02, $01

; Returns the pixel in A and CHAR, and sets Z if it is blank.
read_pixel:
        jsr find_pixel
        and (ADRESS),y
@test:  lsr SHFAMT
        bcs @done
        lsr a
        bpl @test
@done:  sta CHAR
        tax
        rts

; Plots ATACHR, and makes this the point that the next line starts from.
plot:   ldx SSFLAG              ; CONTROL-1 holds output; after that, X is 0
        bne plot
@copy:  lda ROWCRS,x
        sta OLDROW,x
        inx
        cpx #CURSOR_BYTES
        bne @copy
        lda ATACHR
        jsr quarter
        eor to_screen_code,x

write_pixel:
        sta CHAR
        jsr find_pixel
        lda CHAR
@shift: lsr SHFAMT
        bcs @merge
        asl a
        jmp @shift
@merge: eor (ADRESS),y
        and DMASK
        eor (ADRESS),y
        sta (ADRESS),y
        rts

; Gives in X the quarter of the character set that A is in. Keeps A.
quarter:
        pha
        and #$60
        asl a
        asl a
        rol a
        rol a
        tax
        pla
        rts

; ATASCII and screen codes have the quarters in different orders. These are the bits that differ.
to_screen_code: .byte $40, $20, $60, $00
to_atascii:     .byte $20, $60, $40, $00
