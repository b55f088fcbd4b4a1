; Making a change take effect: a CLOSE after writing, or a delete.
;
; That takes several sector writes. All of them are prepared in memory first, and listed in `steps`.
; If RESET interrupts them, `install` simply does them all again. If the power fails among them,
; their order keeps every file safe: new sectors are marked as taken before the directory points at
; them, and old ones are freed only afterwards. At worst, some sectors are taken but in no file.

; Each step is a sector, or 0 to skip the step, and the address of what to write there.
steps:
interim_step:   .word 0, 0              ; the map with new sectors taken and old ones not yet freed
tail_step:      .word 0, spare_buffer   ; the old end of a file, linked to what was appended
directory_step: .word 0, directory
                .word VTOC, vtoc
vtoc2_step:     .word 0, vtoc2
STEPS_SIZE = * - steps

committing: .byte 0             ; the drive, while the steps are under way

; Read the map of drive DUNIT in order to change it, and clear the optional steps.
.proc begin_change
        try load_map
        lda #0
        sta vtoc_holds
        sta interim_step
        sta interim_step + 1
        sta tail_step
        sta tail_step + 1
        rts
.endproc

; Make the map, as it is now, the first step. The copy goes into the channel's buffer, which CLOSE
; has already written out.
.proc save_interim_map
        jsr point_at_buffer
        sta interim_step + 3
        lda pointer
        sta interim_step + 2
        ldy #SECTOR_SIZE - 1
copy:   lda vtoc,y
        sta (pointer),y
        dey
        bpl copy
        lda #<VTOC
        sta interim_step
        lda #>VTOC
        sta interim_step + 1
        rts
.endproc

; Add the entry's sector and the maps to the steps, and do the steps.
.proc commit
        jsr point_at_directory
        sta directory_step
        sty directory_step + 1

        lda #0
        ldy vtoc + Vtoc::total + 1
        cpy #ENHANCED
        bne ready
        ldy #.sizeof(Vtoc2::copy) - 1
copy:   lda vtoc + .sizeof(Vtoc) - .sizeof(Vtoc2::copy),y
        sta vtoc2 + Vtoc2::copy,y
        dey
        bpl copy
        lda #>VTOC2             ; whose low byte is 0
ready:  sta vtoc2_step + 1
        lda DUNIT
        sta committing
        ; falls through
.endproc

; Do the steps, if a commit is under way.
.proc finish_commit
        txa
        pha
        ldx #0
        lda committing
        beq done
        sta DUNIT

step:   lda steps + 2,x
        sta pointer
        lda steps + 3,x
        sta pointer + 1
        lda steps,x
        ora steps + 1,x
        beq next
        lda steps,x
        ldy steps + 1,x
        jsr write_sector
        bpl next
        cpy #BREAK_KEY
        bne done
        sty BRKKEY              ; forget the BREAK and try again: it is too late to stop
        beq step                ; always

next:   inx
        inx
        inx
        inx
        cpx #STEPS_SIZE
        bne step
        ldy #SUCCESS
done:   lda #0
        sta committing
        pla
        tax
        tya
        rts
.endproc
