; C:. OPEN beeps and waits for a key. There is no wait for the tape's leader, which atari800
; skips on Atari's OS too.

RECORD_DATA  = CASBUF+3         ; after two bytes to measure the speed by, and the record's kind
DATA_BYTES   = 128
SPEED_MARK   = $55
FULL_RECORD  = $FC
SHORT_RECORD = $FA              ; its last byte is its length
LAST_RECORD  = $FE
MOTOR_ON     = $34
MOTOR_OFF    = $3C

cassette_open:
        lda ICAX2Z
        sta FTYPE
        lda ICAX1Z
        and #$0C
        cmp #4
        beq @known
        cmp #8
        bne @done
@known: pha
        lda #0
        sta WMODE
        jsr bell
        jsr keyboard_get
        pla
        cpy #0
        bmi @done
        asl a                   ; 4 becomes $40, and 8 becomes $80
        asl a
        asl a
        asl a
        and #$80
        sta WMODE
        eor #DATA_BYTES         ; an empty buffer to write to, or a used-up one to read from
        sta BPTR
        beq @start
        sta BLIM
        asl a
        sta FEOF
@start: lda #MOTOR_ON
        sta PACTL
@done:  rts

cassette_get:
        ldy #END_OF_FILE
        bit FEOF
        bmi @done
        ldx BPTR
        cpx BLIM
        beq @record
        inc BPTR
        lda RECORD_DATA,x
        ldy #SUCCESS
@done:  rts
@record:
        lda #'R'
        jsr transfer_record
        tya
        bmi @done
        ldx #DATA_BYTES
        lda CASBUF+2
        cmp #LAST_RECORD
        bne @length
        dec FEOF
@length:
        cmp #SHORT_RECORD
        bne @set
        ldx RECORD_DATA+DATA_BYTES-1
@set:   stx BLIM
        lda #0
        sta BPTR
        beq cassette_get

cassette_put:
        ldx BPTR
        sta RECORD_DATA,x
        inc BPTR
        ldy #SUCCESS
        cpx #DATA_BYTES-1
        bne @done
        lda #FULL_RECORD
        jsr write_record
        lda #0
        sta BPTR
@done:  rts

cassette_close:
        ldy #SUCCESS
        bit WMODE
        bpl @stop
        ldx BPTR
        beq @last
        stx RECORD_DATA+DATA_BYTES-1
        lda #SHORT_RECORD
        jsr write_record
        tya
        bmi @stop
@last:  lda #0
        tax
@clear: sta RECORD_DATA,x
        inx
        bpl @clear
        lda #LAST_RECORD
        jsr write_record
@stop:  lda #MOTOR_OFF
        sta PACTL
        rts

write_record:
        ldx #SPEED_MARK
        stx CASBUF
        stx CASBUF+1
        sta CASBUF+2
        lda #'W'
transfer_record:
        sta DCOMND
        lda FTYPE
        sta DAUX2
        lda #DATA_BYTES+3
        sta DBYTLO
        lda #<CASBUF
        ldx #>CASBUF
        ldy #CASSETTE_ID
        jmp transfer
