; File names: from the text at ICBALZ to the eleven padded characters of `wanted`.

; Take DUNIT and `wanted` from "D:NAME.EXT" or "D1:NAME.EXT". We cannot use the drive number that
; CIO gives: for an XIO on an open channel, that is the drive of the open file.
.proc parse_drive_and_name
        ldy #1
        sty DUNIT
        lda (ICBALZ),y
        cmp #':'
        beq parse
        sta scratch
        iny
        lda (ICBALZ),y
        cmp #':'
        bne bad_name
        lda scratch
        sbc #'0'                ; carry is set
        beq no_drive
        cmp #8 + 1
        bcs no_drive
        sta DUNIT
        bcc parse               ; always

no_drive:
        ldy #BAD_DRIVE
        rts
.endproc

bad_name:
        ldy #BAD_NAME
        rts

; Take `wanted` from the text after offset Y, and set `ending`. Y walks the text, and X `wanted`.
.proc parse
        stx scratch
        lda #' '
        ldx #NAME_SIZE - 1
blank:  sta wanted,x
        dex
        bpl blank

        ldx #0
        lda #8
        jsr part
        cmp #'.'
        bne parsed
        ldx #8
        lda #NAME_SIZE
        jsr part
parsed: sty ending
        ldx scratch
        lda wanted
        cmp #' '
        beq bad_name
        jmp success

        ; Copy letters and digits until X reaches A, and skip any more. Returns the
        ; character that ended the part.
part:   sta limit
next:   iny
        beq done
        lda (ICBALZ),y
        cmp #'*'
        beq star
        cmp #'?'
        beq keep
        cmp #'0'
        bcc done
        cmp #'9' + 1
        bcc keep
        cmp #'A'
        bcc done
        cmp #'Z' + 1
        bcs done
keep:   cpx limit
        beq next
        sta wanted,x
        inx
        bne next                ; always

star:   lda #'?'
fill:   cpx limit
        beq next
        sta wanted,x
        inx
        bne fill                ; always

done:   rts

limit:  .byte 0
.endproc

; Refuse a `wanted` that no file should be given: one with a wildcard, or with a gap in a part.
.proc check_name
        ldy #NAME_SIZE - 1
letter: lda wanted,y
        cmp #'?'
        beq refuse
        cmp #' '
        beq next
        tya
        and #8 - 1              ; a part starts at 0 or 8
        beq next
        lda wanted - 1,y
        cmp #' '
        beq refuse
next:   dey
        bpl letter
        jmp success

refuse: jmp bad_name
.endproc

ending: .byte 0                 ; the offset of the character after the name
