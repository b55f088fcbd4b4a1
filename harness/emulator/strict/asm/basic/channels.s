; Calling CIO for the channel in CHANNEL, and what its errors lead to.

; Takes "#number". Only the low four bits choose the channel, so #16 is the way to channel 0.
evaluate_channel:
        jsr skip_and_evaluate_positive
        stx CHANNEL
        txa
        beq bad_channel

; Gives the offset of the channel's IOCB in X.
find_iocb:
        lda CHANNEL
        asl a
        asl a
        asl a
        asl a
        tax
        bmi bad_channel
        rts

bad_channel:
        jmp error_channel

skip_and_evaluate_positive:
        inc INDEX
        jmp evaluate_positive

; Closes channels 1 to 7, and silences the voices.
close_all:
        jsr use_editor
        ldx #7
        stx CHANNEL
@voice: sta AUDF1,x
        dex
        bne @voice
@close: jsr close_channel
        dec CHANNEL
        bne @close
        rts

close_channel:
        lda #CIO_CLOSE

; Gives command A to CIO, and ignores any error.
call_cio:
        pha
        jsr find_iocb
        pla
        sta ICCOM,x
        jmp CIOV

; Gives COMMAND to CIO, with the A:Y bytes at INBUFF, and ignores any error.
try_transfer:
        pha
        jsr find_iocb
        pla
        sta ICBLL+1,x
        tya
        sta ICBLL,x
try_with_buffer:
        lda INBUFF
        sta ICBAL,x
        lda INBUFF+1
        sta ICBAL+1,x
        lda COMMAND
        jmp call_cio

; Reads a line from INPUT_CHANNEL to INBUFF.
read_line:
        lda INPUT_CHANNEL
        sta CHANNEL
        lda #CIO_GET_RECORD
        ldy #255

; Gives command A to CIO, with the Y bytes at INBUFF.
transfer_short:
        sta COMMAND
        lda #0
transfer:
        jsr try_transfer
        jmp check_channel

; Gives command A to CIO.
do_command:
        jsr call_cio
check_channel:
        jsr find_iocb
        lda ICSTA,x

; Returns, with the N flag clear, if status A is no error or is BREAK.
check_status:
        bpl @done
        ldy #0
        sty DSPFLG
        cmp #128
        bne @error
        sty BRKKEY                      ; the program stops before its next statement
        lda LOADFLG
        jne statement_new
@done:  rts
@error: ldy CHANNEL
        cpy #7
        bne @raise
        pha
        jsr close_channel
        pla
; The end of a file on channel 7 is taken for the end of an ENTER, unless an INPUT has run.
        cmp #136
        bne @raise
        ldy HAS_INPUT
        bne @raise
        jsr use_editor
        jmp altirra_ready
@raise: jmp raise

put_character:
        ldx OUTPUT_CHANNEL

; Sends A to channel X, straight to its handler. So CIO never checks that it is open for writing.
put_to_channel:
        stx CHANNEL
        tay
        jsr find_iocb
        lda ICAX2,x
        sta ICAX2Z
        lda ICAX1,x
        sta ICAX1Z
        jsr @handler
        tya
        jmp check_status
@handler:
        lda ICPTL+1,x                   ; the IOCB holds its address less 1, for an RTS
        pha
        lda ICPTL,x
        pha
        tya
        ldy #146                        ; the status, if the handler only returns
        rts
