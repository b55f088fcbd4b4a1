; Whole rows of text: clearing, inserting, deleting and scrolling, and the map of logical lines.
;
; Like Atari's, these take the screen to end at RAMTOP, wherever SAVMSC points. Programs use that
; to clear memory.

FIRST_ROW_BIT = (LOGMAP-TABMAP)*8 ; the tab stops and the rows are one run of bits

; Finds bit A of TABMAP: its byte in X, and its mask in A and BITMSK. Keeps Y.
find_bit:
        pha
        and #7
        tax
        lda BITS,x
        sta BITMSK
        pla
        lsr a
        lsr a
        lsr a
        tax
        lda BITMSK
        rts

; These clear Z if the cursor's row or row A starts a logical line, or if bit A is set.
row_starts_line:
        lda ROWCRS
starts_line:
        clc
        adc #FIRST_ROW_BIT
test_bit:
        jsr find_bit
        and TABMAP,x
        rts

; These set the bit of row Y, or bit A, to the carry.
mark_row:
        php
        tya
        clc
        adc #FIRST_ROW_BIT
        plp
store_bit:
        php
        jsr find_bit
        ora TABMAP,x
        plp
        bcs @store
        eor BITMSK
@store: sta TABMAP,x
        rts

; Gives row Y the bit of row A.
copy_mark:
        jsr starts_line
        cmp #1
        jmp mark_row

clear_screen:
        ldx SAVMSC+1
.if XL
        ldy SAVMSC
        lda #0
        sta ADRESS
.else
        lda SAVMSC              ; OS B clears 256 bytes at a time, and so runs past RAMTOP
        sta ADRESS
        lda #0
        tay
.endif
@page:  stx ADRESS+1
@byte:  sta (ADRESS),y
        iny
        bne @byte
        inx
        cpx RAMTOP
        bcc @page
        lda #$FF
        ldx #3
@mark:  sta LOGMAP,x
        dex
        bpl @mark
        jmp home

; Opens a blank row at the cursor. It starts a logical line if carry is set.
insert_row:
        php
.if XL
        ldy #TEXT_ROWS-1
.else
        ldy #TEXT_ROWS
.endif
@mark:  tya
        sec
        sbc #1
        jsr copy_mark
        dey
        beq @marked
        cpy ROWCRS
        beq @marked
        bcs @mark
@marked:
        ldy ROWCRS
        plp
        jsr mark_row
        lda LMARGN
        sta COLCRS
.if XL
        jsr point_at_last_row
        ldx BOTSCR
        dex
.else
        lda ROWCRS              ; OS B moves 24 rows even in a window, from the left margin on
        pha
        lda #TEXT_ROWS-1
        sta ROWCRS
        jsr find_pixel
        pla
        sta ROWCRS
        ldx #TEXT_ROWS-1
.endif
@row:   cpx ROWCRS
        beq @blank
.if !XL
        bcc @blank
.endif
        sec
        lda ADRESS
        sta TOADR
        sbc #ROW_BYTES
        sta ADRESS
        lda ADRESS+1
        sta TOADR+1
        sbc #0
        sta ADRESS+1
        ldy #ROW_BYTES-1
@byte:  lda (ADRESS),y
        sta (TOADR),y
        dey
        bpl @byte
        dex
        jmp @row
@blank: jsr find_pixel
.if XL
        jsr last_between_margins
.else
        ldy #ROW_BYTES-1
.endif
        jsr blank_bytes
        jmp find_logical_column

last_between_margins:
        sec
        lda RMARGN
        sbc LMARGN
        tay
        rts

; Deletes the cursor's row, and those after it in its logical line.
delete_rows:
        ldy ROWCRS
@mark:  tya
        clc
        adc #1
        jsr copy_mark
        iny
        cpy #TEXT_ROWS
        bne @mark
        dey
        sec
        jsr mark_row
.if XL
        lda #0
.else
        lda LMARGN              ; OS B keeps what is left of the margin
.endif
        sta COLCRS
        jsr find_pixel
        jsr pull_rows_up
        jsr row_starts_line
        beq delete_rows
        jmp to_left_margin

; Scrolls by one row. The new row starts a logical line if carry is set.
scroll_screen:
        rol LOGMAP+2
        rol LOGMAP+1
        rol LOGMAP
        lda SAVMSC
        sta ADRESS
        lda SAVMSC+1
        sta ADRESS+1

; Drops the 40 bytes at ADRESS, and moves up all from there to RAMTOP.
pull_rows_up:
.if XL
; The XL moves six rows for each whole page on the way, counting those modulo 16, and a remainder.
; That is right for an ordinary screen, and does limited harm if SAVMSC or RAMTOP was POKEd.
        clc
        lda RAMTOP
        sbc ADRESS+1
        and #$0F
        tax
        asl a
        asl a
        asl a
        asl a
        sec
        sbc #ROW_BYTES
        sec
        sbc ADRESS
        beq @rows
@part:  sta TMPCHR
        clc
        lda ADRESS
        adc #ROW_BYTES
        sta COUNTR              ; so a fill that scrolls stops there, as on the XL
        lda ADRESS+1
        adc #0
        sta COUNTR+1
        ldy #0
@byte:  lda (COUNTR),y
        sta (ADRESS),y
        iny
        cpy TMPCHR
        bne @byte
        clc
        tya
        adc ADRESS
        sta ADRESS
        bcc @rows
        inc ADRESS+1
@rows:  lda #6*ROW_BYTES
        dex
        bpl @part
.else
        clc
        lda ADRESS
        adc #ROW_BYTES
        tay
        lda ADRESS+1
        adc #0
        tax
        lda #0
        sta FRMADR
        lda #<-ROW_BYTES
        sta TOADR
@page:  cpx RAMTOP
        beq @last
        stx FRMADR+1
        dex
        stx TOADR+1
@byte:  lda (FRMADR),y
        sta (TOADR),y
        iny
        bne @byte
        inx
        inx
        jmp @page
.endif
@last:  jsr point_at_last_row
        ldy #ROW_BYTES-1

; Clears the bytes from ADRESS to ADRESS+Y.
blank_bytes:
        lda #0
@byte:  sta (ADRESS),y
        dey
        bpl @byte
        rts

point_at_last_row:
        lda #<-ROW_BYTES
        sta ADRESS
        ldx RAMTOP
        dex
        stx ADRESS+1
        rts
