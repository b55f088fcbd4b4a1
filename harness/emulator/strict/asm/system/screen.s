; S: get and put, which are LOCATE and PLOT. In every mode, 125 clears the screen and 155 is an EOL.

screen_get:
        jsr check_cursor
        bcs give_up
        jsr read_pixel
        ldx DINDEX
        ldy mode_packing,x
        bne @store
        jsr quarter
        eor to_atascii,x
@store: sta ATACHR
        jsr advance_reading
        jmp finish

screen_put:
        sta ATACHR
.if XL
        cmp #CLEAR              ; the XL clears wherever the cursor is
        beq @clear
.endif
        jsr check_cursor
        bcs give_up
        lda ATACHR
        cmp #CLEAR
        bne print
@clear: jsr clear_screen
        jmp show_cursor

print:  lda ATACHR
        cmp #EOL
        bne @plot
        jsr new_line
        jmp show_cursor
@plot:  jsr plot
        jsr advance_printing
        jmp show_cursor

; Ends a call that `check_cursor` has refused.
give_up:
        bit SWPFLG
        bmi swap_window
        jmp finish

; With a text window, E: exchanges the cursor's variables for the window's while it works.
; The driver may stop inside this loop, and knows it by its shape: see firmware/strict_os.py.
swap_window:
        lda BOTSCR
        cmp #TEXT_ROWS
        beq @done
        ldx #OLDADR+1-ROWCRS
@swap:  lda TXTROW,x
        ldy ROWCRS,x
        sta ROWCRS,x
        tya
        sta TXTROW,x
        dex
        bpl @swap
        txa
        eor SWPFLG
        sta SWPFLG
@done:  jmp finish
