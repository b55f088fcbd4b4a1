; The screen editor's control characters.

control_codes:
        .byte $1B, $1C, $1D, $1E, $1F, CLEAR, $7E, $7F, EOL, $9C, $9D, $9E, $9F, $FD, $FE, $FF
CONTROLS = * - control_codes

control_routines:
        .word escape-1, cursor_up-1, cursor_down-1, cursor_left-1, cursor_right-1
        .word clear_screen-1, backspace-1, tab-1, new_line-1, delete_line-1, insert_line-1
        .word clear_tab-1, set_tab-1, bell-1, delete_character-1, insert_character-1
.if XL
; What the four cursor codes do when they come from SHIFT and a function key.
        .word home-1, to_bottom-1, to_left_margin-1, to_right_margin-1
.endif

; Sets Z if ATACHR is a control character, and gives its number in X.
find_control:
        lda ATACHR
        ldx #CONTROLS-1
@try:   cmp control_codes,x
        beq @done
        dex
        bpl @try
@done:  rts

run_control:
        txa
        asl a
        tax
        lda control_routines+1,x
        pha
        lda control_routines,x
        pha
        rts

escape: lda #$80
        sta ESCFLG
        rts

bell:   ldy #0
        jmp BUZZ

.if XL
to_bottom:
        jsr home
.endif
cursor_up:
        ldx ROWCRS
        dex
        bpl to_row
        ldx BOTSCR
        dex
        jmp to_row

cursor_down:
        ldx ROWCRS
        inx
        cpx BOTSCR
        bcc to_row
        ldx #0

; After a move up or down, RETURN enters the whole logical line.
to_row: stx ROWCRS
        jsr find_logical_column
        lda HOLD1
        sta BUFSTR
        lda LMARGN
        sta BUFSTR+1
        rts

cursor_left:
        ldx COLCRS
        dex
        bmi to_right_margin
        cpx LMARGN
        bcs to_column
to_right_margin:
        ldx RMARGN
        jmp to_column

cursor_right:
        ldx COLCRS
        inx
        cpx RMARGN
        bcc to_column
        beq to_column
to_left_margin:
        ldx LMARGN
to_column:
        stx COLCRS
        jmp find_logical_column

backspace:
        jsr at_line_start
        beq @done
        lda COLCRS
        cmp LMARGN
        bne @left
        jsr drop_blank_row
@left:  jsr cursor_left
        lda COLCRS
        cmp RMARGN
        bne @erase
        lda ROWCRS
        beq @erase
        jsr cursor_up
@erase: lda #' '
        sta ATACHR
        jsr plot
@done:  jmp find_logical_column

; Goes to the next tab stop, or to the start of the next logical line.
tab:    jsr cursor_right
        lda COLCRS
        cmp LMARGN
        bne @stop
        jsr next_row
        jsr row_starts_line
        bne @done
@stop:  lda LOGCOL
        jsr test_bit
        beq tab
@done:  rts

set_tab:
        sec
        bcs store_tab
clear_tab:
        clc
store_tab:
        lda LOGCOL
        jmp store_bit

insert_line:
        sec
        jmp insert_row

delete_line:
        jsr find_logical_column
        lda HOLD1
        sta ROWCRS
        jmp delete_rows

; Each character of the logical line waits in INSDAT for the next place. So the line grows by a
; row only if the one that is pushed past the margin is not a space.
insert_character:
        jsr save_cursor
        lda #0
        sta SCRFLG
@push:  pha
        jsr read_pixel
        sta INSDAT
        pla
        jsr write_pixel
        lda LOGCOL
        pha
        jsr advance
        pla
        cmp LOGCOL
        lda INSDAT
        bcc @push
        jsr restore_cursor
@scrolled:
        dec SCRFLG
        bmi @done
        dec ROWCRS
        bne @scrolled
@done:  jmp find_logical_column

delete_character:
        jsr save_cursor
        jsr find_pixel
@pull:  lda ADRESS
        sta FRMADR
        lda ADRESS+1
        sta FRMADR+1
        lda LOGCOL
        pha
        jsr advance_reading
        pla
        cmp LOGCOL
        bcs @last
        lda ROWCRS
        cmp BOTSCR
        bcs @last
        jsr read_pixel
        sta (FRMADR),y
        jmp @pull
@last:  lda #0
        tay
        sta (FRMADR),y
        jsr at_line_start
        bne @tidy
        dec ROWCRS
@tidy:  jsr find_logical_column
        jsr drop_blank_row
        jsr restore_cursor
        jmp find_logical_column

; Deletes the cursor's row if it is blank, and not the first of its logical line.
drop_blank_row:
        jsr at_line_start
        beq @done
        jsr find_pixel
        jsr last_between_margins
@byte:  lda (ADRESS),y
        bne @done
        dey
        bpl @byte
        jmp delete_rows
@done:  rts
