; OPEN mode 6: the directory as DOS 2 shows it, made a line at a time in the channel's buffer.
;
;       * PYATARI SYS 020
;         GAME    BAS 003
;       684 FREE SECTORS

FINISHED = $FF                  ; the cursor, after the last line

.proc open_listing
        jsr point_at_buffer
        ldy #Buffer::pattern + NAME_SIZE - 1
keep:   lda wanted - Buffer::pattern,y
        sta (pointer),y
        dey
        bmi keep                ; the pattern starts at 128
        inc channels + Channel::next,x  ; not 0, so that `get` never reports LAST_BYTE
        ; falls through, so that OPEN reports a missing disk
.endproc

; Put the line of the next matching file in the buffer, or after the last, that of the free sectors.
.proc next_line
        lda channels + Channel::cursor,x
        sta index
        bpl search
        ldy #END_OF_FILE
        rts

search: lda channels + Channel::drive,x
        sta DUNIT
        jsr point_at_buffer
        ldy #Buffer::pattern + NAME_SIZE - 1
recall: lda (pointer),y
        sta wanted - Buffer::pattern,y
        dey
        bmi recall
        jsr find_next
        bpl file_line
        cpy #NOT_FOUND
        beq free_line
        tya
        rts
.endproc

.proc free_line
        try load_map
        lda #FINISHED
        jsr begin_line
        lda vtoc + Vtoc::free
        ldy vtoc + Vtoc::free + 1
        jsr emit_number
        ldy #0
letter: lda text,y
        beq end_line
        jsr emit
        iny
        bne letter              ; always

text:   .byte " FREE SECTORS", 0
.endproc

.proc file_line
        inc index
        lda index
        jsr begin_line
        ldy entry
        lda directory + Entry::flags,y
        and #LOCKED
        beq plain
        lda #'*' ^ ' '
plain:  eor #' '
        jsr emit
        lda #' '
        jsr emit
letter: lda directory + Entry::name,y
        jsr emit
        iny
        tya
        and #.sizeof(Entry) - 1
        cmp #NAME_SIZE
        bne letter
        lda #' '
        jsr emit
        ldy entry
        lda directory + Entry::sectors,y
        pha
        lda directory + Entry::sectors + 1,y
        tay
        pla
        jsr emit_number
        ; falls through
.endproc

.proc end_line
        lda #EOL
        jsr emit
        jmp success
.endproc

; Empty the buffer, and set the cursor to A.
.proc begin_line
        sta channels + Channel::cursor,x
        lda #0
        sta channels + Channel::position,x
        sta channels + Channel::used,x
        jmp point_at_buffer
.endproc

; Add Y:A to the line as three digits. More than 999 shows as 999.
.proc emit_number
        sta count
        sty count + 1
        lda #100
        jsr digit
        lda #10
        jsr digit
        lda #1

digit:  sta scratch
        ldy #'0'
more:   lda count
        sec
        sbc scratch
        bcs fits
        dec count + 1
        bpl fits
        inc count + 1
        tya
        bne emit                ; always
fits:   sta count
        iny
        cpy #'9'
        bne more
        tya
        ; falls through
.endproc

; Add A to the line. Preserves Y.
.proc emit
        sty scratch
        ldy channels + Channel::used,x
        sta (pointer),y
        inc channels + Channel::used,x
        ldy scratch
        rts
.endproc
