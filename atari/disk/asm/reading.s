; Reading a file, and NOTE and POINT, which give and set the position in it.

.proc open_read
        try find
        ; falls through
.endproc

; Read the first sector of the entry's file.
.proc start
        jsr rewind
        jmp refill
.endproc

; Return the channel's next byte in A.
.proc get
        lda channels + Channel::mode,x
        and #MODE_READ
        bne ready
        ldy #WRITE_ONLY
        rts

ready:  try ensure_byte
        lda ICCOMZ
        cmp #GET_BYTES
        bne one
        jsr burst
one:    jsr point_at_buffer
        ldy channels + Channel::position,x
        lda (pointer),y
        inc channels + Channel::position,x
        pha
        iny
        tya
        eor channels + Channel::used,x
        ora channels + Channel::next,x
        ora channels + Channel::next + 1,x
        beq last
        pla
        ldy #SUCCESS
        rts

last:   pla
        ldy #LAST_BYTE          ; as DOS 2 does: programs watch for it to stop without an error
        rts
.endproc

; Make sure that the buffer has a byte at the channel's position, by reading on if need be.
.proc ensure_byte
        lda channels + Channel::position,x
        cmp channels + Channel::used,x
        bcs empty
        jmp success

empty:  lda channels + Channel::mode,x
        cmp #MODE_DIRECTORY
        bne file
        jmp next_line
file:   try write_back
        try refill
        bpl ensure_byte         ; always: a sector may hold nothing
.endproc

; Move on to the channel's next sector. If it cannot be read, the buffer counts as empty.
.proc refill
        ldy channels + Channel::fault,x
        bmi done
        ldy #END_OF_FILE
        test_field next
        beq done
wanted: jsr check_next
        bmi done
        jsr enter_next
        sta channels + Channel::used,x
        try advance
        lda channels + Channel::used,x
        cmp #DATA_SIZE + 1
        bcc done
        lda #0
        sta channels + Channel::used,x
        ldy #BROKEN_CHAIN
        tya
        sta channels + Channel::fault,x
done:   tya
        rts
.endproc

; Put the channel at the start of its next sector. Returns 0 in A.
.proc enter_next
        copy_field sector, next
        lda #0
        sta channels + Channel::position,x
        rts
.endproc

; CIO reads a block by calling GET for each byte, which makes LOAD slow. So, as DOS 2 does, we copy
; straight to the caller's buffer, and advance CIO's address and length to match. This copies what
; is wanted of the current sector, except for the last byte, which `get` must return in A.
.proc burst
        lda channels + Channel::used,x
        clc                     ; subtracts one more
        sbc channels + Channel::position,x
        ldy ICBLLZ + 1
        bne count
        cmp ICBLLZ
        bcc count
        lda ICBLLZ
        beq done                ; a length of 0 asks for one byte, in A
        sbc #1
count:  sta scratch
        tay
        beq done

        lda channels + Channel::buffer,x
        clc
        adc channels + Channel::position,x
        sta pointer
        lda channels + Channel::buffer + 1,x
        adc #0
        sta pointer + 1
copy:   dey
        lda (pointer),y
        sta (ICBALZ),y
        tya
        bne copy

        lda channels + Channel::position,x
        clc
        adc scratch
        sta channels + Channel::position,x
        lda ICBALZ
        clc
        adc scratch
        sta ICBALZ
        bcc length
        inc ICBALZ + 1
length: lda ICBLLZ
        sec
        sbc scratch
        sta ICBLLZ
        bcs done
        dec ICBLLZ + 1
done:   rts
.endproc

; NOTE: put the channel's sector and position in its IOCB.
.proc note_place
        try check_file
        lda channels + Channel::sector,x
        sta ICAX3,x
        lda channels + Channel::sector + 1,x
        sta ICAX3 + 1,x
        lda channels + Channel::position,x
        sta ICAX5,x
        rts
.endproc

; Make the sector that POINT names the channel's next. Sets N if no file can lie there.
.macro take_point_sector
        lda ICAX3,x
        sta channels + Channel::next,x
        lda ICAX3 + 1,x
        sta channels + Channel::next + 1,x
        jsr check_next
.endmacro

; POINT. If the place is refused, the channel is left at the end of its file.
.proc point_to_place
        try check_file
        lda channels + Channel::mode,x
        and #MODE_READ
        bne movable
        jmp not_implemented

movable:
        try write_back
        take_point_sector
        bmi outside

        ; A freed sector still holds its old file's entry number, so ask the map. Otherwise mode 12
        ; could write to a sector that another channel has taken.
.ifndef CHECKED_POINT
        lda channels + Channel::mode,x
        cmp #MODE_UPDATE
        bne load
.endif
verify: jsr check_taken
        bmi lost
load:   jsr refill
loaded: bmi lost
        lda channels + Channel::used,x
        cmp ICAX5,x
        bcc outside
        lda ICAX5,x
        sta channels + Channel::position,x
.ifdef CHECKED_POINT
        ; Leaving out the test of the mode above, and the JMP here, saves mode 12 the cycles that
        ; `checked_point` adds. The padding keeps all later code at its address in boot.bin.
        ldy #SUCCESS
        rts
        .res 7
.else
        jmp success
.endif

outside:
        ldy #BAD_POINT
lost:   lda #0
        sta channels + Channel::used,x
        jsr end_chain
        tya
        rts
.endproc

; Give the channel no next sector.
.proc end_chain
        lda #0
        sta channels + Channel::next,x
        sta channels + Channel::next + 1,x
        rts
.endproc

; Refuse a channel that has no file open.
.proc check_file
        ldy #NOT_OPEN
        lda channels + Channel::mode,x
        beq done
        ldy #NOT_IMPLEMENTED
        cmp #MODE_DIRECTORY
        beq done
        ldy #SUCCESS
done:   tya
        rts
.endproc
