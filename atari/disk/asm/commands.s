; The XIO commands that take a name. They leave the channel alone, as it may have a file open.

; Do the chosen command to each file that matches, up to the first error.
.proc each_file
        try parse_drive_and_name
        try find
one:    try run_case
        inc index
        jsr find_next
        bpl one
        cpy #NOT_FOUND
        bne done
        ldy #SUCCESS
done:   tya
        rts
.endproc

.proc lock
        try check_not_writing
        ldy entry
        lda directory + Entry::flags,y
        ora #LOCKED
        sta directory + Entry::flags,y
        jmp save_entry
.endproc

.proc unlock
        ldy entry
        lda directory + Entry::flags,y
        and #<~LOCKED
        sta directory + Entry::flags,y
        jmp save_entry
.endproc

.proc delete
        try check_writable
        try begin_change
        try free_chain
        jsr stop_readers
        ldy entry
        lda #DELETED
        sta directory + Entry::flags,y
        jmp commit
.endproc

; "D:OLD,NEW". A wildcard in NEW keeps the old name's character. DOS 2 would let two files end up
; with one name; we refuse.
.proc rename
        try check_writable
        ldy ending
        lda (ICBALZ),y
        cmp #','
        beq second
        cmp #' '
        beq second
refuse: jmp bad_name

second: try parse
        ldy ending
        lda (ICBALZ),y
        cmp #':'                ; "D:OLD,D:NEW" would make a file called D
        beq refuse

        stx scratch
        ldx #0
        ldy entry
letter: lda wanted,x
        cmp #'?'
        bne given
        lda directory + Entry::name,y
        sta wanted,x
given:  iny
        inx
        cpx #NAME_SIZE
        bne letter
        ldx scratch
        try check_name

        lda index
        sta subject
        try find_vacancy
        jsr find
        bpl exists
        cpy #NOT_FOUND
        beq unique
        tya
        rts
exists: lda index
        cmp subject
        bne refuse

unique: lda subject
        sta index
        try read_entry
        jsr name_entry
        try save_entry
        jmp parse_drive_and_name ; the old name again, for the next match

subject: .byte 0
.endproc
