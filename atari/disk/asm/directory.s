; Directory entries. "The entry" is number `index` on drive DUNIT, at `directory` + `entry`.

; Read the entry.
.proc read_entry
        lda index
        asl
        asl
        asl
        asl
        and #SECTOR_SIZE - 1
        sta entry
        jsr point_at_directory
        jmp read_sector
.endproc

.proc save_entry
        jsr point_at_directory
        jmp write_sector
.endproc

; Set `pointer` to `directory`, and give the entry's sector in Y:A.
.proc point_at_directory
        set_pointer directory
        lda index
        lsr
        lsr
        lsr
        clc
        adc #<DIRECTORY
        ldy #>DIRECTORY
        rts
.endproc

; As `find`, but from `index` on.
.proc find_next
        lda index
        cmp #ENTRIES
        bcc more
        jmp find::missing
more:   try read_entry
        jmp find::examine
.endproc

.proc find_writable
        try find
        ; falls through
.endproc

; Refuse an entry that is locked, or that a channel is writing.
.proc check_writable
        ldy entry
        lda directory + Entry::flags,y
        and #LOCKED
        bne locked
        ; falls through
.endproc

; Refuse an entry that a channel is writing.
.proc check_not_writing
        ldy #0
look:   lda channels + Channel::mode,y
        and #MODE_WRITE
        beq next
        jsr has_entry
        beq locked
next:   jsr next_channel
        bpl look
        jmp success
.endproc

locked: ldy #FILE_LOCKED
        rts

; The entry's sectors are about to be freed, so give each channel that reads it a fault.
.proc stop_readers
        ldy #0
look:   lda channels + Channel::mode,y
        cmp #MODE_READ
        bne next
        jsr has_entry
        bne next
        lda #NOT_FOUND
        sta channels + Channel::fault,y
next:   jsr next_channel
        bpl look
        rts
.endproc

; Set Z if the entry is that of channel Y.
.proc has_entry
        lda index
        asl
        asl
        cmp channels + Channel::owner,y
        bne done
        lda DUNIT
        cmp channels + Channel::drive,y
done:   rts
.endproc

; Step Y to the next channel. Sets N after the last.
.proc next_channel
        tya
        clc
        adc #IOCB_SIZE
        tay
        rts
.endproc

; Set `vacancy` to the first free entry, or to $FF if there is none. A new file's entry is marked as
; deleted until CLOSE, so an entry that a channel is writing is not free. If such an entry has the
; name `wanted`, fail with FILE_LOCKED.
.proc find_vacancy
        ldy #0
        sty index
        dey
        sty vacancy
sector: try read_entry
look:   ldy entry
        lda directory + Entry::flags,y
        beq last
        bpl next
        jsr check_not_writing
        bmi held
        jsr offer
next:   inc index
        lda entry
        clc
        adc #.sizeof(Entry)
        sta entry
        bpl look
        lda index
        cmp #ENTRIES
        bne sector
        jmp success

held:   ldy entry
        stx scratch
        ldx #0
letter: lda wanted,x
        cmp directory + Entry::name,y
        bne known
        iny
        inx
        cpx #NAME_SIZE
        bne letter
known:  php
        ldx scratch
        plp
        bne next
        jmp locked

last:                           ; never used, and neither is any after it
offer:  bit vacancy
        bpl done
        lda index
        sta vacancy
done:   jmp success
.endproc

; Give the entry the name `wanted`.
.proc name_entry
        stx scratch
        ldy entry
        ldx #0
letter: lda wanted,x
        sta directory + Entry::name,y
        iny
        inx
        cpx #NAME_SIZE
        bne letter
        ldx scratch
        rts
.endproc

vacancy: .byte 0
