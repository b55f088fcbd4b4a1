; POINT in mode 4 (read), for point.bin. Unlike boot.bin's, it refuses a sector that has been freed.
;
; A freed sector still holds its old file's entry number, so only the map shows that it is free.
; Reading the map from the disk would take extra cycles, and change seeded runs. But each routine
; that frees a sector leaves the new map in `vtoc`. So we look at that copy first, and read the
; disk's map only if the copy calls the sector free. After power-on the copy is all zeros, which
; means "taken".
;
; Looking at the copy takes 79 cycles. We save as many by skipping the steps of `point_to_place` and
; `refill` that mode 4 does not need. So a POINT that succeeds takes exactly as long as in boot.bin,
; and tests/compat/ checks that.
;
; MEMLO must not move either, so this code lies where boot.bin has the buffer of IOCB 0. That IOCB
; shares the buffer of IOCB 6. BASIC keeps those two for E: and S:, which use no buffer of ours.

.proc checked_point
        lda channels + Channel::mode,x
        cmp #MODE_READ
        beq reading
        jmp point_to_place

reading:
        take_point_sector
        bmi outside
        ldy channels + Channel::fault,x
        bmi lost
        jsr find_map_bit
        and vtoc,y
        bne doubtful
        jsr refill::wanted
        jmp point_to_place::loaded

doubtful:
        jmp point_to_place::verify
outside:
        ldy #BAD_POINT
lost:   jmp point_to_place::lost
.endproc

        .assert * <= buffers + .sizeof(Buffer), lderror, "this must fit the buffer of IOCB 0"
