; Writing a file. New data goes only to sectors that the map on the disk still calls free, and
; becomes part of a file at CLOSE. Until then every file is as it was, whatever happens.

.proc open_write
        try check_name
        jsr find_writable
        bmi absent
        try begin_change        ; free the old file in memory only, to find a broken chain now
        try free_chain
        bpl placed              ; always

absent: cpy #NOT_FOUND
        bne fail
        try find_vacancy
        ldy #DIRECTORY_FULL
        lda vacancy
        bmi fail
        sta index
        try read_entry
        jsr name_entry
        ldy entry
        lda #DELETED            ; not 0, which ends the directory and would hide later files
        sta directory + Entry::flags,y

placed: try prepare_to_write
        jsr rewind
        try allocate
        copy_field first, next
        jmp begin_sector

fail:   tya
        rts
.endproc

.proc open_append
        try find_writable
        try prepare_to_write
        try start
        lda #0
        sta count
        lda #>VTOC2             ; no chain is this long unless it loops
        sta count + 1
walk:   test_field next
        beq at_end
        try refill
        dec count
        bne walk
        dec count + 1
        bne walk
        ldy #BROKEN_CHAIN
        rts

at_end: copy_field tail, sector
        lda channels + Channel::used,x
        sta channels + Channel::position,x
        jmp success
.endproc

.proc open_update
        try find_writable
        try prepare_to_write
        jmp start
.endproc

; Prepare to write the entry's file. Saving the entry, changed or not, lets OPEN be the one to
; report a write-protected disk.
.proc prepare_to_write
        try load_map            ; which refuses other file systems
        jsr point_at_buffer
        lda #0
        ldy #Buffer::claims
clear:  sta (pointer),y
        iny
        cpy #Buffer::claims + MAP_SIZE
        bne clear
        jmp save_entry
.endproc

; Write the byte in A. BASIC calls this without going through CIO, so we must check the mode
; ourselves, and cannot use CIO's copy of the IOCB in page zero.
.proc put
        sta byte
        ldy #READ_ONLY
        lda channels + Channel::mode,x
        and #MODE_WRITE
        beq done
        ldy channels + Channel::fault,x
        bmi done
        lda channels + Channel::mode,x
        cmp #MODE_UPDATE
        beq update

        lda channels + Channel::position,x
        cmp #DATA_SIZE
        bcc store
        jsr write_and_move_on
        bpl store
        tya                     ; data is missing now, so CLOSE must drop the whole write
        sta channels + Channel::fault,x
done:   tya
        rts

update: try ensure_byte
        lda #1
        sta channels + Channel::dirty,x
store:  jsr point_at_buffer
        ldy channels + Channel::position,x
        lda byte
        sta (pointer),y
        inc channels + Channel::position,x
        jmp success

byte:   .byte 0
.endproc

; Write the full buffer, and begin another sector.
.proc write_and_move_on
        try allocate
        test_field first
        bne new
        ; We are appending, and this is the file's old last sector. It keeps its old link and
        ; length, so what we have added to it is not part of the file until CLOSE.
        copy_field first, next
        jmp write
new:    jsr finish_sector
write:  try write_buffer
        ; falls through
.endproc

.proc begin_sector
        jsr enter_next
        jsr end_chain
        jmp success
.endproc

; Pad the buffer, and give it its link and length.
.proc finish_sector
        jsr point_at_buffer
        ldy channels + Channel::position,x
        lda #0
pad:    sta (pointer),y
        iny
        bpl pad
        ldy #Sector::link
        lda channels + Channel::next + 1,x
        ora channels + Channel::owner,x
        sta (pointer),y
        iny
        lda channels + Channel::next,x
        sta (pointer),y
        iny
        lda channels + Channel::position,x
        sta (pointer),y
        rts
.endproc

; In update mode, write the buffer if it has changed.
.proc write_back
        lda channels + Channel::dirty,x
        beq clean
        try write_buffer
        lda #0
        sta channels + Channel::dirty,x
clean:  jmp success
.endproc

.proc write_buffer
        lda channels + Channel::drive,x
        sta DUNIT
        jsr point_at_buffer
        lda channels + Channel::sector,x
        ldy channels + Channel::sector + 1,x
        ; falls through
.endproc

; Write `pointer` to sector Y:A of drive DUNIT.
.proc write_sector
        pha
        lda #'W'                ; with verify: the only kind that DSKINV has before the XL
        jmp read_sector::transfer
.endproc

.proc close
        jsr finish
        lda #0
        sta channels + Channel::mode,x
        sta vtoc_holds          ; the channel's claims end here, so read the map again
        tya
        rts

finish: lda channels + Channel::fault,x
        bmi nothing             ; PUT has reported it, and a TRAP must be able to close the file
        lda channels + Channel::mode,x
        cmp #MODE_UPDATE
        beq write_back
        and #MODE_WRITE
        bne commit_file
nothing:
        jmp success
.endproc

; Make what the channel has written a file, or the new end of one.
.proc commit_file
        jsr finish_sector
        try write_buffer
        test_field first
        bne grown
        rts                     ; an append that stayed in its sector has now taken effect

grown:  try begin_change
        try take_claims
        jsr save_interim_map
        lda channels + Channel::owner,x
        lsr
        lsr
        sta index
        try read_entry
        lda channels + Channel::mode,x
        cmp #MODE_APPEND
        beq extend

        ldy entry
        lda directory + Entry::flags,y
        bmi new
        try free_chain
        jsr stop_readers
new:    ldy entry
        lda #IN_USE | DOS_2
        sta directory + Entry::flags,y
        lda channels + Channel::first,x
        sta directory + Entry::first,y
        lda channels + Channel::first + 1,x
        sta directory + Entry::first + 1,y
        lda count
        sta directory + Entry::sectors,y
        lda count + 1
        sta directory + Entry::sectors + 1,y
        jmp commit

extend: set_pointer spare_buffer
        lda channels + Channel::tail,x
        ldy channels + Channel::tail + 1,x
        sta tail_step
        sty tail_step + 1
        try read_sector
        lda channels + Channel::first + 1,x
        ora channels + Channel::owner,x
        sta spare_buffer + Sector::link
        lda channels + Channel::first,x
        sta spare_buffer + Sector::link + 1
        lda #DATA_SIZE
        sta spare_buffer + Sector::used

        ldy entry
        clc
        lda count
        adc directory + Entry::sectors,y
        sta directory + Entry::sectors,y
        lda count + 1
        adc directory + Entry::sectors + 1,y
        sta directory + Entry::sectors + 1,y
        jmp commit
.endproc
