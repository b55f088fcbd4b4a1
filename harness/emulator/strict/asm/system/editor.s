; E: put and get. Get lets the user edit until RETURN, and then reads the line off the screen.

WARNING_COLUMN = 113            ; typing here sounds the bell

editor_put:
        sta ATACHR
        jsr enter_editor
        bcs editor_failed
.if XL
        lda #0
        sta SUPERF
.endif
        jsr print_or_obey
        jmp swap_window

; Without a text window, any use of E: goes back to GRAPHICS 0. Sets carry as `check_cursor` does.
enter_editor:
        jsr swap_window
        lda BOTSCR
        cmp #WINDOW_ROWS
        beq @check
        lda DINDEX
        beq @check
        jsr open_text
@check: jmp check_cursor

editor_failed:
        jmp give_up

editor_get:
        jsr enter_editor
        bcs editor_failed
        lda BUFCNT
        bne @next
        jsr edit_line
        lda BUFCNT
        beq @end
@next:  dec BUFCNT
        beq @end
        bit DSTAT               ; BREAK or CONTROL-3 drops the line
        bmi @next
        jsr screen_get
        jmp swap_window
@end:   jsr new_line
        lda #EOL
        sta ATACHR
        jsr show_cursor
        sty DSTAT
        jmp swap_window

; Takes keys up to an EOL. Sets BUFCNT, and leaves the cursor at the start of what was entered.
edit_line:
        lda ROWCRS
        sta BUFSTR
        lda COLCRS
        sta BUFSTR+1
@key:   lda ICAX1Z
        lsr a
        bcs @entered            ; a forced read, which the driver must not take for a wait
        jsr keyboard_get
        sty DSTAT
        cmp #EOL
        beq @entered
        jsr print_or_obey
        lda LOGCOL
        cmp #WARNING_COLUMN
        bne @key
        jsr bell
        jmp @key
@entered:
        jsr hide_cursor
        jsr save_cursor
        lda LOGCOL
        pha
        jsr to_entry
        jsr measure_entry
        pla
        sta LOGCOL
        jsr restore_cursor
to_entry:
        lda BUFSTR
        sta ROWCRS
        lda BUFSTR+1
        sta COLCRS
        rts

; Counts to the end of the logical line, and then back over its trailing spaces.
measure_entry:
        lda #1
        sta BUFCNT
@forward:
        inc BUFCNT
        lda #TEXT_ROWS-1
        bit SWPFLG
        bpl @corner
        lda #WINDOW_ROWS-1
@corner:
        cmp ROWCRS
        bne @step
        lda COLCRS
        cmp RMARGN
        beq @back
@step:  jsr advance_reading
        jsr at_line_start
        bne @forward
        dec ROWCRS
        jsr cursor_left
@back:  jsr read_pixel
        bne @done
        dec BUFCNT
        jsr at_line_start
        beq @done
        jsr cursor_left
        lda COLCRS
        cmp RMARGN
        bne @more
        dec ROWCRS
@more:  lda BUFCNT
        bne @back
@done:  rts

; Answers in Z.
at_line_start:
        lda LOGCOL
        cmp LMARGN
        rts

; A control character is shown, not obeyed, after an ESC or while DSPFLG is set.
print_or_obey:
        jsr hide_cursor
        lda DSPFLG
        ora ESCFLG
        asl ESCFLG
        tay
        bne @print
        jsr find_control
        bne @print
.if XL
        lda SUPERF
        beq @obey
        txa
        clc
        adc #CONTROLS-1
        tax
.endif
@obey:  jsr run_control
        jmp show_cursor
@print: jmp print
