; C: get, put and close, which pass on the serial bus's error. Open stays Altirra's.

RECORD_DATA  = CASBUF+3         ; after two bytes to measure the speed by, and the record's kind
DATA_BYTES   = 128
FULL_RECORD  = $FC
SHORT_RECORD = $FA              ; its last byte is its length
LAST_RECORD  = $FE
MOTOR_OFF    = $3C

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
        sta CASBUF+2
        lda #$55
        sta CASBUF
        sta CASBUF+1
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
