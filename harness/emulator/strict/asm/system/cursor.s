; The cursor: its range, its image, and how it moves on after a character.
;
; A logical line is up to three rows. LOGCOL counts along it as characters are printed, and is
; worked out afresh only when the cursor changes row or a control character moves it. POSITION does
; neither, so LOGCOL can be stale. It still decides whether printing past the margin inserts a row.

LAST_COLUMN = 39
THIRD_ROW   = 81                ; from this LOGCOL on, a logical line cannot grow

; Sets carry, and DSTAT, if the cursor is off the screen or BREAK was pressed.
check_cursor:
        lda #LAST_COLUMN
        cmp RMARGN
        bcs @row
        sta RMARGN
@row:   ldx DINDEX
        lda ROWCRS
        cmp mode_height,x
        bcs @outside
        ldy COLCRS+1
        cpx #WIDE_MODE
        bne @column
        dey
        cpy #$FF
        beq @inside
@column:
        tya
        bne @outside
        lda COLCRS
        cmp mode_width,x
        bcc @inside
@outside:
        jsr home
        lda #OFF_SCREEN
        bne @failed
@inside:
        lda #BREAK_ABORT
        ldx BRKKEY
        sta BRKKEY
        beq @failed
        lda #SUCCESS
        sta DSTAT
        clc
        rts
@failed:
        sta DSTAT
        sec
        rts

hide_cursor:
.if XL
        lda OLDADR+1
        beq @done
.endif
        ldy #0
        lda OLDCHR
        sta (OLDADR),y
@done:  rts

show_cursor:
        jsr read_pixel
        sta OLDCHR
        lda DINDEX
        ora CRSINH
        bne finish
        lda OLDCHR
        eor #$80
        sta CHAR
        sta (ADRESS),y

; Ends a call of a handler, with the status in Y and the character in A.
finish: ldy DSTAT
        lda #SUCCESS
        sta DSTAT
        lda ATACHR
        rts

home:   jsr to_first_column
        sta LOGCOL
        sta BUFSTR+1
        lda #0
        sta ROWCRS
        sta BUFSTR
        rts

; Only text has a left margin. Returns the column in A.
to_first_column:
        lda #0
        sta COLCRS+1
        ldx DINDEX
        beq @text
        ldx SWPFLG
        beq @set
@text:  lda LMARGN
@set:   sta COLCRS
        rts

save_cursor:
.repeat CURSOR_BYTES, place
        lda ROWCRS+place
        sta TMPROW+place
.endrepeat
        rts

restore_cursor:
.repeat CURSOR_BYTES, place
        lda TMPROW+place
        sta ROWCRS+place
.endrepeat
        rts

; Three ways to move one place on. While INSDAT is zero, no row is inserted and nothing scrolls.
advance_printing:
        lda #EOL
        bne set_and_advance
advance_reading:
        lda #0
set_and_advance:
        sta INSDAT
advance:
        inc COLCRS
        bne @moved
        inc COLCRS+1
@moved: inc LOGCOL
        lda COLCRS
        ldx DINDEX
        beq @text
        cmp mode_width,x
        bne @done
        cpx #WIDE_MODE
.if XL
        bne next_row
.else
        bcc next_row            ; OS B takes modes 9 to 11 for wide, so they never wrap
.endif
        lda COLCRS+1
        bne next_row
@done:  rts
@text:  cmp #ROW_BYTES
        beq @wrap
        lda RMARGN
        cmp COLCRS
        bcs @done
@wrap:  lda LOGCOL
        cmp #THIRD_ROW
        bcc @grow
        lda INSDAT
        beq next_row
        bne new_line
@grow:  jsr next_row
        lda INSDAT
        beq @done
        jsr row_starts_line
        beq @done
        clc
        jmp insert_row

new_line:
        lda #EOL
        sta INSDAT

; Below the last row of text, a whole logical line scrolls off the top.
next_row:
        jsr to_first_column
        inc ROWCRS
        lda DINDEX
        bne find_logical_column
        lda #TEXT_ROWS
        bit SWPFLG
        bpl @bottom
        lda #WINDOW_ROWS
@bottom:
        cmp ROWCRS
        bne find_logical_column
        lda INSDAT
        beq find_logical_column
        eor #EOL                ; after an EOL, the new row starts a logical line
        clc
        bne @scroll
@line:  sec
@scroll:
        jsr scroll_screen
        inc SCRFLG
        dec ROWCRS
        dec BUFSTR
.if XL
        bpl @top
        inc BUFSTR
.endif
@top:   bit LOGMAP
        bpl @line

; Works out LOGCOL, and leaves the logical line's first row in HOLD1.
find_logical_column:
        lda COLCRS
        sta LOGCOL
        lda ROWCRS
        sta HOLD1
@row:   lda HOLD1
        jsr starts_line
        bne @done
        dec HOLD1
        clc
        lda LOGCOL
        adc #ROW_BYTES
        sta LOGCOL
        jmp @row
@done:  rts
