; POINT in mode 4, for point.bin: it refuses a sector that has been freed.
;
; A freed sector still bears its old file's number, so only the map can tell. Seeded runs depend on
; every cycle, and reading the map would cost hundreds. But whatever frees a sector leaves the map
; in `vtoc`. So we ask that copy, which is all zeros (taken) after power-on, and read the disk's
; own only if the copy calls the sector free.
;
; The question takes 79 cycles, and the steps of `point_to_place` and `refill` that mode 4 does not
; need take as many. So a POINT that succeeds lasts exactly as long as in boot.bin. tests/compat/
; holds it to that.
;
; MEMLO cannot move either, so this code lies where boot.bin has the buffer of IOCB 0.

.proc checked_point
        lda channels + Channel::mode,x
        cmp #MODE_READ
        beq reading
        jmp point_to_place

reading:
        lda ICAX3,x
        sta channels + Channel::next,x
        lda ICAX3 + 1,x
        sta channels + Channel::next + 1,x
        jsr check_next
        bmi outside
        ldy channels + Channel::fault,x
        bmi lost
        jsr locate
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
