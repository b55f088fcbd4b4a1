; P:. OPEN asks for the printer's status. A line goes out at an EOL, or when it is full.

printer_open:
        lda #0
        sta PBPNT
printer_status:
        lda #'S'
        sta DCOMND
        lda #4
        sta DBYTLO
        lda #<DVSTAT
        ldx #>DVSTAT
        ldy #PRINTER_ID
        jmp transfer

printer_put:
        pha
        jsr choose_print_width
        pla
        sta PRNBUF,x
        inx
        stx PBPNT
        cpx PBUFSZ
        beq print_line
        cmp #EOL
        bne printer_done
        lda #' '
pad_line:
        sta PRNBUF,x
        inx
        cpx PBUFSZ
        bne pad_line
print_line:
        stx DBYTLO
        lda #0
        sta PBPNT
        lda #'W'
        sta DCOMND
        lda #<PRNBUF
        ldx #>PRNBUF
        ldy #PRINTER_ID
        jmp transfer

printer_close:
        jsr choose_print_width
        beq printer_done
.if XL
        lda #EOL
.else
        lda #' '
.endif
        bne pad_line
printer_done:
        ldy #SUCCESS
        rts

; The channel's second mode byte asks for Sideways or Double-width print. Gives PBPNT in X and Z.
choose_print_width:
        lda ICAX2Z
        ldx #29
        cmp #'S'
        beq @set
        ldx #20
        cmp #'D'
        beq @set
        ldx #40
        lda #'N'
@set:   sta DAUX1
        stx PBUFSZ
        ldx PBPNT
        rts
