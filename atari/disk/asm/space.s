; The map of free sectors, and the channels' claims on them (see handler.s).
;
; Like DOS 2.0S, we take only sectors below 720. In enhanced density, DOS 2.5 maps the higher
; ones in a second sector, VTOC2. We keep that map correct, and free sectors in it.

ENHANCED = >1010                ; the high byte of the VTOC's total
UNCLAIMED = $80

; What the buffer `vtoc` holds, so that we need not read the map again for each sector written:
;   0                    nothing of use
;   a drive              that drive's map
;   a drive + UNCLAIMED  that map, with the claims of all channels marked as taken
vtoc_holds: .byte 0

bits:   .byte $80, $40, $20, $10, $08, $04, $02, $01

; Read the map of drive DUNIT.
.proc load_map
        lda #0
        sta vtoc_holds
        set_pointer vtoc
        lda #<VTOC
        ldy #>VTOC
        try read_sector
        lda vtoc + Vtoc::code
        cmp #2
        bne bad_disk
        lda vtoc + Vtoc::total + 1
        cmp #>707
        beq loaded
        cmp #ENHANCED
        bne bad_disk
        set_pointer vtoc2
        lda #<VTOC2
        ldy #>VTOC2
        try read_sector
loaded: lda DUNIT
        sta vtoc_holds
        jmp success
.endproc

bad_disk:
        ldy #BAD_DISK
        rts

; Read the map, and mark as taken all that the channels have claimed.
.proc load_unclaimed
        try load_map
        ldy #0
channel:
        lda channels + Channel::drive,y
        cmp DUNIT
        bne next
        lda channels + Channel::mode,y
        and #MODE_WRITE
        beq next
        lda channels + Channel::buffer,y
        sta pointer
        lda channels + Channel::buffer + 1,y
        sta pointer + 1
        sty scratch
        ldy #Buffer::claims + MAP_SIZE - 1
strike: lda (pointer),y
        eor #$FF
        and vtoc + Vtoc::map - Buffer::claims,y
        sta vtoc + Vtoc::map - Buffer::claims,y
        dey
        bmi strike              ; the claims start at 128
        ldy scratch
next:   jsr next_channel
        bpl channel

        ; Never take the boot sectors, the VTOC or the directory, even if the map calls them free.
        lda vtoc + Vtoc::map
        and #$FF >> FIRST_DATA
        sta vtoc + Vtoc::map
        lda #0
        sta vtoc + Vtoc::map + VTOC / 8
        asl vtoc + Vtoc::map + VTOC / 8 + 1
        lsr vtoc + Vtoc::map + VTOC / 8 + 1

        lda DUNIT
        ora #UNCLAIMED
        sta vtoc_holds
        jmp success
.endproc

; Claim the lowest free sector as the channel's next.
.proc allocate
        lda channels + Channel::drive,x
        sta DUNIT
        ora #UNCLAIMED
        cmp vtoc_holds
        beq search
        try load_unclaimed

search: ldy #0
group:  lda vtoc + Vtoc::map,y
        bne found
        iny
        cpy #MAP_SIZE
        bne group
        ldy #DISK_FULL
        rts

found:  sty scratch
        ldy #$FF
shift:  iny
        asl
        bcc shift
        tya                     ; next = scratch * 8 + Y
        sta channels + Channel::next,x
        lda scratch
        asl
        asl
        asl
        ora channels + Channel::next,x
        sta channels + Channel::next,x
        lda scratch
        .repeat 5
        lsr
        .endrepeat
        sta channels + Channel::next + 1,x

        jsr point_at_buffer
        lda bits,y
        pha
        ldy scratch
        eor vtoc + Vtoc::map,y
        sta vtoc + Vtoc::map,y
        tya
        ora #Buffer::claims
        tay
        pla
        ora (pointer),y
        sta (pointer),y
        jmp success
.endproc

; Mark the channel's claims as taken in `vtoc`, and set `count` to their number.
.proc take_claims
        jsr point_at_buffer
        lda #0
        sta count
        sta count + 1
        ldy #Buffer::claims + MAP_SIZE - 1
group:  lda (pointer),y
        eor vtoc + Vtoc::map - Buffer::claims,y
        sta vtoc + Vtoc::map - Buffer::claims,y
        and (pointer),y
        beq tally
        jmp bad_disk            ; they were free at the OPEN, so this is another disk

tally:  lda (pointer),y
shift:  beq next
        asl
        bcc shift
        inc count
        bne counted
        inc count + 1
counted:
        cmp #0
        bne shift
next:   dey
        bmi group

        sec
        lda vtoc + Vtoc::free
        sbc count
        sta vtoc + Vtoc::free
        lda vtoc + Vtoc::free + 1
        sbc count + 1
        sta vtoc + Vtoc::free + 1
        jmp success
.endproc

; Mark the sectors of the entry's file as free in `vtoc` and `vtoc2`.
.proc free_chain
        txa
        pha
        ldx #SPARE
        jsr walk
        pla
        tax
        tya
        rts

walk:   lda DUNIT
        sta channels + Channel::drive,x
        lda #<spare_buffer
        sta channels + Channel::buffer,x
        lda #>spare_buffer
        sta channels + Channel::buffer + 1,x
        jsr rewind

sector: try check_next
        jsr find_map_bit
        bcs broken_chain
        eor vtoc,y
        cmp vtoc,y
        bcc broken_chain        ; it was free already, so the chain loops or has left the file
        sta vtoc,y
        tya
        ldy #Vtoc::free
        cmp #SECTOR_SIZE
        bcc tally
        ldy #SECTOR_SIZE + Vtoc2::free
tally:  lda vtoc,y
        clc
        adc #1
        sta vtoc,y
        lda vtoc + 1,y
        adc #0
        sta vtoc + 1,y

        try advance
        test_field next
        bne sector
        jmp success
.endproc

broken_chain:
        ldy #BROKEN_CHAIN
        rts

; Refuse a next sector where no file can lie.
.proc check_next
        lda channels + Channel::next,x
        ldy channels + Channel::next + 1,x
        beq lowest
        cpy #>VTOC2
        bcs broken_chain
        cpy #>VTOC
        bne fine
        sbc #<VTOC              ; carry is set
        cmp #1 + ENTRIES / 8
        bcc broken_chain
fine:   jmp success

lowest: cmp #FIRST_DATA
        bcc broken_chain
        bcs fine                ; always
.endproc

; Refuse a next sector that the disk calls free.
.proc check_taken
        lda channels + Channel::drive,x
        sta DUNIT
        cmp vtoc_holds
        beq look
        try load_map
look:   jsr find_map_bit
        bcs broken_chain
        and vtoc,y
        bne broken_chain
        jmp success
.endproc

; The bit of the channel's next sector: its mask in A, and in Y its offset from `vtoc`. Sets carry
; if this disk has no such bit.
.proc find_map_bit
        lda channels + Channel::next + 1,x
        sta scratch
        lda channels + Channel::next,x
        pha
        .repeat 3
        lsr scratch
        ror
        .endrepeat
        cmp #MAP_SIZE
        bcc low
        ldy vtoc + Vtoc::total + 1
        cpy #ENHANCED
        beq high
        pla
        sec
        rts

high:   clc
        adc #SECTOR_SIZE + Vtoc2::map - MAP_SIZE - Vtoc::map
low:    adc #Vtoc::map
        sta scratch
        pla
        and #8 - 1
        tay
        lda bits,y
        ldy scratch
        rts
.endproc
